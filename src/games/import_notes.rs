//! The comments and variations that came with an imported game.

use std::collections::BTreeMap;

use super::StoredGame;
use crate::chess::notation::Letters;
use crate::chess::pgn::{Note, Notes, Parsed, Reader, Record};
use crate::chess::{Line, Position};
use crate::club::preferences::Preferences;
use crate::db::{Sql, value};
use crate::protocol::{GameId, Result};
use crate::runtime::Context;

/// The most characters that are shown for one move.
const LONGEST_REMARK: usize = 700;
/// By their numbers in PGN, from 1.
const SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// What is stored for `parsed`, if it has notes.
pub fn written(parsed: &Parsed) -> Option<String> {
    let untagged = || Record {
        tags: Vec::new(),
        ..parsed.record.clone()
    };
    (!parsed.notes.is_empty()).then(|| untagged().to_pgn_with(&parsed.notes))
}

pub fn store(cx: &Context, game: GameId, written: &str) -> Result<()> {
    cx.db
        .run("INSERT INTO import_notes VALUES (?, ?)", (game, written))?;
    Ok(())
}

pub fn load(cx: &Context, stored: &StoredGame) -> Result<Notes> {
    let sql = "SELECT pgn FROM import_notes WHERE game = ?";
    let Some(pgn) = cx.db.maybe(sql, [stored.id], value::<String>)? else {
        return Ok(Notes::new());
    };
    let parsed = Reader::new(pgn.as_bytes(), Letters::English).next();
    Ok(parsed
        .transpose()
        .map_err(anyhow::Error::from)?
        .map(|it| it.notes)
        .unwrap_or_default())
}

/// The notes in words, by the number of plies that come before them.
pub fn remarks(
    cx: &Context,
    stored: &StoredGame,
    prefs: &Preferences,
) -> Result<BTreeMap<usize, String>> {
    let (notes, line) = (load(cx, stored)?, &stored.game.line);
    let remark = |together: &[(usize, Note)]| {
        let ply = together[0].0;
        let words = together.iter().map(|(_, note)| match note {
            Note::Glyph(glyph) => sign(*glyph).map_or_else(String::new, |sign| {
                let played = Line::new(*position_before(line, ply));
                format!("{}{sign}", prefs.numbered(&played, line.moves()[ply - 1]))
            }),
            other => in_words(other, prefs),
        });
        let remark = shortened(&Vec::from_iter(words).join(" "));
        (!remark.is_empty()).then_some((ply, remark))
    };
    Ok(notes
        .chunk_by(|a, b| a.0 == b.0)
        .filter_map(remark)
        .collect())
}

fn position_before(line: &Line, ply: usize) -> &Position {
    line.steps()
        .nth(ply - 1)
        .map_or(line.start(), |(position, _)| position)
}

fn sign(glyph: u8) -> Option<&'static str> {
    SIGNS.get(usize::from(glyph).checked_sub(1)?).copied()
}

fn in_words(note: &Note, prefs: &Preferences) -> String {
    match note {
        Note::Glyph(glyph) => sign(*glyph).unwrap_or_default().into(),
        Note::Comment(text) => without_commands(text),
        Note::Variation(line, notes) => format!("({})", variation(line, notes, prefs).trim()),
    }
}

fn variation(line: &Line, notes: &[(usize, Note)], prefs: &Preferences) -> String {
    let (mut text, mut shown) = (String::new(), 0);
    for (ply, note) in notes {
        if text.len() > LONGEST_REMARK * 4 {
            return text;
        }
        let gap = if matches!(note, Note::Glyph(_)) {
            ""
        } else {
            " "
        };
        let moves = prefs.moves(&line.up_to(*ply), shown);
        text =
            format!("{text} {moves}").trim_end().to_owned() + gap + in_words(note, prefs).as_str();
        shown = *ply;
    }
    format!("{text} {}", prefs.moves(line, shown))
}

/// A comment without what is meant for programs, such as `[%clk 0:03:00]`.
fn without_commands(comment: &str) -> String {
    let mut parts = comment.split("[%");
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once(']').map_or("", |(_, after)| after));
    [first].into_iter().chain(rest).collect()
}

fn shortened(remark: &str) -> String {
    let tidy = Vec::from_iter(remark.split_whitespace()).join(" ");
    match tidy.char_indices().nth(LONGEST_REMARK) {
        Some((end, _)) => format!("{}… The PGN has the rest.", &tidy[..end]),
        None => tidy,
    }
}
