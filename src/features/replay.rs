//! `replay`: a game as an animation.

use crate::chess::Color;
use crate::club::openings;
use crate::club::preferences::Preferences;
use crate::games::options::{FLIP, GAME};
use crate::games::{StoredGame, pick, wording};
use crate::protocol::{Button, Code, GameId, Message, Outcome, Result, Text, text};
use crate::render::Replay;
use crate::runtime::{Call, Command, Context, Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Files,
    commands: &[REPLAY],
    result_buttons: Some(button),
    ..Feature::NONE
};

const REPLAY: Command = Command::new("replay", "Watch a game as an animated GIF", run)
    .details("A game that is still running is shown as far as it has gone.")
    .options(&[GAME.spec, FLIP.spec]);

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let flip = call.args.is_yes(FLIP);
    let command = if flip { "replay flip:yes" } else { "replay" };
    pick::view(cx, call, command, |stored| {
        let line = &stored.game.line;
        if line.moves().is_empty() {
            return Err(Code::BadArgument.because(text!(
                "Game {} has no moves to replay. `/board game:{}` shows its position.",
                stored.id,
                stored.id
            )));
        }
        let side = stored.side_of(call.player.id).unwrap_or(Color::White);
        let prefs = Preferences::load(cx, call.player.id)?;
        let replay = Replay {
            players: Some(stored.nameplates(cx)?),
            result: stored.result_banner(),
            ..prefs.replay(line, if flip { !side } else { side })
        };
        let message = Message::from(caption(cx, &stored)?);
        Ok(Outcome::answer(message.replay(replay)))
    })
}

fn caption(cx: &Context, stored: &StoredGame) -> Result<Text> {
    let line = &stored.game.line;
    let state = match stored.game.ending {
        Some(_) => wording::outcome_in_words(stored, |side| stored.player(side).into()),
        None => text!("This is the game so far."),
    };
    let skipping = (line.moves().len() > Replay::MOST_PLIES).then(|| {
        text!(
            "It is longer than {} plies, so the replay skips some. `/pgn game:{}` has them all.",
            Replay::MOST_PLIES,
            stored.id
        )
    });
    let heading = text!("*{}*. {}", stored.title(), state);
    let opening = openings::of(cx.db, line)?;
    let footer = Text::join([text!("Game {}", stored.id), opening.into()], " · ");
    Ok(Text::join([heading, skipping.into(), footer], "\n"))
}

/// A game that was given up before Black had moved leaves nothing to watch.
fn button(cx: &Context, game: GameId) -> Result<Vec<Button>> {
    let is_worth_it = StoredGame::load(cx, game)?.game.line.moves().len() > 1;
    let button = is_worth_it.then(|| Button::new("Replay", format!("replay game:{game}")));
    Ok(button.into_iter().collect())
}
