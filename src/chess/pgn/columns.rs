//! Scores printed with the later moves beside the earlier ones.

use std::mem;

use super::raw::{Annotation, Movetext};

/// A move number, and where it is printed.
struct Cell {
    number: u32,
    line: usize,
}

/// Puts the words in the order of play, if they are printed in such columns.
pub(super) fn reorder(movetext: &mut Movetext) {
    let numbers =
        || (movetext.words.iter()).filter_map(|word| Some((word.number?.value, word.line)));
    if numbers().is_sorted_by_key(|(number, _)| number) {
        return;
    }
    let mut cells: Vec<_> = numbers()
        .map(|(number, line)| Cell { number, line })
        .collect();
    // A chat may have dropped the line breaks, but a row still ends where the numbers fall back.
    let same_row = |a: &Cell, b: &Cell| a.line == b.line && a.number <= b.number;
    let mut rows: Vec<_> = cells.chunk_by_mut(same_row).collect();
    correct_numbers(&mut rows);
    // One row out of order is a misprinted number, unless the whole score is that short.
    let continued = rows
        .windows(2)
        .filter(|pair| continues_column(pair[0], pair[1]))
        .count();
    if continued == 0 || (continued == 1 && rows.len() > 3) {
        return;
    }

    let mut numbers = cells.iter().map(|cell| cell.number);
    let mut current = 0;
    let mut closing = Vec::new();
    let mut keyed = Vec::new();
    for mut word in mem::take(&mut movetext.words) {
        if word.number.is_some() {
            current = numbers.next().unwrap_or(current);
        }
        // Closing words stand at the foot of the last column, which is beside some earlier move.
        closing.extend(
            word.annotations
                .extract_if(.., |annotation| matches!(annotation, Annotation::Prose(_))),
        );
        keyed.push((current, word));
    }
    keyed.sort_by_key(|&(number, _)| number);
    movetext.words = keyed.into_iter().map(|(_, word)| word).collect();
    movetext.annotations().extend(closing);
}

/// Whether `below` goes on from the start of `row`, and not from its end.
fn continues_column(row: &[Cell], below: &[Cell]) -> bool {
    let (first, last) = (row[0].number, row[row.len() - 1].number);
    below[0].number.checked_sub(first) == Some(1) && last > below[0].number
}

/// Corrects a number that those above and below contradict, so that its moves sort correctly.
fn correct_numbers(rows: &mut [&mut [Cell]]) {
    for row in 2..rows.len() {
        if let [above, middle, below] = &mut rows[row - 2..=row] {
            for ((above, middle), below) in above.iter().zip(middle.iter_mut()).zip(below.iter()) {
                if below.number.checked_sub(above.number) == Some(2) {
                    middle.number = above.number + 1;
                }
            }
        }
    }
}
