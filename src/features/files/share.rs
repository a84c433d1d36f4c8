//! `share`: letting the people here see a game that one has imported.

use crate::games::options::GAME;
use crate::games::{board, pick, seats};
use crate::protocol::{Code, Opt, Outcome, Result, text};
use crate::runtime::{Call, Command, Context};

pub const SHARE: Command = Command::new(
    "share",
    "Show a game that you imported to everyone here",
    run,
)
.details(
    "They can then step through it with its notes, explore it and save it. Alone, it takes \
         the last game that you imported here.",
)
.options(&[GAME.spec, STOP.spec]);

const STOP: Opt<bool> = Opt::yes_no("stop", "Keep it to yourself again")
    .recognised_by(|word| word.eq_ignore_ascii_case("stop"));

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let id = match pick::named(cx, call)? {
        None if call.args.text(GAME).is_none() => {
            seats::last_imported(cx, call.player.id, &call.place)?
        }
        named => named,
    };
    let stored = id.map(|id| pick::visible(cx, call, id)).transpose()?;
    let Some(mut stored) = stored.filter(|it| it.is_imported_by(call.player.id)) else {
        return Err(Code::NoGame.because(text!(
            "Give the number of a game that you imported, as in `/share game:12`. `/import` lists \
             yours."
        )));
    };
    if call.args.is_yes(STOP) {
        stored.share(cx, None)?;
        return Ok(Outcome::answer(text!(
            "Only you can call up game {} now.",
            stored.id
        )));
    }
    call.ensure_we_can_post()?;
    let shared_in = (!stored.is_private_import()).then(|| stored.seats.white.place.clone());
    stored.share(cx, Some(&call.place))?;
    let has_left = shared_in.is_some_and(|place| !stored.is_visible_from(&place));
    let notice = has_left.then(|| {
        Outcome::answer(text!(
            "Game {} can no longer be called up where you shared it before. To have it in both \
             places, import it again.",
            stored.id
        ))
    });
    let mut board = board::show(cx, call, &stored, 0)?;
    board.text = text!("{} shares game {}.\n", &call.player, stored.id).and(board.text);
    Ok((notice.unwrap_or_default())
        .post(call.place.id, board)
        .about(stored.id))
}
