//! Where the men stand, without the side to move or any rights.

use serde::{Deserialize, Serialize};

use super::{Bitboard, Color, Piece, Role, Square, attacks};

/// The men on their squares. It prints and parses as the first field of a FEN.
///
/// ```
/// use rookery::chess::{Board, Color, Role, Square};
///
/// let board: Board = "4k3/8/8/8/8/8/8/R3K3".parse()?;
/// assert_eq!(board.piece_at(Square::A1), Some(Role::Rook.of(Color::White)));
/// # Ok::<(), rookery::chess::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Board {
    roles: [Bitboard; 6],
    colors: [Bitboard; 2],
}

impl Board {
    /// The squares with a man on them.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// The squares of one side's men.
    #[inline]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color as usize]
    }

    /// The squares of both sides' men of one role.
    #[inline]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.roles[role as usize]
    }

    /// The squares of one side's men of one role.
    #[inline]
    pub fn by_piece(&self, piece: Piece) -> Bitboard {
        self.by_color(piece.color) & self.by_role(piece.role)
    }

    /// The role of the man on `square`.
    #[inline]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        if !self.occupied().contains(square) {
            return None;
        }
        Role::ALL
            .into_iter()
            .find(|&role| self.by_role(role).contains(square))
    }

    /// The man on `square`.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let white = self.by_color(Color::White).contains(square);
        Some(
            self.role_at(square)?
                .of(if white { Color::White } else { Color::Black }),
        )
    }

    /// Every man with its square, from a1 to h8.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        let squares = self.occupied().into_iter();
        squares.filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// The men of `color` that attack `square`.
    pub fn attackers(&self, square: Square, color: Color) -> Bitboard {
        self.attackers_through(square, color, self.occupied())
    }

    /// The same, as if only the `occupied` squares stood in a slider's way.
    #[inline]
    pub(crate) fn attackers_through(
        &self,
        square: Square,
        color: Color,
        occupied: Bitboard,
    ) -> Bitboard {
        let attackers = attacks::pawn(!color, square) & self.by_role(Role::Pawn)
            | attacks::knight(square) & self.by_role(Role::Knight)
            | attacks::king(square) & self.by_role(Role::King)
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders();
        attackers & self.by_color(color)
    }

    /// Whether [`Self::attackers_through`] would find any. Most squares have no slider in line with
    /// them, and so need no look at what is in the way.
    #[inline(always)]
    pub(super) fn is_attacked(&self, square: Square, color: Color, occupied: Bitboard) -> bool {
        let theirs = self.by_color(color);
        let leapers = attacks::pawn(!color, square) & self.by_role(Role::Pawn)
            | attacks::knight(square) & self.by_role(Role::Knight)
            | attacks::king(square) & self.by_role(Role::King);
        let diagonal = attacks::diagonals(square) & self.diagonal_sliders() & theirs;
        let straight = attacks::straights(square) & self.straight_sliders() & theirs;
        (leapers & theirs).any()
            || diagonal.any() && (attacks::bishop(square, occupied) & diagonal).any()
            || straight.any() && (attacks::rook(square, occupied) & straight).any()
    }

    #[inline]
    pub(super) fn diagonal_sliders(&self) -> Bitboard {
        self.by_role(Role::Bishop) | self.by_role(Role::Queen)
    }

    #[inline]
    pub(super) fn straight_sliders(&self) -> Bitboard {
        self.by_role(Role::Rook) | self.by_role(Role::Queen)
    }

    /// Puts `piece` on an empty `square`, or lifts it if it stands there.
    #[inline]
    pub(super) fn toggle(&mut self, square: Square, piece: Piece) {
        self.roles[piece.role as usize] ^= square;
        self.colors[piece.color as usize] ^= square;
    }
}
