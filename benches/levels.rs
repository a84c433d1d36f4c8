//! Matches between the computer's levels, and against Stockfish at limited strength.
//!
//! `cargo bench --no-default-features --bench levels` plays the matches in docs/engine.md. After
//! `--`, each argument such as `3:2:100` or `8:sf2000:20` names two players and a number of games.

/// The engine is no part of the library's public face, so it is compiled in from its source.
#[path = "../src"]
#[allow(dead_code, unused_imports, reason = "a match needs only part of these")]
mod source {
    pub mod chess;
    pub mod decode;
    pub mod engine;
}

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use chess::{Color, Line, Move, Position, Verdict};
use engine::{Budget, Level, uci};
use source::{chess, decode, engine};

const USUAL_MATCHES: &str = "1:random:100 2:1:200 3:2:200 4:3:100 5:4:60 6:5:40 7:6:24 8:7:16 \
    1:sf1350:40 2:sf1350:40 3:sf1350:40 4:sf1350:40 5:sf1700:24 6:sf1700:20 7:sf2100:12 \
    8:sf2100:12";

/// A limited Stockfish picks its move at a depth that follows from its rating, and keeps to it
/// however long it goes on. This is at least that depth in version 15.1, up to a rating of 2200.
fn budget_at(elo: u16) -> Budget {
    Budget {
        depth: 2 + ((elo.clamp(1350, 2850) - 1350) / 100) as u8,
        nodes: 10_000_000,
        time: Duration::from_secs(10),
    }
}

enum Player {
    Random,
    Level(Level),
    Stockfish(uci::Engine, Budget),
}

impl Player {
    fn named(name: &str) -> Result<Self> {
        if name == "random" {
            Ok(Self::Random)
        } else if let Some(elo) = name.strip_prefix("sf") {
            let elo = elo
                .parse()
                .with_context(|| format!("{elo} is not a rating"))?;
            let program = uci::find("stockfish".as_ref()).context("Stockfish is not installed")?;
            let mut stockfish = uci::Engine::start(&program, uci::TIMEOUT)?;
            stockfish.set("UCI_LimitStrength", true);
            stockfish.set("UCI_Elo", elo);
            Ok(Self::Stockfish(stockfish, budget_at(elo)))
        } else {
            let level = name.parse().ok().and_then(Level::new);
            let hint = || format!("{name} is not a level, `random`, or a rating such as `sf1500`");
            level.map(Self::Level).with_context(hint)
        }
    }

    fn choose(&mut self, line: &Line, seed: u64) -> Result<Move> {
        let chosen = match self {
            Self::Random => {
                let moves = line.position().legal_moves();
                Some(moves[(line.position().key() ^ seed) as usize % moves.len()])
            }
            Self::Level(level) => engine::choose(line, *level, seed),
            Self::Stockfish(engine, budget) => {
                engine.evaluate(line, *budget)?.best.first().copied()
            }
        };
        chosen.context("no move in a running game")
    }
}

/// The winner of a game that is played to its end, with any draw claimed at once.
fn play<'a>(white: &'a mut Player, black: &'a mut Player, seed: u64) -> Result<Option<Color>> {
    let mut line = Line::new(Position::start());
    loop {
        match (line.verdict(), line.claim()) {
            (Some(Verdict::Checkmate { winner }), _) => return Ok(Some(winner)),
            (None, None) => {}
            _ => return Ok(None),
        }
        let mover = line.position().turn().pick(&mut *white, &mut *black);
        line.push(mover.choose(&line, seed)?);
    }
}

/// The rating difference at which this share of the points is expected.
fn elo(share: f64) -> f64 {
    // Rounding error would turn an open end of an interval into a huge number.
    let share = (share * 1e9).round() / 1e9;
    400.0 * (share / (1.0 - share)).log10()
}

/// Wilson's 95% interval for a share. Draws make the true one a little narrower.
fn interval(share: f64, games: f64) -> [f64; 2] {
    let weight = 1.96_f64.powi(2) / games;
    let spread = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt();
    [-spread, spread].map(|off| ((share + weight / 2.0 + off) / (1.0 + weight)).clamp(0.0, 1.0))
}

fn play_match(terms: &str) -> Result<()> {
    let [first, second, games] = terms.split(':').collect::<Vec<_>>()[..] else {
        bail!("{terms} should be two players and a number of games, such as 3:2:100");
    };
    let (mut player, mut opponent) = (Player::named(first)?, Player::named(second)?);
    let (games, started) = (games.parse::<u32>()?, Instant::now());
    let (mut wins, mut draws, mut losses) = (0, 0, 0);
    for game in 0..games {
        let side = Color::ALL[game as usize % 2];
        let winner = match side {
            Color::White => play(&mut player, &mut opponent, game.into())?,
            Color::Black => play(&mut opponent, &mut player, game.into())?,
        };
        match winner {
            None => draws += 1,
            Some(winner) if winner == side => wins += 1,
            Some(_) => losses += 1,
        }
    }
    let share = f64::from(2 * wins + draws) / f64::from(2 * games);
    let [low, high] = interval(share, games.into()).map(elo);
    println!(
        "{first} against {second}: +{wins} ={draws} -{losses}, {:+.0} Elo ({low:+.0} to \
         {high:+.0}), in {:.0?}",
        elo(share),
        started.elapsed()
    );
    Ok(())
}

fn main() -> Result<()> {
    let asked: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
        .collect();
    let asked = asked.join(" ");
    let matches = if asked.is_empty() {
        USUAL_MATCHES
    } else {
        &asked
    };
    matches.split_whitespace().try_for_each(play_match)
}
