//! The best perfect matching by a list of criteria, each of which outweighs all that follow it.
//!
//! Each criterion gets its own bits of one wide integer weight, so one run of the blossom algorithm
//! settles them all.

use std::ops::{Add, AddAssign, Sub, SubAssign};

use bnum::BInt;

/// Two vertices, the lesser first.
pub type Edge = (usize, usize);

pub struct Matching {
    vertices: usize,
    /// The most important first. Each lists the edges that it rewards, in order, with how much.
    criteria: Vec<Vec<(Edge, isize)>>,
}

impl Matching {
    pub fn new(vertices: usize, edges: &[Edge]) -> Self {
        let mut matching = Self {
            vertices,
            criteria: Vec::new(),
        };
        matching.maximise(edges, |_, _| true);
        matching
    }

    /// Adds a criterion: the greatest sum of `reward` over those of `edges` that are chosen.
    pub fn maximise<R: Into<usize>>(&mut self, edges: &[Edge], reward: impl Fn(usize, usize) -> R) {
        let rewards = edges
            .iter()
            .map(|&(a, b)| ((a, b), reward(a, b).into().cast_signed()));
        self.criteria
            .push(rewards.filter(|&(_, it)| it > 0).collect());
    }

    /// Adds a criterion: as few of `edges` as possible are chosen.
    pub fn avoid(&mut self, edges: &[Edge]) {
        self.criteria
            .push(edges.iter().map(|&edge| (edge, -1)).collect());
    }

    /// The chosen edges in order, or `None` if they cannot cover every vertex.
    pub fn solve(&self) -> Option<Vec<Edge>> {
        // The solver needs a few bits to spare. With 128 players the criteria take under 2,000.
        let mates = match self.criteria.iter().map(|it| width(it)).sum() {
            ..120 => self.mates::<2>(),
            120..500 => self.mates::<8>(),
            500..1270 => self.mates::<20>(),
            _ => self.mates::<40>(),
        };
        let mates: Vec<usize> = mates.into_iter().collect::<Option<_>>()?;
        Some(
            mates
                .into_iter()
                .enumerate()
                .filter(|(a, b)| a < b)
                .collect(),
        )
    }

    fn mates<const WORDS: usize>(&self) -> Vec<Option<usize>> {
        let (mut weights, mut shift) = (vec![Weight::<WORDS>(BInt::ZERO); self.vertices.pow(2)], 0);
        for criterion in self.criteria.iter().rev() {
            for &((a, b), reward) in criterion {
                weights[a * self.vertices + b].0 += BInt::from(reward as i64) << shift;
            }
            shift += width(criterion);
        }
        integer_blossom::max_weight_matching(&weights, self.vertices)
    }
}

/// The bits that hold a criterion's greatest sum, in which each vertex has one edge at most.
fn width(criterion: &[(Edge, isize)]) -> u32 {
    let by_vertex = criterion.chunk_by(|(one, _), (other, _)| one.0 == other.0);
    let most: usize = by_vertex
        .filter_map(|edges| edges.iter().map(|it| it.1.unsigned_abs()).max())
        .sum();
    usize::BITS - most.leading_zeros()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Weight<const WORDS: usize>(BInt<WORDS>);

impl<const WORDS: usize> integer_blossom::Weight for Weight<WORDS> {
    const ZERO: Self = Self(BInt::ZERO);
    const ONE: Self = Self(BInt::ONE);

    fn inf() -> Self {
        Self(BInt::MAX >> 2)
    }

    fn double(self) -> Self {
        self + self
    }

    fn half(self) -> Self {
        Self(self.0 >> 1)
    }
}

impl<const WORDS: usize> Add for Weight<WORDS> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl<const WORDS: usize> Sub for Weight<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl<const WORDS: usize> AddAssign for Weight<WORDS> {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const WORDS: usize> SubAssign for Weight<WORDS> {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
