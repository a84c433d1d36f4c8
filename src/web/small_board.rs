//! Games as small boards, each of which leads to its page.

use askama::Template;

use super::board::code;
use crate::chess::{Color, File, Square};
use crate::games::{StoredGame, address};
use crate::protocol::Result;
use crate::render::Scene;
use crate::runtime::Context;

#[derive(Template)]
#[template(path = "small_board.html")]
pub struct SmallBoard {
    path: String,
    /// Both players, or the reader's opponent.
    names: Vec<String>,
    note: String,
    /// It is the reader's move.
    is_urgent: bool,
    /// A CSS class for each piece or highlight, and its square on a board with White at the bottom.
    marks: Vec<(String, Square)>,
}

impl SmallBoard {
    /// For the player who has this `seat`, or for an onlooker.
    pub fn of(cx: &Context, stored: &StoredGame, seat: Option<Color>) -> Result<Self> {
        let (scene, turn) = (Scene::of_line(&stored.game.line), stored.game.turn());
        let place = |square: Square| match seat {
            Some(Color::Black) => {
                let file = File::ALL[7 - square.file() as usize];
                Square::new(file, square.rank().relative_to(Color::Black))
            }
            _ => square,
        };
        let moved = scene.last_move.into_iter().flat_map(<[_; 2]>::from);
        let moved = moved.map(|square| ("moved".into(), place(square)));
        let pieces = (scene.board.pieces()).map(|(square, piece)| (code(piece), place(square)));
        let is_urgent = stored.game.ending.is_none() && seat == Some(turn);
        let state = match (stored.result_banner(), seat) {
            (Some(banner), _) => banner.label,
            (None, _) if is_urgent => "Your move".into(),
            (None, Some(_)) => "Their move".into(),
            (None, None) => format!("{turn} to move"),
        };
        let others = Color::ALL.into_iter().filter(|&side| Some(side) != seat);
        let is_live = stored.game.is_live() && stored.game.ending.is_none();
        Ok(Self {
            path: address::path(cx, stored.id)?,
            names: others
                .map(|side| stored.player(side).name.clone())
                .collect(),
            note: match is_live {
                true => format!("{state} · live"),
                false => format!("{state} · game {}", stored.id),
            },
            is_urgent,
            marks: moved.chain(pieces).collect(),
        })
    }
}

/// Small boards side by side.
#[derive(Template)]
#[template(path = "small_boards.html")]
pub struct SmallBoards {
    pub boards: Vec<SmallBoard>,
    pub if_empty: &'static str,
}
