//! A game's moves, in the visitor's notation.

use askama::Template;

use super::review;
use super::view::GameView;
use crate::chess::{Color, Line};

#[derive(Template)]
#[template(path = "game/moves.html")]
pub struct MoveList {
    /// Each number with its moves. The first may have only Black's.
    turns: Vec<(u32, Vec<WrittenMove>)>,
}

struct WrittenMove {
    /// The number of plies up to and including it.
    ply: usize,
    side: Color,
    text: String,
    /// A review's name and sign for it, or two empty texts.
    grade: &'static str,
    sign: &'static str,
}

impl MoveList {
    pub fn of(view: &GameView) -> Self {
        let (line, mut turns) = (&view.stored.game.line, Vec::new());
        let (mut before, graded) = (Line::new(*line.start()), review::graded(view));
        for (index, (position, played)) in line.steps().enumerate() {
            let marked = graded.iter().find(|marked| marked.ply == index);
            let (grade, sign) = marked.map(|it| (it.grade, it.sign)).unwrap_or_default();
            let written = WrittenMove {
                ply: index + 1,
                side: position.turn(),
                text: view.prefs.write(&before, played),
                grade,
                sign,
            };
            match (turns.last_mut(), position.turn()) {
                (Some((_, moves)), Color::Black) => Vec::push(moves, written),
                _ => turns.push((position.move_number(), vec![written])),
            }
            before.push(played);
        }
        Self { turns }
    }
}
