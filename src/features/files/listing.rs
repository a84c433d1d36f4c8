//! Lists of imported games and of what was wrong with others, kept short enough for a message.

use serde_json::json;

use crate::db::{Json, Sql, tuple};
use crate::game::Ending;
use crate::protocol::{Document, GameId, Message, Outcome, Result, Text, text, with_halves};
use crate::runtime::{Call, Context};

/// How many characters of a message a list of games may take, and a list of remarks.
const ROOM_FOR_GAMES: usize = 700;
const ROOM_FOR_REMARKS: usize = 400;

pub struct ImportedGame {
    pub id: GameId,
    white: String,
    black: String,
    result: &'static str,
    /// As much of the date as the file knew.
    date: Option<String>,
}

/// The caller's imports, the latest first.
pub fn latest(cx: &Context, call: &Call, most: usize) -> Result<Vec<ImportedGame>> {
    let sql = "SELECT games.id, white.name, black.name, winner, reason, tags
               FROM games
               JOIN seats AS w ON w.game = games.id AND w.color = 'white'
               JOIN seats AS b ON b.game = games.id AND b.color = 'black'
               JOIN players AS white ON white.id = w.player
               JOIN players AS black ON black.id = b.player
               WHERE games.id IN (SELECT games.id
                                  FROM accounts JOIN games ON imported_by = accounts.id
                                  WHERE player = ? ORDER BY games.id DESC LIMIT ?)
               ORDER BY games.id DESC";
    Ok(cx.db.all(sql, (call.player.id, most), |row| {
        let (id, white, black, winner, reason, Json::<Vec<(String, String)>>(tags)) = tuple(row)?;
        let date = (tags.iter().find(|(name, _)| name == "Date"))
            .map(|(_, date)| date.trim_end_matches(['?', '.']).to_owned())
            .filter(|date| !date.is_empty());
        Ok(ImportedGame {
            id,
            white,
            black,
            result: Ending { winner, reason }.result(),
            date,
        })
    })?)
}

/// What can be done with an imported game.
pub fn uses(id: GameId) -> Text {
    text!(
        "`/board game:{}` steps through one, `/pgn game:{}` saves it, and \
         `/challenge from:{} ply:N` plays on from it.",
        id,
        id,
        id
    )
}

/// An answer whose lists are cut short where they are long. It then comes with all of it as a file.
#[derive(Default)]
pub struct ImportSummary {
    shown: Vec<Text>,
    whole: String,
    is_cut: bool,
    pub rows: Vec<serde_json::Value>,
}

impl ImportedGame {
    pub fn row(&self) -> serde_json::Value {
        json!({"id": self.id, "white": self.white, "black": self.black, "result": self.result})
    }
}

impl ImportSummary {
    pub fn say(&mut self, line: Text) {
        self.whole.extend([&line.plain(), "\n"]);
        self.shown.push(line);
    }

    pub fn games<'a>(&mut self, entries: impl IntoIterator<Item = &'a ImportedGame>) {
        let mut lines = Vec::new();
        for entry in entries {
            let (id, white, black, result) = (entry.id, &entry.white, &entry.black, entry.result);
            self.rows.push(entry.row());
            let parts = [
                text!("*{}*", id),
                text!("{} vs {}", white, black),
                entry.date.as_deref().map(Text::quoted).into(),
                match result {
                    "*" => "unfinished".into(),
                    result => with_halves(result).into(),
                },
            ];
            lines.push(Text::join(parts, " · "));
        }
        self.list(lines, ROOM_FOR_GAMES);
    }

    pub fn remarks(&mut self, remarks: &[String]) {
        self.list(remarks.iter().map(Text::from).collect(), ROOM_FOR_REMARKS);
    }

    /// Shows the first line, and as many more as there is `room` for.
    fn list(&mut self, lines: Vec<Text>, room: usize) {
        let (mut used, mut hidden) = (0, 0_usize);
        for (before, line) in lines.into_iter().enumerate() {
            let plain = line.plain();
            used += plain.chars().count();
            self.whole.extend([&plain, "\n"]);
            if before == 0 || used <= room {
                self.shown.push(line);
            } else {
                hidden += 1;
            }
        }
        if hidden > 0 {
            self.is_cut = true;
            let more = text!("… and {} more, in the attached file.", hidden);
            self.shown.push(more);
        }
    }

    /// The summary, and then `message`.
    pub fn above(self, message: Message) -> Outcome {
        let document = self.is_cut.then(|| Document {
            name: "imports.txt".into(),
            media_type: "text/plain".into(),
            content: self.whole,
        });
        let answer = Message {
            text: Text::join(self.shown.into_iter().chain([message.text]), "\n"),
            document,
            ..message
        };
        Outcome::answer(answer).rows(self.rows)
    }

    pub fn finish(self) -> Outcome {
        self.above(Message::default())
    }
}
