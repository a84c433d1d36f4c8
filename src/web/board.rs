//! A board as HTML, and positions and moves as the page's script takes them. The script knows no
//! rules, so each move comes with what it does to the squares.

use std::collections::BTreeMap;

use askama::Template;
use serde::Serialize;

use crate::chess::{Board, Color, File, Line, Move, MoveKind, Piece, Position, Rank, Square, Wing};
use crate::render::{Arrow, Kind, Scene};

/// The piece on each square that is named, such as `wP`. An empty text is an empty square.
type Placement = BTreeMap<String, String>;

#[derive(Template)]
#[template(path = "board.html")]
pub struct BoardHtml {
    orientation: Color,
    rows: Vec<(Rank, Vec<SquareHtml>)>,
}

struct SquareHtml {
    square: Square,
    piece: Option<Piece>,
    is_moved: bool,
    is_check: bool,
}

impl BoardHtml {
    pub fn of(scene: &Scene) -> Self {
        let square = |square| SquareHtml {
            square,
            piece: scene.board.piece_at(square),
            is_moved: (scene.last_move).is_some_and(|(from, to)| square == from || square == to),
            is_check: scene.check == Some(square),
        };
        let row = |rank: Rank| {
            let mut squares = Vec::from(File::ALL.map(|file| square(Square::new(file, rank))));
            if scene.orientation == Color::Black {
                squares.reverse();
            }
            (rank, squares)
        };
        let from_the_top = Rank::ALL.map(|rank| rank.relative_to(!scene.orientation));
        Self {
            orientation: scene.orientation,
            rows: from_the_top.map(row).into(),
        }
    }

    pub fn emptied(mut self) -> Self {
        let squares = self.rows.iter_mut().flat_map(|(_, squares)| squares);
        squares.for_each(|square| square.piece = None);
        self
    }
}

/// `wP`, `bK` and so on.
pub fn code(piece: Piece) -> String {
    let role = piece.role.char().to_ascii_uppercase();
    format!("{}{role}", piece.color.pick('w', 'b'))
}

/// The squares on which `after` differs from `before`. `None` stands for an empty board.
fn changes(before: Option<&Board>, after: &Board) -> Placement {
    let differs =
        |&square: &Square| before.and_then(|it| it.piece_at(square)) != after.piece_at(square);
    let entry = |square: Square| {
        (
            square.to_string(),
            after.piece_at(square).map(code).unwrap_or_default(),
        )
    };
    Square::ALL.into_iter().filter(differs).map(entry).collect()
}

/// One position of a line.
#[derive(Serialize)]
pub struct Ply {
    /// From the position before. The first has all its pieces here.
    changes: Placement,
    #[serde(skip_serializing_if = "Option::is_none")]
    last: Option<(Square, Square)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<Square>,
    /// The move that led to it, for a screen reader.
    spoken: String,
    /// What a review or an imported game's notes say of that move, and any better one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remark: Option<(String, Option<Arrow>)>,
}

impl Ply {
    /// The start of `line`, and the position after each of its moves.
    pub fn all(line: &Line) -> Vec<Self> {
        let later = line.steps().map(|(before, played)| {
            let after = before.after(played);
            Self {
                last: Some((played.from, played.to)),
                spoken: spoken(before.turn(), played, &after),
                ..Self::of(Some(before), &after)
            }
        });
        [Self::of(None, line.start())]
            .into_iter()
            .chain(later)
            .collect()
    }

    fn of(before: Option<&Position>, after: &Position) -> Self {
        Self {
            changes: changes(before.map(Position::board), after.board()),
            last: None,
            check: after.is_check().then(|| after.king(after.turn())),
            spoken: "The starting position".into(),
            remark: None,
        }
    }
}

/// "White knight g1 takes pawn on f3, check".
fn spoken(mover: Color, played: Move, after: &Position) -> String {
    let Move { role, from, to, .. } = played;
    let action = match (played.castling(), played.capture) {
        (Some(Wing::King), _) => "castles kingside".into(),
        (Some(Wing::Queen), _) => "castles queenside".into(),
        (None, Some(victim)) => format!("{role} {from} takes {victim} on {to}"),
        (None, None) => format!("{role} {from} to {to}"),
    };
    let promotion = (played.promotion()).map(|role| format!(", promotes to {role}"));
    let check = match after.is_check() {
        true if after.is_checkmate() => ", checkmate",
        true => ", check",
        false => "",
    };
    format!("{mover} {action}{}{check}", promotion.unwrap_or_default())
}

/// What one side may do on the board.
#[derive(Serialize)]
pub struct Choices {
    /// Empty unless it is their turn.
    moves: Vec<LegalMove>,
    /// For each of their pieces, where a premove may send it.
    reach: BTreeMap<String, Vec<Square>>,
}

#[derive(Serialize)]
struct LegalMove {
    from: Square,
    /// Castling is listed twice: to the king's new square, and onto the rook.
    to: Square,
    uci: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    promotion: Option<String>,
    changes: Placement,
}

impl Choices {
    pub fn of(position: &Position, side: Color) -> Self {
        let (legal, mut moves) = (position.legal_moves(), Vec::new());
        for &choice in legal.iter().filter(|_| position.turn() == side) {
            // In Chess960 the king's new square may be its old one, or that of a plain step.
            let is_taken =
                |it: &Move| it.castling().is_none() && (it.from, it.to) == (choice.from, choice.to);
            let targets = match choice.kind {
                MoveKind::Castle(rook)
                    if [rook, choice.from].contains(&choice.to) || legal.iter().any(is_taken) =>
                {
                    vec![rook]
                }
                MoveKind::Castle(rook) => vec![choice.to, rook],
                _ => vec![choice.to],
            };
            moves.extend(targets.into_iter().map(|to| LegalMove {
                from: choice.from,
                to,
                uci: position.uci(choice),
                promotion: choice.promotion().map(|role| code(role.of(side))),
                changes: changes(Some(position.board()), position.after(choice).board()),
            }));
        }
        let reach = |from: Square| (from.to_string(), position.reach(from).into_iter().collect());
        Self {
            moves,
            reach: position
                .board()
                .by_color(side)
                .into_iter()
                .map(reach)
                .collect(),
        }
    }
}

/// The board that comes with an answer: a puzzle, or why a move is illegal.
#[derive(Serialize)]
pub struct Diagram {
    pieces: Placement,
    orientation: &'static str,
    last: Option<(Square, Square)>,
    check: Option<Square>,
    arrows: Vec<Arrow>,
    marks: Vec<Square>,
    headline: String,
    kind: Kind,
}

impl Diagram {
    pub fn of(scene: &Scene) -> Self {
        Self {
            pieces: changes(None, &scene.board),
            orientation: scene.orientation.name(),
            last: scene.last_move,
            check: scene.check,
            arrows: scene.arrows.clone(),
            marks: scene.marks.into_iter().collect(),
            headline: scene.headline().into(),
            kind: scene.banner.kind,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn castling_in(fen: &str) -> Vec<String> {
        let (position, _) = Position::from_fen(fen, crate::chess::Variant::Chess960).unwrap();
        let moves = Choices::of(&position, Color::White).moves.into_iter();
        let castles = moves.filter(|it| it.changes.values().any(|it| it == "wR"));
        let by_king = castles.filter(|it| it.from == position.king(Color::White));
        by_king.map(|it| format!("{}{}", it.from, it.to)).collect()
    }

    #[test]
    fn a_king_castles_by_two_squares_or_onto_the_rook() {
        assert_eq!(
            castling_in("4k3/8/8/8/8/8/8/4K2R w K - 0 1"),
            ["e1g1", "e1h1"]
        );
    }

    #[test]
    fn in_chess960_a_step_of_one_square_is_never_taken_for_castling() {
        assert_eq!(castling_in("4k3/8/8/8/8/8/8/5K1R w H - 0 1"), ["f1h1"]);
        assert_eq!(castling_in("4k3/8/8/8/8/8/8/6KR w H - 0 1"), ["g1h1"]);
    }
}
