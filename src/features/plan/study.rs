//! The private board on a finished game or a diagram. Each account has one, and it can go back
//! through the game as well as on from it.

use super::sequence;
use crate::chess::{Color, Line};
use crate::club::preferences::Preferences;
use crate::db::{Sql, tuple};
use crate::games::name::Name;
use crate::games::{StoredGame, diagrams, movetext, pick, seats};
use crate::protocol::{Button, Code, GameId, Message, Opt, Outcome, Result, Text, text};
use crate::render::Kind;
use crate::runtime::{Call, Context};

pub const DIAGRAM: Opt<i64> = Opt::number("diagram", "A diagram to start from, by its number");
pub const PLY: Opt<i64> = Opt::number(
    "ply",
    "In a finished game, start after this many moves, counting both sides'",
);

/// The most plies past the end of the game or the diagram.
const MOST_PLIES: usize = 200;

pub struct Study {
    /// The option that names what is being studied: `game:12` or `diagram:3`.
    source: String,
    original: Line,
    line: Line,
    prefs: Preferences,
}

impl Study {
    /// The one that `call` names. If it names nothing and the caller has no running game, their
    /// last one if they can see that from here, or else the last diagram here.
    pub fn meant(cx: &Context, call: &Call) -> Result<Option<Self>> {
        let sql = "SELECT source, moves FROM studies WHERE account = ?";
        let saved = cx
            .db
            .maybe(sql, [call.account], tuple::<(String, String)>)?;
        let source = match (call.args.number(DIAGRAM), pick::named(cx, call)?) {
            (Some(id), _) => Some(format!("diagram:{id}")),
            (None, Some(id)) => Some(format!("game:{id}")),
            _ if let Some(name) = Name::given(cx, call) => match name.running()?.is_empty() {
                true => name.finished()?.first().map(|id| format!("game:{id}")),
                false => None,
            },
            _ if !seats::running_of(cx, call.player.id)?.is_empty() => None,
            _ => (saved.as_ref().map(|(source, _)| source.clone()))
                .filter(|source| original(cx, call, source).is_ok())
                .or(diagrams::latest(cx, &call.place)?.map(|id| format!("diagram:{id}"))),
        };
        let Some(source) = source else {
            return Ok(None);
        };
        let Some(original) = original(cx, call, &source)? else {
            return Ok(None);
        };
        let line = match (call.args.number(PLY), saved) {
            (Some(ply), _) => up_to(&original, ply)?,
            (None, Some((same, moves))) if same == source => (Line::new(*original.start())
                .followed_by(&moves))
            .unwrap_or_else(|| original.clone()),
            (None, _) => original.clone(),
        };
        let prefs = Preferences::load(cx, call.player.id)?;
        Ok(Some(Self {
            source,
            original,
            line,
            prefs,
        }))
    }

    pub fn try_moves(mut self, cx: &Context, call: &Call, typed: &str) -> Result<Outcome> {
        let (words, limit) = (
            sequence::words(typed),
            (self.original.moves().len(), MOST_PLIES),
        );
        let read = sequence::read(&words, &self.line, self.prefs.letters, limit);
        let button = |label, moves: &str| Button::shortcut(label, self.command(moves));
        self.line = (read.map_err(|error| error.refusal_in_study(typed, &self.prefs, &button))?)
            .into_owned();
        self.save_and_show(cx, call)
    }

    /// Takes back `plies`. More than there are go back to the game or the diagram as it was given.
    pub fn take_back(mut self, cx: &Context, call: &Call, plies: usize) -> Result<Outcome> {
        self.line = match self.line.moves().len().checked_sub(plies) {
            Some(kept) => self.line.up_to(kept),
            None => self.original.clone(),
        };
        self.save_and_show(cx, call)
    }

    fn command(&self, words: &str) -> String {
        format!("explore {} {words}", self.source)
    }

    fn save_and_show(&self, cx: &Context, call: &Call) -> Result<Outcome> {
        let row = (
            call.account,
            &self.source,
            movetext::write_moves(&self.line, 0),
        );
        cx.db.run("REPLACE INTO studies VALUES (?, ?, ?)", row)?;

        let (line, name) = (&self.line, self.source.replace(':', " "));
        let state = match line.verdict() {
            Some(_) => text!(
                "The game is over here. `/explore back {}` takes a move back.",
                &self.source
            ),
            None => text!(
                "{} to move: give `/explore … {}` one move or several.",
                line.position().turn(),
                &self.source
            ),
        };
        let heading = text!("Your private board for {}.", name);
        let text = Text::join(
            [heading, self.prefs.recent_moves(line, 0).into(), state],
            "\n",
        );
        let mut scene =
            (self.prefs.scene(line, Color::White)).labelled(Kind::Private, "Private board");
        scene.over = line.verdict().is_some();
        let step = |label, verb| Button::new(label, self.command(verb));
        let message = Message::from(text)
            .scene(scene)
            .buttons((!line.moves().is_empty()).then(|| step("Back", "back")))
            .buttons((*line != self.original).then(|| step("Reset", "reset")));
        Ok(Outcome::answer(message))
    }
}

/// The moves of `source`, unless it is a running game.
fn original(cx: &Context, call: &Call, source: &str) -> Result<Option<Line>> {
    let (kind, id) = source.split_once(':').unwrap_or_default();
    let id = id.parse().map_err(anyhow::Error::from)?;
    if kind == "diagram" {
        return diagrams::visible(cx, &call.place, id).map(Some);
    }
    let StoredGame { game, .. } = pick::visible(cx, call, GameId(id))?;
    Ok(game.ending.map(|_| game.line))
}

fn up_to(line: &Line, ply: i64) -> Result<Line> {
    let plies = line.moves().len();
    let ply = usize::try_from(ply).ok().filter(|&ply| ply <= plies);
    let too_many = || Code::BadArgument.because(text!("`ply` goes from 0 to {} there.", plies));
    Ok(line.up_to(ply.ok_or_else(too_many)?))
}
