//! Move counts that the chess programming community agrees on.

use rookery::chess::{Position, Variant};

use crate::support::PERFT;

fn read(fen: &str, variant: Variant) -> Position {
    let (position, dropped) = Position::from_fen(fen, variant).unwrap();
    assert_eq!(dropped, [], "{fen}");
    position
}

#[test]
fn the_six_standard_positions() {
    for (fen, depth, count) in PERFT {
        assert_eq!(read(fen, Variant::Standard).perft(depth), count, "{fen}");
    }
}

mod corpus {
    use super::*;

    /// Checks each count in an EPD file up to `most` leaves, and says how many it checked.
    fn check(file: &str, variant: Variant, most: u64) -> usize {
        let text = std::fs::read_to_string(crate::support::corpus(file)).unwrap();
        let mut checked = 0;
        for row in text.lines().filter(|row| !row.trim().is_empty()) {
            let mut fields = row.split(';').map(str::trim);
            let position = read(fields.next().unwrap(), variant);
            for (depth, count) in fields.map(|field| field[1..].split_once(' ').unwrap()) {
                let count: u64 = count.parse().unwrap();
                if count <= most {
                    assert_eq!(position.perft(depth.parse().unwrap()), count, "{row}");
                    checked += 1;
                }
            }
        }
        checked
    }

    #[test]
    #[ignore = "needs ROOKERY_CORPUS"]
    fn every_standard_count() {
        assert!(check("perft.epd", Variant::Standard, u64::MAX) > 100);
    }

    /// The deepest counts add up to hundreds of billions; `ROOKERY_PERFT_LEAVES` lets them in.
    #[test]
    #[ignore = "needs ROOKERY_CORPUS"]
    fn chess960_counts() {
        let most = std::env::var("ROOKERY_PERFT_LEAVES").map_or(20_000_000, |n| n.parse().unwrap());
        assert!(check("perft-960.epd", Variant::Chess960, most) >= 960);
    }
}
