//! All that a handler can see. There is no network and no wall clock in it.

use rusqlite::Connection;

use super::{Command, Feature, Intent, LastSeen, Registry, Web, background, jobs, outbox};
use crate::config::Limits;
use crate::db::atomically;
use crate::engine::Analyst;
use crate::identity::{Place, Player};
use crate::protocol::{
    AccountId, Args, Code, Directory, Error, GameId, Job, MissingPermission, Opt, Outcome, Person,
    RefusedMove, Result, Text, text,
};
use crate::time::Moment;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub db: &'a Connection,
    pub now: Moment,
    pub limits: &'a Limits,
    pub registry: &'a Registry,
    pub last_seen: &'a LastSeen,
    pub web: &'a Web,
    /// For a background task to clone. A search is far too slow to run in a handler.
    pub analyst: &'a Analyst,
}

impl Context<'_> {
    /// Runs the functions that features registered under `hook`, in order.
    pub fn notify<H>(
        &self,
        hook: impl Fn(&Feature) -> Option<H>,
        mut run: impl FnMut(H) -> Result<Outcome>,
    ) -> Result<Outcome> {
        let mut hooks = self.registry.features().filter_map(hook);
        hooks.try_fold(Outcome::default(), |all, hook| Ok(all.then(run(hook)?)))
    }

    /// The answer of the first feature that handles `intent`.
    pub fn intercept(&self, call: &Call, intent: Intent) -> Result<Option<Outcome>> {
        let mut hooks = self.registry.features().filter_map(|it| it.intercept);
        hooks
            .find_map(|hook| hook(self, call, intent).transpose())
            .transpose()
    }

    /// Does the job `kind` for each of `subjects`: the first few at once, and the rest as soon as
    /// the writer has time. One that is refused, as for a damaged game, holds up no other.
    pub fn for_each(
        &self,
        kind: &'static str,
        subjects: impl IntoIterator<Item = i64>,
    ) -> Result<Outcome> {
        const AT_ONCE: usize = 3;
        let handler = self.registry.job(kind)?;
        let mut outcome = Outcome::default();
        for (index, subject) in subjects.into_iter().enumerate() {
            let run = || atomically(self.db, || handler(self, subject));
            outcome = match (index < AT_ONCE).then(run) {
                None | Some(Err(Error::Refused(_))) => outcome.job(kind, subject, Some(self.now)),
                Some(done) => outcome.then(done?),
            };
        }
        Ok(outcome.about_no_game())
    }

    /// Has the job `kind` run as soon as the writer has time, to go on with work that is done in
    /// slices.
    pub fn continue_later(&self, kind: &'static str, subject: i64) -> Result<()> {
        let due = Some(self.now);
        Ok(jobs::set(self.db, &Job { kind, subject, due })?)
    }

    /// Writes an outcome's edits, posts, jobs and background tasks, and leaves the rest of it.
    pub(super) fn store_outcome(&self, outcome: &mut Outcome) -> anyhow::Result<()> {
        for (topic, edit) in outcome.edits.drain(..) {
            outbox::tracked::edit(self.db, topic, &edit)?;
        }
        for post in outcome.posts.drain(..) {
            outbox::enqueue(self.db, &post, self.now)?;
        }
        for job in outcome.jobs.drain(..) {
            jobs::set(self.db, &job)?;
        }
        for (kind, subject) in outcome.tasks.drain(..) {
            background::enqueue(self.db, kind, subject)?;
        }
        Ok(())
    }
}

/// One use of a command.
#[derive(Clone)]
pub struct Call {
    pub player: Player,
    /// The one of the player's accounts that spoke.
    pub account: AccountId,
    pub place: Place,
    /// The player manages the community in which they spoke.
    pub admin: bool,
    pub missing_permissions: Vec<MissingPermission>,
    pub args: Args,
    /// The people whom its arguments may name.
    pub people: Directory,
    /// The game of the message that was replied to.
    pub about: Option<GameId>,
    /// It came from a button, whose options were true once and may be stale now.
    pub pressed: bool,
    /// The command was typed as one of its aliases.
    pub by_alias: bool,
    /// The language of the caller's app, where the platform tells it: `pt-BR`.
    pub locale: Option<String>,
    /// It came from a web page, which shows the board by itself.
    pub from_web: bool,
    /// It is an edit of this move, and must not be played in any other turn.
    pub corrects: Option<RefusedMove>,
    /// The command or subcommand that is running. Overheard talk has none.
    pub command: Option<&'static Command>,
    /// For `after_command`: the game that it acted on, or was refused for.
    pub concerned: Option<GameId>,
    /// Likewise: it was a move in that game, and could not be played.
    pub has_refused_move: bool,
}

impl Call {
    /// As if `option` had been given this text.
    pub fn with_text(&self, option: Opt<String>, text: &str) -> Self {
        let mut call = self.clone();
        call.args.set_text(option, text);
        call
    }

    /// The player that `option` names, and the account by which it names them.
    pub fn player_in(
        &self,
        cx: &Context,
        option: Opt<Person>,
    ) -> Result<Option<(Player, AccountId)>> {
        let meet = |person| Player::meet_at(cx.db, &self.place, person);
        Ok(self.args.person(option).map(meet).transpose()?)
    }

    /// The same, unless it names the computer.
    pub fn human_in(
        &self,
        cx: &Context,
        option: Opt<Person>,
    ) -> Result<Option<(Player, AccountId)>> {
        let person = self.args.person(option).filter(|it| !it.is_computer());
        Ok(person
            .map(|it| Player::meet_at(cx.db, &self.place, it))
            .transpose()?)
    }

    /// `code`, unless the command came from a button, which is then out of date.
    pub fn stale_or(&self, code: Code) -> Code {
        if self.pressed { Code::Stale } else { code }
    }

    /// A refusal that ends by showing how the command is typed.
    pub fn misused(&self, cause: Text) -> Error {
        match self.command {
            Some(command) => command.misuse(cause).into(),
            None => Code::BadArgument.because(cause),
        }
    }

    /// Whether the caller alone will read the answer.
    pub fn is_private(&self) -> bool {
        self.place.platform.has_private_answers() || self.place.community.is_none()
    }

    /// We can hide our answer, but not a command that was typed in front of others.
    pub fn warn_if_public(&self) -> Outcome {
        if self.is_private() {
            return Outcome::default();
        }
        Outcome::answer(text!(
            "The others in that room can read what you typed there. To keep it to yourself, \
             send such commands in this chat."
        ))
    }

    /// Refuses unless we can post here at any time, naming the permissions that it would take.
    pub fn ensure_we_can_post(&self) -> Result<()> {
        if self.place.reply_only {
            return Err(Code::NotAllowed.because(text!(
                "That needs a place where I can post at any time, and in this chat I can only \
                 reply. Ask me in a server or in a direct message to me."
            )));
        }
        if let Some(advice) = self.missing_permissions.iter().find_map(|it| it.advice) {
            return Err(Code::NotAllowed.because(Text::from(advice)));
        }
        let all = self.missing_permissions.iter();
        let fatal = all.filter(|missing| missing.fallback.is_none());
        let missing = Text::list(fatal.map(|missing| missing.permission.into()), "and");
        if missing.is_empty() {
            return Ok(());
        }
        let cause = text!(
            "I can't post boards here, since I lack these permissions: {}. Ask an admin to grant \
             them, or try another channel.",
            missing
        );
        Err(Code::NotAllowed.because(cause))
    }
}
