//! What each feature offers, gathered once at start.

use super::{BackgroundTask, Call, Context, Deferred, Ended, Intent, Outage, Turn};
use crate::chess::Line;
use crate::identity::Player;
use crate::protocol::views::{ClubPage, GameExtras, Panel, Viewer};
use crate::protocol::{
    AccountId, Button, CommunityId, GameId, Outcome, PlayerId, Result, Spec, Text,
};
use crate::time::Moment;

pub type Handler = fn(&Context, &Call) -> Result<Outcome>;
/// Runs the due job with this subject.
pub type JobHandler = fn(&Context, i64) -> Result<Outcome>;
/// Builds the background task with this subject, if it is still wanted. It may not write.
pub type TaskHandler = fn(&Context, i64) -> Result<Option<BackgroundTask>>;
/// Suggests values for the half-typed text. It may not write.
pub type Suggester = fn(&Context, &Call, &str) -> Result<Vec<Suggestion>>;
pub type Overhear = fn(&Context, &Call, &str) -> Result<Outcome>;
pub type Intercept = fn(&Context, &Call, Intent) -> Result<Option<Outcome>>;
pub type AfterCommand = fn(&Context, &Call) -> Result<Option<Text>>;
pub type ResultButtons = fn(&Context, GameId) -> Result<Vec<Button>>;
/// Moves what belongs to the first player to the second: all of it when their accounts are
/// linked, or only one account's share when that is unlinked.
pub type Transfer = fn(&Context, PlayerId, PlayerId, Option<AccountId>) -> Result<Outcome>;

/// Adds to a game's web page. It may not write.
pub type AddGameExtras = fn(&Context, GameId, Viewer, &mut GameExtras) -> Result<()>;
pub type FindOpenPuzzle = fn(&Context, PlayerId) -> Result<Option<(Line, Button)>>;
/// Its sections of one of a club's web pages, which anyone may read. It may not write.
pub type ClubPanels = fn(&Context, CommunityId, ClubPage) -> Result<Vec<Panel>>;

/// Gives the slow work that a command's answer waits for, if it has any this time.
pub type Prepare = fn(&Context, &Call) -> Result<Option<Deferred>>;

type Named<T> = &'static [(&'static str, T)];

pub type Command = Spec<Handlers>;

#[derive(Clone, Copy)]
pub struct Handlers {
    pub run: Handler,
    /// Asked first. If it returns deferred work, that gives the answer and `run` is not called.
    /// What it writes is kept even if it refuses.
    pub prepare: Option<Prepare>,
}

impl Command {
    pub const fn new(name: &'static str, summary: &'static str, run: Handler) -> Self {
        Self {
            handler: Some(Handlers { run, prepare: None }),
            ..Self::group(name, summary)
        }
    }

    /// A command whose answer always comes from deferred work, which `prepare` must return.
    pub const fn deferred(name: &'static str, summary: &'static str, prepare: Prepare) -> Self {
        Self::new(name, summary, |_, _| unreachable!("no work was deferred")).prepared_by(prepare)
    }

    pub const fn prepared_by(mut self, prepare: Prepare) -> Self {
        if let Some(handlers) = &mut self.handler {
            handlers.prepare = Some(prepare);
        }
        self
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub label: String,
    /// What the option's value becomes.
    pub value: String,
}

impl Suggestion {
    /// One that is labelled with its value.
    pub fn plain(value: String) -> Self {
        let label = value.clone();
        Self { label, value }
    }
}

/// The headings of `help`, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Starting,
    Playing,
    Time,
    Files,
    Ratings,
    Thinking,
    You,
    Club,
    Learning,
}

impl Section {
    pub fn title(self) -> &'static str {
        match self {
            Self::Starting => "Starting a game",
            Self::Playing => "Playing",
            Self::Time => "Time",
            Self::Files => "Files",
            Self::Ratings => "Ratings",
            Self::Thinking => "Thinking ahead",
            Self::You => "You",
            Self::Club => "Running a club",
            Self::Learning => "Learning",
        }
    }
}

/// A feature's one registration. Write `..Feature::NONE` for all that it does not use.
pub struct Feature {
    /// The heading of its commands in `help`.
    pub section: Section,
    pub commands: &'static [Command],
    /// By the kind of job.
    pub jobs: Named<JobHandler>,
    /// By the kind of background task.
    pub tasks: Named<TaskHandler>,
    /// By the key of the option, in whichever command it stands.
    pub suggesters: Named<Suggester>,
    /// Hears a line that was not addressed to us, and returns nothing if it is mere talk.
    pub overhear: Option<Overhear>,
    /// May answer another feature's command, as a puzzle answers `move`. The first to do so wins.
    pub intercept: Option<Intercept>,
    /// The caller has given a command in chat, even a refused one. Its text is added to their answer.
    pub after_command: Option<AfterCommand>,
    /// A game has started, or its moves or its clock have changed, and it goes on. A hook that
    /// moves must name the game in its outcome, so that the later ones are not told of an old turn.
    pub after_move: Option<fn(&Context, &Turn) -> Result<Outcome>>,
    /// A draw or a takeback has been asked of a seat that no person holds.
    pub after_offer: Option<fn(&Context, GameId) -> Result<Outcome>>,
    /// A game has a result, or a new one. The text of its answer is added to the announcement.
    pub after_end: Option<fn(&Context, Ended) -> Result<Outcome>>,
    /// Buttons for the post that gives a game's result.
    pub result_buttons: Option<ResultButtons>,
    pub game_view: Option<AddGameExtras>,
    pub club_view: Option<ClubPanels>,
    /// The moves on the board of a player's open puzzle, and the button that takes their answer.
    pub puzzle_view: Option<FindOpenPuzzle>,
    /// The host's clock has stepped back from this moment, so what a timer counts from may now lie
    /// in the future. Every job has been brought forward by the length of the step.
    pub after_step_back: Option<fn(&Context, Moment) -> Result<Outcome>>,
    pub transfer: Option<Transfer>,
    /// What it holds on a player: each a name, and a query in which `?1` is the player. A column
    /// of moments has a name that ends in `_at`.
    pub export: &'static [(&'static str, &'static str)],
    /// Winds up what a player has going, when they are about to be deleted.
    pub before_erase: Option<fn(&Context, &Player) -> Result<Outcome>>,
    /// Statements that remove or anonymise its rows on the player `?1`, and every reference to
    /// their accounts. They run after every `before_erase`.
    pub erase: &'static [&'static str],
}

impl Feature {
    pub const NONE: Self = Self {
        section: Section::Playing,
        commands: &[],
        jobs: &[],
        tasks: &[],
        suggesters: &[],
        overhear: None,
        intercept: None,
        after_command: None,
        after_move: None,
        after_offer: None,
        after_end: None,
        result_buttons: None,
        game_view: None,
        club_view: None,
        puzzle_view: None,
        after_step_back: None,
        transfer: None,
        export: &[],
        before_erase: None,
        erase: &[],
    };
}

#[derive(Clone, Copy)]
pub struct Registry {
    pub features: &'static [Feature],
    /// A platform is connected again. The outage has been recorded.
    pub after_outage: fn(&Context, Outage) -> Result<Outcome>,
}

impl Registry {
    pub fn features(&self) -> impl Iterator<Item = &'static Feature> + use<> {
        self.features.iter()
    }

    pub fn commands(&self) -> impl Iterator<Item = &'static Command> + use<> {
        self.features().flat_map(|feature| feature.commands)
    }

    /// Every command that people may type.
    pub fn public_commands(&self) -> impl Iterator<Item = &'static Command> + use<> {
        self.commands().filter(|command| command.is_public())
    }

    pub fn command(&self, name: &str) -> Option<&'static Command> {
        (self.commands()).find(|command| command.name.eq_ignore_ascii_case(name))
    }

    /// The command for which `word` is another name.
    pub fn aliased(&self, word: &str) -> Option<&'static Command> {
        (self.public_commands()).find(|command| command.has_alias(word))
    }

    pub(super) fn job(&self, kind: &str) -> anyhow::Result<JobHandler> {
        let found = self.find(|feature| feature.jobs, kind);
        found.ok_or_else(|| anyhow::anyhow!("no feature runs this kind of job"))
    }

    pub(super) fn task(&self, kind: &str) -> Option<TaskHandler> {
        self.find(|feature| feature.tasks, kind)
    }

    pub(super) fn suggester(&self, key: &str) -> Option<Suggester> {
        self.find(|feature| feature.suggesters, key)
    }

    fn find<T: Copy + 'static>(&self, list: fn(&Feature) -> Named<T>, name: &str) -> Option<T> {
        let mut all = self.features().flat_map(list);
        all.find_map(|&(known, found)| (known == name).then_some(found))
    }
}
