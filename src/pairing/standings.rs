//! The order of a table: points, and then tie-breaks.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Pair, Pairing, PairingResult, Points, Seed};

/// What separates players on equal points. Direct encounter comes last in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TieBreaks {
    /// Sonneborn-Berger. Everybody has the same opponents, so Buchholz would say nothing.
    RoundRobin,
    /// Buchholz, and then Sonneborn-Berger, with unplayed rounds as FIDE has counted them since 2026.
    Swiss,
    /// The same, but a forfeit counts as a game and a bye as a win over the player's own score. A
    /// Swiss that began under this rule keeps it.
    LegacySwiss,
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
pub fn table(players: Range<Seed>, pairings: &[Pairing], breaks: TieBreaks) -> Vec<StandingsRow> {
    let mut finished: Vec<_> = (pairings.iter().copied())
        .filter(|pairing| {
            pairing.result != PairingResult::Running && players.contains(&pairing.pair.white)
        })
        .collect();
    let totals: Vec<_> = (0..players.end)
        .map(|seed| Points::of(seed, &finished))
        .collect();
    let mut table: Vec<_> = match breaks {
        TieBreaks::Swiss => fide_rows(players, pairings, &totals),
        _ => players
            .map(|seed| plain_row(seed, &finished, &totals))
            .collect(),
    };
    if breaks == TieBreaks::Swiss {
        finished.retain(Pairing::is_played);
    }
    let key = |row: &StandingsRow| {
        let buchholz = (breaks != TieBreaks::RoundRobin).then_some(row.buchholz);
        Reverse((row.points, buchholz, row.sonneborn_berger, row.direct))
    };
    table.sort_by_key(key);
    for level in table.chunk_by_mut(|one, other| key(one) == key(other)) {
        score_direct_encounters(level, &finished);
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

/// A bye counts as a game against the player's own score.
fn plain_row(seed: Seed, pairings: &[Pairing], totals: &[Points]) -> StandingsRow {
    let own = (pairings.iter()).filter(|pairing| pairing.pair.includes(seed));
    let theirs = |pairing: &Pairing| totals[pairing.pair.opponent_of(seed).unwrap_or(seed)];
    row(
        seed,
        own.map(|it| (it.points_for(seed), theirs(it))).collect(),
    )
}

/// FIDE Handbook C.07, article 16.
fn fide_rows(players: Range<Seed>, pairings: &[Pairing], totals: &[Points]) -> Vec<StandingsRow> {
    let rounds = pairings.iter().map(|it| it.round).max().unwrap_or(0);
    // Each player's rounds, with `None` for one that they missed.
    let mut histories = vec![vec![None; rounds]; totals.len()];
    for pairing in pairings {
        for seed in [pairing.pair.white].into_iter().chain(pairing.pair.black) {
            histories[seed][pairing.round - 1] = Some(pairing);
        }
    }
    let as_opponent = |seed: Seed| totals[seed] + credit_for_leaving(seed, &histories[seed]);
    let result = |seed: Seed, round: Option<&Pairing>| {
        let opponent = round.and_then(|it| it.pair.opponent_of(seed));
        // A round that they did not play counts as a game against their own score, up to a limit.
        let theirs = match opponent.map(as_opponent) {
            Some(theirs) if round.is_some_and(Pairing::is_played) => theirs,
            limit => totals[seed].min(limit.unwrap_or(Points::draws(rounds))),
        };
        (Points::of(seed, round), theirs)
    };
    let of_player = |seed: Seed| {
        let finished = (histories[seed].iter().copied())
            .filter(|round| round.is_none_or(|it| it.result != PairingResult::Running));
        row(seed, finished.map(|round| result(seed, round)).collect())
    };
    players.map(of_player).collect()
}

/// For their opponents, the rounds that a player has missed since they last took part are draws.
fn credit_for_leaving(seed: Seed, history: &[Option<&Pairing>]) -> Points {
    let took_part = |it: &Pairing| {
        it.is_played() || it.winner() == Some(seed) || it.result == PairingResult::Running
    };
    let is_zero_bye = |it: &Pairing| it.pair.black.is_none() && it.result == PairingResult::Void;
    let missed = (history.iter().rev())
        .take_while(|round| !round.is_some_and(took_part))
        .filter(|round| round.is_none_or(is_zero_bye));
    Points::draws(missed.count())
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

fn score_direct_encounters(level: &mut [StandingsRow], pairings: &[Pairing]) {
    let seeds: Vec<_> = level.iter().map(|row| row.seed).collect();
    let is_among = |pair: Pair| {
        seeds.contains(&pair.white) && pair.black.is_some_and(|black| seeds.contains(&black))
    };
    let among: Vec<_> = pairings.iter().filter(|it| is_among(it.pair)).collect();
    let have_met = |one, other| {
        one == other || (among.iter()).any(|pairing| pairing.pair.opponent_of(one) == Some(other))
    };
    if (seeds.iter()).all(|&one| seeds.iter().all(|&other| have_met(one, other))) {
        for row in level {
            row.direct = Points::of(row.seed, among.iter().copied());
        }
    }
}
