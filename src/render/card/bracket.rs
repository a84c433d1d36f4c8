//! A knockout from left to right, each tie joined to the one that its winner goes on to.

use std::ops::Range;

use super::canvas::{BODY, Canvas, CardColors, MARGIN};
use super::sized_font::Font;
use super::{Align, Tie};

/// Enough for 256 slots. Of a larger knockout the last rounds are drawn.
const MOST_TIES: usize = 128;
const MOST_ROUNDS: usize = 8;

const HEADINGS: f32 = 40.0;
const SLOT: f32 = 36.0;
const TIE_GAP: f32 = 14.0;
const ROUND_GAP: f32 = 28.0;
/// In a bracket that is too long for the width of a board.
const TIE_WIDTH: f32 = 230.0;
const PADDING: f32 = 10.0;
/// The size of the letters of a heading, and of a slot with no name.
const SMALL: f32 = 19.0;

pub(super) fn draw(title: &str, all: &[Vec<Tie>]) -> Canvas {
    let drawable = all.iter().rev().take_while(|ties| ties.len() <= MOST_TIES);
    let first = all.len() - drawable.take(MOST_ROUNDS).count();
    let rounds = &all[first..];

    let count = rounds.len().max(1) as f32;
    let breadth = match rounds.len() {
        0..=3 => (BODY + ROUND_GAP) / count - ROUND_GAP,
        _ => TIE_WIDTH,
    };
    let tallest = rounds.iter().map(Vec::len).max().unwrap_or(0).max(1);
    let height = tallest as f32 * (2.0 * SLOT + TIE_GAP);
    let width = (count * (breadth + ROUND_GAP) - ROUND_GAP).max(BODY);
    let mut canvas = Canvas::new(title, "", width, HEADINGS + height - TIE_GAP);

    let (colors, top) = (CardColors::new(), canvas.top);
    let mut headings = Font::new(SMALL);
    let mut slots = Slots {
        letters: Font::new(21.0),
        notes: Font::new(SMALL),
        score_width: breadth / 2.5,
    };
    let middle = |index: usize, of: usize| {
        let share = (index as f32 + 0.5) / of as f32;
        (top + HEADINGS - TIE_GAP / 2.0 + share * height).round()
    };
    for (round, ties) in rounds.iter().enumerate() {
        let left = (MARGIN + round as f32 * (breadth + ROUND_GAP)).round();
        let right = (left + breadth).round();
        let (name, y) = (round_name(first + round, ties.len()), top + 14.0);
        let (room, rgb) = (left..right, colors.muted_label);
        canvas.write(&mut headings, &name, room, y, Align::Left, rgb);

        let next = rounds.get(round + 1).map_or(0, Vec::len);
        for (index, tie) in ties.iter().enumerate() {
            let y = middle(index, ties.len());
            if index / 2 < next {
                let (bend, goal) = (right + ROUND_GAP / 2.0, middle(index / 2, next));
                let way = [
                    (right, y),
                    (bend, y),
                    (bend, goal),
                    (right + ROUND_GAP, goal),
                ];
                canvas.line(&way, 2.0, colors.band);
            }
            let is_final = ties.len() == 1 && next == 0;
            slots.draw(&mut canvas, tie, left..right, y, is_final);
        }
    }
    canvas
}

/// Draws the two slots of each tie.
struct Slots {
    letters: Font,
    notes: Font,
    /// The most that a score may take.
    score_width: f32,
}

impl Slots {
    fn draw(
        &mut self,
        canvas: &mut Canvas,
        tie: &Tie,
        span: Range<f32>,
        middle: f32,
        is_final: bool,
    ) {
        let (left, right, colors) = (span.start, span.end, CardColors::new());
        let (letters, notes) = (&mut self.letters, &mut self.notes);
        let decided = tie.sides.iter().any(|side| side.won);
        for (side, y) in tie.sides.iter().zip([middle - SLOT, middle]) {
            let (background, rgb) = match side.won {
                true if is_final => (colors.highlight, colors.text),
                false if decided => (colors.lost, colors.muted),
                false if side.name.is_empty() => (colors.vacant, colors.muted_label),
                _ => (colors.background, colors.text),
            };
            canvas.rect(left..right, y + 1.0..y + SLOT - 1.0, background);
            let (start, end, y) = (left + PADDING, right - PADDING, y + SLOT / 2.0);
            let score = end - letters.width(&side.score).min(self.score_width);
            canvas.write(letters, &side.score, score..end, y, Align::Right, rgb);
            let name = start..if score < end { score - PADDING } else { end };
            match side.name.as_str() {
                "" if decided => canvas.write(notes, "bye", name, y, Align::Left, rgb),
                "" => canvas.write(notes, "to be decided", name, y, Align::Left, rgb),
                known => canvas.write(letters, known, name, y, Align::Left, rgb),
            }
        }
    }
}

pub(super) fn round_name(index: usize, ties: usize) -> String {
    match ties {
        1 => "Final".to_owned(),
        2 => "Semi-finals".to_owned(),
        4 => "Quarter-finals".to_owned(),
        _ => format!("Round {}", index + 1),
    }
}
