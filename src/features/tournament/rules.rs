//! What an organiser decides about a tournament, within the limits.

use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::format::Format;
use super::options::{BREAK, ENDS, FORMAT, GROUP, RATED, ROUNDS, START, TIME, VARIANT};
use super::period::{self, Ends};
use super::start_time;
use crate::chess::Variant;
use crate::club::defaults::Defaults;
use crate::game::Control;
use crate::games::proposal;
use crate::games::terms::read_control;
use crate::pairing::{Seed, berger, knockout, swiss};
use crate::protocol::{Code, Opt, Result, Text, counted, text};
use crate::runtime::{Call, Context};
use crate::time::{DAY, Moment, in_words};

pub const MOST_PLAYERS: usize = 128;
pub const MOST_SWISS_ROUNDS: usize = 20;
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
    #[serde(default)]
    pub variant: Variant,
    /// When it starts by itself. `None` once it has started.
    pub starts: Option<Moment>,
    /// The break between two rounds.
    pub rest: Option<Duration>,
    /// Set at the start. One that an earlier release started keeps the tie-breaks that it had.
    #[serde(default)]
    pub has_fide_tie_breaks: bool,
}

impl Rules {
    pub fn read(cx: &Context, call: &Call) -> Result<Self> {
        let implied = match call.args.number(GROUP) {
            Some(_) => Format::RoundRobin,
            None => Format::Swiss,
        };
        let defaults = Defaults::of(cx, &call.place)?;
        let usual = Self {
            format: implied,
            control: defaults.control,
            rated: defaults.rated,
            ends: None,
            rounds: None,
            group: None,
            variant: Variant::Standard,
            starts: None,
            rest: None,
            has_fide_tie_breaks: false,
        };
        usual.edited(cx, call)
    }

    /// These, with every option that `call` gives.
    pub fn edited(self, cx: &Context, call: &Call) -> Result<Self> {
        let args = &call.args;
        let format = args.text(FORMAT).map_or(Ok(self.format), Format::read)?;
        let control = args.text(TIME).map_or(Ok(self.control), read_control)?;
        // `UNTIMED_ROUND` is only a default, so it is dropped once a clock is given.
        let ends = (self.ends).filter(|&ends| self.control.is_some() || ends != UNTIMED_ROUND);
        let read_start = |typed| start_time::read(cx, call, typed);
        let rules = Self {
            format,
            control,
            rated: args.yes_no(RATED).unwrap_or(self.rated),
            ends: ends.or(control.is_none().then_some(UNTIMED_ROUND)),
            rounds: self.rounds.filter(|_| format == Format::Swiss),
            group: self.group.filter(|_| format.is_round_robin()),
            variant: proposal::variant(call, VARIANT).unwrap_or(self.variant),
            starts: args.text(START).map_or(Ok(self.starts), read_start)?,
            rest: args.text(BREAK).map_or(Ok(self.rest), period::read_break)?,
            ..self
        };
        if rules.rest.is_some() && rules.is_all_at_once() {
            return Err(Code::BadArgument.because(text!(
                "A round robin by correspondence has all its games at once, and so no break. \
                 Send that again with `break:none`."
            )));
        }
        let rules = rules.with_start_options(cx, call)?;
        if let Some((starts, ends)) = rules.starts.zip(rules.ends)
            && ends.as_length(starts).is_err()
        {
            return Err(Code::BadArgument.because(text!(
                "The first round would end before it could be played. Give a later `ends:`, or a \
                 length such as `ends:14d`."
            )));
        }
        Ok(rules)
    }

    /// These, with the options that `tournament start` takes too, once the field is known.
    pub fn with_start_options(self, cx: &Context, call: &Call) -> Result<Self> {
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
            (self.variant == Variant::Chess960)
                .then_some("Chess960")
                .into(),
            self.time_in_words().into(),
            if self.rated { "rated" } else { "unrated" }.into(),
            self.ends.map(|ends| ends.in_words(cx, span)).into(),
            (self.rest.map(|it| text!("{} between rounds", in_words(it)))).into(),
            (self
                .starts
                .map(|at| text!("it starts {}", period::shown(cx, at))))
            .into(),
        ];
        let decider = (self.format == Format::Knockout).then_some(
            " A drawn game is replayed with colours reversed, and after a second draw the \
             higher seed goes through.",
        );
        text!("{}.{}", Text::join(parts, "; "), decider)
    }
}
