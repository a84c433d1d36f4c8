//! The ladder's players as they stand now, and whom each may challenge.

use crate::club::ladder::{IDLE_AFTER, Ladder, LadderChallenge, REPEAT_WAIT};
use crate::club::vacations;
use crate::identity::Player;
use crate::protocol::{Code, PlayerId, Result, text};
use crate::runtime::{Call, Context};
use crate::time::Moment;

pub struct Roster {
    pub reach: usize,
    /// From the top.
    pub members: Vec<Member>,
    challenges: Vec<LadderChallenge>,
}

pub struct Member {
    pub player: Player,
    pub status: Status,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Free,
    /// They have a binding challenge to answer, or its game to play.
    Defending,
    OnVacation,
    Idle,
}

impl Status {
    /// Empty for somebody who is free.
    pub fn name(self) -> &'static str {
        match self {
            Self::Free => "",
            Self::Defending => "defending",
            Self::OnVacation => "on vacation",
            Self::Idle => "idle",
        }
    }

    pub fn can_be_challenged(self) -> bool {
        matches!(self, Self::Free | Self::Idle)
    }
}

/// The ladder of the community in which the caller spoke.
pub fn ladder_here(cx: &Context, call: &Call) -> Result<Ladder> {
    let found = call.place.community.map(|it| Ladder::of(cx, it));
    let cause = match found.transpose()? {
        Some(Some(ladder)) => return Ok(ladder),
        Some(None) => text!("There is no ladder here yet. An admin can open one: `/ladder create`"),
        None => text!("A ladder belongs to a server or room. Ask me again where you play."),
    };
    Err(Code::NoGame.because(cause))
}

impl Roster {
    pub fn of(cx: &Context, ladder: &Ladder) -> Result<Self> {
        let challenges = LadderChallenge::all_in(cx, ladder.community)?;
        let member = |&(id, active): &(PlayerId, Moment)| {
            let binds =
                |it: &LadderChallenge| it.defender == id && it.is_binding && it.ended.is_none();
            let status = if challenges.iter().any(binds) {
                Status::Defending
            } else if vacations::current(cx, id)?.is_some() {
                Status::OnVacation
            } else if cx.now.since(active) >= IDLE_AFTER {
                Status::Idle
            } else {
                Status::Free
            };
            let player = Player::load(cx.db, id)?.known_in(cx.db, Some(ladder.community))?;
            Ok(Member { player, status })
        };
        Ok(Self {
            reach: ladder.reach,
            members: ladder.players.iter().map(member).collect::<Result<_>>()?,
            challenges,
        })
    }

    /// Whether the player at `from` has made a challenge that is not over.
    pub fn is_challenging(&self, from: usize) -> bool {
        let player = self.members[from].player.id;
        (self.challenges.iter()).any(|it| it.challenger == player && it.ended.is_none())
    }

    /// Only those who are free count towards the reach, so that nobody can block the way up.
    pub fn is_in_reach(&self, from: usize, target: usize) -> bool {
        let is_free = |it: &&Member| it.status == Status::Free;
        target < from
            && self.members[target + 1..from]
                .iter()
                .filter(is_free)
                .count()
                < self.reach
    }

    /// When the player at `from` may challenge the one at `target` again, if not now.
    pub fn wait_ends(&self, from: usize, target: usize, now: Moment) -> Option<Moment> {
        let pair = (self.members[from].player.id, self.members[target].player.id);
        let theirs = (self.challenges.iter()).filter(|it| (it.challenger, it.defender) == pair);
        let last = theirs
            .filter(|it| !it.has_won)
            .filter_map(|it| it.ended)
            .max()?;
        Some(last.min(now) + REPEAT_WAIT).filter(|&ends| ends > now)
    }

    /// Whom the player at `from` may challenge now, the highest first.
    pub fn targets(&self, from: usize, now: Moment) -> Vec<&Player> {
        let is_open = |&target: &usize| {
            self.members[target].status.can_be_challenged()
                && self.is_in_reach(from, target)
                && self.wait_ends(from, target, now).is_none()
        };
        let targets = (0..from).filter(is_open);
        targets.map(|target| &self.members[target].player).collect()
    }
}
