//! Leaderboards and crosstables: a band of headings over striped rows.

use std::ops::Range;

use super::canvas::{BODY, Canvas, CardColors, MARGIN};
use super::legend::Legend;
use super::sized_font::Font;
use super::{Align, Column, Key, Row};

/// Past these limits rows and columns are left out, and a last line says so.
const MOST_ROWS: usize = 130;
const WIDEST: f32 = 4000.0;

/// The sizes of a table, in pixels.
struct Scale {
    letters: f32,
    headings: f32,
    row: f32,
    /// On each side of a cell.
    padding: f32,
}

const ROOMY: Scale = Scale {
    letters: 26.0,
    headings: 20.0,
    row: 50.0,
    padding: 12.0,
};
const DENSE: Scale = Scale {
    letters: 21.0,
    headings: 18.0,
    row: 36.0,
    padding: 8.0,
};
/// In ems: the most that a cell may take, and the least that names are squeezed to before the
/// card grows wider than a board.
const WIDEST_CELL: f32 = 12.0;
const NARROWEST_NAME: f32 = 8.0;
/// Between the edge of the table and its outer cells.
const INSET: f32 = 6.0;

pub(super) fn draw(
    title: &str,
    subtitle: &str,
    columns: &[Column],
    all: &[Row],
    keys: &[Key],
) -> Canvas {
    let rows = &all[..all.len().min(MOST_ROWS)];
    let grid = columns.len() > 7;
    let scale = if grid || rows.len() > 20 {
        DENSE
    } else {
        ROOMY
    };
    let (mut letters, mut headings) = (Font::new(scale.letters), Font::new(scale.headings));
    let widths = columns.iter().enumerate().map(|(index, column)| {
        let cells = rows.iter().filter_map(|row| row.cells.get(index));
        let widest = (cells.map(|cell| letters.width(cell)))
            .fold(headings.width(&column.heading), f32::max)
            .clamp(scale.letters, WIDEST_CELL * scale.letters);
        widest.ceil() + 2.0 * scale.padding
    });
    let spans = spans(columns, widths.collect(), &scale);
    let right = spans.last().map_or(MARGIN + BODY, |span| span.end + INSET);

    let note = match (all.len() - rows.len(), columns.len() - spans.len()) {
        (0, 0) if rows.is_empty() => Some("Nothing yet".to_owned()),
        (0, 0) => None,
        (rows, 0) => Some(format!("… and {rows} more")),
        _ => Some("… and more than a picture can hold".to_owned()),
    };
    let lines = 1 + rows.len() + usize::from(note.is_some());
    let legend = Legend::new(keys, right - MARGIN);
    let height = lines as f32 * scale.row + legend.height();
    let mut canvas = Canvas::new(title, subtitle, right - MARGIN, height);
    let (colors, top) = (CardColors::new(), canvas.top);
    let edge = |line: usize| top + line as f32 * scale.row;

    for line in 0..lines {
        let background = match line.checked_sub(1).map(|index| rows.get(index)) {
            None => colors.band,
            Some(Some(row)) if row.highlight => colors.highlight,
            Some(_) if line % 2 == 0 => colors.stripe,
            Some(_) => colors.background,
        };
        canvas.rect(MARGIN..right, edge(line)..edge(line + 1), background);
    }
    for (line, row) in (1..).zip(rows) {
        for &(index, tint) in &row.tints {
            if let Some(span) = spans.get(index) {
                let height = edge(line) + 1.0..edge(line + 1);
                canvas.rect(span.clone(), height, tint.rgb());
            }
        }
    }
    for (index, (column, span)) in columns.iter().zip(&spans).enumerate() {
        if grid && index > 0 && columns[index - 1].align != Align::Right {
            let gridline = span.start..span.start + 1.0;
            canvas.rect(gridline, edge(1)..edge(1 + rows.len()), colors.band);
        }
        let mut write = |font: &mut Font, text: &str, line| {
            let room = span.start + scale.padding..span.end - scale.padding;
            let middle = edge(line) + scale.row / 2.0;
            canvas.write(font, text, room, middle, column.align, colors.text);
        };
        write(&mut headings, &column.heading, 0);
        for (line, row) in (1..).zip(rows) {
            write(&mut letters, row.cells.get(index).map_or("", |c| c), line);
        }
    }
    if let Some(note) = note {
        let (room, y) = (MARGIN..right, edge(lines) - scale.row / 2.0);
        canvas.write(&mut headings, &note, room, y, Align::Center, colors.muted);
    }
    legend.draw(&mut canvas, edge(lines));
    canvas
}

/// Where each column lies, given the width that it would like.
fn spans(columns: &[Column], mut widths: Vec<f32>, scale: &Scale) -> Vec<Range<f32>> {
    let spare = BODY - 2.0 * INSET - widths.iter().sum::<f32>();
    let names = (0..widths.len())
        .filter(|&index| columns[index].align == Align::Left)
        .max_by(|&a, &b| widths[a].total_cmp(&widths[b]));
    match names.map(|index| &mut widths[index]) {
        Some(width) if spare >= 0.0 || *width + spare >= NARROWEST_NAME * scale.letters => {
            *width += spare;
        }
        _ => {
            let share = spare.max(0.0) / columns.len() as f32;
            widths.iter_mut().for_each(|width| *width += share);
        }
    }
    let spans = widths.into_iter().scan(MARGIN + INSET, |x, width| {
        let start = std::mem::replace(x, *x + width);
        Some(start..*x)
    });
    spans.take_while(|span| span.end <= WIDEST).collect()
}
