//! A tournament as handlers work with it, and what follows from its results.

use std::cmp::Reverse;
use std::ops::Range;

use super::format::Format;
use super::period::{JOB, RoundPeriod, WARNING, WARNING_JOB};
use super::rules::Rules;
use super::start_time;
use crate::club::events::{self, State};
use crate::club::ratings;
use crate::identity::{Place, Player};
use crate::pairing::knockout::{self, Tie};
use crate::pairing::standings::{self, StandingsRow, TieBreaks};
use crate::pairing::{Pairing, PairingResult, Seed};
use crate::protocol::{
    AccountId, Button, Code, CommunityId, GameId, Outcome, PlayerId, Result, Text, Topic, text,
};
use crate::runtime::{Call, Context};
use crate::time::Moment;

pub struct Event {
    pub id: i64,
    pub name: String,
    pub community: CommunityId,
    /// Where its news is posted and its games' threads are opened.
    pub place: Place,
    pub creator: Player,
    pub rules: Rules,
    pub state: State,
    /// The last round that has been paired.
    pub round: usize,
    pub period: Option<RoundPeriod>,
    /// The end of the break before the next round, from the start of that break.
    pub resumes: Option<Moment>,
    /// By seed, and until the start in the order of joining.
    pub entrants: Vec<Entrant>,
    /// In the order in which they were paired.
    pub pairings: Vec<StoredPairing>,
}

pub struct Entrant {
    pub id: i64,
    pub player: Player,
    pub account: Option<AccountId>,
    /// At the start, or when they entered after it.
    pub rating: Option<i64>,
    pub withdrawn: bool,
    /// They get no game until they say that they are there.
    pub is_away: bool,
    /// The rounds that they have asked to sit out.
    pub byes: Vec<usize>,
}

/// A pairing with its game, if it has one.
#[derive(Clone, Copy)]
pub struct StoredPairing {
    pub pairing: Pairing,
    pub game: Option<GameId>,
    /// It was lost by making no first move.
    pub no_show: bool,
}

impl Event {
    pub fn title(&self) -> Text {
        text!("*{}*", &self.name)
    }

    pub fn button(&self, label: &str, action: &str) -> Button {
        Button::new(label, format!("tournament {action} number:{}", self.id))
    }

    /// The topic of the posts that invite players.
    pub fn invitation_topic(&self) -> Topic {
        Topic::Invitation("tournament", self.id)
    }

    /// Refuses unless it is in one of the `wanted` states.
    pub fn ensure_state(&self, call: &Call, wanted: &[State]) -> Result<()> {
        (self.state).ensure(call, wanted, self.title(), ("tournament", self.id))
    }

    pub fn ensure_organiser(&self, call: &Call, action: &str) -> Result<()> {
        if call.admin || call.player.id == self.creator.id {
            return Ok(());
        }
        Err(Code::NotAllowed.because(text!(
            "Only {}, who created {}, or an admin can {}. Ask one of them.",
            &self.creator,
            self.title(),
            action
        )))
    }

    /// Asks `question` before `action`, or says that nothing changed after a no. `None` means go ahead.
    pub fn confirmation(
        &self,
        call: &Call,
        action: &str,
        question: Option<Text>,
    ) -> Option<Outcome> {
        let button = |label: &str, answer: &str| self.button(label, &format!("{action} {answer}"));
        events::confirmation(call, question, button)
    }

    /// When the present round ends. Our outages move that, but vacations do not.
    pub fn due(&self, cx: &Context) -> Result<Option<Moment>> {
        let Some(RoundPeriod { began, ends }) = self.period else {
            return Ok(None);
        };
        let mut outages = cx.outages_since(self.place.platform, began)?;
        outages.sort();
        let credit = |due, (from, until): (Moment, Moment)| match from < due {
            true => due + until.since(from.max(began)),
            false => due,
        };
        Ok(Some(outages.into_iter().fold(ends, credit)))
    }

    pub fn set_end_timers(&self, cx: &Context) -> Result<Outcome> {
        let due = self.due(cx)?;
        let warning = due.filter(|due| due.since(cx.now) > 2 * WARNING);
        let timer = Outcome::default().job(JOB, self.id, due);
        Ok(timer.job(WARNING_JOB, self.id, warning.map(|due| due - WARNING)))
    }

    pub fn set_start_timers(&self, cx: &Context) -> Outcome {
        start_time::set_timers(cx, self.id, self.rules.starts, self.rules.is_live())
    }

    pub fn player(&self, seed: Seed) -> &Player {
        &self.entrants[seed].player
    }

    pub fn has_withdrawn(&self, seed: Seed) -> bool {
        self.entrants[seed].withdrawn
    }

    /// Whether they can be given a game.
    pub fn is_there(&self, seed: Seed) -> bool {
        !self.has_withdrawn(seed) && !self.entrants[seed].is_away
    }

    pub fn is_on_break(&self, now: Moment) -> bool {
        self.state == State::Running && self.resumes.is_some_and(|at| at > now)
    }

    /// Whether the last round that was paired had more than byes and forfeits.
    pub fn has_had_games(&self) -> bool {
        (self.pairings.iter()).any(|it| it.pairing.round == self.round && it.game.is_some())
    }

    /// A Swiss can be joined until half of its rounds are over.
    pub fn takes_late_entries(&self) -> bool {
        self.state == State::Running
            && self.rules.format == Format::Swiss
            && 2 * self.round <= self.rounds()
    }

    /// How many games `seed` has lost by making no first move.
    pub fn no_shows(&self, seed: Seed) -> usize {
        let missed = self.pairings.iter().filter(|stored| stored.no_show);
        let losers = missed.filter_map(|it| it.pairing.pair.opponent_of(it.pairing.winner()?));
        losers.filter(|&loser| loser == seed).count()
    }

    /// A late entrant has the last seed, but is numbered by rating like the rest.
    pub fn by_starting_number(&self) -> Vec<Seed> {
        let mut seeds = Vec::from_iter(0..self.entrants.len());
        seeds.sort_by_key(|&seed| Reverse(self.entrants[seed].rating));
        seeds
    }

    pub fn present_rating(&self, cx: &Context, seed: Seed) -> Result<i64> {
        ratings::rating_of(
            cx,
            self.community,
            self.player(seed).id,
            self.rules.is_live(),
        )
    }

    pub fn is_knockout(&self) -> bool {
        self.rules.format == Format::Knockout
    }

    /// Those who have not withdrawn.
    pub fn remaining(&self) -> impl Iterator<Item = Seed> {
        (0..self.entrants.len()).filter(|&seed| !self.has_withdrawn(seed))
    }

    /// The seed of `player`, if they may yet have a game to play.
    pub fn seed_of(&self, player: PlayerId) -> Option<Seed> {
        let is_in = |seed| !self.is_knockout() || self.last_round_of(seed) == self.round;
        (self.remaining()).find(|&seed| self.player(seed).id == player && is_in(seed))
    }

    pub fn rounds(&self) -> usize {
        self.rules.rounds_for(self.entrants.len())
    }

    pub fn groups(&self) -> Vec<Range<Seed>> {
        self.rules.groups(self.entrants.len())
    }

    /// "round 2 of 5" or "the final".
    pub fn round_name(&self, round: usize) -> String {
        match self.rounds().saturating_sub(round) {
            0 if self.is_knockout() => "the final".into(),
            1 if self.is_knockout() => "the semi-finals".into(),
            2 if self.is_knockout() => "the quarter-finals".into(),
            _ => format!("round {round} of {}", self.rounds()),
        }
    }

    pub fn history(&self) -> Vec<Pairing> {
        self.pairings.iter().map(|it| it.pairing).collect()
    }

    pub fn pairings_of(&self, seed: Seed) -> impl Iterator<Item = &Pairing> {
        let all = self.pairings.iter().map(|stored| &stored.pairing);
        all.filter(move |pairing| pairing.pair.includes(seed))
    }

    /// How many pairings have no result yet, whether or not their games have been opened.
    pub fn undecided(&self) -> usize {
        self.pairings
            .iter()
            .filter(|it| it.pairing.result == PairingResult::Running)
            .count()
    }

    pub fn running(&self) -> impl Iterator<Item = (GameId, &Pairing)> {
        (self.pairings.iter())
            .filter(|stored| stored.pairing.result == PairingResult::Running)
            .filter_map(|stored| Some((stored.game?, &stored.pairing)))
    }

    /// The games of each tie in a round of a knockout, from the top of the bracket down.
    pub fn ties(&self, round: usize) -> Vec<Vec<Pairing>> {
        let mut games = self.history();
        games.retain(|game| game.round == round);
        games.sort_by_key(|game| game.board);
        let ties = games.chunk_by(|one, other| one.board == other.board);
        ties.map(Vec::from).collect()
    }

    /// Where one of those ties stands. Once the next round is paired it is settled for good,
    /// whatever becomes of its results.
    pub fn tie_state(&self, games: &[Pairing], may_replay: bool) -> Tie {
        let first = &games[0];
        let mut players = [first.pair.white].into_iter().chain(first.pair.black);
        let has_withdrawn = |seed| self.has_withdrawn(seed);
        match players.find(|&seed| self.last_round_of(seed) > first.round) {
            Some(seed) => Tie::Won(seed),
            None => knockout::decide(first, &games[1..], may_replay, has_withdrawn),
        }
    }

    /// Who has come through a tie so far.
    pub fn winner_of(&self, games: &[Pairing]) -> Option<Seed> {
        match self.tie_state(games, self.state != State::Finished) {
            Tie::Won(seed) => Some(seed),
            Tie::Running | Tie::Replay(_) => None,
        }
    }

    pub fn last_round_of(&self, seed: Seed) -> usize {
        self.pairings_of(seed).last().map_or(0, |last| last.round)
    }

    /// The table of one of its groups. A knockout's is in the order of how far each has come.
    pub fn standings(&self, group: Range<Seed>) -> Vec<StandingsRow> {
        let breaks = match self.rules.format {
            Format::Swiss if self.rules.has_fide_tie_breaks => TieBreaks::Swiss,
            Format::Swiss => TieBreaks::LegacySwiss,
            _ => TieBreaks::RoundRobin,
        };
        let mut table = standings::table(group, &self.history(), breaks);
        if self.is_knockout() {
            let ties = self.ties(self.round);
            let through: Vec<_> = ties.iter().filter_map(|tie| self.winner_of(tie)).collect();
            standings::rank_by(&mut table, |row| {
                Reverse((self.last_round_of(row.seed), through.contains(&row.seed)))
            });
        }
        table
    }
}
