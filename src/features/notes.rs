//! `note`: what a player writes down about a game, for their own eyes.

use super::play::{self, Table};
use super::private::{self, GAME};
use super::words;
use crate::chess::Color;
use crate::db::{Sql, tuple};
use crate::protocol::{Code, Kind, Opt, Outcome, Result, Spec, text};
use crate::runtime::{Call, Command, Context, Feature};

pub const FEATURE: Feature = Feature {
    title: private::TITLE,
    commands: &[Command {
        spec: Spec::new("note", "Keep private notes on a game")
            .details("Up to 50 of 500 characters each. They stay when the game is over.")
            .main(Opt::new(
                "text",
                Kind::Text,
                "What to note; or remove 2, or clear; leave it out to read your notes",
            ))
            .options(&[GAME]),
        run: |cx, call| private::keep(run(cx, call)),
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
    let typed = words::on_one_line(call.args.text("text").unwrap_or_default());
    // Given again for one game, a note must not seem to name another.
    let needs_quotes = typed.contains([':', '=']) && typed.to_lowercase().contains(GAME.key);
    let command = match needs_quotes && !typed.contains(['"', '”']) {
        true => format!("note \"{typed}\""),
        false => format!("note {typed}"),
    };
    play::view(cx, call, command.trim_end(), |table| {
        let side = play::seated(&table, call)?;
        let notes = load(cx, &table, side)?;
        let (verb, rest) = words::verb(&typed);
        let rest = rest.to_lowercase();
        match (verb.as_str(), rest.as_str(), words::number(&rest)) {
            _ if typed.is_empty() => Ok(list(&table, &notes)),
            ("list" | "show", "", _) => Ok(list(&table, &notes)),
            ("clear" | "remove" | "delete", "all", _) | ("clear", "", _) => {
                clear(cx, &table, side, &notes)
            }
            ("remove" | "delete", "", _) => Err(Code::BadArgument.because(text!(
                "Which note? `/note` lists them, and `/note remove 1` drops the first."
            ))),
            ("clear" | "remove" | "delete", _, Some(number)) => remove(cx, &table, &notes, number),
            _ => Ok(add(cx, &table, side, &notes, &typed)?.then(private::caution(call))),
        }
    })
}

fn load(cx: &Context, table: &Table, side: Color) -> Result<Vec<Note>> {
    let sql = "SELECT id, move, text FROM notes WHERE game = ? AND color = ? ORDER BY id";
    Ok(cx.db.all(sql, (table.id, side), |row| {
        tuple(row).map(|(id, number, text)| Note { id, number, text })
    })?)
}

fn add(cx: &Context, table: &Table, side: Color, notes: &[Note], text: &str) -> Result<Outcome> {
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
            table.id
        )));
    }
    let sql = "INSERT INTO notes (game, color, move, text) VALUES (?, ?, ?, ?)";
    cx.db.run(
        sql,
        (
            table.id,
            side,
            table.game.line.position().move_number(),
            text,
        ),
    )?;
    Ok(Outcome::answer(text!(
        "Noted for game {} against {}, where only you can read it: `/note game:{}`",
        table.id,
        table.player(!side),
        table.id
    )))
}

fn list(table: &Table, notes: &[Note]) -> Outcome {
    if notes.is_empty() {
        return Outcome::answer(text!(
            "You have no notes on game {}. To write one: `/note watch the f7 pawn`",
            table.id
        ));
    }
    let item = |note: &Note| format!("Move {}: {}", note.number, note.text);
    let row = |note: &Note| serde_json::json!({ "move": note.number, "text": note.text });
    let message = private::listing(
        text!("Your notes on game {}, {}:", table.id, table.title()),
        &notes.iter().map(item).collect::<Vec<_>>(),
        text!("`/note remove 1` drops one, and `/note clear` all of them."),
        format!("notes-{}.txt", table.id),
    );
    Outcome {
        rows: notes.iter().map(row).collect(),
        ..Outcome::answer(message)
    }
}

fn remove(cx: &Context, table: &Table, notes: &[Note], number: usize) -> Result<Outcome> {
    let Some(note) = number.checked_sub(1).and_then(|index| notes.get(index)) else {
        return Err(Code::BadArgument.because(text!(
            "You have no note {} on game {}. `/note` lists them with their numbers.",
            number,
            table.id
        )));
    };
    cx.db.run("DELETE FROM notes WHERE id = ?", [note.id])?;
    Ok(Outcome::answer(text!(
        "Removed from game {}: {}",
        table.id,
        &note.text
    )))
}

fn clear(cx: &Context, table: &Table, side: Color, notes: &[Note]) -> Result<Outcome> {
    cx.db.run(
        "DELETE FROM notes WHERE game = ? AND color = ?",
        (table.id, side),
    )?;
    Ok(Outcome::answer(match notes {
        [] => text!("You have no notes on game {}.", table.id),
        _ => text!("Your notes on game {} are cleared.", table.id),
    }))
}
