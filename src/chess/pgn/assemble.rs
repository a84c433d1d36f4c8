//! From a raw game to a parsed one: its start, its moves, its notes and its result.

use std::fmt::Display;
use std::mem;

use super::error::{Cause, GameError, excerpt};
use super::raw::{Annotation, Movetext, Prose, RawGame};
use super::replay::{Replayed, Step, quote, replay};
use super::result::{TaggedResult, may_end_in_forfeit};
use super::{Note, Notes, Parsed, Record, Score, columns, marks, prose, tags, words};
use crate::chess::notation::{self, Family, Letters};
use crate::chess::{Color, Line, Position};

/// The most warnings that are kept for one game.
const MOST_WARNINGS: usize = 10;

/// Reads the `number`th game of its file.
pub(super) fn assemble(raw: RawGame, number: usize, letters: Letters) -> Result<Parsed, GameError> {
    let RawGame {
        mut tags,
        tag_lines,
        mut main,
        result,
        forfeit,
        error,
    } = raw;
    let line_of = |name: &str| {
        let mut lines = tags.iter().zip(&tag_lines);
        lines
            .find(|((key, _), _)| key.eq_ignore_ascii_case(name))
            .map_or(0, |(_, &line)| line)
    };
    let (start, dropped) = tags::start(&tags).map_err(|(tag, cause)| cause.at(line_of(tag)))?;
    if let Some(error) = error {
        return Err(error);
    }
    let letters = letters_of(&main, start, letters);
    let mut game = Assembler {
        number,
        letters,
        warnings: Vec::new(),
    };
    dropped
        .iter()
        .for_each(|right| game.warn(line_of("FEN"), right));

    let last_line = (main.words.last()).map_or(line_of("Result"), |word| word.line);
    let tagged = TaggedResult::of(&tags, &main, result, forfeit);
    let result = result.or(forfeit);
    if result.is_none() && tagged.drop_forfeit_sign(&mut main) {
        game.warn(
            last_line,
            "The last 0-0 was taken for a double forfeit, so the game has no result. Write O-O \
             if it is castling.",
        );
    } else if let Some(warning) = &tagged.warning {
        let line = match line_of("Result") {
            0 => last_line,
            line => line,
        };
        game.warn(line, warning);
    }
    columns::reorder(&mut main);
    marks::remove(&mut main, &start, letters);
    check_beginning(&main, &start, tags::find(&tags, "FEN").is_some())?;
    let replayed = replay(&main, start, letters)?;
    game.check_numbers(&main, &replayed)?;
    if result.or(tagged.score).is_none() && may_end_in_forfeit(&main, &replayed, !tags.is_empty()) {
        let warning = "The last 0-0 was read as castling. Take it out if it is a double forfeit.";
        game.warn(last_line, warning);
    }
    let closing = game.closing_result(&main, replayed.line.position().turn());

    let claims = [
        Score::on_the_board(&replayed.line),
        result,
        tagged.score,
        closing,
    ];
    let result = game.result(claims, last_line);

    name_players(&main, &mut tags);
    if tagged.is_forfeit && tags::find(&tags, "Termination").is_none() {
        tags.push(("Termination".into(), "forfeit".into()));
    }
    let notes = game.notes(&mut main, &replayed);
    Ok(Parsed {
        record: Record {
            tags,
            line: replayed.line,
            result,
        },
        warnings: game.warnings,
        notes,
    })
}

/// English for a game that has a letter which only English has, and none which only the `chosen`
/// language has, if it can be played that way. The two may give one letter to different pieces, as
/// with the Spanish `R`.
fn letters_of(main: &Movetext, start: Position, chosen: Letters) -> Letters {
    let has_letter_of = |one: Letters, other: Letters| {
        let is_its_own = |letter: &&str| !other.may_use(letter);
        (one.written().into_iter().filter(is_its_own)).any(|letter| {
            let mut moves = main.written().split(' ');
            moves.any(|it| it.strip_prefix(letter).is_some_and(words::names_square))
        })
    };
    let plays_in_english = || {
        let mut main = main.clone();
        marks::remove(&mut main, &start, Letters::English);
        replay(&main, start, Letters::English).is_ok()
    };
    let looks_english =
        has_letter_of(Letters::English, chosen) && !has_letter_of(chosen, Letters::English);
    match looks_english && plays_in_english() {
        true => Letters::English,
        false => chosen,
    }
}

/// Refuses a game whose first moves are absent, or were taken for a title.
fn check_beginning(main: &Movetext, start: &Position, has_fen: bool) -> Result<(), GameError> {
    let Some(first) = main.words.first() else {
        let unread = prose_in(&main.leading)
            .find(|said| prose::stated_result(&said.text, start.turn()).is_none());
        return unread.map_or(Ok(()), |said| {
            Err(Cause::Unreadable(quote(start, &said.text)).at(said.line))
        });
    };
    match first.number {
        Some(number) if number.value > 1 && !has_fen => {
            Err(Cause::Fragment(number.value).at(first.line))
        }
        _ => Ok(()),
    }
}

fn prose_in(annotations: &[Annotation]) -> impl Iterator<Item = &Prose> {
    annotations.iter().filter_map(|it| match it {
        Annotation::Prose(said) => Some(said),
        _ => None,
    })
}

/// Adds the players whom a title names to the tags.
fn name_players(main: &Movetext, tags: &mut Vec<(String, String)>) {
    for label in ["White", "Black"] {
        let name = prose_in(&main.leading).find_map(|title| prose::player(&title.text, label));
        if let Some(name) = name.filter(|_| tags::find(tags, label).is_none()) {
            tags.push((label.to_owned(), name.to_owned()));
        }
    }
}

struct Assembler {
    number: usize,
    letters: Letters,
    warnings: Vec<String>,
}

impl Assembler {
    fn warn(&mut self, line: usize, warning: impl Display) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings
                .push(format!("Game {}, line {line}: {warning}", self.number));
        }
    }

    /// Compares the printed move numbers with the moves. A wrong number is usually a misprint and
    /// gets a warning. It is an error if it shows that moves are missing.
    fn check_numbers(&mut self, main: &Movetext, replayed: &Replayed) -> Result<(), GameError> {
        let mut numbered = (replayed.steps.iter().zip(replayed.line.steps()))
            .filter_map(|(step, (position, _))| {
                Some((
                    step.words.start,
                    main.words[step.words.start].number?,
                    position,
                ))
            })
            .peekable();
        let lead =
            |found: u32, position: &Position| i64::from(found) - i64::from(position.move_number());
        // A game from a FEN may count from 1, whatever number the FEN has.
        let offset = numbered
            .peek()
            .filter(|(at, ..)| *at == 0)
            .map_or(0, |&(_, first, position)| lead(first.value, position));
        let mut warned = false;
        while let Some((at, number, position)) = numbered.next() {
            let ahead = lead(number.value, position) - offset;
            let recovers = (numbered.peek())
                .is_some_and(|(_, next, position)| lead(next.value, position) == offset);
            // Descriptive moves are the same for both sides, so losing one can go unnoticed.
            let wrong_side = replayed.family == Family::Descriptive
                && !recovers
                && position.turn().pick(
                    number.is_blacks() && ahead == 0,
                    !number.is_blacks() && ahead == 1,
                );
            let after_note = at > 0 && prose_in(&main.words[at - 1].annotations).next().is_some();
            let missing = || Cause::Missing {
                found: number.value,
                due: format!(
                    "{}'s move {}",
                    position.turn(),
                    i64::from(position.move_number()) + offset
                ),
            };
            if wrong_side || (ahead > 0 && after_note) {
                return Err(missing().at(main.words[at].line));
            }
            if ahead != 0 && !mem::replace(&mut warned, true) {
                self.warn(main.words[at].line, missing());
            }
        }
        Ok(())
    }

    /// The result that the words after the last move give.
    fn closing_result(&mut self, main: &Movetext, to_move: Color) -> Option<Score> {
        let closing = main
            .words
            .last()
            .map_or(&main.leading, |word| &word.annotations);
        let sentence: Vec<_> = prose_in(closing).map(|said| said.text.as_str()).collect();
        let stated = prose::stated_result(&sentence.join(" "), to_move);
        let earlier = main
            .words
            .iter()
            .rev()
            .skip(1)
            .rev()
            .flat_map(|word| prose_in(&word.annotations));
        for said in earlier.chain(prose_in(closing).filter(|_| stated.is_none())) {
            self.warn(
                said.line,
                format_args!("\"{}\" was taken for a comment.", excerpt(&said.text)),
            );
        }
        stated
    }

    /// The first result among `claims`, which are ordered from the most reliable.
    fn result(&mut self, claims: [Option<Score>; 4], line: usize) -> Score {
        let mut claims = claims
            .into_iter()
            .flatten()
            .filter(|&score| score != Score::Unfinished);
        let result = claims.next().unwrap_or(Score::Unfinished);
        if let Some(other) = claims.find(|&other| other != result) {
            self.warn(
                line,
                format_args!("The result is given as {other}, but the game ends {result}."),
            );
        }
        result
    }

    /// Turns the annotations into notes, and warns of ambiguous moves and wrong capture signs.
    fn notes(&mut self, movetext: &mut Movetext, replayed: &Replayed) -> Notes {
        let mut notes = Notes::new();
        for annotation in mem::take(&mut movetext.leading) {
            notes.extend(self.note(annotation, None).map(|note| (0, note)));
        }
        for (ply, (step, (before, _))) in
            replayed.steps.iter().zip(replayed.line.steps()).enumerate()
        {
            if step.captures_nothing || (step.ambiguous && replayed.family == Family::Algebraic) {
                let written = quote(before, movetext.text(step.words.clone()));
                let problem = if step.captures_nothing {
                    "captures nothing"
                } else {
                    "is ambiguous"
                };
                let warning = format!(
                    "{written} {problem}, and was read as {}.",
                    before.san(step.played)
                );
                self.warn(movetext.words[step.words.start].line, warning);
            }
            self.check_mark_before(movetext, step, before);
            for word in &mut movetext.words[step.words.clone()] {
                for raw in mem::take(&mut word.annotations) {
                    notes.extend(self.note(raw, Some(before)).map(|note| (ply + 1, note)));
                }
            }
        }
        notes
    }

    /// Warns if a letter that was taken for a mark would also do as the piece of this move.
    fn check_mark_before(&mut self, movetext: &Movetext, step: &Step, before: &Position) {
        let word = &movetext.words[step.words.start];
        let Some(letter) = word.after_mark else {
            return;
        };
        let text = movetext.text(step.words.clone());
        let (joined, line) = (format!("{letter}{text}"), Line::new(*before));
        if notation::read_in_file(&joined, &line, Family::Algebraic, self.letters).is_ok() {
            let warning = format!(
                "The {letter} before {} was taken for an annotator's mark. Write {joined} \
                 if it is the piece.",
                quote(before, text)
            );
            self.warn(word.line, warning);
        }
    }

    /// The note for an annotation that follows the move played from `before`, if any.
    fn note(&mut self, annotation: Annotation, before: Option<&Position>) -> Option<Note> {
        match annotation {
            Annotation::Comment(text) | Annotation::Prose(Prose { text, .. }) => {
                (!text.trim().is_empty()).then_some(Note::Comment(text))
            }
            Annotation::Glyph(glyph) => before.map(|_| Note::Glyph(glyph)),
            Annotation::Variation(mut movetext) => Some(
                match before.and_then(|before| self.variation(&mut movetext, before)) {
                    Some((line, notes)) => Note::Variation(line, notes),
                    None => {
                        let mut text = String::new();
                        movetext.quote(&mut text);
                        Note::Comment(text)
                    }
                },
            ),
        }
    }

    /// Plays a variation. One that cannot be played does not spoil its game.
    fn variation(&mut self, movetext: &mut Movetext, before: &Position) -> Option<(Line, Notes)> {
        let numbered = movetext.words.first()?.number.is_some();
        marks::remove(movetext, before, self.letters);
        match replay(movetext, *before, self.letters) {
            Ok(replayed) => {
                // A glyph that is printed before the first move, such as "better is", belongs to it.
                let is_glyph = |it: &mut Annotation| matches!(it, Annotation::Glyph(_));
                let glyphs = movetext.leading.extract_if(.., is_glyph);
                movetext.words[0].annotations.splice(0..0, glyphs);
                let notes = self.notes(movetext, &replayed);
                Some((replayed.line, notes))
            }
            Err(GameError {
                cause: Cause::NullMove(_),
                ..
            }) => None,
            Err(GameError {
                cause: Cause::Unreadable(_) | Cause::OtherLetters(_),
                ..
            }) if !numbered => None,
            Err(GameError { line, cause }) => {
                self.warn(
                    line,
                    format_args!("A variation was kept as a comment: {cause}"),
                );
                None
            }
        }
    }
}
