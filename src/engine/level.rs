//! The computer's eight levels. The weak ones go wrong as people do: they look only a move or two
//! ahead, misjudge a little, and fail to notice some of the other side's men.

#[cfg(test)]
mod tests;

use std::time::Duration;

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::Budget;
use super::search::{Candidate, UNTIMED_NODES, deepen};
use crate::chess::{Bitboard, Line, Move, Square};

/// The most that a move may take, on a host too slow or too busy to search all its nodes.
const LONGEST_THINK: Duration = Duration::from_secs(2);

/// For this many plies every level has at least `OPENING_NOISE`, so that its openings vary.
const OPENING_PLIES: usize = 8;
const OPENING_NOISE: i32 = 25;

/// How well the computer plays, from 1 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

#[derive(Clone, Copy)]
struct Skill {
    depth: u8,
    nodes: u64,
    /// Each move looks better than it is by up to this many centipawns.
    noise: i32,
    /// The chance, in per cent, that it overlooks what any one enemy man could do.
    oversight: u32,
    /// The chance, in per cent, that it misses a capture or a mate of its own.
    missed_chances: u32,
}

#[rustfmt::skip]
const SKILLS: [Skill; 8] = [
    Skill { depth: 1,  nodes: 2_000,   noise: 60, oversight: 65, missed_chances: 30 },
    Skill { depth: 2,  nodes: 3_000,   noise: 50, oversight: 33, missed_chances: 0 },
    Skill { depth: 2,  nodes: 4_000,   noise: 40, oversight: 12, missed_chances: 0 },
    Skill { depth: 3,  nodes: 8_000,   noise: 35, oversight: 6,  missed_chances: 0 },
    Skill { depth: 4,  nodes: 15_000,  noise: 30, oversight: 2,  missed_chances: 0 },
    Skill { depth: 5,  nodes: 20_000,  noise: 25, oversight: 0,  missed_chances: 0 },
    Skill { depth: 7,  nodes: 30_000,  noise: 10, oversight: 0,  missed_chances: 0 },
    Skill { depth: 64, nodes: 100_000, noise: 0,  oversight: 0,  missed_chances: 0 },
];

const _: () = assert!(
    SKILLS[2].nodes <= UNTIMED_NODES,
    "the first three levels must play the same on every host"
);

impl Level {
    pub const STRONGEST: Self = Self(SKILLS.len() as u8);

    pub fn new(number: i64) -> Option<Self> {
        let level = Self(number.try_into().ok()?);
        (Self(1)..=Self::STRONGEST)
            .contains(&level)
            .then_some(level)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    fn skill_in(self, line: &Line) -> Skill {
        let mut skill = SKILLS[usize::from(self.0) - 1];
        let position = line.position();
        if !position.board().by_color(!position.turn()).several() {
            // Against a bare king every level plays its best, so that the game does not drag on.
            (skill.depth, skill.noise) = (u8::MAX, 0);
        } else if line.moves().len() < OPENING_PLIES {
            skill.noise = skill.noise.max(OPENING_NOISE);
        }
        skill
    }
}

/// The computer's move, or `None` if there is no legal one. One `seed` serves for a whole game.
pub fn choose(line: &Line, level: Level, seed: u64) -> Option<Move> {
    let (position, skill) = (line.position(), level.skill_in(line));
    let mut rng = StdRng::seed_from_u64(seed ^ position.key());
    let candidates: Vec<_> = noticed(line, skill, &mut rng)
        .into_iter()
        .map(|first| Candidate {
            first,
            bonus: rng.random_range(0..=skill.noise),
        })
        .collect();
    if let [only] = candidates[..] {
        return Some(only.first);
    }
    let budget = Budget {
        depth: skill.depth,
        nodes: skill.nodes,
        time: LONGEST_THINK,
    };
    let found = deepen(line, budget, candidates, overlooked(line, skill, &mut rng));
    found.best.first().copied()
}

/// The moves that it thinks of. Even a beginner thinks of taking back.
fn noticed(line: &Line, skill: Skill, rng: &mut StdRng) -> Vec<Move> {
    let position = line.position();
    let last_capture = line.moves().last().filter(|last| last.capture.is_some());
    let legal = position.legal_moves().to_vec();
    let mut noticed = legal.clone();
    noticed.retain(|&next| {
        let is_chance = next.capture.is_some() || position.after(next).is_checkmate();
        let takes_back = last_capture.is_some_and(|last| last.to == next.to);
        !is_chance || takes_back || !rng.random_ratio(skill.missed_chances, 100)
    });
    if noticed.is_empty() { legal } else { noticed }
}

/// The enemy men that it forgets about. The one that has just moved is harder to miss.
fn overlooked(line: &Line, skill: Skill, rng: &mut StdRng) -> Bitboard {
    let (position, them) = (line.position(), !line.position().turn());
    let just_moved = line.moves().last().map(|last| last.to);
    let men = position.board().by_color(them) ^ position.king(them);
    let is_missed = |&square: &Square| {
        let out_of = if Some(square) == just_moved { 200 } else { 100 };
        rng.random_ratio(skill.oversight, out_of)
    };
    men.into_iter().filter(is_missed).collect()
}
