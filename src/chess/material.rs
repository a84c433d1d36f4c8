//! Whether the men on the board are enough to mate.

use super::{Color, Position, Role};

impl Position {
    /// Whether `color` could mate by some series of legal moves, judging by material alone. The
    /// other side's men count too, since they can hem in their own king.
    pub fn can_mate(&self, color: Color) -> bool {
        let board = &self.board;
        let of = |role| board.by_role(role);
        let ours = board.by_color(color) & !of(Role::King);
        let theirs = board.by_color(!color) & !of(Role::King);

        if ours.is_empty() {
            false
        } else if (ours & (of(Role::Pawn) | board.straight_sliders())).any() {
            true
        } else if (ours & of(Role::Knight)).any() {
            // A queen that blocks her king's last flight square can always take the knight.
            ours.several() || (theirs & !of(Role::Queen)).any()
        } else {
            // A rook or a queen beside its king can always step into a bishop's check.
            of(Role::Bishop).has_both_shades() || (of(Role::Pawn) | of(Role::Knight)).any()
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::{Color, testing::position};

    #[test]
    fn a_minor_piece_mates_only_with_the_right_help() {
        for (fen, can_mate) in [
            ("4k3/8/8/8/8/8/8/4K3", false),
            ("4k3/8/8/8/8/8/8/4K1N1", false),
            ("4k3/8/8/8/8/8/8/1N2K1N1", true),
            ("3qk3/8/8/8/8/8/8/4K1N1", false),
            ("3rk3/8/8/8/8/8/8/4K1N1", true),
            ("3rk3/8/8/8/8/8/8/4KB2", false),
            ("2b1k3/8/8/8/8/8/8/4KB2", false),
            ("3bk3/8/8/8/8/8/8/4KB2", true),
            ("4k3/p7/8/8/8/8/8/4KB2", true),
        ] {
            assert_eq!(position(fen).can_mate(Color::White), can_mate, "{fen}");
        }
    }
}
