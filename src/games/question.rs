//! Offering a choice of games: as a question, or as suggestions while a command is typed.

use super::options::AT;
use super::seats::{self, ActiveSeat, running_of};
use crate::protocol::{Button, Code, GameId, Message, Refusal, Result, Text, text};
use crate::runtime::{Call, Context, Suggestion};

pub const MOST_CHOICES: usize = 10;
/// A longer command is not written out again for each game.
const LONGEST_REPEATED: usize = 40;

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
        let title = seats::title(cx, id)?;
        Ok((id, format!("Game {id}, {title}"), None))
    };
    let choices = games.iter().take(MOST_CHOICES).map(choice);
    Ok(ask(choices.collect::<Result<_>>()?, games.len(), command))
}

fn which(call: &Call, games: &[ActiveSeat], command: &str, guarded: bool) -> Refusal {
    let choice = |seat: &ActiveSeat| (seat.game, seat.label(), guarded.then_some(seat.revision));
    let choices = games.iter().take(MOST_CHOICES).map(choice).collect();
    let mut question = ask(choices, games.len(), command);
    question.message.secret = (games.iter()).any(|seat| !seat.place.is_visible_from(&call.place));
    question
}

/// Asks which of `count` games is meant, given the number, label and revision of the first few.
/// Each has its own command, since an example would name the wrong game for most readers.
fn ask(shown: Vec<(GameId, String, Option<i64>)>, count: usize, command: &str) -> Refusal {
    let buttons = shown.iter().map(|(id, label, revision)| {
        let button = Button::shortcut(label, format!("{command} game:{id}"));
        match revision {
            Some(revision) => button.guard(AT, revision),
            None => button,
        }
    });
    let is_short = command.chars().count() <= LONGEST_REPEATED;
    let how = |id: GameId| match is_short {
        true => text!("`/{} game:{}`", Text::quoted(command), id),
        false => text!("send it again with `game:{}`", id),
    };
    let question = match &shown[..] {
        [(id, label, _)] if is_short => text!("Do you mean {}? Then say {}", label, how(*id)),
        [(id, label, _)] => text!("Do you mean {}? Then {}", label, how(*id)),
        several => {
            let lines = (several.iter()).map(|(id, label, _)| text!("{}: {}", label, how(*id)));
            let more =
                (count > several.len()).then(|| text!("…and {} more.", count - several.len()));
            let lines = Text::join(lines.chain(more), "\n");
            text!("Which game do you mean?\n{}", lines)
        }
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
        let title = seats::title(cx, id)?;
        offer(id, format!("Game {id}: {title}, over"));
    }
    Ok(suggestions)
}
