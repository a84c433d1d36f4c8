//! A position, and how a move changes it.

use serde::{Deserialize, Serialize};

use super::castling::Castling;
use super::{Bitboard, Board, Color, Move, MoveKind, Rank, Role, Square, Wing};

/// Which start positions, and so which ways of castling, a game allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Variant {
    /// Castling needs the king on the e-file and the rook in its corner.
    #[default]
    Standard,
    /// The back rank is shuffled, and castling works from wherever the men began.
    Chess960,
}

impl Variant {
    pub(crate) const ALL: [Self; 2] = [Self::Standard, Self::Chess960];

    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Chess960 => "chess960",
        }
    }
}

/// Everything that decides which moves are legal. Each side always has exactly one king, and the
/// side that has just moved is never in check.
///
/// Equality includes the move counters and a pawn's last double step. For the sameness that the
/// rules mean, see [`Self::repeats`].
///
/// ```
/// use rookery::chess::Position;
///
/// let start = Position::start();
/// let after = start.after(start.parse_uci("e2e4").unwrap());
/// assert_eq!(after.fen(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) board: Board,
    pub(super) turn: Color,
    /// The rooks that may still castle.
    pub(super) castling: Bitboard,
    /// The square that a pawn has just passed, whether or not anything can take it there.
    pub(super) passed: Option<Square>,
    pub(super) quiet_plies: u32,
    pub(super) move_number: u32,
    pub(super) variant: Variant,
}

impl Position {
    /// Where the men stand.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The rules in force.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The number of the move about to be played, from 1.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// `written` after the number of the move about to be played: `12. Nf3` or `12... Nf6`.
    pub(crate) fn numbered(&self, written: &str) -> String {
        let dots = self.turn().pick(".", "...");
        format!("{}{dots} {written}", self.move_number)
    }

    /// The plies since a pawn moved or a man was taken.
    pub fn quiet_plies(&self) -> u32 {
        self.quiet_plies
    }

    /// The square of `color`'s king.
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        let kings = self.board.by_piece(Role::King.of(color));
        kings.first().expect("a position has both kings")
    }

    /// The men that give check to the side to move.
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.board.attackers(self.king(self.turn), !self.turn)
    }

    /// The men that would attack the mover's king after `tried`, which need not be safe.
    #[inline]
    pub(super) fn checkers_after(&self, tried: Move) -> Bitboard {
        let after = self.after(tried);
        after.board.attackers(after.king(self.turn), !self.turn)
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.checkers().any()
    }

    /// Whether the side to move is checkmated.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && self.count_legal_moves() == 0
    }

    /// The rook with which `color` keeps the right to castle on `wing`.
    pub fn castling_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        let rooks = self.castling & self.board.by_color(color);
        rooks
            .into_iter()
            .find(|&rook| Wing::of(self.king(color), rook) == wing)
    }

    /// The square on which a pawn can legally be taken en passant.
    pub fn en_passant(&self) -> Option<Square> {
        self.passed
            .filter(|&square| self.en_passant_takers(square).any())
    }

    /// Whether the rules on repetition count `other` as this position: the same men, the same
    /// side to move, and the same moves possible.
    pub fn repeats(&self, other: &Self) -> bool {
        (self.board, self.turn, self.castling) == (other.board, other.turn, other.castling)
            && self.en_passant() == other.en_passant()
    }

    /// The position after `played`, which must be one of [`Self::legal_moves`]. That is not
    /// checked: any other move gives a meaningless position, whose methods may panic.
    #[must_use]
    #[inline]
    pub fn after(mut self, played: Move) -> Self {
        let (us, Move { role, from, to, .. }) = (self.turn, played);
        self.board.toggle(from, role.of(us));
        if let Some(victim) = played.capture {
            self.board.toggle(played.victim_square(), victim.of(!us));
        }
        if let MoveKind::Castle(rook) = played.kind {
            self.board.toggle(rook, Role::Rook.of(us));
            self.board
                .toggle(Castling::new(from, rook).rook_to, Role::Rook.of(us));
        }
        self.board
            .toggle(to, played.promotion().unwrap_or(role).of(us));

        self.castling &= !(Bitboard::from(from) | to);
        if role == Role::King {
            self.castling &= !Bitboard::from(Rank::First.relative_to(us));
        }
        let double_step = role == Role::Pawn && (from as u8).abs_diff(to as u8) == 16;
        self.passed = double_step.then(|| Square::ALL[usize::midpoint(from as usize, to as usize)]);
        let progress = role == Role::Pawn || played.capture.is_some();
        self.quiet_plies = if progress {
            0
        } else {
            self.quiet_plies.saturating_add(1)
        };
        self.move_number = self.move_number.saturating_add(us.pick(0, 1));
        self.turn = !us;
        self
    }

    /// The position if the side to move, which must not be in check, could skip its turn. Nothing
    /// before a pass can be repeated, so it starts the count of quiet plies again.
    #[must_use]
    pub(crate) fn after_pass(self) -> Self {
        Self {
            turn: !self.turn,
            passed: None,
            quiet_plies: 0,
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::testing::{diagram, line};

    #[test]
    fn taking_a_rook_at_home_takes_its_right_to_castle() {
        let position = diagram(
            "r . . . k . . r
             . . . . . . . .
             . . . . . . . .
             . . . . . . . .
             . . . . . . . .
             . . . . . . . .
             . . . . . . . .
             R . . . K . . R   w KQkq",
        );
        let after = position.after(position.parse_uci("h1h8").unwrap());
        assert_eq!(after.fen(), "r3k2R/8/8/8/8/8/8/R3K3 b Qq - 0 1");
    }

    #[test]
    fn a_fen_names_the_en_passant_square_only_when_the_capture_is_legal() {
        assert_eq!(line("e2e4").position().en_passant(), None);
        let open = line("e2e4 a7a6 e4e5 d7d5");
        assert!(open.position().fen().ends_with("w KQkq d6 0 3"));
    }
}
