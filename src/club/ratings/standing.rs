//! One player's figures on one list, and what a game does to them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::protocol::PlayerId;
use crate::rating::{Rating, Score};
use crate::time::Moment;

/// The rated games that it takes to be ranked.
pub const GAMES_TO_RANK: u32 = 3;
/// The wins over one opponent that always count.
pub const FREE_WINS: u32 = 3;
/// The lead in points from which a repeat win moves no rating.
pub const WIDEST_LEAD: i64 = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct RatingStanding {
    pub player: PlayerId,
    /// As it was when they last `played`.
    pub rating: Rating,
    pub played: Moment,
    pub games: u32,
    pub wins: Wins,
    /// The wins since their last draw or loss.
    pub streak: Wins,
    pub best_streak: u32,
}

/// A count of wins that no single opponent can run up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wins {
    pub counted: u32,
    /// The counted wins over each opponent. If repeats were included, they would raise the number
    /// that counts over everyone else.
    over: BTreeMap<PlayerId, u32>,
}

impl Wins {
    /// Whether another win over `opponent` would be a repeat: [`FREE_WINS`] over them have
    /// counted, and more than over anyone else.
    fn would_repeat(&self, opponent: PlayerId) -> bool {
        let so_far = self.over.get(&opponent).copied().unwrap_or(0);
        let mut others = self.over.iter().filter(|(other, _)| **other != opponent);
        so_far >= FREE_WINS && others.all(|(_, &wins)| wins < so_far)
    }

    fn add(&mut self, opponent: PlayerId) {
        if !self.would_repeat(opponent) {
            self.counted += 1;
            *self.over.entry(opponent).or_default() += 1;
        }
    }

    /// For an opponent who now goes by an id that has no wins here.
    pub(super) fn rename(&mut self, from: PlayerId, to: PlayerId) {
        if let Some(wins) = self.over.remove(&from) {
            self.over.insert(to, wins);
        }
    }
}

impl RatingStanding {
    pub fn new(player: PlayerId) -> Self {
        Self {
            player,
            rating: Rating::NEW,
            played: Moment::default(),
            games: 0,
            wins: Wins::default(),
            streak: Wins::default(),
            best_streak: 0,
        }
    }

    pub fn rating_at(&self, moment: Moment) -> Rating {
        match self.games {
            0 => self.rating,
            _ => self.rating.after_idling(moment.since(self.played)),
        }
    }

    pub fn games_to_rank(&self) -> u32 {
        GAMES_TO_RANK.saturating_sub(self.games)
    }

    /// Enters a game between two players, and gives the points that each gained: `None` if it was
    /// a repeat win that moves no rating.
    pub fn play(both: [&mut Self; 2], winner: Option<PlayerId>, at: Moment) -> [Option<i64>; 2] {
        let [one, other] = both;
        let is_repeat_win = |one: &Self, other: &Self| {
            winner == Some(one.player)
                && one.wins.would_repeat(other.player)
                && one.rating.points() - other.rating.points() >= WIDEST_LEAD
        };
        let moves_ratings = !is_repeat_win(one, other) && !is_repeat_win(other, one);
        let met = [&other, &one].map(|opponent| (opponent.player, opponent.rating_at(at)));
        [(one, met[0]), (other, met[1])].map(|(own, (opponent, theirs))| {
            let (before, score) = (own.rating_at(at), Score::of(own.player, winner));
            own.rating = if moves_ratings {
                before.after(&[(theirs, score)])
            } else {
                before
            };
            own.count(opponent, score, at);
            moves_ratings.then(|| own.rating.points() - before.points())
        })
    }

    /// Enters all of a game but its effect on the rating.
    pub(super) fn count(&mut self, opponent: PlayerId, score: Score, at: Moment) {
        self.played = self.played.max(at);
        self.games += 1;
        if score == Score::Win {
            self.wins.add(opponent);
            self.streak.add(opponent);
            self.best_streak = self.best_streak.max(self.streak.counted);
        } else {
            self.streak = Wins::default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::DAY;

    fn players<const N: usize>() -> [RatingStanding; N] {
        std::array::from_fn(|index| RatingStanding::new(PlayerId(index as i64)))
    }

    fn beat(winner: &mut RatingStanding, loser: &mut RatingStanding) -> [Option<i64>; 2] {
        let (id, at) = (winner.player, winner.played + 30 * DAY);
        RatingStanding::play([winner, loser], Some(id), at)
    }

    #[test]
    fn a_hundred_wins_over_one_opponent_are_worth_three_however_slowly_they_come() {
        let [mut farmer, mut friend] = players();
        let changes: Vec<_> = (0..100).map(|_| beat(&mut farmer, &mut friend)).collect();
        assert_eq!(changes[0], [Some(162), Some(-162)]);
        assert!(changes[..3].iter().flatten().all(Option::is_some));
        assert!(changes[3..].iter().flatten().all(Option::is_none));
        assert_eq!((farmer.wins.counted, farmer.best_streak), (3, 3));
        assert_eq!((farmer.games, friend.games), (100, 100));

        let [mut honest, others @ ..] = players::<4>();
        for mut other in others {
            beat(&mut honest, &mut other);
        }
        assert!(honest.rating.points() > farmer.rating.points());
    }

    #[test]
    fn trading_wins_earns_nothing_but_keeps_two_friends_ratings_moving() {
        let [mut one, mut other] = players();
        for _ in 0..50 {
            assert!(beat(&mut one, &mut other)[0].is_some_and(|gain| gain > 0));
            assert!(beat(&mut other, &mut one)[0].is_some_and(|gain| gain > 0));
        }
        assert_eq!([one.wins.counted, other.wins.counted], [3, 3]);
        for _ in 0..100 {
            beat(&mut one, &mut other);
        }
        assert!(one.rating.points() < 1625, "{one:?}");
    }

    #[test]
    fn wins_that_are_spread_over_two_opponents_all_count() {
        let [mut strong, mut one, mut other] = players();
        for _ in 0..20 {
            beat(&mut strong, &mut one);
            beat(&mut strong, &mut other);
        }
        assert_eq!([strong.wins.counted, strong.streak.counted], [40, 40]);
    }

    #[test]
    fn repeats_over_one_opponent_make_no_room_for_wins_over_the_next() {
        let [mut farmer, mut one, mut other] = players();
        for _ in 0..14 {
            beat(&mut farmer, &mut one);
        }
        let rated = (0..12).filter_map(|_| beat(&mut farmer, &mut other)[0]);
        assert_eq!(rated.count(), 4);
        assert_eq!([farmer.wins.counted, farmer.streak.counted], [3 + 4; 2]);
    }

    #[test]
    fn old_wins_over_others_do_not_let_one_opponent_feed_a_streak() {
        let [mut veteran, mut rival, mut friend] = players();
        for _ in 0..20 {
            beat(&mut veteran, &mut rival);
        }
        beat(&mut rival, &mut veteran);
        for _ in 0..10 {
            beat(&mut veteran, &mut friend);
        }
        assert_eq!(veteran.streak.counted, 3);
    }
}
