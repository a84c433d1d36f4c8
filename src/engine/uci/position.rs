//! Telling an engine the position, and knowing which positions not to tell it.

use crate::chess::{Color, Line, Position, Role};

/// The `position` command. The moves since the last capture or pawn move go with it, so that the
/// engine knows of repetitions.
pub fn command(line: &Line) -> String {
    let (from, skipped) = earliest_repeatable(line);
    let mut words = vec![format!("position fen {}", from.fen())];
    if skipped < line.moves().len() {
        words.push("moves".to_owned());
        words.extend(
            line.steps()
                .skip(skipped)
                .map(|(before, next)| before.uci(next)),
        );
    }
    words.join(" ")
}

/// Whether play could have led here. Engines take that for granted and may crash if not, but a
/// game from a custom position can have, say, eight pawns and three queens.
pub fn is_safe(line: &Line) -> bool {
    let (position, _) = earliest_repeatable(line);
    let could_have_promoted = |color| {
        let count = |role: Role| position.board().by_piece(role.of(color)).len();
        let pairs = [Role::Knight, Role::Bishop, Role::Rook].map(count);
        let promoted = pairs.iter().map(|men| men.saturating_sub(2)).sum::<usize>()
            + count(Role::Queen).saturating_sub(1);
        count(Role::Pawn) + promoted <= 8
    };
    Color::ALL.into_iter().all(could_have_promoted) && position.checkers().len() <= 2
}

/// The earliest position that could still recur, and how many plies came before it.
fn earliest_repeatable(line: &Line) -> (&Position, usize) {
    let quiet = line.position().quiet_plies() as usize;
    let skipped = line.moves().len().saturating_sub(quiet);
    (line.position_after(skipped), skipped)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::{line, line_from};

    #[test]
    fn only_the_moves_that_could_be_repeated_are_sent() {
        let fen = "position fen rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
        assert_eq!(command(&line("e2e4")), fen);
        assert_eq!(
            command(&line("e2e4 g8f6 g1f3")),
            format!("{fen} moves g8f6 g1f3")
        );
    }

    #[test]
    fn a_position_that_no_game_could_reach_is_not_safe() {
        for (fen, safe) in [
            ("4k3/8/8/8/8/8/PPPPPPP1/QQ2K3", true),
            ("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3", false),
            ("nnn1k3/pppppppp/8/8/8/8/8/4K3", false),
            ("4k3/8/3N1N2/8/8/8/8/K3R3 b", false),
        ] {
            assert_eq!(is_safe(&line_from(fen, "")), safe, "{fen}");
        }
    }
}
