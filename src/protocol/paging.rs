//! Long lists, ten lines to a page.

use super::{Args, Button, Code, Opt, Result, Text, text};

pub const PAGE: Opt<i64> = Opt::number("page", "Which page of ten").cued_by(&["page"]);
pub const LENGTH: usize = 10;

/// Which page is shown, of how many. Both count from 1.
#[derive(Clone, Copy)]
pub struct Paging {
    pub number: usize,
    pub pages: usize,
    asked: usize,
    length: usize,
}

/// The page that a command asks for, which may not exist.
pub fn asked(args: &Args) -> usize {
    let number = args.number(PAGE).unwrap_or(1);
    usize::try_from(number).unwrap_or(usize::MAX)
}

impl Paging {
    /// The page nearest to `asked` in a list of so many `lines`.
    pub fn nearest(asked: usize, lines: usize) -> Self {
        Self::with_length(asked, lines, LENGTH)
    }

    /// The same with `length` lines to a page.
    pub fn with_length(asked: usize, lines: usize, length: usize) -> Self {
        let pages = lines.div_ceil(length).max(1);
        let number = asked.clamp(1, pages);
        Self {
            number,
            pages,
            asked,
            length,
        }
    }

    /// The lines on earlier pages.
    pub fn skipped(self) -> usize {
        (self.number - 1) * self.length
    }

    /// Refuses a typed page that is not there. A button's will have been there once, so it gets
    /// the nearest. `command` asks for the same list.
    pub fn ensure_as_asked(self, pressed: bool, command: &str) -> Result<()> {
        if self.number == self.asked || pressed {
            return Ok(());
        }
        Err(Code::BadArgument.because(text!(
            "There is no page {}: the last is `/{} page:{}`.",
            self.asked,
            command,
            self.pages
        )))
    }

    /// "Page 2 of 3.", if there are several.
    pub fn in_words(self) -> Option<Text> {
        (self.pages > 1).then(|| text!("Page {} of {}.", self.number, self.pages))
    }

    /// The ways to the pages on either side.
    pub fn buttons(self, command: &str) -> impl Iterator<Item = Button> + use<> {
        let turn_to = |label, page| Button::new(label, format!("{command} page:{page}"));
        let back = (self.number > 1).then(|| turn_to("Previous page", self.number - 1));
        let on = (self.number < self.pages).then(|| turn_to("More", self.number + 1));
        back.into_iter().chain(on)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_page_leads_only_to_pages_that_exist() {
        let turns = |number, lines| {
            let buttons = Paging::nearest(number, lines).buttons("games");
            Vec::from_iter(buttons.map(|button| button.id)).join(", ")
        };
        assert_eq!([turns(1, 0), turns(1, 10)], ["", ""]);
        assert_eq!(turns(0, 11), "games page:2");
        assert_eq!(turns(2, 21), "games page:1, games page:3");
        assert_eq!(turns(9, 21), "games page:2");
    }
}
