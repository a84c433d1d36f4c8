//! A lesson's picture, declared as a position and what to point out in it.

use crate::chess::{Color, Line, Square, Variant};
use crate::club::preferences::Preferences;
use crate::games::movetext::read_line;
use crate::render::{Arrow, Coordinates, Scene, Tone};

pub struct Diagram {
    pub fen: &'static str,
    /// The moves that lead from there to the position shown, in UCI.
    pub played: &'static str,
    /// The pieces whose legal moves are dotted.
    pub movers: &'static [Square],
    /// Legal moves.
    pub green: &'static [(Square, Square)],
    /// Illegal moves.
    pub red: &'static [(Square, Square)],
    /// Attacks, or the move just played.
    pub blue: &'static [(Square, Square)],
    /// For squares whose own colour must stay in sight.
    pub rings: &'static [Square],
    pub tinted: &'static [Square],
    pub coordinates: Coordinates,
}

impl Diagram {
    pub const START: Self = Self::of("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq");

    pub const fn of(fen: &'static str) -> Self {
        Self {
            fen,
            played: "",
            movers: &[],
            green: &[],
            red: &[],
            blue: &[],
            rings: &[],
            tinted: &[],
            coordinates: Coordinates::Algebraic,
        }
    }

    pub fn line(&self) -> anyhow::Result<Line> {
        read_line(Variant::Standard, self.fen, self.played)
    }

    /// In the reader's theme, but with the coordinates that the lesson's words use.
    pub fn scene(&self, prefs: &Preferences) -> anyhow::Result<Scene> {
        let line = self.line()?;
        let dots = (line.position().legal_moves().into_iter())
            .filter(|legal| self.movers.contains(&legal.from))
            .map(|legal| legal.to);
        let rings: Vec<_> = self.rings.iter().map(|&square| (square, square)).collect();
        let arrows = [
            (self.blue, Tone::Neutral),
            (&rings, Tone::Neutral),
            (self.green, Tone::Good),
            (self.red, Tone::Bad),
        ];
        let arrows = arrows.into_iter().flat_map(|(moves, tone)| {
            moves
                .iter()
                .map(move |&(from, to)| Arrow { from, to, tone })
        });
        Ok(Scene {
            diagram: true,
            coordinates: self.coordinates,
            last_move: None,
            arrows: arrows.collect(),
            dots: dots.collect(),
            marks: self.tinted.iter().chain(self.movers).copied().collect(),
            ..prefs.scene(&line, Color::White)
        })
    }
}
