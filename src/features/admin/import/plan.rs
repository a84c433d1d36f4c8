//! What importing a file would change, and the words for that.

use std::collections::HashMap;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::file::{Contents, Entry, FileRow};
use super::names::{self, Meaning, Members};
use crate::chess::Color;
use crate::club::ratings::{Pool, starting};
use crate::club::{access, bars};
use crate::db::{Json, Sql, value};
use crate::game::{Control, Ending, Reason};
use crate::identity::Player;
use crate::protocol::{CommunityId, Person, Result, Text, counted, text};
use crate::runtime::{Call, Context};
use crate::time::{DAY, short_date};

pub struct Plan {
    pub items: Vec<Item>,
    faults: Vec<String>,
    /// How many rows are imported or waiting already.
    unchanged: usize,
    note: Text,
}

pub struct Item {
    pub entry: Entry,
    pub names: Vec<Name>,
    pub fingerprint: [u8; 32],
    /// The starting rating that it replaces.
    was: Option<i64>,
}

pub struct Name {
    pub written: String,
    pub key: String,
    pub meaning: Meaning,
}

impl Plan {
    pub fn of(cx: &Context, call: &Call, contents: Contents) -> Result<Self> {
        let community = access::community_of(call)?;
        let (members, mut repeats) = (Members::of(cx, community)?, HashMap::new());
        let mut all = Vec::new();
        for row in contents.rows {
            all.push(Item::of(cx, call, &members, &row, &mut repeats)?);
        }
        let mut ratings: HashMap<_, Vec<_>> = HashMap::new();
        for item in &all {
            if let [name] = &item.names[..] {
                ratings.entry(name.identity()).or_default().push(item.entry);
            }
        }

        let mut plan = Self {
            items: Vec::new(),
            faults: contents.faults,
            unchanged: 0,
            note: contents.note,
        };
        for item in all {
            let fault = if let [name] = &item.names[..] {
                // A player's ratings are taken out at their first row, so any later row is skipped.
                let Some(own) = ratings.remove(&name.identity()) else {
                    continue;
                };
                let differs = own.iter().any(|&entry| entry != item.entry);
                differs.then(|| format!("{} has several ratings in the file.", name.in_words()))
            } else {
                item.fault(cx, community)?
            };
            match fault {
                Some(fault) => plan.faults.push(fault),
                None if item.is_imported(cx, community)? => plan.unchanged += 1,
                None => plan.items.push(item),
            }
        }
        Ok(plan)
    }

    pub fn summary(&self) -> Text {
        let (waiting, ready): (Vec<&Item>, Vec<_>) =
            self.items.iter().partition(|item| item.waits());
        let action = match ready.first().map(|item| item.entry) {
            Some(Entry::Rating(_)) => {
                text!("I would set *{}*.", counted(ready.len(), "starting rating"))
            }
            Some(Entry::Result { control, .. }) => text!(
                "I would enter *{}*, oldest first, as rated {} games with no moves. They count \
                 in this season too, unless they are dated before the last `/season close`.",
                counted(ready.len(), "result"),
                Pool::new(control.is_some_and(Control::is_live)).name()
            ),
            None if waiting.is_empty() => text!("That file has nothing new to import."),
            None => text!("I can match no new row to a member who has used me here."),
        };
        let count = |label: &str, count: usize| (count > 0).then(|| text!("{}: {}.", label, count));
        let counts = [
            count(
                "Rows that would wait until you assign a name",
                waiting.len(),
            ),
            count("Imported or waiting already", self.unchanged),
            count("Left out", self.faults.len()),
        ];
        Text::join(
            [action]
                .into_iter()
                .chain(counts.map(Text::from))
                .chain([self.note.clone()]),
            " ",
        )
    }

    pub fn lines(&self) -> Vec<String> {
        let faults = self.faults.iter().map(|fault| format!("Left out: {fault}"));
        self.items
            .iter()
            .map(Item::in_words)
            .chain(faults)
            .collect()
    }

    pub fn rows(&self) -> impl Iterator<Item = Value> {
        self.items.iter().map(|item| match item.entry {
            Entry::Rating(rating) => {
                json!({"name": item.names[0].written, "rating": rating, "waits": item.waits()})
            }
            Entry::Result { winner, .. } => json!({
                "white": item.names[0].written,
                "black": item.names[1].written,
                "result": score(winner),
                "waits": item.waits(),
            }),
        })
    }
}

fn score(winner: Option<Color>) -> &'static str {
    let reason = Reason::Adjudicated;
    Ending { winner, reason }.result()
}

impl Item {
    /// `repeats` counts the rows so far that are alike, such as two draws between the same players.
    fn of(
        cx: &Context,
        call: &Call,
        members: &Members,
        row: &FileRow,
        repeats: &mut HashMap<String, usize>,
    ) -> Result<Self> {
        let name = |names: &Vec<String>| {
            let written = Player::tidy(&names[0]);
            Ok(Name {
                key: names::key(&written),
                written,
                meaning: members.find(cx, call, names)?,
            })
        };
        let names: Vec<Name> = row.people.iter().map(name).collect::<Result<_>>()?;
        let keys = Vec::from_iter(names.iter().map(|name| name.key.as_str()));
        let identity = format!("{}\n{}", keys.join("\n"), row.identity);
        let earlier = repeats.entry(identity.clone()).or_default();
        *earlier += 1;
        let fingerprint = Sha256::digest(format!("{identity}\n{earlier}")).into();
        let was = match (row.entry, &names[0].meaning) {
            (Entry::Rating(_), Meaning::Known(player, _)) => {
                starting::points(cx, access::community_of(call)?, player.id)?
            }
            _ => None,
        };
        Ok(Self {
            entry: row.entry,
            names,
            fingerprint,
            was,
        })
    }

    pub fn waits(&self) -> bool {
        self.names
            .iter()
            .any(|name| matches!(name.meaning, Meaning::Nobody))
    }

    /// Why a result cannot be entered, if it cannot.
    fn fault(&self, cx: &Context, community: CommunityId) -> Result<Option<String>> {
        let [white, black] = &self.names[..] else {
            return Ok(None);
        };
        let game = format!("{} vs {}", white.written, black.written);
        let tomorrow = (cx.now + DAY).utc_date();
        if matches!(self.entry, Entry::Result { date, .. } if date > Some(tomorrow)) {
            return Ok(Some(format!("{game}, since its date is in the future.")));
        }
        for name in [white, black] {
            if let Meaning::Known(player, _) = &name.meaning
                && bars::is_barred(cx, community, player)?
            {
                return Ok(Some(format!(
                    "{game}, since {} is barred here.",
                    player.name
                )));
            }
        }
        Ok((white.identity() == black.identity())
            .then(|| format!("{game}, since both are the same player.")))
    }

    fn is_imported(&self, cx: &Context, community: CommunityId) -> Result<bool> {
        if let Some(was) = self.was {
            return Ok(self.entry == Entry::Rating(was));
        }
        let sql = "SELECT EXISTS (SELECT * FROM imported_results WHERE community = ?1 AND fingerprint = ?2)
                   OR ?4 AND EXISTS (SELECT * FROM import_rows WHERE community = ?1 AND fingerprint = ?2
                                     AND entry = ?3 AND proposed_by IS NULL)";
        Ok(cx.db.one(
            sql,
            (community, self.fingerprint, Json(self.entry), self.waits()),
            value,
        )?)
    }

    fn in_words(&self) -> String {
        let names = Vec::from_iter(self.names.iter().map(Name::in_words)).join(" vs ");
        match self.entry {
            Entry::Rating(rating) => {
                let was = self.was.map(|was| format!(", in place of {was}"));
                format!("{names}: rating {rating}{}", was.unwrap_or_default())
            }
            Entry::Result { winner, date, .. } => {
                let day = date.map(|date| format!(" on {}", short_date(date)));
                format!(
                    "{names}: result {}{}",
                    score(winner),
                    day.unwrap_or_default()
                )
            }
        }
    }
}

impl Name {
    /// The same for two names that mean one person.
    fn identity(&self) -> String {
        match &self.meaning {
            Meaning::Known(player, _) => format!("#{}", player.id),
            Meaning::Newcomer(person) => format!("@{}", person.id),
            Meaning::Nobody => self.key.clone(),
        }
    }

    fn in_words(&self) -> String {
        let meant = match &self.meaning {
            Meaning::Known(Player { name, .. }, _) | Meaning::Newcomer(Person { name, .. }) => name,
            Meaning::Nobody => return format!("{} (not matched)", self.written),
        };
        match *meant == self.written {
            true => meant.clone(),
            false => format!("{} (as {meant})", self.written),
        }
    }
}
