//! A game's board as one person asks for it: as it stands, or as it stood.

use super::announce::{View, move_button};
use super::options::FLIP;
use super::wording::outcome_in_words;
use super::{StoredGame, address, buttons, import_notes};
use crate::chess::{ByColor, Color};
use crate::club::openings;
use crate::club::preferences::Preferences;
use crate::protocol::{Button, Message, Result, Text, text};
use crate::runtime::{Call, Context};

/// The board after `ply` moves, as the caller likes it.
pub fn show(cx: &Context, call: &Call, stored: &StoredGame, ply: usize) -> Result<Message> {
    let (game, flip) = (&stored.game, call.args.is_yes(FLIP));
    let mine = stored.side_of(call.player.id);
    let side = match game.ending {
        Some(_) => mine.unwrap_or(Color::White),
        None => mine.unwrap_or(game.turn()),
    };
    let prefs = Preferences::load(cx, call.player.id)?;
    let view = View {
        stored,
        side: if flip { !side } else { side },
        prefs,
        readers: ByColor::default(),
        now: cx.now,
        players: stored.nameplates(cx)?,
        url: address::url(cx, stored.id)?,
    };

    let plies = game.line.moves().len();
    let line = game.line.up_to(ply);
    let state = match game.ending {
        _ if ply == 0 && plies > 0 => text!("This is how it began."),
        _ if ply < plies => text!(
            "This is how it stood after {} of {} half-moves.",
            ply,
            plies
        ),
        Some(_) => outcome_in_words(stored, |side| view.name(side)),
        None => view.status(view.name(game.turn())),
    };
    let scene = match ply < plies {
        true => view.past_scene(&line),
        false => view.scene(),
    };
    let recent = view.prefs.recent_moves(&line, 0);
    let headline = text!("*{}*. {}", stored.title(), state);
    let footer = view.footer_with(&openings::of(cx.db, &line)?.into());
    let remark = import_notes::remarks(cx, stored, &view.prefs)?.remove(&ply);
    let text = Text::join([headline, recent.into(), remark.into(), footer], "\n");

    let is_playing = ply == plies && mine.is_some();
    let mut message = Message::from(text).scene(scene);
    if is_playing && game.ending.is_none() && mine == Some(game.turn()) {
        message = message.buttons([move_button(stored), buttons::type_a_move(stored)]);
    }
    if game.ending.is_some() && stored.import.is_some() && line.verdict().is_none() {
        let command = format!("challenge from:{} ply:{ply}", stored.id);
        message = message.buttons([Button::new("Play on from here", command)]);
    }
    if is_playing {
        message = message.buttons(buttons::without_commands(stored));
    }
    Ok(message
        .buttons(step_buttons(stored, ply, flip))
        .about(stored.id)
        .secret_if(stored.is_secret_for(call)))
}

/// The buttons that step through the game from `ply`.
fn step_buttons(stored: &StoredGame, ply: usize, flip: bool) -> impl Iterator<Item = Button> {
    let plies = stored.game.line.moves().len();
    let steps = [
        ("Start", 0, ply > 1),
        ("Back", ply.saturating_sub(1), ply > 0),
        ("Forward", ply + 1, ply < plies),
        ("Latest", plies, ply + 1 < plies),
    ];
    let flipped = if flip { " flip:yes" } else { "" };
    steps.into_iter().filter_map(move |(label, ply, useful)| {
        let command = format!("board game:{} ply:{ply}{flipped}", stored.id);
        useful.then(|| Button::shortcut(label, command))
    })
}
