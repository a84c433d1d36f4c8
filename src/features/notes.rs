//! `note`: what a player writes down about a game, for their own eyes.

use crate::chess::Color;
use crate::db::{Sql, tuple};
use crate::games::options::{GAME, MARKED_GAME};
use crate::games::{StoredGame, pick};
use crate::protocol::{
    Code, Extent, Message, Opt, Outcome, Result, keep_secret, on_one_line, text, words,
};
use crate::runtime::{Call, Command, Context, Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Thinking,
    commands: &[Command::new("note", "Keep private notes on a game", add)
        .details("Up to 50 of 500 characters each. They stay when the game is over.")
        .main(TEXT.spec)
        .options(&[MARKED_GAME.spec])
        .subcommands(&[
            Command::new("note list", "", list).aliases(&["show"]),
            Command::new("note clear", "", clear).aliases(&[
                "clear all",
                "remove all",
                "delete all",
            ]),
            Command::new("note remove", "", remove)
                .aliases(&["delete", "clear"])
                .options(&[NUMBER.spec]),
        ])],
    export: &[(
        "notes",
        "SELECT game, move, text FROM seats JOIN notes USING (game, color)
         WHERE player = ?1",
    )],
    erase: &["DELETE FROM notes
         WHERE (game, color) IN (SELECT game, color FROM seats WHERE player = ?1)"],
    ..Feature::NONE
};

const TEXT: Opt<String> = Opt::text(
    "text",
    "What to note; or remove 2, or clear; leave it out to read your notes",
)
.extent(Extent::Prose);
const NUMBER: Opt<i64> = Opt::number("number", "")
    .hidden()
    .found_by(words::item_number);

const MOST_NOTES: usize = 50;
const MOST_CHARS: usize = 500;

struct Note {
    id: i64,
    /// The number of the move at which it was written.
    number: u32,
    text: String,
}

/// Runs `action` on the caller's notes on the game that is meant, and keeps its answer private.
fn with_notes(
    cx: &Context,
    call: &Call,
    action: impl FnOnce(&StoredGame, Color, &[Note]) -> Result<Outcome>,
) -> Result<Outcome> {
    let typed = on_one_line(call.args.text(TEXT).unwrap_or_default());
    // A "which game?" button repeats the command, so the note must not read as a `game` option.
    let needs_quotes = typed.contains([':', '=']) && typed.to_lowercase().contains(GAME.spec.key);
    let command = match needs_quotes && !typed.contains(['"', '”']) {
        true => format!("note \"{typed}\""),
        false => format!("note {typed}"),
    };
    keep_secret(pick::view_own(
        cx,
        call,
        command.trim_end(),
        |stored, side| action(&stored, side, &load(cx, &stored, side)?),
    ))
}

fn load(cx: &Context, stored: &StoredGame, side: Color) -> Result<Vec<Note>> {
    let sql = "SELECT id, move, text FROM notes WHERE game = ? AND color = ? ORDER BY id";
    Ok(cx.db.all(sql, (stored.id, side), |row| {
        tuple(row).map(|(id, number, text)| Note { id, number, text })
    })?)
}

fn add(cx: &Context, call: &Call) -> Result<Outcome> {
    let text = &on_one_line(call.args.text(TEXT).unwrap_or_default());
    if text.is_empty() {
        return list(cx, call);
    }
    with_notes(cx, call, |stored, side, notes| {
        let length = text.chars().count();
        if length > MOST_CHARS {
            return Err(Code::Limit.because(text!(
                "A note can have {} characters, and that has {}. Shorten it, or split it up.",
                MOST_CHARS,
                length
            )));
        }
        if notes.len() >= MOST_NOTES {
            return Err(Code::Limit.because(text!(
                "You have {} notes on game {}, which is all that it can hold. \
                 `/note remove 1 game:{}` drops the oldest.",
                MOST_NOTES,
                stored.id,
                stored.id
            )));
        }
        let sql = "INSERT INTO notes (game, color, move, text) VALUES (?, ?, ?, ?)";
        let (id, number) = (stored.id, stored.game.line.position().move_number());
        cx.db.run(sql, (id, side, number, text))?;
        let done = text!(
            "Noted for game {} against {}, where only you can read it: `/note game:{}`",
            id,
            stored.player(!side),
            id
        );
        Ok(Outcome::answer(done).then(call.warn_if_public()))
    })
}

fn list(cx: &Context, call: &Call) -> Result<Outcome> {
    with_notes(cx, call, |stored, _, notes| {
        if notes.is_empty() {
            return Ok(Outcome::answer(text!(
                "You have no notes on game {}. To write one: `/note watch the f7 pawn game:{}`",
                stored.id,
                stored.id
            )));
        }
        let item = |note: &Note| format!("Move {}: {}", note.number, note.text);
        let row = |note: &Note| serde_json::json!({ "move": note.number, "text": note.text });
        let message = Message::numbered_list(
            text!("Your notes on game {}, {}:", stored.id, stored.title()),
            &notes.iter().map(item).collect::<Vec<_>>(),
            text!(
                "`/note remove 1 game:{}` drops one, and `/note clear game:{}` all of them.",
                stored.id,
                stored.id
            ),
            format!("notes-{}.txt", stored.id),
        );
        Ok(Outcome::answer(message).rows(notes.iter().map(row)))
    })
}

fn remove(cx: &Context, call: &Call) -> Result<Outcome> {
    with_notes(cx, call, |stored, _, notes| {
        let Some(number) = call.args.number(NUMBER) else {
            return Err(Code::BadArgument.because(text!(
                "Which note? `/note game:{}` lists them, and `/note remove 1 game:{}` drops the \
                 first.",
                stored.id,
                stored.id
            )));
        };
        let Some((_, note)) = (1..).zip(notes).find(|&(at, _)| at == number) else {
            return Err(Code::BadArgument.because(text!(
                "You have no note {} on game {}. `/note game:{}` lists them with their numbers.",
                number,
                stored.id,
                stored.id
            )));
        };
        cx.db.run("DELETE FROM notes WHERE id = ?", [note.id])?;
        let done = text!("Removed from game {}: {}", stored.id, &note.text);
        Ok(Outcome::answer(done))
    })
}

fn clear(cx: &Context, call: &Call) -> Result<Outcome> {
    with_notes(cx, call, |stored, side, notes| {
        let sql = "DELETE FROM notes WHERE game = ? AND color = ?";
        cx.db.run(sql, (stored.id, side))?;
        Ok(Outcome::answer(match notes {
            [] => text!("You have no notes on game {}.", stored.id),
            _ => text!("Your notes on game {} are cleared.", stored.id),
        }))
    })
}
