//! The comments and variations that came with an imported game.

use std::collections::BTreeMap;

use super::StoredGame;
use crate::chess::Line;
use crate::chess::notation::{Notation, figurines_as_letters};
use crate::chess::pgn::{Note, Parsed};
use crate::club::preferences::Preferences;
use crate::db::{Json, Sql, value};
use crate::protocol::{GameId, Result};
use crate::runtime::Context;

/// The most characters that are shown for one move.
const LONGEST_REMARK: usize = 700;
/// The glyphs that are shown, by their numbers in PGN.
#[rustfmt::skip]
const SIGNS: [(u8, &str); 14] = [
    (1, "!"), (2, "?"), (3, "!!"), (4, "??"), (5, "!?"), (6, "?!"), (10, " ="), (13, " ∞"),
    (14, " +="), (15, " =+"), (16, " ±"), (17, " ∓"), (18, " +-"), (19, " -+"),
];

/// Written out when the game is read, since reading them again would hold up the writer.
pub struct ImportNotes {
    movetext: String,
    remarks: BTreeMap<usize, String>,
}

impl ImportNotes {
    pub fn of(parsed: &Parsed) -> Option<Self> {
        (!parsed.notes.is_empty()).then(|| {
            let pgn = parsed.record.to_pgn_with(&parsed.notes);
            Self {
                movetext: parts(&pgn)[1].to_owned(),
                remarks: in_words_by_ply(&parsed.record.line, &parsed.notes),
            }
        })
    }

    pub fn store(&self, cx: &Context, game: GameId) -> Result<()> {
        let row = (game, &self.movetext, Json(&self.remarks));
        cx.db
            .run("INSERT INTO import_notes VALUES (?, ?, ?)", row)?;
        Ok(())
    }
}

/// The tags, the moves and the result of PGN that we wrote, each with the space after it.
fn parts(pgn: &str) -> [&str; 3] {
    let (tags, rest) = pgn.split_at(pgn.find("\n\n").map_or(0, |at| at + 2));
    let (moves, result) = rest.split_at(rest.trim_end().rfind([' ', '\n']).map_or(0, |at| at + 1));
    [tags, moves, result]
}

/// A game as PGN, with its notes if it has any.
pub fn pgn(cx: &Context, stored: &StoredGame) -> Result<String> {
    let plain = stored.pgn_record(cx)?.to_pgn();
    let sql = "SELECT movetext FROM import_notes WHERE game = ?";
    let annotated: Option<String> = cx.db.maybe(sql, [stored.id], value)?;
    let [tags, moves, result] = parts(&plain);
    Ok([tags, annotated.as_deref().unwrap_or(moves), result].concat())
}

/// A game's notes in words and in a reader's letters, by the number of plies that come before them.
pub fn remarks(
    cx: &Context,
    stored: &StoredGame,
    prefs: &Preferences,
) -> Result<BTreeMap<usize, String>> {
    if stored.import.is_none() {
        return Ok(BTreeMap::new());
    }
    let sql = "SELECT remarks FROM import_notes WHERE game = ?";
    let stored = cx.db.maybe(sql, [stored.id], value)?;
    let mut remarks: BTreeMap<_, String> = stored.map(|Json(it)| it).unwrap_or_default();
    if prefs.notation != Notation::Figurine {
        for remark in remarks.values_mut() {
            *remark = figurines_as_letters(remark, prefs.letters);
        }
    }
    Ok(remarks)
}

/// Moves in them have figurines, which [`remarks`] turns into any language's letters.
fn in_words_by_ply(line: &Line, notes: &[(usize, Note)]) -> BTreeMap<usize, String> {
    let prefs = &mut Preferences::default();
    prefs.notation = Notation::Figurine;
    let remark = |together: &[(usize, Note)]| {
        let ply = together[0].0;
        let (mut signs, mut words) = (String::new(), Vec::new());
        for (_, note) in together {
            match note {
                Note::Glyph(glyph) => signs += sign(*glyph),
                other => words.push(in_words(other, prefs)),
            }
        }
        if !signs.is_empty() {
            let before = Line::new(*line.position_after(ply - 1));
            words.insert(0, prefs.numbered(&before, line.moves()[ply - 1]) + &*signs);
        }
        let remark = shortened(&words.join(" "));
        (!remark.is_empty()).then_some((ply, remark))
    };
    notes
        .chunk_by(|a, b| a.0 == b.0)
        .filter_map(remark)
        .collect()
}

fn sign(glyph: u8) -> &'static str {
    let known = SIGNS.iter().find(|&&(number, _)| number == glyph);
    known.map_or("", |&(_, sign)| sign)
}

fn in_words(note: &Note, prefs: &Preferences) -> String {
    match note {
        Note::Glyph(glyph) => sign(*glyph).into(),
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
