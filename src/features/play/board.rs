//! `board`: a game as it stands, or as it stood.

use crate::games::board::show;
use crate::games::options::GAME;
use crate::games::pick::{seated, view};
use crate::games::{StoredGame, seats};
use crate::protocol::{Code, Kind, Opt, Outcome, Result, Spec, text};
use crate::runtime::{Call, Command, Context};

pub const BOARD: Command = Command {
    spec: Spec::new("board", "Show a game's board, now or at an earlier move")
        .details("Its buttons step back and forth through the game.")
        .options(&[
            GAME,
            Opt::new(
                "ply",
                Kind::Number,
                "Show it after this many moves, counting both sides'; 0 is the start",
            ),
            Opt::new("flip", Kind::YesNo, "Show it from the other side"),
            Opt::new(
                "here",
                Kind::YesNo,
                "Post your boards of this game here from now on",
            ),
        ]),
    run,
};

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let switches = ["here", "flip"]
        .into_iter()
        .filter(|key| call.args.is_yes(key));
    let command = (switches.map(|key| format!(" {key}:yes")))
        .chain(call.args.number("ply").map(|ply| format!(" ply:{ply}")))
        .fold("board".to_owned(), |command, option| {
            command + option.as_str()
        });
    view(cx, call, &command, |stored| {
        if call.args.is_yes("here") {
            return bring_here(cx, call, stored);
        }
        let (plies, asked) = (stored.game.line.moves().len(), call.args.number("ply"));
        let ply = asked
            .and_then(|ply| usize::try_from(ply).ok())
            .unwrap_or(plies);
        if ply > plies && !call.pressed {
            return Err(Code::BadArgument.because(text!(
                "`ply` goes from 0 to {} in game {}.",
                plies,
                stored.id
            )));
        }
        Ok(Outcome::answer(show(cx, call, &stored, ply.min(plies))?))
    })
}

fn bring_here(cx: &Context, call: &Call, mut stored: StoredGame) -> Result<Outcome> {
    let side = seated(&stored, call)?;
    if stored.game.ending.is_some() {
        return Err(Code::GameOver.because(text!(
            "Game {} is over, so there is nothing more to post.",
            stored.id
        )));
    }
    call.ensure_we_can_post()?;
    if seats::game_of_thread(cx, &call.place)?.is_some_and(|game| game != stored.id) {
        return Err(Code::NotAllowed.because(text!(
            "This thread belongs to another game. Try it in the channel."
        )));
    }
    let theirs = stored.seats[!side].place.clone();
    stored.reseat(
        cx,
        side,
        if theirs.is_same_as(&call.place) {
            &theirs
        } else {
            &call.place
        },
    )?;
    let mut board = show(cx, call, &stored, stored.game.line.moves().len())?;
    board.text = text!(
        "{}'s boards of this game come here now.\n{}",
        &call.player,
        board.text
    );
    Ok(stored.save(cx)?.post(call.place.id, board))
}
