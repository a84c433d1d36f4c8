//! `board`: a game as it stands, or as it stood.

use crate::club::defaults;
use crate::games::board::show;
use crate::games::options::{FLIP, GAME};
use crate::games::pick::{seated, view};
use crate::games::{StoredGame, seats, shown};
use crate::protocol::{BoardPost, Code, Opt, Outcome, Result, Topic, text};
use crate::runtime::outbox::PARKED_JOB;
use crate::runtime::{Call, Command, Context};
use crate::time::SECOND;

pub const BOARD: Command = Command::new(
    "board",
    "Show a game's board, now or at an earlier move",
    run,
)
.details(
    "Its buttons step back and forth through the game. `/board bob` finds a game by a player's \
     name.",
)
.options(&[GAME.spec, PLY.spec, FLIP.spec, HERE.spec]);

const PLY: Opt<i64> = Opt::number(
    "ply",
    "Show it after this many moves, counting both sides'; 0 is the start",
);
const HERE: Opt<bool> = Opt::yes_no("here", "Post your boards of this game here from now on");

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let (here, asked) = (call.args.is_yes(HERE), call.args.number(PLY));
    let mut command = "board".to_owned();
    command.extend(here.then_some(" here:yes"));
    command.extend(call.args.is_yes(FLIP).then_some(" flip:yes"));
    command.extend(asked.map(|ply| format!(" ply:{ply}")));
    view(cx, call, &command, |stored| {
        shown::note(cx, call, stored.id)?;
        if here {
            return bring_here(cx, call, stored);
        }
        let plies = stored.game.line.moves().len();
        let ply = asked.and_then(|ply| ply.try_into().ok()).unwrap_or(plies);
        if ply > plies && !call.pressed {
            let cause = text!("`ply` goes from 0 to {} in game {}.", plies, stored.id);
            return Err(Code::BadArgument.because(cause));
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
    if !(call.place.reply_only && stored.seats[side].place.is_same_as(&call.place)) {
        call.ensure_we_can_post()?;
    }
    if seats::game_of_thread(cx, &call.place)?.is_some_and(|game| game != stored.id) {
        return Err(Code::NotAllowed.because(text!(
            "This thread belongs to another game. Try it in the channel."
        )));
    }
    let theirs = stored.seats[!side].place.clone();
    let was_stopped = stored.game.turn() == side && stored.is_stopped(cx.now);
    let is_shared = theirs.is_same_as(&call.place);
    stored.reseat(cx, side, if is_shared { &theirs } else { &call.place })?;
    let mut board = show(cx, call, &stored, stored.game.line.moves().len())?;
    let news = text!("{}'s boards of this game come here now.\n", &call.player);
    board.text = news.and(board.text);
    board.live = stored.game.is_live();
    board.board = Some(BoardPost {
        shrinks: !defaults::keeps_boards(cx, &call.place)?,
        starts_clock: board.live && was_stopped,
        ..BoardPost::default()
    });
    let place = &stored.seats[side].place;
    let moved = stored
        .save(cx)?
        .post(place.id, board.on(Topic::Turn(stored.id)));
    Ok(match place.parked {
        // By then, this request has had the place probed.
        Some(_) => moved.job(PARKED_JOB, place.id.0, Some(cx.now + 10 * SECOND)),
        None => moved,
    })
}
