//! Perft on the six standard positions, beside shakmaty.
//!
//! shakmaty lists the moves of the last ply and takes the list's length, so the row with the target
//! does the same. `Position::perft` counts them without a list.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rookery::chess::{Position, Variant};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess};

use crate::support::PERFT;
use crate::table::{Figure, Row, Target};

const TRIES: usize = 3;
/// Beyond the depths that the tests reach.
const DEEPER: u32 = 2;

pub fn measure() -> Result<Vec<Row>> {
    let (mut leaves, mut totals) = (0, [Duration::ZERO; 3]);
    for (fen, depth, _) in PERFT {
        let (ours, _) = Position::from_fen(fen, Variant::Standard)?;
        let theirs: Chess = fen.parse::<Fen>()?.into_position(CastlingMode::Standard)?;
        let contestants: [&dyn Fn(u32) -> u64; 3] = [
            &|depth| listing(&ours, depth),
            &|depth| ours.perft(depth),
            &|depth| shakmaty::perft(&theirs, depth),
        ];
        let (mut best, mut counts) = ([Duration::MAX; 3], [0; 3]);
        for _ in 0..TRIES {
            for (index, perft) in contestants.iter().enumerate() {
                let began = Instant::now();
                counts[index] = perft(black_box(depth + DEEPER));
                best[index] = best[index].min(began.elapsed());
            }
        }
        ensure!(counts == [counts[0]; 3], "{fen} gives {counts:?}");
        leaves += usize::try_from(counts[0])?;
        totals = std::array::from_fn(|index| totals[index] + best[index]);
    }
    let [listed, counted, shakmaty] = totals.map(|time| Figure::rate(leaves, "nodes", time));
    Ok(vec![
        Row::new("Perft on the six standard positions", listed)
            .beside("shakmaty", shakmaty)
            .target(Target::Faster(1.0)),
        Row::new(
            "The same, with the last ply counted but not listed",
            counted,
        ),
    ])
}

fn listing(position: &Position, depth: u32) -> u64 {
    let moves = position.legal_moves();
    if depth == 1 {
        return moves.len() as u64;
    }
    let below = |&next| listing(&position.after(next), depth - 1);
    moves.iter().map(below).sum()
}
