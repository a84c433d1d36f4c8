//! Swiss pairing as a perfect matching of least cost. A repeat and a second bye are not in the
//! graph at all, and all else is only a cost, so a pairing is found whenever there is one.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::colors::{Preference, Strength};
use super::{Pair, Pairing, Points, Seed};

/// The cost of each fault in a pair, the worst first. Below them all, each place by which an
/// opponent is away from the ideal one costs 1.
const ABSOLUTE_COLOR: usize = 1 << 21;
/// For the square of a gap in scores, counted in half points.
const SCORE_GAP: usize = 1 << 11;
const STRONG_COLOR: usize = 1 << 8;
const MILD_COLOR: usize = 1 << 7;
/// Caps a square so that no gap outweighs an absolute colour.
const WIDEST_GAP: usize = 900;
/// Above any cost, and low enough that the matching's sums stay within 32 bits.
const CEILING: i32 = 1 << 22;

/// A player in the order of the standings.
struct Player {
    seed: Seed,
    half_points: usize,
    color: Preference,
    /// How many places away their opponent is when the top half of their score group meets the
    /// bottom half.
    stride: usize,
}

/// The most rounds that so many players can have with no repeat.
pub fn most_rounds(players: usize) -> usize {
    players.next_multiple_of(2).saturating_sub(1)
}

/// Enough rounds to leave one perfect score, and three where there is room for them.
pub fn usual_rounds(players: usize) -> usize {
    super::knockout::rounds(players)
        .max(3)
        .min(most_rounds(players))
}

/// The next round for `seeds`, from the top board down and with any bye last. `None` if every
/// way to pair them repeats a pairing or a bye.
pub fn pair(seeds: &[Seed], history: &[Pairing]) -> Option<Vec<Pair>> {
    let field = ranked(seeds, history);
    let edges = edges(&field, history);
    let mates = cheapest_matching(field.len().next_multiple_of(2), &edges)?;
    let mut pairs = Vec::new();
    for (rank, &mate) in mates.iter().enumerate() {
        if rank < mate && mate < field.len() {
            pairs.push(field[rank].color.seat(field[mate].color, pairs.len()));
        }
    }
    let bye = mates.get(field.len());
    pairs.extend(bye.map(|&rank| Pair::bye(field[rank].seed)));
    Some(pairs)
}

fn ranked(seeds: &[Seed], history: &[Pairing]) -> Vec<Player> {
    let player = |&seed| Player {
        seed,
        half_points: (Points::of(seed, history).0 / 2) as usize,
        color: Preference::after(seed, history),
        stride: 0,
    };
    let mut field: Vec<_> = seeds.iter().map(player).collect();
    field.sort_by_key(|player| (Reverse(player.half_points), player.seed));
    let mut above = 0;
    for group in field.chunk_by_mut(|one, other| one.half_points == other.half_points) {
        // With an odd number above it, the top of this group meets the one who is left over.
        let stride = (group.len() - above % 2) / 2;
        above += group.len();
        group.iter_mut().for_each(|player| player.stride = stride);
    }
    field
}

/// Two players by rank, and the cost of pairing them.
pub(super) type Edge = (usize, usize, usize);

/// Each pair that is allowed. In an odd field the bye is one more player.
fn edges(field: &[Player], history: &[Pairing]) -> Vec<Edge> {
    let both_ways = |meeting: &Pairing| [meeting.pair, meeting.pair.reversed()];
    let past: HashSet<_> = (history.iter().flat_map(both_ways))
        .map(|pair| (pair.white, pair.black))
        .collect();
    let lowest = field.last().map_or(0, |player| player.half_points);
    let mut edges = Vec::new();
    for (rank, player) in field.iter().enumerate() {
        for (below, other) in field.iter().enumerate().skip(rank + 1) {
            if !past.contains(&(player.seed, Some(other.seed))) {
                edges.push((rank, below, cost(player, other, below - rank)));
            }
        }
        if !field.len().is_multiple_of(2) && !past.contains(&(player.seed, None)) {
            // The bye should go to a low score, so a gap in scores costs more here.
            let gap = gap_cost(4 * (player.half_points - lowest));
            edges.push((rank, field.len(), gap + 2 * (field.len() - rank)));
        }
    }
    edges
}

fn cost(higher: &Player, lower: &Player, distance: usize) -> usize {
    let gap = higher.half_points - lower.half_points;
    let ideal = if gap == 0 { higher.stride } else { 1 };
    let color = match higher.color.conflict(lower.color) {
        Strength::Absolute => ABSOLUTE_COLOR,
        Strength::Strong => STRONG_COLOR,
        Strength::Mild => MILD_COLOR,
        Strength::None => 0,
    };
    color + gap_cost(gap) + distance.abs_diff(ideal)
}

fn gap_cost(half_points: usize) -> usize {
    SCORE_GAP * half_points.pow(2).min(WIDEST_GAP)
}

/// The mate of each of `vertices`, if all can have one.
pub(super) fn cheapest_matching(vertices: usize, edges: &[Edge]) -> Option<Vec<usize>> {
    let weight = |cost| CEILING - i32::try_from(cost).unwrap_or(CEILING);
    let weighted = edges.iter().map(|&(a, b, cost)| (a, b, weight(cost)));
    let mates = mwmatching::Matching::new(weighted.collect())
        .max_cardinality()
        .solve();
    (mates.len() == vertices && !mates.contains(&mwmatching::SENTINEL)).then_some(mates)
}
