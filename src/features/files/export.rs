//! `pgn`: one game as a file, or all of a player's.

use super::upload;
use crate::db::{Sql, value};
use crate::games::options::GAME;
use crate::games::pgn::{PGN_TYPE, damaged_in_pgn};
use crate::games::{StoredGame, import_notes, pick};
use crate::protocol::{
    Button, Code, Document, GameId, Message, Opt, Outcome, Result, Span, Text, counted, text,
};
use crate::runtime::{Call, Command, Context, Deferred};

pub const PGN: Command = Command::new("pgn", "Save a game, or all of yours, as a PGN file", run)
    .details(
        "Other chess programs can open it. `/pgn all` gives the games that you have played, \
         up to 500 in a file.",
    )
    .prepared_by(|_, call| Ok(wants_all(call).then(|| Deferred::answer(call, run))))
    .options(&[GAME.spec, ALL.spec, BEFORE.spec]);

const ALL: Opt<bool> = Opt::yes_no("all", "All of your games in one file")
    .recognised_by(|word| word.eq_ignore_ascii_case("all"));
const BEFORE: Opt<i64> = Opt::number("before", "Only your games with a lower number than this");

const MOST_GAMES: usize = 500;
/// A file takes no further game once it has this many bytes.
const FULL: usize = 512 << 10;
/// A game of up to this many bytes is also shown, for copying.
const SHORT: usize = 800;

fn wants_all(call: &Call) -> bool {
    call.args.is_yes(ALL) || call.args.number(BEFORE).is_some()
}

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    if !wants_all(call) {
        return pick::view(cx, call, "pgn", |stored| one(cx, &stored));
    }
    if let Some(game) = call.args.text(GAME) {
        return Err(Code::BadArgument.because(text!(
            "Ask for one game or for all: `/pgn game:{}` or `/pgn all`",
            Text::quoted(game)
        )));
    }
    all(cx, call, call.args.number(BEFORE))
}

fn one(cx: &Context, stored: &StoredGame) -> Result<Outcome> {
    let pgn = import_notes::pgn(cx, stored)?;
    let so_far = stored.game.ending.is_none().then_some(", so far");
    let shown = (pgn.len() <= SHORT).then(|| Span::Block(pgn.trim_end().to_owned()));
    let text = text!("Game {}, {}{}.{}", stored.id, stored.title(), so_far, shown);
    let name = format!("game-{}.pgn", stored.id);
    Ok(Outcome::answer(attach(text, name, pgn)))
}

/// As many of the caller's latest games as a file holds, in the order in which they began.
fn all(cx: &Context, call: &Call, before: Option<i64>) -> Result<Outcome> {
    let sql = "SELECT DISTINCT game FROM seats WHERE player = ? AND game < ?
               ORDER BY game DESC LIMIT ?";
    let bounds = (call.player.id, before.unwrap_or(i64::MAX), MOST_GAMES + 1);
    let ids: Vec<GameId> = cx.db.all(sql, bounds, value)?;

    let (mut games, mut bytes, mut damaged) = (Vec::new(), 0, 0);
    for &id in ids.iter().take(MOST_GAMES) {
        let pgn = match StoredGame::unless_damaged(cx, id)? {
            Some(stored) => stored.pgn_record(cx)?.to_pgn(),
            None => {
                damaged += 1;
                damaged_in_pgn(id)
            }
        };
        bytes += pgn.len();
        games.push(pgn);
        if bytes >= FULL {
            break;
        }
    }
    let (taken, left) = ids.split_at(games.len());
    let (Some(&last), Some(&first)) = (taken.first(), taken.last()) else {
        return Err(Code::NoGame.because(match before {
            Some(game) => text!("You played no game before game {}. Try `/pgn all`.", game),
            None => text!("You have not played a game yet. `/challenge` starts one."),
        }));
    };

    let is_all = left.is_empty() && before.is_none();
    let mut text = match taken.len() {
        1 => text!("Here is game {}.", first),
        2 if is_all => text!("Here are both of your games."),
        count if is_all => text!("Here are all {} of your games.", count),
        count => text!(
            "Here are {} of your games, from game {} to game {}.",
            count,
            first,
            last
        ),
    };
    if damaged > 0 {
        let games = counted(damaged, "damaged game");
        text.push(text!(" For {}, the file has only a note.", games));
    }
    if games.len() > upload::MOST_GAMES || bytes > upload::MOST_BYTES {
        text.push(text!(
            " To import them here, split the file: I take {} games and {} KB at a time.",
            upload::MOST_GAMES,
            upload::MOST_BYTES >> 10
        ));
    }
    let earlier = (!left.is_empty()).then(|| format!("pgn all before:{first}"));
    if let Some(command) = &earlier {
        text.push(text!(" That fills one file. For more: `/{}`", command));
    }
    games.reverse();
    let file = attach(text, format!("games-{first}-{last}.pgn"), games.concat())
        .buttons(earlier.map(|command| Button::shortcut("Earlier games", command)));
    Ok(Outcome::answer(file.secret_if(true)))
}

fn attach(text: Text, name: String, content: String) -> Message {
    let document = Document {
        name,
        media_type: PGN_TYPE.into(),
        content,
    };
    Message::from(text).document(document)
}
