//! `profile`: one player's ratings and results in this community.

use super::record::{self, FinishedGame};
use crate::chess::Color;
use crate::club::ratings::{self, ALL_TIME, Change, Measure, RatingList, RatingStanding, starting};
use crate::games::StoredGame;
use crate::identity::Player;
use crate::protocol::{Code, Message, Opt, Outcome, Person, Result, Text, counted, text};
use crate::rating::Score;
use crate::render::{Card, Series};
use crate::runtime::{Call, Command, Context};

pub const PROFILE: Command = Command::new(
    "profile",
    "Show a player's ratings, record and recent games",
    run,
)
.details("Someone else's also shows how they have done against you.")
.main(PLAYER.spec)
.options(&[VERSUS.spec]);

const PLAYER: Opt<Person> = Opt::person("player", "Whose; leave it out for your own");
const VERSUS: Opt<Person> = Opt::person(
    "versus",
    "An opponent, for the score and the games between the two",
)
.cued_by(&["vs", "vs.", "v", "versus", "against"]);

/// The recent games that are listed.
const RECENT: usize = 5;
/// How far back we look for games that the asker may see.
const SEARCHED: usize = 30;
/// The most points on one line of the chart.
const PLOTTED: usize = 500;

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let player = call.player_in(cx, PLAYER)?.map(|(player, _)| player);
    let versus = call.player_in(cx, VERSUS)?.map(|(player, _)| player);
    let player = player.as_ref().unwrap_or(&call.player);
    ensure_may_see(cx, call, player, versus.as_ref())?;

    let games = record::of(cx, player.id, call.place.community)?;
    let name = &player.name;
    let start =
        (call.place.community).map_or(Ok(None), |it| starting::points(cx, it, player.id))?;
    if games.is_empty() {
        return Ok(Outcome::answer(text!(
            "{} has not finished a game against a person{} yet.{} `/challenge` starts one.",
            name,
            call.place.community.map(|_| " here"),
            start.map(|points| text!(" Their starting rating is {}.", points))
        )));
    }
    let (mut lines, mut series) = (vec![text!("*{}*", name)], Vec::new());
    match call.place.community {
        Some(community) => {
            for list in RatingList::all(cx, community, ALL_TIME)? {
                let history = Change::history(cx, &list, player.id)?;
                if !history.is_empty() {
                    let standing = list.standing(cx, player.id)?;
                    lines.push(rating_in_words(cx, &list, &standing, &history)?);
                    series.push(plot(cx, &list, &history, &standing)?);
                }
            }
            lines.extend(start.map(|points| text!("Starting rating: {}.", points)));
            if ratings::is_rebuilding(cx, community)? {
                lines.push(text!(
                    "The ratings here are being updated, so these may change."
                ));
            }
        }
        None => lines.push(text!(
            "These are all your games. For a rating, ask in the server or room where you play."
        )),
    }
    lines.extend(Color::ALL.map(|side| {
        let tally = record::tally(&games, |game| game.side == side);
        text!("As {}: {}.", side, tally)
    }));
    let (streak, best) = record::streaks(&games);
    lines.push(text!("Wins in a row: {} now, {} at best.", streak, best));
    let rival = versus.as_ref().unwrap_or(&call.player);
    if rival.id != player.id {
        let tally = record::tally(&games, |game| game.opponent == rival.id);
        lines.push(text!("Against {}: {}.", rival, tally));
    }

    let of_interest =
        |game: &&FinishedGame| versus.as_ref().is_none_or(|it| it.id == game.opponent);
    let recent = recent(cx, call, games.iter().rev().filter(of_interest))?;
    let secret = recent.secret || !ratings::is_listed(cx, player.id)?;
    lines.push(recent.text);
    let mut profile = Message::from(Text::join(lines, "\n")).secret_if(secret);
    if !series.is_empty() {
        profile = profile.card(Card::Chart {
            title: name.clone(),
            subtitle: "Rating after each game".into(),
            series,
            handle: player.handle(),
        });
    }
    Ok(Outcome::answer(profile))
}

/// Refuses what is not the caller's to see. Their own games always are.
fn ensure_may_see(
    cx: &Context,
    call: &Call,
    player: &Player,
    versus: Option<&Player>,
) -> Result<()> {
    if versus.is_some_and(|versus| versus.id == player.id) {
        return Err(Code::BadArgument.because(text!(
            "`versus` needs somebody other than {}. Name one of their opponents.",
            player
        )));
    }
    if player.id == call.player.id {
        return Ok(());
    }
    let instead = text!("For your own score against them, use `/profile` with `versus`.");
    if call.place.community.is_none() {
        return Err(Code::NotAllowed.because(text!(
            "Other people's profiles are shown only in the server or room where they play. {}",
            instead
        )));
    }
    for other in [player].into_iter().chain(versus) {
        if other.id != call.player.id && !ratings::is_listed(cx, other.id)? {
            let cause = text!("{} keeps their profile private. {}", other, instead);
            return Err(Code::NotAllowed.because(cause));
        }
    }
    Ok(())
}

/// "Live: *1720?* after 4 games, peak 1753, ranked 2 of 9."
fn rating_in_words(
    cx: &Context,
    list: &RatingList,
    standing: &RatingStanding,
    all: &[Change],
) -> Result<Text> {
    let ranking = list.ranking(cx, Measure::Rating)?;
    let place = ranking.place_of(cx, standing.player)?;
    let rank = match (place, standing.games_to_rank()) {
        (Some(rank), _) => text!("ranked {} of {}", rank, ranking.players),
        (None, 0) => text!("not on the leaderboard"),
        (None, left) => text!("{} from being ranked", counted(left, "game")),
    };
    Ok(text!(
        "{}: *{}* after {}, peak {}, {}.",
        list.pool.title(),
        standing.rating_at(cx.now).to_string(),
        counted(standing.games, "rated game"),
        all.iter().map(|change| change.rating.points()).max(),
        rank
    ))
}

/// A long history is thinned from the end, so that the line finishes at today's rating.
pub fn plot(
    cx: &Context,
    list: &RatingList,
    history: &[Change],
    standing: &RatingStanding,
) -> Result<Series> {
    let step = history.len().div_ceil(PLOTTED).max(1);
    // One game makes no line, so it is drawn from where they started.
    let start = match history {
        [only] => Some((
            only.ended.0,
            starting::rating(cx, list.community, standing.player)?.value,
        )),
        _ => None,
    };
    let later = history.iter().rev().step_by(step).rev();
    let later = later.map(|change| (change.ended.0, change.rating.points() as f64));
    Ok(Series {
        label: list.pool.title().into(),
        points: start.into_iter().chain(later).collect(),
        uncertain: standing.rating_at(cx.now).is_uncertain(),
    })
}

/// The first few of `games` that the caller may see. Private ones are passed over.
fn recent<'a>(
    cx: &Context,
    call: &Call,
    games: impl Iterator<Item = &'a FinishedGame>,
) -> Result<Message> {
    let (mut lines, mut secret) = (Vec::new(), false);
    for game in games.take(SEARCHED) {
        let stored = StoredGame::unless_damaged(cx, game.game)?;
        let Some(stored) = stored.filter(|it| it.may_be_seen_by(call)) else {
            continue;
        };
        secret |= stored.is_secret_for(call);
        let verb = match game.score {
            Score::Win => "beat",
            Score::Draw => "drew with",
            Score::Loss => "lost to",
        };
        let change = Change::in_game(cx, stored.id, stored.player(game.side).id)?;
        lines.push(text!(
            "Game {}: {} {} as {} ({})",
            stored.id,
            verb,
            stored.player(!game.side),
            game.side,
            change.map_or("unrated".into(), |change| change.signed())
        ));
        if lines.len() == RECENT {
            break;
        }
    }
    let heading = (!lines.is_empty()).then(|| text!("*Recent games*"));
    let list = Text::join(heading.into_iter().chain(lines), "\n");
    Ok(Message::from(list).secret_if(secret))
}
