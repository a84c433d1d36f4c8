//! What each feature offers, gathered once at start.

use super::{BackgroundTask, Call, Context, Outage};
use crate::identity::Player;
use crate::protocol::{
    AccountId, Button, GameId, GameSummary, Outcome, PlayerId, Result, Spec, Text,
};
use crate::table::Table;

pub type Handler = fn(&Context, &Call) -> Result<Outcome>;
/// Runs the due job with this subject.
pub type JobHandler = fn(&Context, i64) -> Result<Outcome>;
/// Gathers what the background task with this subject needs, if it is still wanted. It may not write.
pub type TaskHandler = fn(&Context, i64) -> Result<Option<BackgroundTask>>;
/// Suggests values for the half-typed text. It may not write.
pub type Suggester = fn(&Context, &Call, &str) -> Result<Vec<Suggestion>>;
pub type Listener = fn(&Context, &Call, &str) -> Result<Outcome>;
pub type News = fn(&Context, &Call) -> Result<Option<Text>>;
pub type TableHook = fn(&Context, &Table) -> Result<Outcome>;
pub type GameHook = fn(&Context, GameId) -> Result<Outcome>;
pub type ButtonHook = fn(&Context, GameId) -> Result<Vec<Button>>;
/// Moves what belongs to the first player to the second: all of it when their accounts are
/// linked, or only one account's share when that is unlinked.
pub type Transfer = fn(&Context, PlayerId, PlayerId, Option<AccountId>) -> Result<Outcome>;

pub struct Command {
    pub spec: Spec,
    pub run: Handler,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub label: String,
    /// What the option's value becomes.
    pub value: String,
}

/// A feature's one registration. Write `..Feature::NONE` for all that it does not use.
pub struct Feature {
    /// The heading of its commands in `help`.
    pub title: &'static str,
    pub commands: &'static [Command],
    /// By the kind of job.
    pub jobs: &'static [(&'static str, JobHandler)],
    /// By the kind of background task.
    pub tasks: &'static [(&'static str, TaskHandler)],
    /// By the key of the option, in whichever command it stands.
    pub suggesters: &'static [(&'static str, Suggester)],
    /// The command, if any, of which this line is the argument: `e4` is `move e4`.
    pub implied: Option<fn(&str) -> Option<&'static str>>,
    /// Hears a line that was not addressed to us, and returns nothing if it is mere talk.
    pub overhear: Option<Listener>,
    /// The caller has given a command, whichever it was and whether or not it was refused.
    pub after_command: Option<fn(&Context, &Call) -> Result<()>>,
    /// News that the caller should hear with their next command, whichever that is.
    pub news: Option<News>,
    pub summary: Option<fn(&Context, GameId) -> Result<GameSummary>>,
    /// The game has started, or its line or its clock has changed, and it goes on. A hook that
    /// moves must name the game in its outcome, so that the later ones are spared a stale table.
    pub after_move: Option<TableHook>,
    /// A draw or a takeback has been asked of a seat that no person holds.
    pub after_offer: Option<GameHook>,
    pub after_end: Option<GameHook>,
    /// A line for the post that gives a game's result, asked for once every `after_end` has run.
    pub result_note: Option<fn(&Context, GameId) -> Result<Text>>,
    /// Buttons for the same post.
    pub result_buttons: Option<ButtonHook>,
    pub after_outage: Option<fn(&Context, Outage) -> Result<Outcome>>,
    pub transfer: Option<Transfer>,
    /// What it holds on a player: each a name, and a query in which `?1` is the player. A column
    /// of moments has a name that ends in `_at`.
    pub export: &'static [(&'static str, &'static str)],
    /// Winds up what a player has going, when they are about to be deleted.
    pub before_erase: Option<fn(&Context, &Player) -> Result<Outcome>>,
    /// Statements that remove or anonymise its rows on the player `?1`, and every reference to
    /// their accounts. They run after every `before_erase`, and both in the reverse of the usual
    /// order.
    pub erase: &'static [&'static str],
}

impl Feature {
    pub const NONE: Self = Self {
        title: "",
        commands: &[],
        jobs: &[],
        tasks: &[],
        suggesters: &[],
        implied: None,
        overhear: None,
        after_command: None,
        news: None,
        summary: None,
        after_move: None,
        after_offer: None,
        after_end: None,
        result_note: None,
        result_buttons: None,
        after_outage: None,
        transfer: None,
        export: &[],
        before_erase: None,
        erase: &[],
    };
}

#[derive(Clone, Copy)]
pub struct Registry(pub &'static [Feature]);

impl Registry {
    pub fn features(&self) -> impl Iterator<Item = &'static Feature> + use<> {
        self.0.iter()
    }

    /// Every command that people may type.
    pub fn public_specs(&self) -> impl Iterator<Item = &'static Spec> + use<> {
        let commands = self.features().flat_map(|feature| feature.commands);
        commands
            .map(|command| &command.spec)
            .filter(|spec| spec.is_public())
    }

    pub fn command(&self, name: &str) -> Option<&'static Command> {
        let mut commands = self.features().flat_map(|feature| feature.commands);
        commands.find(|command| command.spec.name.eq_ignore_ascii_case(name))
    }

    pub(super) fn job(&self, kind: &str) -> Option<JobHandler> {
        find(self.features().flat_map(|feature| feature.jobs), kind)
    }

    pub(super) fn task(&self, kind: &str) -> Option<TaskHandler> {
        find(self.features().flat_map(|feature| feature.tasks), kind)
    }

    pub(super) fn suggester(&self, key: &str) -> Option<Suggester> {
        find(self.features().flat_map(|feature| feature.suggesters), key)
    }
}

fn find<'a, T: Copy + 'a>(
    mut named: impl Iterator<Item = &'a (&'a str, T)>,
    name: &str,
) -> Option<T> {
    named
        .find(|(known, _)| *known == name)
        .map(|&(_, found)| found)
}
