//! Move counts that the chess programming community agrees on. examples/perft.rs checks more.

use rookery::chess::{Position, Variant};

use crate::support::PERFT;

#[test]
fn the_six_standard_positions() {
    for (fen, depth, count) in PERFT {
        let (position, dropped) = Position::from_fen(fen, Variant::Standard).unwrap();
        assert_eq!(dropped, [], "{fen}");
        assert_eq!(position.perft(depth), count, "{fen}");
    }
}
