//! Writing a game in PGN's export format, or in the same form with descriptive moves.

use super::tags::{self, ROSTER, SETUP};
use super::{Note, Parsed, Record, Score};
use crate::chess::notation::{self, Letters, Notation};
use crate::chess::{Color, Line, Position, Variant};

/// The longest line of moves in bytes, which leaves room for the line end in 80 columns.
const WIDTH: usize = 79;

impl Record {
    /// The game in PGN's export format. It ends with a blank line, so that games can be joined.
    pub fn to_pgn(&self) -> String {
        self.to_pgn_with(&[])
    }

    /// The same with `notes`, which are in the order of the plies that come before each.
    pub fn to_pgn_with(&self, notes: &[(usize, Note)]) -> String {
        export(self, notes, Notation::San)
    }
}

impl Parsed {
    /// The game with its comments, glyphs and variations, its moves written in `notation`.
    pub fn annotated(&self, notation: Notation) -> String {
        export(&self.record, &self.notes, notation)
    }
}

fn export(record: &Record, notes: &[(usize, Note)], notation: Notation) -> String {
    let result = Score::on_the_board(&record.line).unwrap_or(record.result);
    let mut out = String::with_capacity(2048);
    write_tags(&mut out, record, result);
    out.push('\n');
    let mut writer = Writer {
        line_start: out.len(),
        out,
        notation,
        open: 0,
        depth: 0,
    };
    writer.line(&record.line, notes);
    writer.end_row();
    writer.word(&[result.as_str()]);
    writer.out + "\n\n"
}

fn write_tags(out: &mut String, record: &Record, result: Score) {
    for (name, unknown) in ROSTER {
        let given = record.tag(name).filter(|value| !value.trim().is_empty());
        let value = if name == "Result" {
            result.as_str()
        } else {
            given.unwrap_or(unknown)
        };
        write_tag(out, name, value);
    }
    let start = record.line.start();
    if start.variant() == Variant::Chess960 {
        write_tag(out, "Variant", "Chess960");
    } else if record.tag("Variant").and_then(tags::variant) == Some(Variant::Standard) {
        write_tag(out, "Variant", "Standard");
    }
    if *start != Position::start() {
        write_tag(out, "SetUp", "1");
        write_tag(out, "FEN", &start.fen());
    }
    let mut taken: Vec<_> = (ROSTER.map(|(name, _)| name).into_iter().chain(SETUP))
        .map(String::from)
        .collect();
    for (name, value) in &record.tags {
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let name = name.trim_start_matches('_');
        if !name.is_empty() && !taken.iter().any(|other| other.eq_ignore_ascii_case(name)) {
            write_tag(out, name, value);
            taken.push(name.to_owned());
        }
    }
}

fn write_tag(out: &mut String, name: &str, value: &str) {
    out.extend(["[", name, " \""]);
    for c in value.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            _ if breaks_text(c) => out.push(' '),
            _ => out.push(c),
        }
    }
    out.push_str("\"]\n");
}

/// Whether `c` would end a line for some reader, or act as a terminal's control code.
fn breaks_text(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

/// Writes movetext, wrapping its lines.
struct Writer {
    out: String,
    line_start: usize,
    notation: Notation,
    /// How many opening parentheses wait for the next word.
    open: usize,
    /// How many variations are open.
    depth: usize,
}

impl Writer {
    fn line(&mut self, line: &Line, notes: &[(usize, Note)]) {
        let mut notes = notes.iter().peekable();
        // Descriptive notation names a piece by where it began, so it needs the moves so far.
        let mut history = Line::new(*line.start());
        let mut steps = line.steps();
        for ply in 0.. {
            let mut interrupted = ply == 0;
            while let Some((_, note)) = notes.next_if(|(before, _)| *before == ply) {
                interrupted |= !matches!(note, Note::Glyph(_));
                self.note(note);
            }
            let Some((position, played)) = steps.next() else {
                break;
            };
            let text = if self.notation == Notation::San {
                position.san(played)
            } else {
                let text = notation::write(&history, played, self.notation, Letters::default());
                history.push(played);
                text
            };
            if position.turn() == Color::White {
                self.end_row();
            } else if !interrupted {
                self.word(&[&text]);
                continue;
            }
            self.word(&[&position.numbered(&text)]);
        }
    }

    fn note(&mut self, note: &Note) {
        match note {
            Note::Glyph(glyph) => self.word(&["$", &glyph.to_string()]),
            Note::Comment(text) => {
                // PGN has no way to escape a brace.
                let text = text.replace('{', "(").replace('}', ")");
                self.word(&["{"]);
                let words = text.split(|c| c == ' ' || breaks_text(c));
                let mut words = words.filter(|word| !word.is_empty()).peekable();
                while let Some(word) = words.next() {
                    // Programs look for a command such as `[%eval 0.3]` on one line.
                    let is_value =
                        |next: &&str| word.starts_with("[%") && word.len() + next.len() < WIDTH / 2;
                    match words.next_if(is_value) {
                        Some(value) => self.word(&[word, " ", value]),
                        None => self.word(&[word]),
                    }
                }
                self.word(&["}"]);
            }
            Note::Variation(line, notes) => {
                self.open += 1;
                self.depth += 1;
                self.line(line, notes);
                self.depth -= 1;
                if self.column() >= WIDTH {
                    self.new_line();
                }
                self.out.push(')');
            }
        }
    }

    /// Adds `parts` with no break between them, on a new line if they do not fit.
    fn word(&mut self, parts: &[&str]) {
        let length = self.open + parts.iter().map(|part| part.len()).sum::<usize>();
        if self.column() > 0 && self.column() + 1 + length > WIDTH {
            self.new_line();
        }
        // At the start of a line, other programs take these for an escape and a tag.
        if self.column() > 0 || parts[0].starts_with(['%', '[']) {
            self.out.push(' ');
        }
        self.out.extend(std::iter::repeat_n('(', self.open));
        self.out.extend(parts.iter().copied());
        self.open = 0;
    }

    /// A descriptive score has a row for each move, as in a book.
    fn end_row(&mut self) {
        if self.notation == Notation::Descriptive && self.depth == 0 && self.column() > 0 {
            self.new_line();
        }
    }

    fn new_line(&mut self) {
        self.out.push('\n');
        self.line_start = self.out.len();
    }

    fn column(&self) -> usize {
        self.out.len() - self.line_start
    }
}
