//! What an organiser decides about a tournament, within the limits.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::format::Format;
use super::options::{ENDS, FORMAT, GROUP, RATED, ROUNDS, TIME};
use super::period::Ends;
use crate::club::defaults::Defaults;
use crate::game::Control;
use crate::games::terms::read_control;
use crate::pairing::{Seed, berger, knockout, swiss};
use crate::protocol::{Code, Opt, Result, Text, counted, text};
use crate::runtime::{Call, Context};
use crate::time::DAY;

pub const MOST_PLAYERS: usize = 128;
const MOST_SWISS_ROUNDS: usize = 20;
const MOST_GAMES: usize = 2500;
/// With no clock, only the end of a round keeps an absent player from holding everybody up.
const UNTIMED_ROUND: Ends = Ends::After(DAY.saturating_mul(60));

/// Stored as JSON.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rules {
    pub format: Format,
    pub control: Option<Control>,
    pub rated: bool,
    pub ends: Option<Ends>,
    /// The rounds of a Swiss, if its organiser chose how many.
    pub rounds: Option<usize>,
    /// The largest group of a round robin.
    group: Option<usize>,
}

impl Rules {
    pub fn read(cx: &Context, call: &Call) -> Result<Self> {
        let implied = match call.args.number(GROUP) {
            Some(_) => Format::RoundRobin,
            None => Format::Swiss,
        };
        let defaults = Defaults::of(cx, &call.place)?;
        let time = call.args.text(TIME);
        let control = time.map_or(Ok(defaults.control), read_control)?;
        let rules = Self {
            format: call.args.text(FORMAT).map_or(Ok(implied), Format::read)?,
            control,
            rated: call.args.yes_no(RATED).unwrap_or(defaults.rated),
            ends: control.is_none().then_some(UNTIMED_ROUND),
            rounds: None,
            group: None,
        };
        rules.amended(cx, call)
    }

    /// These, with the options that can wait until the size of the field is known.
    pub fn amended(self, cx: &Context, call: &Call) -> Result<Self> {
        let within = |option: Opt<i64>, (least, most), applies: bool, only: &str| {
            let key = option.spec.key;
            let Some(number) = call.args.number(option) else {
                return Ok(None);
            };
            let cause = match usize::try_from(number) {
                _ if !applies => text!("Only {} takes `{}:`. Leave it out.", only, key),
                Ok(count) if (least..=most).contains(&count) => return Ok(Some(count)),
                _ => text!("`{}:` goes from {} to {}.", key, least, most),
            };
            Err(Code::BadArgument.because(cause))
        };
        let (swiss, robin) = (self.format == Format::Swiss, self.format.is_round_robin());
        let rounds = within(ROUNDS, (1, MOST_SWISS_ROUNDS), swiss, "a Swiss")?;
        let group = within(GROUP, (2, MOST_PLAYERS), robin, "a round robin")?;
        let ends = call.args.text(ENDS).map(|it| Ends::read(cx, call, it));
        Ok(Self {
            rounds: rounds.or(self.rounds),
            group: group.or(self.group),
            ends: ends.transpose()?.or(self.ends),
            ..self
        })
    }

    pub fn is_live(&self) -> bool {
        self.control.is_some_and(Control::is_live)
    }

    /// Whether every game starts at the outset, so that there are no rounds to wait for.
    pub fn is_all_at_once(&self) -> bool {
        self.format.is_round_robin() && !self.is_live()
    }

    /// Those who share a table. Outside a round robin that is everybody.
    pub fn groups(&self, players: usize) -> Vec<Range<Seed>> {
        berger::groups(players, self.group.unwrap_or(players))
    }

    pub fn cycles(&self) -> usize {
        1 + usize::from(self.format == Format::DoubleRoundRobin)
    }

    pub fn rounds_for(&self, players: usize) -> usize {
        match self.format {
            Format::Swiss => (self.rounds.unwrap_or(swiss::usual_rounds(players)))
                .min(swiss::most_rounds(players)),
            Format::Knockout => knockout::rounds(players),
            Format::RoundRobin | Format::DoubleRoundRobin => {
                self.cycles() * swiss::most_rounds(self.groups(players)[0].len())
            }
        }
    }

    /// Refuses a round robin of more games than a server can take.
    pub fn ensure_playable(&self, players: usize) -> Result<()> {
        let pairs = |group: &Range<Seed>| group.len() * group.len().saturating_sub(1) / 2;
        let games = self.cycles() * self.groups(players).iter().map(pairs).sum::<usize>();
        if !self.format.is_round_robin() || games <= MOST_GAMES {
            return Ok(());
        }
        Err(Code::Limit.because(text!(
            "That would be {} games, and a tournament has at most {}. \
             To play it in groups, send that again with `group:10`.",
            games,
            MOST_GAMES
        )))
    }

    pub fn time_in_words(&self) -> String {
        Control::in_words(self.control)
    }

    /// "a Swiss of 5 rounds; 3 days a move; rated."
    pub fn in_words(&self, cx: &Context) -> Text {
        let rounds = self.rounds.map(|it| text!(" of {}", counted(it, "round")));
        let groups = self.group.map(|size| text!(" in groups of up to {}", size));
        let (at_once, span) = match self.is_all_at_once() {
            true => (", with all games at once", "play"),
            false => ("", "a round"),
        };
        let parts = [
            text!("a {}{}{}{}", self.format.name(), rounds, groups, at_once),
            self.time_in_words().into(),
            if self.rated { "rated" } else { "unrated" }.into(),
            self.ends.map(|ends| ends.in_words(cx, span)).into(),
        ];
        let decider = (self.format == Format::Knockout).then_some(
            " A drawn game is replayed with colours reversed, and after a second draw the \
             higher seed goes through.",
        );
        text!("{}.{}", Text::join(parts, "; "), decider)
    }
}
