//! What a solver can do: look, answer, take a hint, give up or skip.

use super::attempt::Attempt;
use super::show::{self, PuzzleView, Status};
use super::{FROM, collection};
use crate::chess::notation;
use crate::games::moves;
use crate::protocol::{Button, Message, Outcome, Refusal, Result, Span, Text, keep_secret, text};
use crate::rating::Score;
use crate::render::Tone;
use crate::runtime::{Call, Context};

/// Shows the `open` attempt, or else the caller's next.
pub fn present(cx: &Context, call: &Call, open: Option<Attempt>) -> Result<Outcome> {
    let attempt = open.map_or_else(|| Attempt::next(cx, call), Ok)?;
    attempt.save_open(cx, call)?;
    let view = PuzzleView::new(cx, call, &attempt)?;
    let stakes = if attempt.counts() {
        text!("With a hint it counts as a draw, and skipped as a loss.")
    } else {
        text!("It does not count for your rating.")
    };
    let text = text!(
        "{} {}\n{}{}",
        show::title(&attempt.puzzle),
        show::task(&attempt.puzzle, attempt.plies, &view.prefs),
        (!call.from_web).then(|| text!("Answer with `/puzzle` and your move. ")),
        stakes
    );
    Ok(view.in_progress(Status::Open, text, view.scene()))
}

pub fn answer(cx: &Context, call: &Call, attempt: Attempt, written: &str) -> Result<Outcome> {
    if !collection::is_daily(cx, &attempt.puzzle)? {
        return judge(cx, call, attempt, written);
    }
    keep_secret(judge(cx, call, attempt, written).map(|done| done.then(call.warn_if_public())))
}

fn judge(cx: &Context, call: &Call, mut attempt: Attempt, written: &str) -> Result<Outcome> {
    let (view, mut line) = (PuzzleView::new(cx, call, &attempt)?, attempt.line());
    let (prefs, position) = (&view.prefs, *line.position());
    let exact = position.parse_uci(written).filter(|_| call.pressed);
    let read = exact.map_or_else(|| notation::read(written, &line, prefs.letters), Ok);
    let played = read.map_err(|problem| {
        let side = attempt.puzzle.solver();
        let button = |label, choice| view.move_button(label, choice);
        let refusal = moves::refusal(problem, written, &line, side, prefs, button);
        hide_mates(refusal, written)
    })?;
    let shown = prefs.numbered(&line, played);
    let mates = position.after(played).is_checkmate();

    if played != attempt.wanted() && !mates {
        let change = attempt.score(cx, Score::Loss)?;
        attempt.save_open(cx, call)?;
        let view = PuzzleView::new(cx, call, &attempt)?;
        let verdict = text!("*{}* is not the move.", shown);
        // The page has no earlier message in which to read the task again.
        let advice = match call.from_web {
            true => show::task(&attempt.puzzle, attempt.plies, &view.prefs),
            false => text!("You can try again, or see the solution."),
        };
        let text = Text::join([verdict, change.into(), advice], " ");
        let scene = view.scene_with(played, Tone::Bad);
        return Ok(view.in_progress(Status::Wrong, text, scene));
    }
    if !mates && attempt.plies + 1 < attempt.puzzle.line.moves().len() {
        attempt.plies += 2;
        attempt.save_open(cx, call)?;
        let view = PuzzleView::new(cx, call, &attempt)?;
        let task = show::task(&attempt.puzzle, attempt.plies, &view.prefs);
        let text = text!("*{}* is right. {}", shown, task);
        return Ok(view.in_progress(Status::Correct, text, view.scene()));
    }

    let helped = attempt.hinted.is_some();
    let change = attempt.score(cx, if helped { Score::Draw } else { Score::Win })?;
    attempt.close(cx, call)?;
    line.push(played);
    let verdict = text!("*{}* solves it.", shown);
    let why = (helped && change.is_some()).then(|| text!("With the hint, that counts as a draw."));
    let text = Text::join([verdict, why.into(), change.into()], " ");
    Ok(PuzzleView::new(cx, call, &attempt)?.ended(Status::Solved, text, &line))
}

/// A refusal lists moves, and must not say which of them mates.
fn hide_mates(mut refusal: Refusal, typed: &str) -> Refusal {
    let hide = |written: &str| written.replace('#', "+").replace(" mate", " ch");
    let message = &mut *refusal.message;
    let spans = message.text.spans().iter().map(|span| match span {
        Span::Code(written) if written != typed => Span::Code(hide(written)),
        other => other.clone(),
    });
    message.text = spans.fold(Text::default(), Text::and);
    for button in &mut message.buttons {
        button.label = hide(&button.label);
    }
    refusal
}

/// Names the piece, and the next time the move.
pub fn hint(cx: &Context, call: &Call, mut attempt: Attempt) -> Result<Outcome> {
    let (wanted, tells_move) = (attempt.wanted(), attempt.knows_piece());
    let change = match tells_move {
        true => attempt.score(cx, Score::Loss)?,
        false => None,
    };
    attempt.hinted = Some(attempt.plies);
    attempt.save_open(cx, call)?;
    let view = PuzzleView::new(cx, call, &attempt)?;
    let (hint, scene) = if tells_move {
        let written = view.prefs.write(&attempt.line(), wanted);
        let hint = text!("The move is *{}*: play it to go on.", written);
        (hint, view.scene_with(wanted, Tone::Good))
    } else {
        let hint = text!("Move the {} on {}.", wanted.role.name(), wanted.from);
        let mut scene = view.scene();
        scene.marks = wanted.from.into();
        (hint, scene)
    };
    let cost = attempt
        .counts()
        .then(|| text!("Solving it now counts as a draw, and being shown the move as a loss."));
    let text = Text::join([hint, change.into(), cost.into()], " ");
    Ok(view.in_progress(Status::Open, text, scene))
}

pub fn give_up(cx: &Context, call: &Call, mut attempt: Attempt) -> Result<Outcome> {
    let change = attempt.score(cx, Score::Loss)?;
    attempt.close(cx, call)?;
    let (view, line) = (PuzzleView::new(cx, call, &attempt)?, &attempt.puzzle.line);
    let solution = text!("The solution is *{}*.", view.prefs.moves(line, 1));
    let text = Text::join([solution, change.into()], " ");
    Ok(view.ended(Status::GivenUp, text, line))
}

/// A skip is a loss, or a rating could be built from the easy ones alone.
pub fn skip(cx: &Context, call: &Call, mut attempt: Attempt) -> Result<Outcome> {
    let change = attempt.score(cx, Score::Loss)?;
    attempt.close(cx, call)?;
    let mut next = present(cx, call, None)?;
    if let (Some(change), Some(answer)) = (change, next.answers.first_mut()) {
        let name = &attempt.puzzle.name;
        let skipped = text!("You skipped puzzle {}. {}\n", name, change);
        answer.text = skipped.and(answer.text.clone());
    }
    Ok(next)
}

/// Tap-to-move: a menu of pieces, and then of squares.
pub fn tap(cx: &Context, call: &Call, attempt: Attempt) -> Result<Outcome> {
    attempt.save_open(cx, call)?;
    let view = PuzzleView::new(cx, call, &attempt)?;
    let legal = attempt.line().position().legal_moves();
    let square = |label, choice| view.move_button(label, choice);
    let asked = moves::ask_for_square(&legal, call.args.text(FROM), view.scene(), square);
    let asked = asked.unwrap_or_else(|| {
        let piece = |label, from| view.tap_button(label).guard(FROM, from);
        let question = Message::from(text!("Which piece do you want to move?"));
        (question.scene(view.scene())).menu(moves::piece_menu(&legal, piece))
    });
    let back = Button::shortcut("Back", "puzzle");
    Ok(Outcome::answer(
        asked.secret_if(view.is_secret).buttons([back]),
    ))
}
