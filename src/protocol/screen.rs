//! Fitting the explanation of a command to a phone's screen.

use super::paging::Paging;
use super::{Message, Outcome, Result, Span, Spec, Text};

const COLUMNS: usize = 40;
/// A screen has 20, less those for the page's number and the ways to the other pages.
const ROWS: usize = 16;

impl<H> Spec<H> {
    /// One page of what `help` says of it. See [`Paging::ensure_as_asked`] for `pressed`.
    pub fn help(&self, page: usize, pressed: bool) -> Result<Outcome> {
        let (mut pages, command) = (pages(self.explain()), format!("help {}", self.name));
        let paging = Paging::with_length(page, pages.len(), 1);
        paging.ensure_as_asked(pressed, &command)?;
        let text = Text::join(
            [
                pages.swap_remove(paging.number - 1),
                paging.in_words().into(),
            ],
            "\n",
        );
        Ok(Outcome::answer(
            Message::from(text).buttons(paging.buttons(&command)),
        ))
    }
}

/// The rows that `text` takes once it is wrapped, with commands as long as they are on Matrix.
pub fn rows(text: &Text) -> usize {
    let shown = |span: &Span| match span {
        Span::Command(command) => format!("!chess {command}"),
        Span::Code(code) => code.clone(),
        other => Text::from(other.clone()).plain(),
    };
    let shown: String = text.spans().iter().map(shown).collect();
    shown.lines().map(wrapped_rows).sum()
}

fn wrapped_rows(line: &str) -> usize {
    let (mut rows, mut used) = (0, COLUMNS);
    for length in line.split(' ').map(|word| word.chars().count().max(1)) {
        if used + 1 + length <= COLUMNS {
            used += 1 + length;
        } else {
            rows += length.div_ceil(COLUMNS);
            used = (length - 1) % COLUMNS + 1;
        }
    }
    rows
}

/// `paragraphs` in order, with as many on each page as fit.
fn pages(paragraphs: Vec<Text>) -> Vec<Text> {
    let mut pages: Vec<Text> = Vec::new();
    for paragraph in paragraphs {
        match pages.last_mut() {
            Some(page) if rows(page) + rows(&paragraph) <= ROWS => {
                page.push(Text::from("\n").and(paragraph));
            }
            _ => pages.push(paragraph),
        }
    }
    pages
}
