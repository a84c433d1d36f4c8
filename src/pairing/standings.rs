//! The order of a table: points, and then tie-breaks.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Pairing, PairingResult, Points, Seed};

/// What separates players on equal points. Direct encounter comes last in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TieBreaks {
    /// Sonneborn-Berger. Everybody has the same opponents, so Buchholz would say nothing.
    RoundRobin,
    /// Buchholz, and then Sonneborn-Berger, with unplayed rounds as FIDE has counted them since 2026.
    Swiss,
    /// The same, but a forfeit counts as a game and a bye as a win over the player's own score. A
    /// Swiss that began under this rule keeps it.
    PlainSwiss,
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
    let mut over: Vec<_> = (meetings.iter().copied())
        .filter(|meeting| {
            meeting.score != PairingResult::Running && players.contains(&meeting.pair.white)
        })
        .collect();
    let totals: Vec<_> = (0..players.end)
        .map(|seed| Points::of(seed, &over))
        .collect();
    let mut table: Vec<_> = match breaks {
        TieBreaks::Swiss => fide_rows(players, meetings, &totals),
        _ => players.map(|seed| tally(seed, &over, &totals)).collect(),
    };
    if breaks == TieBreaks::Swiss {
        over.retain(Pairing::is_played);
    }
    let key = |row: &StandingsRow| {
        let buchholz = (breaks != TieBreaks::RoundRobin).then_some(row.buchholz);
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
    let theirs = |meeting: &Pairing| totals[meeting.pair.opponent_of(seed).unwrap_or(seed)];
    row(
        seed,
        own.map(|it| (it.points_for(seed), theirs(it))).collect(),
    )
}

/// FIDE Handbook C.07, article 16.
fn fide_rows(players: Range<Seed>, meetings: &[Pairing], totals: &[Points]) -> Vec<StandingsRow> {
    let rounds = meetings.iter().map(|it| it.round).max().unwrap_or(0);
    // Each player's rounds, with `None` for one that they missed.
    let mut cards = vec![vec![None; rounds]; totals.len()];
    for meeting in meetings {
        for seed in [meeting.pair.white].into_iter().chain(meeting.pair.black) {
            cards[seed][meeting.round - 1] = Some(meeting);
        }
    }
    // For their opponents, the rounds that a player has missed since they last took part are draws.
    let as_opponent = |seed: Seed| {
        let took_part = |it: &Pairing| {
            it.is_played() || it.winner() == Some(seed) || it.score == PairingResult::Running
        };
        let since = cards[seed]
            .iter()
            .rev()
            .take_while(|it| !it.is_some_and(took_part));
        let scoreless = |it: &&Option<&Pairing>| {
            it.is_none_or(|it| it.pair.black.is_none() && it.score == PairingResult::Void)
        };
        totals[seed] + Points::draws(since.filter(scoreless).count())
    };
    // A round that they did not play counts as a game against their own score, up to a limit.
    let of_player = |seed: Seed| {
        let against = |round: &Option<&Pairing>| {
            let theirs = match round
                .and_then(|it| it.pair.opponent_of(seed))
                .map(as_opponent)
            {
                Some(theirs) if round.is_some_and(Pairing::is_played) => theirs,
                limit => totals[seed].min(limit.unwrap_or(Points::draws(rounds))),
            };
            (Points::of(seed, *round), theirs)
        };
        let is_over =
            |it: &&Option<&Pairing>| it.is_none_or(|it| it.score != PairingResult::Running);
        row(
            seed,
            cards[seed].iter().filter(is_over).map(against).collect(),
        )
    };
    players.map(of_player).collect()
}

/// Each of `results` is what the player scored, and what their opponent counts for.
fn row(seed: Seed, results: Vec<(Points, Points)>) -> StandingsRow {
    let share = |&(scored, theirs): &(Points, Points)| Points(theirs.0 * scored.0 / Points::ONE.0);
    StandingsRow {
        rank: 0,
        seed,
        points: results.iter().map(|&(scored, _)| scored).sum(),
        buchholz: results.iter().map(|&(_, theirs)| theirs).sum(),
        sonneborn_berger: results.iter().map(share).sum(),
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
