//! `move`: reading a move, playing it, and saying why when it cannot be played.

use crate::chess::notation::{self, Letters};
use crate::chess::{Color, Move};
use crate::club::preferences::Preferences;
use crate::games::moves::{choice_button, ensure_turn, refusal};
use crate::games::options::{AT, GAME};
use crate::games::pick::{self, Want, act};
use crate::games::progress::make_move;
use crate::games::{StoredGame, clock, fair_play, name, vacation};
use crate::protocol::{Button, Message, Opt, Outcome, Refusal, RefusedMove, Result, Style, text};
use crate::render::{Arrow, Kind, Tone};
use crate::runtime::{Call, Command, Context, Intent, Suggestion};

pub const MOVE: Command = Command::new("move", "Play a move, written any way you like", run)
    .details(
        "`Nf3`, `g1f3`, `knight to f3` and `N-KB3` all work. If it could mean two moves, I \
         ask. `/move e4 bob` plays it in your game against bob.",
    )
    .implied_by(is_bare_move)
    .main(WRITTEN.spec)
    .options(&[
        // Four digits alone are a move in ICCF numerals.
        GAME.recognised_by(|_| false).spec,
        CONFIRM.spec,
        AT.spec,
    ])
    .on_web();

const WRITTEN: Opt<String> = Opt::text("move", "Such as e4, Nf3, O-O or knight takes e5")
    .required()
    .suggested();
const CONFIRM: Opt<bool> = Opt::yes_no(
    "confirm",
    "Skip the confirmation that you asked for in settings",
);

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let written = call.args.text(WRITTEN).unwrap_or_default();
    let split = match written.contains(char::is_whitespace) {
        true => {
            let letters = Preferences::load(cx, call.player.id)?.letters;
            name::split_off(cx, call, written, |it| {
                notation::looks_like_move(it, letters)
            })?
        }
        false => None,
    };
    let (written, call) = match &split {
        Some((written, call)) if !written.is_empty() => (*written, call),
        _ => (written, call),
    };
    let confirmed = call.args.is_yes(CONFIRM).then_some(" confirm:yes");
    let command = format!("move {written}{}", confirmed.unwrap_or_default());
    route(cx, call, written, &command)
}

/// Gives the move to a feature that claims it, or else to a game. `command` repeats it.
fn route(cx: &Context, call: &Call, written: &str, command: &str) -> Result<Outcome> {
    if let Some(refused) = &call.corrects
        && !is_same_turn(cx, call, refused)?
    {
        return Ok(Outcome::default());
    }
    if let Some(answered) = cx.intercept(call, Intent::Move(written))? {
        return Ok(answered);
    }
    act(cx, call, Want::MyTurn, command, |stored, side| {
        attempt(cx, call, stored, side, written)
    })
}

/// Whether the call is about the same game as the `refused` move, and nothing has changed in it.
fn is_same_turn(cx: &Context, call: &Call, refused: &RefusedMove) -> Result<bool> {
    let stored = StoredGame::find(cx, refused.game)?;
    let meant = match name::Name::given(cx, call) {
        Some(_) => pick::game_for_a_move(cx, call)?,
        None => pick::named(cx, call)?,
    };
    Ok(meant == Some(refused.game)
        && stored.is_some_and(|stored| stored.game.revision == refused.revision))
}

fn attempt(
    cx: &Context,
    call: &Call,
    mut stored: StoredGame,
    side: Color,
    written: &str,
) -> Result<Outcome> {
    ensure_turn(&stored, side)?;
    clock::ensure_running(cx, &mut stored, side)?;
    let prefs = Preferences::load(cx, call.player.id)?;
    let (id, line) = (stored.id, &stored.game.line);

    let exact = line.position().parse_uci(written).filter(|_| call.pressed);
    let button = |label, choice| choice_button(&stored, label, choice);
    let played = exact
        .map_or_else(|| notation::read(written, line, prefs.letters), Ok)
        .map_err(|problem| Refusal {
            refused_move: Some(Box::new(RefusedMove {
                command: MOVE.name.into(),
                game: id,
                revision: stored.game.revision,
            })),
            ..refusal(problem, written, line, side, &prefs, button)
        })
        .map_err(|refusal| stored.with_players(cx, refusal))?;

    fair_play::ensure_not_relayed(cx, call, &stored, played)?;

    if prefs.confirm && !call.args.is_yes(CONFIRM) {
        return ask_to_confirm(cx, &stored, side, played, &prefs);
    }
    let shown = prefs.numbered(line, played);
    let receipt = stored.receipt(call, side, text!("You played *{}*.", shown));
    let back = if stored.game.is_live() {
        Outcome::default()
    } else {
        vacation::end(cx, &call.player, Some(id))?
    };
    Ok(receipt.then(back).then(make_move(cx, stored, played)?))
}

fn ask_to_confirm(
    cx: &Context,
    stored: &StoredGame,
    side: Color,
    played: Move,
    prefs: &Preferences,
) -> Result<Outcome> {
    let (id, line) = (stored.id, &stored.game.line);
    let mut scene = (stored.scene(cx, prefs, line, side)?)
        .labelled(Kind::Private, "Not played yet")
        .with_headline(format!(
            "Play {}?",
            prefs.in_letters().numbered(line, played)
        ));
    scene.arrows = vec![Arrow::of(played, line.position(), Tone::Neutral)];
    let question = text!(
        "Play *{}* against {}? Nothing is sent until you confirm.",
        prefs.numbered(line, played),
        stored.player(!side)
    );
    let message = Message::from(question).scene(scene);
    let command = format!("move {} game:{id} confirm:yes", line.position().uci(played));
    let confirm = Button::new("Confirm", command)
        .guard(AT, stored.game.revision)
        .style(Style::Yes);
    Ok(Outcome::answer(message.buttons([confirm]).secret_if(true)))
}

/// A line that is no command is a move if it reads as one, or is a short attempt at one (`e9`),
/// or is plainly one with what may be a name after it.
fn is_bare_move(line: &str) -> bool {
    let options = (MOVE.options.iter()).filter_map(|it| line.find(&format!(" {}:", it.key)));
    let written = &line[..options.min().unwrap_or(line.len())];
    let has_square = written.contains(|c: char| c.is_ascii_digit());
    let has_words = written.contains(char::is_whitespace);
    let attempt = has_square && written.chars().count() <= 6;
    let gaps = written.match_indices(char::is_whitespace).take(4);
    let mut starts = gaps.map(|(at, _)| &written[..at]);

    let is_misspelt = |letters| {
        (has_square || has_words)
            && notation::respelt(written, letters)
                .is_some_and(|it| notation::looks_like_move(&it, letters))
    };
    attempt
        || (has_square || written.split_whitespace().count() > 2)
            && notation::begins_with_man(written)
        || (Letters::ALL.into_iter())
            .any(|letters| notation::looks_like_move(written, letters) || is_misspelt(letters))
        || starts.any(|start| {
            Letters::ALL
                .into_iter()
                .any(|it| notation::is_plain_move(start, it))
        })
}

/// Plays a line said in a game's thread or in reply to its board, if the player to move said it
/// and it is nothing but a move.
pub fn overhear(cx: &Context, call: &Call, said: &str) -> Result<Outcome> {
    let stored = pick::named(cx, call)?.map_or(Ok(None), |id| StoredGame::find(cx, id))?;
    let is_mover = |stored: &StoredGame| {
        stored.game.ending.is_none() && stored.player(stored.game.turn()).id == call.player.id
    };
    if !stored.as_ref().is_some_and(is_mover)
        || !notation::is_plain_move(said, Preferences::load(cx, call.player.id)?.letters)
    {
        return Ok(Outcome::default());
    }
    route(cx, call, said, "")
}

/// Suggests the legal moves that the half-typed text could become.
pub fn suggest(cx: &Context, call: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let id = match pick::named(cx, call)? {
        Some(id) => id,
        None => pick::own_running(cx, call, Want::MyTurn, "")?,
    };
    let stored = pick::visible(cx, call, id)?;
    let side = pick::seated(&stored, call)?;
    if stored.game.ending.is_some() || stored.game.turn() != side {
        return Ok(Vec::new());
    }
    let (prefs, line) = (Preferences::load(cx, call.player.id)?, &stored.game.line);
    let moves = notation::suggest(typed, line, prefs.letters).into_iter();
    let written = moves.map(|choice| prefs.write(line, choice));
    Ok(written.map(Suggestion::plain).collect())
}
