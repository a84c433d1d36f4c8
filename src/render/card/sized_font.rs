//! A card's text at one size: its width, and its outline within some room.

use std::collections::HashMap;

use crate::render::typeset::{Phrase, Shaped};

/// The fonts at one size, with the lines that they have shaped. A table repeats most of its cells.
pub(super) struct Font {
    pub size: f32,
    lines: HashMap<String, Shaped>,
    shortened: Shaped,
}

impl Font {
    pub fn new(size: f32) -> Font {
        Font {
            size,
            lines: HashMap::new(),
            shortened: Shaped::default(),
        }
    }

    pub fn width(&mut self, text: &str) -> f32 {
        let size = self.size;
        self.whole(text).width(size)
    }

    /// What is drawn for `text` in `room` pixels.
    pub fn fit(&mut self, text: &str, room: f32) -> &Shaped {
        if self.width(text) <= room {
            return self.whole(text);
        }
        self.shortened = Phrase::new(text).fit(room / self.size);
        &self.shortened
    }

    fn whole(&mut self, text: &str) -> &Shaped {
        (self.lines.entry(text.to_owned())).or_insert_with(|| Phrase::new(text).shape())
    }
}
