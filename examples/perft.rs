//! Checks the move counts in the public test data, in the folder that `ROOKERY_CORPUS` names.
//!
//! Billions of positions are too many for an unoptimised build. This program compiles the rules
//! core into itself, so that `scripts/test` can optimise that and nothing else.

#[allow(unused, clippy::all, reason = "the library lints these files")]
#[path = "../src"]
mod library {
    pub mod chess;
    pub mod decode;
}

use std::path::Path;

use library::chess::{Position, Variant};
use library::*;

fn main() {
    let corpus = std::env::var_os("ROOKERY_CORPUS").expect("ROOKERY_CORPUS names the test data");
    let corpus = Path::new(&corpus);
    assert!(check(&corpus.join("perft.epd"), Variant::Standard, u64::MAX) > 100);
    // The deepest counts add up to hundreds of billions; `ROOKERY_PERFT_LEAVES` lets them in.
    let most = std::env::var("ROOKERY_PERFT_LEAVES").map_or(20_000_000, |n| n.parse().unwrap());
    assert!(check(&corpus.join("perft-960.epd"), Variant::Chess960, most) >= 960);
}

/// Checks each count in an EPD file up to `most` leaves, and says how many it checked.
fn check(file: &Path, variant: Variant, most: u64) -> usize {
    let text = std::fs::read_to_string(file).unwrap();
    let mut checked = 0;
    for row in text.lines().filter(|row| !row.trim().is_empty()) {
        let mut fields = row.split(';').map(str::trim);
        let (position, dropped) = Position::from_fen(fields.next().unwrap(), variant).unwrap();
        assert_eq!(dropped, [], "{row}");
        for (depth, count) in fields.map(|field| field[1..].split_once(' ').unwrap()) {
            let count: u64 = count.parse().unwrap();
            if count <= most {
                assert_eq!(position.perft(depth.parse().unwrap()), count, "{row}");
                checked += 1;
            }
        }
    }
    println!("{}: {checked} move counts agree", file.display());
    checked
}
