//! Offering a choice of games: as a question, or as suggestions while a command is typed.

use super::StoredGame;
use super::options::AT;
use super::seats::{self, ActiveSeat, running_of};
use crate::protocol::{Button, Code, GameId, Message, Refusal, Result, Text, text};
use crate::runtime::{Call, Context, Suggestion};

pub const MOST_CHOICES: usize = 10;

/// For a command that changes a game, so each button holds only until that game moves on. `lead`
/// goes before the question.
pub fn before_acting(call: &Call, games: &[ActiveSeat], command: &str, lead: Text) -> Refusal {
    let mut question = which(call, games, command, true);
    question.message.text = lead.and(std::mem::take(&mut question.message.text));
    question
}

pub fn before_showing(call: &Call, games: &[ActiveSeat], command: &str) -> Refusal {
    which(call, games, command, false)
}

/// For games that the caller is only watching.
pub fn among_others(cx: &Context, games: &[GameId], command: &str) -> Result<Refusal> {
    let choice = |&id| {
        let title = StoredGame::load(cx, id)?.title().plain();
        Ok((id, format!("Game {id}: {title}"), None))
    };
    let choices = games.iter().map(choice).collect::<Result<_>>()?;
    Ok(ask(choices, command))
}

fn which(call: &Call, games: &[ActiveSeat], command: &str, guarded: bool) -> Refusal {
    let choice = |seat: &ActiveSeat| (seat.game, seat.label(), guarded.then_some(seat.revision));
    let mut question = ask(games.iter().map(choice).collect(), command);
    question.message.secret = (games.iter()).any(|seat| !seat.place.is_visible_from(&call.place));
    question
}

/// Asks which game is meant, given each one's number, label and revision.
fn ask(games: Vec<(GameId, String, Option<i64>)>, command: &str) -> Refusal {
    let shown = &games[..games.len().min(MOST_CHOICES)];
    let buttons = shown.iter().map(|(id, label, revision)| {
        let button = Button::shortcut(label, format!("{command} game:{id}"));
        match revision {
            Some(revision) => button.guard(AT, revision),
            None => button,
        }
    });
    let labels = shown.iter().map(|(_, label, _)| Text::from(label));
    let more =
        (games.len() > shown.len()).then(|| text!("one of {} more", games.len() - shown.len()));
    let example =
        (shown.first()).map(|(id, ..)| text!("`/{} game:{}`", Text::quoted(command), *id));
    let labels = Text::list(labels.chain(more), "or");
    let question = match games.len() {
        1 => text!("Do you mean {}? Then say {}", labels, example),
        _ => text!(
            "Which game do you mean: {}? Say it like this: {}",
            labels,
            example
        ),
    };
    let message = Message::from(question).buttons(buttons.filter(Button::fits));
    Refusal::new(Code::WhichGame, message)
}

/// Suggests the caller's games, by number or by opponent.
pub fn suggest(cx: &Context, call: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let typed = typed.trim().trim_start_matches('#').to_lowercase();
    let mut suggestions = Vec::new();
    let mut offer = |id: GameId, label: String| {
        if label.to_lowercase().contains(&typed) {
            let value = id.to_string();
            suggestions.push(Suggestion { label, value });
        }
    };
    for seat in running_of(cx, call.player.id)? {
        let whose = if seat.my_turn { "your" } else { "their" };
        let label = format!("{}: {whose} move, and you have {}", seat.label(), seat.side);
        offer(seat.game, label);
    }
    for (id, _) in seats::finished_of(cx, call.player.id, &call.place, MOST_CHOICES)? {
        let title = StoredGame::load(cx, id)?.title().plain();
        offer(id, format!("Game {id}: {title}, over"));
    }
    Ok(suggestions)
}
