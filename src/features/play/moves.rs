//! `move`: reading a move, playing it, and saying why when it cannot be played.

use super::pick::{self, AT, GAME, Want, act};
use super::{Table, ending};
use crate::chess::notation::{self, Letters, Unplayable};
use crate::chess::{Color, Line, Move};
use crate::features::settings::Preferences;
use crate::features::{clocks, fair_play, puzzle, vacation};
use crate::protocol::{
    Button, Code, Kind, Message, Opt, Outcome, Refusal, Result, Spec, Style, Text, capitalised,
    text,
};
use crate::render::{Arrow, Scene, Tone};
use crate::runtime::{Call, Command, Context, Suggestion};

pub const MOVE: Command = Command {
    spec: Spec::new("move", "Play a move, written any way you like")
        .details(
            "`Nf3`, `g1f3`, `knight to f3` and `N-KB3` all work. If it could mean two moves, I \
             ask.",
        )
        .main(
            Opt::new(
                "move",
                Kind::Text,
                "Such as e4, Nf3, O-O or knight takes e5",
            )
            .required()
            .suggested(),
        )
        .options(&[
            // Four digits alone are a move in ICCF numerals.
            GAME.recognised_by(|_| false),
            Opt::new(
                "confirm",
                Kind::YesNo,
                "Skip the confirmation that you asked for in settings",
            ),
            AT,
        ]),
    run,
};

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let written = call.args.text("move").unwrap_or_default();
    if let Some(answered) = puzzle::intercept(cx, call, written)? {
        return Ok(answered);
    }
    let confirmed = if call.args.is_yes("confirm") {
        " confirm:yes"
    } else {
        ""
    };
    act(
        cx,
        call,
        Want::MyTurn,
        &format!("move {written}{confirmed}"),
        |table, side| attempt(cx, call, table, side, written),
    )
}

fn attempt(
    cx: &Context,
    call: &Call,
    mut table: Table,
    side: Color,
    written: &str,
) -> Result<Outcome> {
    ensure_turn(&table, side)?;
    clocks::ensure_running(cx, &mut table, side)?;
    let taste = Preferences::load(cx, call.player.id)?;
    let line = &table.game.line;
    let id = table.id;

    let exact = line.position().parse_uci(written).filter(|_| call.pressed);
    let played = exact
        .map_or_else(|| notation::read(written, line, taste.letters), Ok)
        .map_err(|problem| {
            refusal(problem, written, line, side, &taste, |label, choice| {
                choice_button(&table, label, choice)
            })
        })?;

    fair_play::ensure_not_relayed(cx, call, &table, played)?;
    let shown = taste.numbered(line, played);
    if taste.confirm && !call.args.is_yes("confirm") {
        let arrows = vec![Arrow::of(played, line.position(), Tone::Neutral)];
        let question = text!(
            "Play *{}* against {}? Nothing is sent until you confirm.",
            shown,
            table.player(!side)
        );
        let message = Message::from(question).scene(Scene {
            arrows,
            ..taste.scene(line, side)
        });
        let command = format!("move {} game:{id} confirm:yes", line.position().uci(played));
        let confirm = Button::new("Confirm", command)
            .guard(AT.key, table.game.revision)
            .style(Style::Yes);
        return Ok(Outcome::answer(message.buttons([confirm]).secret_if(true)));
    }
    let receipt = table.receipt(call, side, text!("You played *{}*.", shown));
    let back = if table.game.is_live() {
        Outcome::default()
    } else {
        vacation::end(cx, &call.player, Some(id))?
    };
    Ok(receipt.then(back).then(make_move(cx, table, played)?))
}

/// A button that plays `choice`, for as long as the game stands as it does.
pub fn choice_button(table: &Table, label: String, choice: Move) -> Button {
    let command = format!(
        "move {} game:{}",
        table.game.line.position().uci(choice),
        table.id
    );
    Button::shortcut(label, command).guard(AT.key, table.game.revision)
}

pub fn ensure_turn(table: &Table, side: Color) -> Result<()> {
    if table.game.turn() == side {
        return Ok(());
    }
    let cause = text!(
        "It is {}'s move in game {}. I'll ping you when it is yours.",
        table.player(!side),
        table.id
    );
    Err(Code::NotYourTurn.because(cause))
}

/// Plays a legal move for the side to move. Every move, whoever chose it, comes through here.
pub fn make_move(cx: &Context, mut table: Table, played: Move) -> Result<Outcome> {
    if let Some(ending) = table.game.play(played, cx.now) {
        return ending::finish_by_move(cx, table, ending);
    }
    table.credit_absences(cx)?;
    table.go_on(cx, table.announce_turn(cx, |view| view.last_move())?)
}

/// Why `written` gives no one move after `line`. `button` offers a move that it might have been.
pub fn refusal(
    problem: Unplayable,
    written: &str,
    line: &Line,
    side: Color,
    taste: &Preferences,
    button: impl Fn(String, Move) -> Button,
) -> Refusal {
    let code = |written: String| text!("`{}`", written);
    let ask = |kind, lead: Text, moves: Vec<Move>| {
        let labels = || moves.iter().map(|&choice| taste.write(line, choice));
        let message = Message::from(text!("{} {}?", lead, Text::list(labels().map(code), "or")));
        let buttons = labels()
            .zip(&moves)
            .map(|(label, &choice)| match choice.promotion() {
                Some(role) if kind == Code::PromotionNeeded => {
                    button(capitalised(role.name()), choice)
                }
                _ => button(label, choice),
            });
        let mut choices: Vec<_> = moves
            .iter()
            .map(|&choice| line.position().uci(choice))
            .collect();
        choices.sort();
        Refusal {
            choices,
            ..Refusal::new(kind, message.buttons(buttons))
        }
    };
    match problem {
        Unplayable::Ambiguous(moves) => ask(
            Code::AmbiguousMove,
            text!(
                "`{}` could be more than one move. Do you mean",
                Text::quoted(written)
            ),
            moves,
        ),
        Unplayable::PromotionNeeded(moves) => ask(
            Code::PromotionNeeded,
            text!("That pawn must be promoted to a queen, rook, bishop or knight. Which is it:"),
            moves,
        ),
        Unplayable::Unreadable => {
            let examples = notation::examples(line, taste.notation, taste.letters)
                .into_iter()
                .map(code);
            let cause = text!(
                "I can't read `{}` as a move. You could play {}, for example.",
                Text::quoted(written),
                Text::list(examples, "or")
            );
            Refusal::new(Code::UnreadableMove, cause)
        }
        Unplayable::Illegal(illegal) => {
            let message = Message::from(Text::markup(&illegal.explain(
                line,
                taste.notation,
                taste.letters,
            )));
            let Some(sketch) = illegal.sketch(line.position()) else {
                return Refusal::new(Code::IllegalMove, message);
            };
            let arrows = sketch
                .arrows
                .into_iter()
                .map(|(from, to)| Arrow {
                    from,
                    to,
                    tone: Tone::Bad,
                })
                .collect();
            let scene = Scene {
                arrows,
                marks: sketch.marks,
                dots: sketch.dots,
                last_move: None,
                ..taste.scene(line, side)
            };
            Refusal::new(Code::IllegalMove, message.scene(scene))
        }
    }
}

/// A line that is no command is a move if it reads as one, or is a short attempt at one (`e9`).
pub fn implied(line: &str) -> Option<&'static str> {
    let options = MOVE
        .spec
        .options
        .iter()
        .filter_map(|option| line.find(&format!(" {}:", option.key)));
    let written = &line[..options.min().unwrap_or(line.len())];
    let attempt = written.chars().count() <= 6 && written.contains(|c: char| c.is_ascii_digit());
    let reads = Letters::ALL
        .into_iter()
        .any(|letters| notation::looks_like_move(written, letters));
    (attempt || reads).then_some(MOVE.spec.name)
}

/// Plays a line said in a game's thread or in reply to its board, if the player to move said it
/// and it is nothing but a move.
pub fn overhear(cx: &Context, call: &Call, said: &str) -> Result<Outcome> {
    let table = pick::named(cx, call)?
        .map(|id| Table::find(cx, id))
        .transpose()?
        .flatten();
    let is_mover = |table: &Table| {
        table.game.ending.is_none() && table.player(table.game.turn()).id == call.player.id
    };
    if !table.as_ref().is_some_and(is_mover)
        || !notation::is_plain_move(said, Preferences::load(cx, call.player.id)?.letters)
    {
        return Ok(Outcome::default());
    }
    if let Some(answered) = puzzle::intercept(cx, call, said)? {
        return Ok(answered);
    }
    act(cx, call, Want::MyTurn, "", |table, side| {
        attempt(cx, call, table, side, said)
    })
}

/// Suggests the legal moves that the half-typed text could become.
pub fn suggest(cx: &Context, call: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let id = match pick::named(cx, call)? {
        Some(id) => id,
        None => pick::own_running(cx, call, Want::MyTurn, "")?,
    };
    let table = pick::visible(cx, call, id)?;
    let side = pick::seated(&table, call)?;
    if table.game.ending.is_some() || table.game.turn() != side {
        return Ok(Vec::new());
    }
    let (taste, line) = (Preferences::load(cx, call.player.id)?, &table.game.line);
    let suggestion = |choice| {
        let written = taste.write(line, choice);
        Suggestion {
            label: written.clone(),
            value: written,
        }
    };
    Ok(notation::suggest(typed, line, taste.letters)
        .into_iter()
        .map(suggestion)
        .collect())
}
