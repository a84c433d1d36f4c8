//! What a PGN file says about a game besides its moves. It never names a place.

use jiff::tz::TimeZone;

use super::StoredGame;
use crate::chess::Color;
use crate::chess::pgn::{Record, Score};
use crate::club::openings;
use crate::game::{Control, Ending, Reason};
use crate::protocol::{GameId, Result};
use crate::runtime::Context;

pub const PGN_TYPE: &str = "application/x-chess-pgn";

impl StoredGame {
    pub fn pgn_record(&self, cx: &Context) -> Result<Record> {
        let record = Record {
            tags: match &self.import {
                Some(import) => import.tags.clone(),
                None => ours(self),
            },
            line: self.game.line.clone(),
            result: self.game.ending.map_or(Score::Unfinished, score),
        };
        openings::tagged(cx.db, record)
    }
}

/// What stands for a damaged game in a file of several. Readers of PGN pass over such a line.
pub fn damaged_in_pgn(id: GameId) -> String {
    format!("% Game {id} is damaged, and is left out.\n\n")
}

pub fn score(ending: Ending) -> Score {
    match (ending.winner, ending.reason) {
        (Some(winner), _) => Score::win(winner),
        (None, Reason::Aborted | Reason::Unfinished) => Score::Unfinished,
        (None, _) => Score::Draw,
    }
}

fn ours(stored: &StoredGame) -> Vec<(String, String)> {
    let game = &stored.game;
    let event = match stored.rated_in {
        Some(_) => "Rated game",
        None => "Casual game",
    };
    let started = stored.started.timestamp().to_zoned(TimeZone::UTC);
    let control = game.clock.as_ref().map(|clock| clock.control);
    let name = |side| match stored.computer {
        Some((computer, level)) if computer == side => format!("Rookery level {}", level.number()),
        _ => stored.player(side).name.clone(),
    };
    let tags = [
        ("Event", event),
        ("Site", "Rookery"),
        ("Date", &started.strftime("%Y.%m.%d").to_string()),
        ("Round", "-"),
        ("White", &name(Color::White)),
        ("Black", &name(Color::Black)),
        ("GameId", &stored.id.to_string()),
        ("Termination", termination(game.ending)),
        ("TimeControl", &time_control(control)),
    ];
    tags.map(|(name, value)| (name.into(), value.into())).into()
}

/// In the PGN standard's own words.
fn termination(ending: Option<Ending>) -> &'static str {
    match ending.map(|ending| ending.reason) {
        None | Some(Reason::Unfinished) => "unterminated",
        Some(Reason::Timeout) => "time forfeit",
        Some(Reason::Aborted) => "abandoned",
        Some(Reason::Adjudicated) => "adjudication",
        Some(_) => "normal",
    }
}

fn time_control(control: Option<Control>) -> String {
    match control {
        None => "-".into(),
        Some(Control::PerMove(each)) => format!("1/{}", each.as_secs()),
        Some(Control::Bank { initial, increment }) => match increment.as_secs() {
            0 => initial.as_secs().to_string(),
            added => format!("{}+{added}", initial.as_secs()),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_control_is_written_in_seconds() {
        let written = ["none", "3d", "10+5", "15 min", "10d+1d"]
            .map(|typed| time_control(Control::parse(typed).unwrap()));
        assert_eq!(written, ["-", "1/259200", "600+5", "900", "864000+86400"]);
    }
}
