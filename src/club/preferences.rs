//! A player's preferences, and boards, moves and times shown according to them.

mod quiet;
pub mod zone;

pub use quiet::{Quiet, digest_hour};

use jiff::tz::TimeZone;

use crate::chess::notation::{self, Letters, Notation};
use crate::chess::{Color, Line, Move};
use crate::db::{Sql, tuple};
use crate::protocol::{PlayerId, Result, Span, Text, text};
use crate::render::{Coordinates, Replay, Scene, Theme};
use crate::runtime::Context;
use crate::time::Moment;

pub const EXPORT: (&str, &str) = (
    "settings",
    "SELECT key, value FROM settings WHERE player = ?1",
);
pub const ERASE: &str = "DELETE FROM settings WHERE player = ?1";

#[derive(Clone, Debug, Default)]
pub struct Preferences {
    /// When they were looked up, which decides whether a date needs its year.
    now: Moment,
    theme: Theme,
    pub notation: Notation,
    pub letters: Letters,
    coordinates: Coordinates,
    pub describe: bool,
    pub confirm: bool,
    pub reminders: Reminders,
    zone: Option<TimeZone>,
    pub quiet: Option<Quiet>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reminders {
    #[default]
    Channel,
    Direct,
    Digest,
    None,
}

const REMINDERS: [(&str, Reminders); 4] = [
    ("channel", Reminders::Channel),
    ("dm", Reminders::Direct),
    ("digest", Reminders::Digest),
    ("none", Reminders::None),
];

impl Preferences {
    /// Those of somebody who has chosen nothing.
    pub fn usual(cx: &Context) -> Self {
        Self {
            now: cx.now,
            ..Self::default()
        }
    }

    pub fn load(cx: &Context, player: PlayerId) -> Result<Self> {
        let mut prefs = Self::usual(cx);
        let sql = "SELECT key, value FROM settings WHERE player = ?";
        for (key, value) in cx.db.all(sql, [player], tuple::<(String, String)>)? {
            // A value that is no longer understood, such as a withdrawn time zone, is the default.
            let _ = prefs.set(&key, &value);
        }
        Ok(prefs)
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Text> {
        let unknown = || text!("`{}` is not a choice for `{}`.", Text::quoted(value), key);
        match key {
            "theme" => self.theme = value.parse().map_err(|_| unknown())?,
            "notation" => self.notation = value.parse().map_err(|_| unknown())?,
            "language" => self.letters = value.parse().map_err(|_| unknown())?,
            "coordinates" if value == "descriptive" => self.coordinates = Coordinates::Descriptive,
            "coordinates" => self.coordinates = Coordinates::Algebraic,
            "describe" => self.describe = value == "yes",
            "confirm" => self.confirm = value == "yes",
            "reminders" => {
                let known = REMINDERS.iter().find(|(name, _)| *name == value);
                self.reminders = known.ok_or_else(unknown)?.1;
            }
            "timezone" => self.zone = Some(zone::read(value)?),
            "quiet" => self.quiet = Quiet::read(value)?,
            _ => return Err(unknown()),
        }
        Ok(())
    }

    /// A setting as it is shown and stored.
    pub fn get(&self, key: &str) -> String {
        match key {
            "theme" => self.theme.name().into(),
            "notation" => self.notation.name().into(),
            "language" => self.letters.name().into(),
            "coordinates" if self.coordinates == Coordinates::Descriptive => "descriptive".into(),
            "coordinates" => "algebraic".into(),
            "describe" => if self.describe { "yes" } else { "no" }.into(),
            "confirm" => if self.confirm { "yes" } else { "no" }.into(),
            "reminders" => REMINDERS
                .iter()
                .filter(|(_, mode)| *mode == self.reminders)
                .map(|(name, _)| *name)
                .collect(),
            "timezone" => zone::name(&self.zone()),
            _ => self.quiet.map_or("none".into(), |quiet| quiet.to_string()),
        }
    }

    /// Stores the setting `key` as `player`'s choice.
    pub fn save(&self, cx: &Context, player: PlayerId, key: &str) -> Result<()> {
        let sql = "REPLACE INTO settings VALUES (?, ?, ?)";
        cx.db.run(sql, (player, key, self.get(key)))?;
        Ok(())
    }

    pub fn zone(&self) -> TimeZone {
        self.zone.clone().unwrap_or(TimeZone::UTC)
    }

    pub fn time(&self, at: Moment) -> Text {
        let shown = at.shown_in(&self.zone(), self.now);
        Span::Time { at, shown }.into()
    }

    /// The end of `line`, with `side` at the bottom.
    pub fn scene(&self, line: &Line, side: Color) -> Scene {
        Scene {
            orientation: side,
            theme: self.theme,
            coordinates: self.coordinates,
            written_move: self.last_move(line),
            describe: self.describe,
            ..Scene::of_line(line)
        }
    }

    /// All of `line`, with `side` at the bottom.
    pub fn replay(&self, line: &Line, side: Color) -> Replay {
        Replay {
            orientation: side,
            theme: self.theme,
            coordinates: self.coordinates,
            written_move: self.last_move(line),
            ..Replay::new(line.clone())
        }
    }

    /// For moves within a picture's sentence, where no font is sure to have figurines.
    pub fn in_letters(&self) -> Self {
        let mut plain = self.clone();
        if plain.notation == Notation::Figurine {
            plain.notation = Notation::San;
        }
        plain
    }

    fn last_move(&self, line: &Line) -> Option<String> {
        Some(self.moves(line, line.moves().len().checked_sub(1)?))
    }

    /// A move that follows `line`: "Nf3".
    pub fn write(&self, line: &Line, played: Move) -> String {
        notation::write(line, played, self.notation, self.letters)
    }

    /// The same with its number: "12. Nf3".
    pub fn numbered(&self, line: &Line, played: Move) -> String {
        notation::numbered(line, played, self.notation, self.letters)
    }

    /// The moves of `line` after its first `skipped`: "11... e5 12. Nf3 Nc6".
    pub fn moves(&self, line: &Line, skipped: usize) -> String {
        let mut before = line.up_to(skipped);
        let mut words = Vec::new();
        for &played in line.moves().iter().skip(skipped) {
            let with_number = words.is_empty() || before.position().turn() == Color::White;
            words.push(if with_number {
                self.numbered(&before, played)
            } else {
                self.write(&before, played)
            });
            before.push(played);
        }
        words.join(" ")
    }

    /// The last three moves or so, after the first `skipped` plies. They begin with one of White's
    /// if there is one to begin with.
    pub fn recent_moves(&self, line: &Line, skipped: usize) -> String {
        let plies = 6 + usize::from(line.position().turn() == Color::Black);
        self.moves(line, skipped.max(line.moves().len().saturating_sub(plies)))
    }
}

/// Notes that `player` is being offered a language. False if they have chosen one, or were offered
/// one before.
pub fn note_language_offer(cx: &Context, player: PlayerId) -> Result<bool> {
    let sql = "INSERT INTO settings SELECT ?1, 'language_offered', 'yes' WHERE NOT EXISTS (
                   SELECT * FROM settings
                   WHERE player = ?1 AND key IN ('language', 'language_offered'))";
    Ok(cx.db.run(sql, [player])? > 0)
}

/// Where both have made a choice, that of the player who remains stands.
pub fn transfer(cx: &Context, from: PlayerId, to: PlayerId) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO settings SELECT ?2, key, value FROM settings
               WHERE player = ?1";
    cx.db.run(sql, (from, to))?;
    Ok(())
}
