//! `note`: what a player writes down about a game, for their own eyes.

use crate::chess::Color;
use crate::db::{Sql, tuple};
use crate::games::options::{GAME, MARKED_GAME};
use crate::games::{StoredGame, pick};
use crate::protocol::{
    Code, Kind, Message, Opt, Outcome, Result, Spec, keep_secret, on_one_line, text, words,
};
use crate::runtime::{Call, Command, Context, Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Thinking,
    commands: &[Command {
        spec: Spec::new("note", "Keep private notes on a game")
            .details("Up to 50 of 500 characters each. They stay when the game is over.")
            .main(Opt::new(
                "text",
                Kind::Text,
                "What to note; or remove 2, or clear; leave it out to read your notes",
            ))
            .options(&[MARKED_GAME]),
        run: |cx, call| keep_secret(run(cx, call)),
    }],
    export: &[(
        "notes",
        "SELECT game, move, text FROM seats JOIN notes USING (game, color)
         WHERE player = ?1",
    )],
    erase: &["DELETE FROM notes
         WHERE (game, color) IN (SELECT game, color FROM seats WHERE player = ?1)"],
    ..Feature::NONE
};

const MOST_NOTES: usize = 50;
const MOST_CHARS: usize = 500;

struct Note {
    id: i64,
    /// The number of the move at which it was written.
    number: u32,
    text: String,
}

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let typed = on_one_line(call.args.text("text").unwrap_or_default());
    // Given again for one game, a note must not seem to name another.
    let needs_quotes = typed.contains([':', '=']) && typed.to_lowercase().contains(GAME.key);
    let command = match needs_quotes && !typed.contains(['"', '”']) {
        true => format!("note \"{typed}\""),
        false => format!("note {typed}"),
    };
    pick::view(cx, call, command.trim_end(), |stored| {
        let side = pick::seated(&stored, call)?;
        let notes = load(cx, &stored, side)?;
        let (verb, rest) = words::verb(&typed);
        let rest = rest.to_lowercase();
        match (verb.as_str(), rest.as_str(), words::number(&rest)) {
            _ if typed.is_empty() => Ok(list(&stored, &notes)),
            ("list" | "show", "", _) => Ok(list(&stored, &notes)),
            ("clear" | "remove" | "delete", "all", _) | ("clear", "", _) => {
                clear(cx, &stored, side, &notes)
            }
            ("remove" | "delete", "", _) => Err(Code::BadArgument.because(text!(
                "Which note? `/note` lists them, and `/note remove 1` drops the first."
            ))),
            ("clear" | "remove" | "delete", _, Some(number)) => remove(cx, &stored, &notes, number),
            _ => Ok(add(cx, &stored, side, &notes, &typed)?.then(call.warn_if_public())),
        }
    })
}

fn load(cx: &Context, stored: &StoredGame, side: Color) -> Result<Vec<Note>> {
    let sql = "SELECT id, move, text FROM notes WHERE game = ? AND color = ? ORDER BY id";
    Ok(cx.db.all(sql, (stored.id, side), |row| {
        tuple(row).map(|(id, number, text)| Note { id, number, text })
    })?)
}

fn add(
    cx: &Context,
    stored: &StoredGame,
    side: Color,
    notes: &[Note],
    text: &str,
) -> Result<Outcome> {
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
            "You have {} notes on game {}, which is all that it can hold. `/note remove 1` \
             drops the oldest.",
            MOST_NOTES,
            stored.id
        )));
    }
    let sql = "INSERT INTO notes (game, color, move, text) VALUES (?, ?, ?, ?)";
    cx.db.run(
        sql,
        (
            stored.id,
            side,
            stored.game.line.position().move_number(),
            text,
        ),
    )?;
    Ok(Outcome::answer(text!(
        "Noted for game {} against {}, where only you can read it: `/note game:{}`",
        stored.id,
        stored.player(!side),
        stored.id
    )))
}

fn list(stored: &StoredGame, notes: &[Note]) -> Outcome {
    if notes.is_empty() {
        return Outcome::answer(text!(
            "You have no notes on game {}. To write one: `/note watch the f7 pawn`",
            stored.id
        ));
    }
    let item = |note: &Note| format!("Move {}: {}", note.number, note.text);
    let row = |note: &Note| serde_json::json!({ "move": note.number, "text": note.text });
    let message = Message::numbered_list(
        text!("Your notes on game {}, {}:", stored.id, stored.title()),
        &notes.iter().map(item).collect::<Vec<_>>(),
        text!("`/note remove 1` drops one, and `/note clear` all of them."),
        format!("notes-{}.txt", stored.id),
    );
    Outcome {
        rows: notes.iter().map(row).collect(),
        ..Outcome::answer(message)
    }
}

fn remove(cx: &Context, stored: &StoredGame, notes: &[Note], number: usize) -> Result<Outcome> {
    let Some(note) = number.checked_sub(1).and_then(|index| notes.get(index)) else {
        return Err(Code::BadArgument.because(text!(
            "You have no note {} on game {}. `/note` lists them with their numbers.",
            number,
            stored.id
        )));
    };
    cx.db.run("DELETE FROM notes WHERE id = ?", [note.id])?;
    Ok(Outcome::answer(text!(
        "Removed from game {}: {}",
        stored.id,
        &note.text
    )))
}

fn clear(cx: &Context, stored: &StoredGame, side: Color, notes: &[Note]) -> Result<Outcome> {
    cx.db.run(
        "DELETE FROM notes WHERE game = ? AND color = ?",
        (stored.id, side),
    )?;
    Ok(Outcome::answer(match notes {
        [] => text!("You have no notes on game {}.", stored.id),
        _ => text!("Your notes on game {} are cleared.", stored.id),
    }))
}
