//! The geometry of castling, stated once for standard chess and Chess960.

use super::{Bitboard, Board, Color, File, Square, attacks};

/// The side of the board on which the king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wing {
    /// Short, `O-O`.
    King,
    /// Long, `O-O-O`.
    Queen,
}

impl Wing {
    pub(super) const ALL: [Self; 2] = [Self::King, Self::Queen];

    /// The wing on which `rook` stands, seen from `king`.
    pub(super) fn of(king: Square, rook: Square) -> Self {
        if rook.file() > king.file() {
            Self::King
        } else {
            Self::Queen
        }
    }
}

/// One king and one rook about to castle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Castling {
    pub king: Square,
    pub rook: Square,
    pub king_to: Square,
    pub rook_to: Square,
}

impl Castling {
    #[inline]
    pub fn new(king: Square, rook: Square) -> Self {
        let (king_file, rook_file) = match Wing::of(king, rook) {
            Wing::King => (File::G, File::F),
            Wing::Queen => (File::C, File::D),
        };
        let at = |file| Square::new(file, king.rank());
        Self {
            king,
            rook,
            king_to: at(king_file),
            rook_to: at(rook_file),
        }
    }

    /// The squares that the king crosses or lands on.
    #[inline]
    pub fn king_path(self) -> Bitboard {
        attacks::between(self.king, self.king_to) | self.king_to
    }

    /// The other men that stand on either one's path.
    #[inline]
    pub fn blockers(self, board: &Board) -> Bitboard {
        let paths = self.king_path() | attacks::between(self.rook, self.rook_to) | self.rook_to;
        paths & self.others(board)
    }

    /// The men of `enemy` that attack a `square` of the king's path. The rook is lifted first,
    /// since in Chess960 it may be all that shields the king's new square.
    #[inline]
    pub fn attackers(self, board: &Board, square: Square, enemy: Color) -> Bitboard {
        board.attackers_through(square, enemy, self.others(board))
    }

    #[inline]
    fn others(self, board: &Board) -> Bitboard {
        board.occupied() ^ self.king ^ self.rook
    }
}
