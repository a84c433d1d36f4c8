//! Asking a player for a move: buttons, menus, and why a written one cannot be played.

use super::StoredGame;
use super::options::AT;
use crate::chess::notation::{self, Letters, Unplayable};
use crate::chess::{Color, Illegal, Line, Move, Role, Square, Wing};
use crate::club::preferences::Preferences;
use crate::protocol::{
    Button, Code, Menu, Message, Refusal, Result, Style, Text, capitalised, text,
};
use crate::render::{Arrow, Kind, Scene, Tone};

/// A button that plays `choice`, for as long as the game stands as it does.
pub fn choice_button(stored: &StoredGame, label: String, choice: Move) -> Button {
    let uci = stored.game.line.position().uci(choice);
    let command = format!("move {uci} game:{}", stored.id);
    Button::shortcut(label, command).guard(AT, stored.game.revision)
}

pub fn ensure_turn(stored: &StoredGame, side: Color) -> Result<()> {
    if stored.game.turn() == side {
        return Ok(());
    }
    let cause = text!(
        "It is {}'s move in game {}.{}",
        stored.player(!side),
        stored.id,
        (!stored.is_played_on_page).then_some(" I'll ping you when it is yours.")
    );
    Err(Code::NotYourTurn.because(cause))
}

/// Why `written` is not exactly one legal move after `line`. `button` offers a move that it might
/// have been.
pub fn refusal(
    problem: Unplayable,
    written: &str,
    line: &Line,
    side: Color,
    prefs: &Preferences,
    button: impl Fn(String, Move) -> Button,
) -> Refusal {
    let code = |written: String| text!("`{}`", written);
    let ask = |kind, lead: Text, moves: Vec<Move>| {
        let labels = || moves.iter().map(|&choice| prefs.write(line, choice));
        let message = Message::from(text!("{} {}?", lead, Text::list(labels().map(code), "or")));
        let buttons = labels()
            .zip(&moves)
            .map(|(label, &choice)| match choice.promotion() {
                Some(role) if kind == Code::PromotionNeeded => {
                    button(capitalised(role.name()), choice)
                }
                _ => button(label, choice),
            });
        let mut choices = Vec::from_iter(moves.iter().map(|&it| line.position().uci(it)));
        choices.sort();
        Refusal {
            choices,
            ..Refusal::new(kind, message.buttons(buttons))
        }
    };
    let respelt = notation::respelt(written, prefs.letters)
        .map(|it| notation::read(&it, line, prefs.letters));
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
        // `rooke a3` can also be read as the rook on the e-file.
        Unplayable::Unreadable | Unplayable::Illegal(_) if let Some(Ok(meant)) = respelt => {
            let lead = text!("I can't read `{}`. Do you mean", Text::quoted(written));
            let mut question = ask(Code::UnreadableMove, lead, vec![meant]);
            for button in &mut question.message.buttons {
                button.style = Style::Yes;
            }
            question
        }
        Unplayable::Unreadable => {
            if let Some(Err(problem)) = respelt.filter(|it| *it != Err(Unplayable::Unreadable)) {
                return refusal(problem, written, line, side, prefs, button);
            }
            let examples = notation::examples(line, prefs.notation, prefs.letters);
            let is_foreign = (Letters::ALL.into_iter())
                .any(|letters| notation::read(written, line, letters).is_ok());
            let cause = text!(
                "I can't read `{}` as a move. You could play {}, for example.{}",
                Text::quoted(written),
                Text::list(examples.into_iter().map(code), "or"),
                is_foreign.then(|| text!(
                    " To write moves in another language, choose it first, as in \
                     `/settings language:spanish`."
                ))
            );
            Refusal::new(Code::UnreadableMove, cause)
        }
        Unplayable::Illegal(illegal) => illegal_move(&illegal, line, side, prefs),
    }
}

/// Says why a move is illegal, with a board that shows it where there is something to show.
fn illegal_move(illegal: &Illegal, line: &Line, side: Color, prefs: &Preferences) -> Refusal {
    let reason = illegal.explain(line, prefs.notation, prefs.letters);
    let message = Message::from(Text::markup(&reason));
    let Some(shown) = illegal.board_marks(line.position()) else {
        return Refusal::new(Code::IllegalMove, message);
    };
    let tone = Tone::Bad;
    let arrow = |(from, to)| Arrow { from, to, tone };
    let scene = Scene {
        arrows: shown.arrows.into_iter().map(arrow).collect(),
        marks: shown.marks,
        dots: shown.dots,
        last_move: None,
        written_move: None,
        ..prefs
            .scene(line, side)
            .labelled(Kind::Wrong, "Illegal move")
    };
    Refusal::new(Code::IllegalMove, message.scene(scene))
}

/// The second step of tap-to-move: where the piece on `from` can go, as a menu and as dots on
/// `scene`. `None` if that square has no piece that can move.
pub fn ask_for_square(
    legal: &[Move],
    from: Option<&str>,
    mut scene: Scene,
    button: impl Fn(String, Move) -> Button,
) -> Option<Message> {
    let from = Square::from_name(from?)?;
    let moves = Vec::from_iter(legal.iter().copied().filter(|it| it.from == from));
    let question = text!(
        "Where should the {} on {} go?",
        moves.first()?.role.name(),
        from
    );
    scene.marks = from.into();
    scene.dots = moves.iter().map(|choice| choice.to).collect();
    Some(
        Message::from(question)
            .scene(scene)
            .menu(square_menu(moves, button)),
    )
}

/// The pieces that have a `legal` move.
pub fn piece_menu(legal: &[Move], button: impl Fn(String, Square) -> Button) -> Menu {
    let mut pieces: Vec<_> = legal.iter().map(|legal| (legal.role, legal.from)).collect();
    pieces.sort_by_key(|&(role, from)| (role, from.file(), from.rank()));
    pieces.dedup();
    let choice = |(role, from): (Role, Square)| {
        button(format!("{} on {from}", capitalised(role.name())), from)
    };
    Menu {
        prompt: "Choose a piece".into(),
        choices: pieces.into_iter().map(choice).collect(),
    }
}

/// The squares that one piece's `moves` reach.
fn square_menu(mut moves: Vec<Move>, button: impl Fn(String, Move) -> Button) -> Menu {
    moves.sort_by_key(|it| (it.castling().is_some(), it.to.file(), it.to.rank()));
    moves.dedup_by_key(|choice| (choice.to, choice.castling()));
    let choice = |choice: Move| {
        let label = match (choice.castling(), choice.capture) {
            (Some(Wing::King), _) => "Castle kingside".into(),
            (Some(Wing::Queen), _) => "Castle queenside".into(),
            (None, Some(victim)) => format!("{}, taking the {victim}", choice.to),
            (None, None) => choice.to.to_string(),
        };
        // With the new piece left out, `move` asks for it.
        button(label, choice.without_promotion())
    };
    Menu {
        prompt: "Choose a square".into(),
        choices: moves.into_iter().map(choice).collect(),
    }
}
