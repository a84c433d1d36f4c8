//! The order of a table: points, and then tie-breaks.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Pairing, PairingResult, Points, Seed};

/// What separates players on equal points. Direct encounter comes last in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TieBreaks {
    /// Sonneborn-Berger. Everybody has the same opponents, so Buchholz would say nothing.
    RoundRobin,
    /// Buchholz, and then Sonneborn-Berger.
    Swiss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StandingsRow {
    /// From 1, and shared by those whom nothing separates.
    pub rank: usize,
    pub seed: Seed,
    pub points: Points,
    /// The opponents' points.
    pub buchholz: Points,
    /// The points of those beaten, and half the points of those drawn with.
    pub sonneborn_berger: Points,
    /// Points against those who are level on all else, if they have all met.
    direct: Points,
}

/// The table of `players`, from the top.
pub fn table(players: Range<Seed>, meetings: &[Pairing], breaks: TieBreaks) -> Vec<StandingsRow> {
    let over: Vec<_> = (meetings.iter().copied())
        .filter(|meeting| {
            meeting.score != PairingResult::Running && players.contains(&meeting.pair.white)
        })
        .collect();
    let totals: Vec<_> = (0..players.end)
        .map(|seed| Points::of(seed, &over))
        .collect();
    let mut table: Vec<_> = players.map(|seed| tally(seed, &over, &totals)).collect();
    let key = |row: &StandingsRow| {
        let buchholz = (breaks == TieBreaks::Swiss).then_some(row.buchholz);
        Reverse((row.points, buchholz, row.sonneborn_berger, row.direct))
    };
    table.sort_by_key(key);
    for level in table.chunk_by_mut(|one, other| key(one) == key(other)) {
        score_direct_encounters(level, &over);
    }
    rank_by(&mut table, key);
    table
}

/// Sorts a table by `key`, the least first, and gives equal keys the same rank.
pub fn rank_by<K: Ord>(table: &mut [StandingsRow], key: impl Fn(&StandingsRow) -> K) {
    table.sort_by_key(|row| (key(row), row.seed));
    let mut rank = 1;
    for level in table.chunk_by_mut(|one, other| key(one) == key(other)) {
        level.iter_mut().for_each(|row| row.rank = rank);
        rank += level.len();
    }
}

fn tally(seed: Seed, meetings: &[Pairing], totals: &[Points]) -> StandingsRow {
    let own = (meetings.iter()).filter(|meeting| meeting.pair.side_of(seed).is_some());
    // A bye counts as a win over somebody with the player's own score.
    let theirs = |meeting: &Pairing| totals[meeting.pair.opponent_of(seed).unwrap_or(seed)];
    let share = |meeting: &Pairing| Points(theirs(meeting).0 * meeting.points_for(seed).0 / 4);
    StandingsRow {
        rank: 0,
        seed,
        points: totals[seed],
        buchholz: own.clone().map(theirs).sum(),
        sonneborn_berger: own.map(share).sum(),
        direct: Points::default(),
    }
}

fn score_direct_encounters(level: &mut [StandingsRow], meetings: &[Pairing]) {
    let seeds: Vec<_> = level.iter().map(|row| row.seed).collect();
    let among: Vec<_> = (meetings.iter())
        .filter(|meeting| seeds.contains(&meeting.pair.white))
        .filter(|meeting| {
            meeting
                .pair
                .black
                .is_some_and(|black| seeds.contains(&black))
        })
        .collect();
    let have_met = |one, other| {
        one == other || (among.iter()).any(|meeting| meeting.pair.opponent_of(one) == Some(other))
    };
    if (seeds.iter()).all(|&one| seeds.iter().all(|&other| have_met(one, other))) {
        for row in level {
            row.direct = Points::of(row.seed, among.iter().copied());
        }
    }
}
