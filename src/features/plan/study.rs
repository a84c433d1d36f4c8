//! `explore` on a finished game or a diagram. Each account has one such board, and it can go back
//! through the game as well as on from it. It is no secret where the game is none, so on Matrix it
//! stays in the room from which the game can be seen.

use std::fmt;

use super::sequence;
use crate::chess::{Color, Line};
use crate::club::preferences::Preferences;
use crate::db::{Sql, tuple};
use crate::games::name::Name;
use crate::games::{StoredGame, diagrams, movetext, pick, seats};
use crate::protocol::views::Analysis;
use crate::protocol::{AccountId, Button, Code, GameId, Message, Opt, Outcome, Result, Text, text};
use crate::render::Kind;
use crate::runtime::{Call, Context};

pub const DIAGRAM: Opt<i64> = Opt::number("diagram", "A diagram to start from, by its number");
pub const PLY: Opt<i64> = Opt::number(
    "ply",
    "In a finished game, start after this many moves, counting both sides'",
);

/// The most plies past the end of the game or the diagram.
const MOST_PLIES: usize = 200;

/// What is being studied. It is written and stored as the option that names it: `game:12`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Game(GameId),
    Diagram(i64),
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(id) => write!(f, "game:{id}"),
            Self::Diagram(id) => write!(f, "diagram:{id}"),
        }
    }
}

impl Source {
    fn read(stored: &str) -> Option<Self> {
        match stored.split_once(':')? {
            ("game", id) => Some(Self::Game(GameId(id.parse().ok()?))),
            (_, id) => Some(Self::Diagram(id.parse().ok()?)),
        }
    }

    /// The one that `call` names. If it names nothing and the caller has no running game, it is
    /// their `last` if they can see that from here, or else the last diagram or game here.
    fn meant(cx: &Context, call: &Call, last: Option<Self>) -> Result<Option<Self>> {
        if let Some(id) = call.args.number(DIAGRAM) {
            return Ok(Some(Self::Diagram(id)));
        }
        if let Some(id) = pick::named(cx, call)? {
            return Ok(Some(Self::Game(id)));
        }
        if let Some(name) = Name::given(cx, call) {
            let finished = name.finished()?.first().copied().map(Self::Game);
            return Ok(if name.running()?.is_empty() {
                finished
            } else {
                None
            });
        }
        if !seats::running_of(cx, call.player.id)?.is_empty() {
            return Ok(None);
        }
        if last.is_some_and(|source| source.load(cx, call).is_ok()) {
            return Ok(last);
        }
        if let Some(id) = diagrams::latest(cx, &call.place)? {
            return Ok(Some(Self::Diagram(id)));
        }
        Ok(pick::last_finished(cx, call, true)?.map(Self::Game))
    }

    /// `None` for a running game.
    fn load(self, cx: &Context, call: &Call) -> Result<Option<Original>> {
        Ok(match self {
            Self::Diagram(id) => Some(Original {
                line: diagrams::visible(cx, &call.place, id)?,
                side: Color::White,
                is_secret: false,
            }),
            Self::Game(id) => {
                let stored = pick::visible(cx, call, id)?;
                stored.game.ending.map(|_| Original {
                    side: stored.side_of(call.player.id).unwrap_or(Color::White),
                    is_secret: stored.is_secret_for(call),
                    line: stored.game.line,
                })
            }
        })
    }
}

/// A game or a diagram as the caller sees it.
struct Original {
    line: Line,
    /// The side at the bottom of the board.
    side: Color,
    is_secret: bool,
}

/// An account's board as it was left.
struct Saved {
    source: Source,
    moves: String,
}

impl Saved {
    fn of(cx: &Context, account: AccountId) -> Result<Option<Self>> {
        let sql = "SELECT source, moves FROM studies WHERE account = ?";
        let row = cx.db.maybe(sql, [account], tuple::<(String, String)>)?;
        Ok(row
            .and_then(|(source, moves)| Source::read(&source).map(|source| Self { source, moves })))
    }

    /// Its line, if it is a study of `source`, whose own moves are `original`.
    fn line(self, source: Source, original: &Line) -> Option<Line> {
        if self.source != source {
            return None;
        }
        Line::new(*original.start()).followed_by(&self.moves)
    }
}

/// An account's private board on a finished game, for its web page.
pub fn analysis(cx: &Context, account: AccountId, stored: &StoredGame) -> Result<Analysis> {
    let original = &stored.game.line;
    let saved = Saved::of(cx, account)?.and_then(|it| it.line(Source::Game(stored.id), original));
    Ok(Analysis {
        line: saved.unwrap_or_else(|| original.clone()),
        can_be_a_plan: false,
    })
}

pub struct Study {
    source: Source,
    original: Original,
    line: Line,
    prefs: Preferences,
}

impl Study {
    /// `None` if `call` is about a running game.
    pub fn meant(cx: &Context, call: &Call) -> Result<Option<Self>> {
        let saved = Saved::of(cx, call.account)?;
        let Some(source) = Source::meant(cx, call, saved.as_ref().map(|it| it.source))? else {
            return Ok(None);
        };
        let Some(original) = source.load(cx, call)? else {
            return Ok(None);
        };
        let line = match call.args.number(PLY) {
            Some(ply) => up_to(&original.line, ply)?,
            None => (saved.and_then(|it| it.line(source, &original.line)))
                .unwrap_or_else(|| original.line.clone()),
        };
        Ok(Some(Self {
            source,
            original,
            line,
            prefs: Preferences::load(cx, call.player.id)?,
        }))
    }

    pub fn try_moves(mut self, cx: &Context, call: &Call, typed: &str) -> Result<Outcome> {
        let (words, limit) = (
            sequence::words(typed),
            (self.original.line.moves().len(), MOST_PLIES),
        );
        let read = sequence::read(&words, &self.line, self.prefs.letters, limit);
        let button = |label, moves: &str| Button::shortcut(label, self.command(moves));
        let refuse = |error: sequence::SequenceError| {
            let mut refusal = error.refusal_in_study(typed, &self.prefs, &button);
            refusal.message.secret |= self.original.is_secret;
            refusal
        };
        self.line = read.map_err(refuse)?.into_owned();
        self.save_and_show(cx, call)
    }

    /// Takes back `plies`. More than there are go back to the game or the diagram as it was given.
    pub fn take_back(mut self, cx: &Context, call: &Call, plies: usize) -> Result<Outcome> {
        self.line = match self.line.moves().len().checked_sub(plies) {
            Some(kept) => self.line.up_to(kept),
            None => self.original.line.clone(),
        };
        self.save_and_show(cx, call)
    }

    fn command(&self, words: &str) -> String {
        format!("explore {} {words}", self.source)
    }

    fn save_and_show(&self, cx: &Context, call: &Call) -> Result<Outcome> {
        let (line, source) = (&self.line, self.source.to_string());
        let row = (call.account, &source, movetext::write_moves(line, 0));
        cx.db.run("REPLACE INTO studies VALUES (?, ?, ?)", row)?;
        if call.from_web {
            return Ok(Outcome::default());
        }

        let state = match line.verdict() {
            Some(_) => text!(
                "The game is over here. `/explore back {}` takes a move back.",
                &source
            ),
            None => text!(
                "{} to move: give `/explore … {}` one move or several.",
                line.position().turn(),
                &source
            ),
        };
        let heading = text!("Your board for {}.", source.replace(':', " "));
        let text = Text::join(
            [heading, self.prefs.recent_moves(line, 0).into(), state],
            "\n",
        );
        let mut scene =
            (self.prefs.scene(line, self.original.side)).labelled(Kind::Private, "Analysis");
        scene.over = line.verdict().is_some();
        let step = |label, verb| Button::new(label, self.command(verb));
        let message = Message::from(text)
            .scene(scene)
            .buttons((!line.moves().is_empty()).then(|| step("Back", "back")))
            .buttons((*line != self.original.line).then(|| step("Reset", "reset")));
        Ok(Outcome::answer(message.secret_if(self.original.is_secret)))
    }
}

fn up_to(line: &Line, ply: i64) -> Result<Line> {
    let plies = line.moves().len();
    let ply = usize::try_from(ply).ok().filter(|&ply| ply <= plies);
    let too_many = || Code::BadArgument.because(text!("`ply` goes from 0 to {} there.", plies));
    Ok(line.up_to(ply.ok_or_else(too_many)?))
}
