//! A position's hash, for the transposition table and for finding repetitions.

use super::{Color, Position, Role};

/// The odd number nearest to 2⁶⁴ over the golden ratio, whose bits show no pattern.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

impl Position {
    /// Equal for two positions if one [repeats](Self::repeats) the other, and otherwise almost
    /// certainly different. It may change between versions, so it is not for storing.
    pub(crate) fn key(&self) -> u64 {
        let en_passant = self.en_passant().map_or(0, |square| square as u64);
        let mut key = mix(MULTIPLIER ^ en_passant << 1 ^ self.turn as u64);
        key = mix(key ^ self.castling.0);
        key = mix(key ^ self.board.by_color(Color::White).0);
        for role in Role::ALL {
            key = mix(key ^ self.board.by_role(role).0);
        }
        key
    }
}

/// Folding the high half of the product into the low half lets every bit affect every other.
#[inline]
fn mix(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(MULTIPLIER);
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::chess::testing::{line, position};

    #[test]
    fn keys_are_equal_just_when_positions_repeat() {
        let mut layer = vec![position("r3k2r/1p4p1/8/P7/7p/8/1P4P1/R3K2R w KQkq")];
        let mut seen = HashMap::new();
        for _ in 0..3 {
            let after = |from: &Position| {
                let moves = from.legal_moves();
                moves
                    .iter()
                    .map(|&next| from.after(next))
                    .collect::<Vec<_>>()
            };
            layer = layer.iter().flat_map(after).collect();
            for position in &layer {
                assert!(
                    seen.entry(position.key())
                        .or_insert(*position)
                        .repeats(position)
                );
            }
        }
        let key = |moves| line(moves).position().key();
        assert_eq!(key("e2e4 e7e5 g1f3"), key("g1f3 e7e5 e2e4"));
    }
}
