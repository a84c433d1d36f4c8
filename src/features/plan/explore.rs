//! `explore`: a private board on which to try both sides' moves. It never changes the game.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Context as _;

use super::study::{DIAGRAM, PLY, Study};
use super::{REPLACE, edit, ensure_allowed, sequence};
use crate::chess::{Color, Line, Verdict};
use crate::club::preferences::Preferences;
use crate::db::{Sql, value};
use crate::games::options::{AT, MARKED_GAME};
use crate::games::pick::{self, Want};
use crate::games::{StoredGame, movetext, shown};
use crate::protocol::views::Analysis;
use crate::protocol::{
    Button, Code, Message, Opt, Outcome, Result, Style, Text, keep_secret, text, words,
};
use crate::render::Kind;
use crate::runtime::{Call, Command, Context};

pub const EXPLORE: Command = Command::new(
    "explore",
    "Try moves for both sides on a private board",
    try_moves,
)
.details(
    "It starts from your game's position, has no engine, and never changes the game. \
     `/explore keep` makes a plan of the line. It also works on a finished game or a diagram.",
)
.main(MOVES.spec)
.options(&[
    MARKED_GAME.spec,
    DIAGRAM.spec,
    PLY.spec,
    REPLACE.spec,
    AT.spec,
    SEEN.spec,
])
.subcommands(&[
    Command::new("explore board", "", |cx, call| take_back(cx, call, 0)).aliases(&[""]),
    Command::new("explore back", "", back)
        .aliases(&["undo"])
        .options(&[PLIES.spec]),
    Command::new("explore reset", "", |cx, call| {
        take_back(cx, call, usize::MAX)
    })
    .aliases(&["clear"]),
    Command::new("explore keep", "", keep).aliases(&["plan", "keep as plan", "plan as plan"]),
])
.on_web();

const MOVES: Opt<String> = Opt::text("moves", "Moves to try next; or back, reset or keep");

/// The fingerprint of the board under which a button stood.
const SEEN: Opt<i64> = Opt::number("seen", "").hidden();

const PLIES: Opt<i64> = Opt::number("plies", "")
    .hidden()
    .found_by(words::item_number);
const MOST_PLIES: usize = 60;

/// One player's private board.
struct Exploration<'a> {
    stored: &'a StoredGame,
    side: Color,
    prefs: Preferences,
    /// The game, and then the moves being tried.
    line: Line,
    /// The game has left the moves that were being tried.
    overtaken: bool,
}

fn try_moves(cx: &Context, call: &Call) -> Result<Outcome> {
    if let Some(study) = Study::meant(cx, call)? {
        return study.try_moves(cx, call, call.args.text(MOVES).unwrap_or_default());
    }
    with_exploration(cx, call, |mut board| {
        board.try_moves(cx, call.args.text(MOVES).unwrap_or_default())?;
        Ok(board.save_and_show(cx, call)?.then(call.warn_if_public()))
    })
}

fn back(cx: &Context, call: &Call) -> Result<Outcome> {
    let plies = call.args.number(PLIES).unwrap_or(1);
    take_back(cx, call, plies.try_into().unwrap_or(usize::MAX))
}

fn take_back(cx: &Context, call: &Call, plies: usize) -> Result<Outcome> {
    if let Some(study) = Study::meant(cx, call)? {
        return study.take_back(cx, call, plies);
    }
    with_exploration(cx, call, |mut board| {
        let kept = board.played() + board.tried().saturating_sub(plies);
        board.line.truncate(kept);
        board.save_and_show(cx, call)
    })
}

fn keep(cx: &Context, call: &Call) -> Result<Outcome> {
    if Study::meant(cx, call)?.is_some() {
        return Err(Code::NotAllowed.because(text!(
            "Only a running game can have a plan. `/games` lists yours."
        )));
    }
    with_exploration(cx, call, |board| board.keep(cx, call))
}

/// Runs `action` on the caller's private board, and keeps the answer private.
fn with_exploration(
    cx: &Context,
    call: &Call,
    action: impl FnOnce(Exploration) -> Result<Outcome>,
) -> Result<Outcome> {
    let typed = call.args.text(MOVES).unwrap_or_default();
    let command = format!("explore {typed}");
    let result = pick::act(cx, call, Want::Any, command.trim_end(), |stored, side| {
        if !is_allowed(&stored) {
            return Err(Code::NotAllowed.because(text!(
                "Game {} is live and rated, so it is played with no second board. You can \
                 explore in correspondence games and unrated ones.",
                stored.id
            )));
        }
        if call.args.number(PLY).is_some() {
            return Err(Code::BadArgument.because(text!(
                "`ply` is for a finished game, and game {} is running. Leave it out.",
                stored.id
            )));
        }
        let board = Exploration::load(cx, &stored, side)?;
        if (call.args.number(SEEN)).is_some_and(|seen| seen != board.fingerprint()) {
            return Err(Code::Stale.because(text!(
                "That button is out of date, so nothing was changed. `/explore game:{}` shows \
                 your board as it is now.",
                stored.id
            )));
        }
        shown::note(cx, call, stored.id)?;
        action(board)
    });
    keep_secret(result)
}

fn is_allowed(stored: &StoredGame) -> bool {
    !stored.game.is_live() || stored.rated_in.is_none()
}

/// `side`'s private board, for their web page.
pub fn analysis(cx: &Context, stored: &StoredGame, side: Color) -> Result<Option<Analysis>> {
    if !is_allowed(stored) {
        return Ok(None);
    }
    let board = Exploration::load(cx, stored, side)?;
    Ok(Some(Analysis {
        can_be_a_plan: board.can_keep(),
        line: board.line,
    }))
}

impl<'a> Exploration<'a> {
    /// The moves being tried are kept for as long as the game follows them.
    fn load(cx: &Context, stored: &'a StoredGame, side: Color) -> Result<Self> {
        let game = &stored.game.line;
        let sql = "SELECT moves FROM explorations WHERE game = ? AND color = ?";
        let saved: Option<String> = cx.db.maybe(sql, (stored.id, side), value)?;
        let line = match saved {
            Some(moves) => Line::new(*game.start())
                .followed_by(&moves)
                .context("an explored move is not legal")?,
            None => game.clone(),
        };
        let overtaken = !line.moves().starts_with(game.moves());
        let line = if overtaken { game.clone() } else { line };
        Ok(Self {
            stored,
            side,
            prefs: Preferences::load(cx, stored.player(side).id)?,
            line,
            overtaken,
        })
    }

    fn save_and_show(&self, cx: &Context, call: &Call) -> Result<Outcome> {
        let (id, side) = (self.stored.id, self.side);
        if self.tried() == 0 {
            let sql = "DELETE FROM explorations WHERE game = ? AND color = ?";
            cx.db.run(sql, (id, side))?;
        } else {
            let sql = "REPLACE INTO explorations VALUES (?, ?, ?)";
            (cx.db).run(sql, (id, side, movetext::write_moves(&self.line, 0)))?;
        }
        Ok(match call.from_web {
            true => Outcome::default(),
            false => Outcome::answer(self.show(cx)?),
        })
    }

    /// How many plies the game itself has.
    fn played(&self) -> usize {
        self.stored.game.line.moves().len()
    }

    fn tried(&self) -> usize {
        self.line.moves().len() - self.played()
    }

    /// Another build may hash differently, which only makes older buttons stale.
    fn fingerprint(&self) -> i64 {
        let mut hasher = DefaultHasher::new();
        movetext::write_moves(&self.line, 0).hash(&mut hasher);
        (hasher.finish() as u32).into()
    }

    fn command(&self, words: &str) -> String {
        format!("explore game:{} {words}", self.stored.id)
    }

    fn try_moves(&mut self, cx: &Context, typed: &str) -> Result<()> {
        let prefs = &self.prefs;
        let button = |label, moves: &str| {
            Button::shortcut(label, self.command(moves)).guard(SEEN, self.fingerprint())
        };
        let (words, limit) = (sequence::words(typed), (self.played(), MOST_PLIES));
        let line = sequence::read(&words, &self.line, prefs.letters, limit).map(Cow::into_owned);
        self.line = line.map_err(|error| {
            let mut refusal = error.refusal(typed, self.stored, self.side, prefs, &button);
            let reset = (self.tried() > 0).then(|| {
                text!(
                    "`/explore reset game:{}` goes back to the game's position.",
                    self.stored.id
                )
            });
            let cause = std::mem::take(&mut refusal.message.text);
            refusal.message.text = Text::join([self.notice(), cause, reset.into()], " ");
            self.stored.with_players(cx, refusal)
        })?;
        Ok(())
    }

    fn notice(&self) -> Text {
        let notice = || text!("The game has moved on, so your board starts again from there.");
        self.overtaken.then(notice).into()
    }

    /// The line up to the explorer's last move, if that is a reply to one of the opponent's.
    fn as_plan(&self) -> Option<Line> {
        let unanswered = usize::from(self.line.position().turn() == self.side);
        let length = self.tried().saturating_sub(unanswered);
        let line = self.line.up_to(self.played() + length);
        (length >= 2).then_some(line)
    }

    fn can_keep(&self) -> bool {
        self.as_plan().is_some() && ensure_allowed(self.stored).is_ok()
    }

    fn keep(&self, cx: &Context, call: &Call) -> Result<Outcome> {
        ensure_allowed(self.stored)?;
        let opponent = self.stored.player(!self.side);
        let Some(line) = self.as_plan() else {
            let cause = text!(
                "A plan needs a move of {}'s and your reply to it. Try them first with \
                 `/explore game:{}`.",
                opponent,
                self.stored.id
            );
            return Err(Code::BadArgument.because(Text::join([self.notice(), cause], " ")));
        };
        let left_out = self.prefs.moves(&self.line, line.moves().len());
        let replace_button = Button::new("Replace", self.command("keep replace:yes"))
            .guard(SEEN, self.fingerprint());
        let kept = edit::add(cx, call, self.stored, self.side, vec![line], replace_button)?;
        if left_out.is_empty() {
            return Ok(kept);
        }
        let why = text!(
            "I left out {}'s {}, since you gave no reply to it.",
            opponent,
            left_out
        );
        Ok(kept.then(Outcome::answer(why)))
    }

    fn show(&self, cx: &Context) -> Result<Message> {
        let (stored, turn, tried) = (self.stored, self.line.position().turn(), self.tried());
        let heading = text!(
            "Your private board for game {} against {}. Nothing here is played.",
            stored.id,
            stored.player(!self.side)
        );
        let state = match self.line.verdict() {
            Some(Verdict::Checkmate { .. }) => text!("That would be checkmate."),
            Some(Verdict::Stalemate) => text!("That would be stalemate."),
            Some(_) => text!("That would be a draw."),
            None => text!(
                "{} to move: give `/explore … game:{}` one move or several.",
                turn,
                stored.id
            ),
        };
        let moves = self.prefs.moves(&self.line, self.played());
        let text = Text::join([self.notice(), heading, moves.into(), state], "\n");

        let step = |label, verb| Button::new(label, self.command(verb));
        let keep = step("Keep as plan", "keep").guard(SEEN, self.fingerprint());
        let scene = stored.scene(cx, &self.prefs, &self.line, self.side)?;
        let mut scene = scene.labelled(Kind::Private, "Private board");
        scene.over = self.line.verdict().is_some();
        scene.banner.text = self.line.verdict().map(|verdict| match verdict {
            Verdict::Checkmate { .. } => "It would be mate".into(),
            _ => "It would be a draw".into(),
        });
        Ok(Message::from(text)
            .scene(scene)
            .buttons((tried > 0).then(|| step("Back", "back")))
            .buttons((tried > 0).then(|| step("Reset", "reset")))
            .buttons(self.can_keep().then_some(keep.style(Style::Primary))))
    }
}
