//! A player's name, given in place of a game's number. It is only ever compared with the players of
//! games that the caller may see, so it creates no account and tells of no other game.

use std::collections::HashSet;
use std::collections::hash_map::{Entry, HashMap};

use super::options::{GAME, game_number};
use super::seats::{self, ActiveSeat};
use crate::chess::is_link;
use crate::db::Sql;
use crate::protocol::{GameId, Person, PlayerId, Result, Text, on_one_line, text, words};
use crate::runtime::{Call, Context};

/// How many finished games back a name is looked for.
const MOST_FINISHED: usize = 200;
/// The most words at the end of a line that are tried as a name.
const MOST_WORDS: usize = 8;

pub struct Name<'a> {
    cx: &'a Context<'a>,
    call: &'a Call,
    pub typed: &'a str,
    /// The person whom the platform takes it for, or whose id it is.
    person: Person,
    /// What a display name is compared with. A mention means one account, and so has none.
    spelling: Option<String>,
}

impl<'a> Name<'a> {
    /// The one in the `game` option, unless that is a number.
    pub fn given(cx: &'a Context<'a>, call: &'a Call) -> Option<Self> {
        let typed = call.args.text(GAME).filter(|_| game_number(call).is_none());
        typed.map(|typed| Self::new(cx, call, typed))
    }

    pub fn new(cx: &'a Context<'a>, call: &'a Call, typed: &'a str) -> Self {
        let person = call.people.find(typed).unwrap_or_else(|_| Person {
            id: words::name_or_id(typed).to_owned(),
            ..Person::named(typed)
        });
        Self {
            cx,
            call,
            typed,
            person,
            spelling: (!typed.starts_with("<@")).then(|| spelling(typed)),
        }
    }

    /// For when nobody has the name, since it may have been meant as another word of the command.
    pub fn advice(&self) -> Option<Text> {
        if is_link(self.typed) {
            return Some(text!(
                " I don't open links: get that game's PGN from its site, and `/import` it."
            ));
        }
        let name = self.call.command?.name;
        Some(text!(" `/help {}` explains the command.", name))
    }

    fn is_among(&self, aliases: &[Alias]) -> bool {
        aliases.iter().any(|alias| {
            alias.is_computer && self.person.is_computer()
                || alias.key.as_ref() == Some(&self.person.id)
                || (self.spelling.as_ref()).is_some_and(|it| alias.spellings.contains(it))
        })
    }

    /// The items whose `player` has this name.
    fn select<T>(&self, items: Vec<T>, player: impl Fn(&T) -> PlayerId) -> Result<Vec<T>> {
        let mut fitting = HashMap::new();
        for id in items.iter().map(&player) {
            if let Entry::Vacant(entry) = fitting.entry(id) {
                entry.insert(self.is_among(&aliases(self.cx, self.call, id)?));
            }
        }
        let items = items.into_iter();
        Ok(items.filter(|item| fitting[&player(item)]).collect())
    }

    /// The games in which one of `seats` is theirs. The seats of one game must stand together.
    pub fn games_among(&self, seats: Vec<(GameId, PlayerId)>) -> Result<Vec<GameId>> {
        let theirs = self.select(seats, |&(_, player)| player)?;
        let mut games = Vec::from_iter(theirs.into_iter().map(|(game, _)| game));
        games.dedup();
        Ok(games)
    }

    /// The caller's running games against them.
    pub fn running(&self) -> Result<Vec<ActiveSeat>> {
        let games = seats::running_of(self.cx, self.call.player.id)?;
        self.select(games, |seat| seat.opponent)
    }

    /// The caller's finished games against them, the latest first.
    pub fn finished(&self) -> Result<Vec<GameId>> {
        let me = self.call.player.id;
        self.games_among(seats::past_opponents(self.cx, me, 0, MOST_FINISHED)?)
    }

    /// Their running games that can be watched from here, the newest first.
    pub fn watchable(&self) -> Result<Vec<GameId>> {
        self.games_among(seats::visible_from(self.cx, &self.call.place, true, None)?)
    }

    /// Their last finished game that could be watched from here.
    pub fn last_watchable(&self) -> Result<Option<GameId>> {
        let most = Some(2 * MOST_FINISHED);
        let finished = seats::visible_from(self.cx, &self.call.place, false, most)?;
        Ok(self.games_among(finished)?.first().copied())
    }
}

/// How one of a player's accounts can be named where a call was made.
struct Alias {
    is_computer: bool,
    key: Option<String>,
    spellings: Vec<String>,
}

fn aliases(cx: &Context, call: &Call, player: PlayerId) -> Result<Vec<Alias>> {
    let sql = "SELECT level IS NOT NULL, iif(platform = ?2, key, NULL),
                      players.name, accounts.name, username,
                      (SELECT name FROM nicknames WHERE account = accounts.id AND community = ?3)
               FROM players LEFT JOIN accounts ON player = players.id WHERE players.id = ?1";
    let params = (player, call.place.platform, call.place.community);
    Ok(cx.db.all(sql, params, |row| {
        let names: [Option<String>; 4] = [row.get(2)?, row.get(3)?, row.get(4)?, row.get(5)?];
        Ok(Alias {
            is_computer: row.get(0)?,
            key: row.get(1)?,
            spellings: names.iter().flatten().map(|name| spelling(name)).collect(),
        })
    })?)
}

/// A name without its letter case, its `@` and the punctuation after it.
fn spelling(name: &str) -> String {
    let name = on_one_line(name).to_lowercase();
    let bare = name.trim_start_matches('@');
    match bare.trim_end_matches([',', ':', '.', '!']) {
        "" => name,
        bare => bare.to_owned(),
    }
}

/// Splits an opponent's name off the end of `words`, as in `e4 bob`, and gives the call with that
/// name as its `game`. Words that pass `is_whole` as they stand, such as `e8 queen`, are not split.
pub fn split_off<'a>(
    cx: &Context,
    call: &Call,
    words: &'a str,
    is_whole: impl Fn(&str) -> bool,
) -> Result<Option<(&'a str, Call)>> {
    let is_move = is_whole(words);
    if call.pressed || call.args.text(GAME).is_some() || is_move && !follows_inner_square(words) {
        return Ok(None);
    }
    let gaps = words.rmatch_indices(char::is_whitespace).map(|(at, _)| at);
    let splits = gaps
        .chain([0])
        .take(MOST_WORDS)
        .map(|at| words.split_at(at));
    let splits = splits.map(|(start, name)| (start.trim_end(), name.trim_start()));
    let splits = splits.filter(|(_, name)| name.contains(|c: char| !c.is_ascii_digit()));
    let running = seats::running_of(cx, call.player.id)?;
    let has_several = !is_move && running.len() > 1;
    let past = seats::past_opponents(cx, call.player.id, 0, MOST_FINISHED)?;
    let all = (running.iter().map(|seat| seat.opponent)).chain(past.iter().map(|&(_, it)| it));
    let mut opponents = Vec::new();
    for opponent in HashSet::<PlayerId>::from_iter(all) {
        opponents.extend(aliases(cx, call, opponent)?);
    }

    let (mut known, mut unknown) = (None, None);
    for (start, typed) in splits {
        if Name::new(cx, call, typed).is_among(&opponents) {
            known = Some((start, typed));
            if is_whole(start) {
                break;
            }
        } else if has_several && !start.is_empty() && is_whole(start) && !is_whole(typed) {
            // Saying that the name is unknown helps more than asking which game is meant.
            unknown = unknown.or(Some((start, typed)));
        }
    }
    Ok((known.or(unknown)).map(|(start, name)| (start, call.with_text(GAME, name))))
}

/// Whether the last word follows a square on which nothing is promoted. In `e5 ann` it could be
/// read as a knight, but cannot be meant as one.
fn follows_inner_square(words: &str) -> bool {
    words
        .rsplit_once(char::is_whitespace)
        .is_some_and(|(start, last)| {
            let start = start.trim_end_matches([' ', '+']).as_bytes();
            matches!(start, [.., b'a'..=b'h' | b'A'..=b'H', b'2'..=b'7'])
                && last.chars().all(char::is_alphabetic)
        })
}
