//! A scene without a picture: in sentences for a screen reader, or in letters for a code block.

use super::layout::{files, ranks};
use super::scene::MATERIAL;
use super::{Replay, Scene, Tone};
use crate::chess::{Color, Piece, Role, Square};

/// Discord's limit for the description of an attachment.
pub(super) const ALT_TEXT_LIMIT: usize = 1024;

impl Scene {
    /// The position in words, in at most 1,024 characters. Squares have their algebraic names.
    ///
    /// ```
    /// use rookery::chess::Position;
    /// use rookery::render::Scene;
    ///
    /// let text = Scene::new(&Position::start()).alt_text();
    /// assert!(text.starts_with("White to move. White: king e1; queen d1; rooks a1, h1;"));
    /// ```
    pub fn alt_text(&self) -> String {
        self.in_words(if self.diagram {
            "A diagram.".to_owned()
        } else if self.over {
            "The final position.".to_owned()
        } else {
            format!("{} to move.", self.turn)
        })
    }

    /// `text`, and then as much about the position as fits.
    fn in_words(&self, mut text: String) -> String {
        // The most important come first, and even 64 pieces leave room after the lists of pieces.
        let sentences = [
            self.check
                .map(|square| format!("The king on {square} is in check")),
            self.last_move
                .map(|(from, to)| format!("Last move: {from} to {to}")),
            self.piece_list(Color::White),
            self.piece_list(Color::Black),
            self.clocks
                .as_ref()
                .map(|clocks| format!("Clocks: White {}, Black {}", clocks.white, clocks.black)),
            Color::ALL.into_iter().find_map(|color| {
                Some(format!(
                    "{color} leads by {} in material",
                    self.lead(color)?
                ))
            }),
            listed("Marked:", self.marks),
            listed("Possible moves to", self.dots),
            listed(
                "Arrows:",
                self.arrows.iter().map(|arrow| {
                    let opinion = match arrow.tone {
                        Tone::Good => " (good)",
                        Tone::Bad => " (bad)",
                        Tone::Neutral => "",
                    };
                    if arrow.from == arrow.to {
                        return format!("a ring on {}{opinion}", arrow.to);
                    }
                    format!("{} to {}{opinion}", arrow.from, arrow.to)
                }),
            ),
        ];

        for sentence in sentences.into_iter().flatten() {
            let sentence = format!(" {sentence}.");
            if text.len() + sentence.len() <= ALT_TEXT_LIMIT {
                text.push_str(&sentence);
            }
        }
        text
    }

    fn piece_list(&self, color: Color) -> Option<String> {
        let groups: Vec<String> = std::iter::once(Role::King)
            .chain(MATERIAL)
            .filter_map(|role| {
                let mut squares = Vec::from_iter(self.board.by_piece(role.of(color)));
                squares.sort_by_key(|square| square.file());
                let plural = if squares.len() > 1 { "s" } else { "" };
                listed(&format!("{}{plural}", role.name()), squares)
            })
            .collect();
        (!groups.is_empty()).then(|| format!("{color}: {}", groups.join("; ")))
    }

    /// The board for a monospace block: nine lines, with White in capitals and the last move in
    /// brackets.
    ///
    /// It uses letters because chess symbols swap colours on a dark screen, and some clients turn
    /// the black pawn into an emoji of another width.
    pub fn text_board(&self) -> String {
        let files = files(self.orientation);
        let mut text = String::new();
        for rank in ranks(self.orientation) {
            let cells = files
                .map(|file| self.cell(Square::new(file, rank)))
                .concat();
            text.push_str(&format!("{} {}\n", self.rank_label(rank), cells.trim_end()));
        }
        let labels = files.map(|file| format!(" {:<2}", self.file_label(file)));
        text + "  " + labels.concat().trim_end()
    }

    fn cell(&self, square: Square) -> String {
        let letter = self.board.piece_at(square).map_or('.', Piece::char);
        match self.last_move {
            Some((from, to)) if square == from || square == to => format!("[{letter}]"),
            _ => format!(" {letter} "),
        }
    }
}

impl Replay {
    /// Its length and its last position in words, in at most 1,024 characters.
    pub fn alt_text(&self) -> String {
        let plies = self.line.moves().len();
        self.last_scene().in_words(format!(
            "An animation of {plies} {}, from {}'s side. It ends in this position.",
            if plies == 1 { "ply" } else { "plies" },
            self.orientation
        ))
    }
}

fn listed(heading: &str, items: impl IntoIterator<Item: ToString>) -> Option<String> {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    (!items.is_empty()).then(|| format!("{heading} {}", items.join(", ")))
}
