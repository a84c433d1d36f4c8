//! A lesson's picture, declared as a position and what to point out in it.

use crate::chess::{Color, Line, Square, Variant};
use crate::club::preferences::Preferences;
use crate::games::movetext::read_line;
use crate::render::{Arrow, Coordinates, Kind, Scene, Tone};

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
    /// For squares whose own colour must stay visible.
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
        let arrow = |tone| move |&(from, to): &(Square, Square)| Arrow { from, to, tone };
        let ring = |&square: &Square| arrow(Tone::Neutral)(&(square, square));
        let arrows = (self.blue.iter().map(arrow(Tone::Neutral)))
            .chain(self.rings.iter().map(ring))
            .chain(self.green.iter().map(arrow(Tone::Good)))
            .chain(self.red.iter().map(arrow(Tone::Bad)));
        Ok(Scene {
            diagram: true,
            coordinates: self.coordinates,
            last_move: None,
            written_move: None,
            arrows: arrows.collect(),
            dots: dots.collect(),
            marks: self.tinted.iter().chain(self.movers).copied().collect(),
            ..prefs
                .scene(&line, Color::White)
                .labelled(Kind::Game, "Rules")
        })
    }
}
