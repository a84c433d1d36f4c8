//! The buttons that have been shown, so that one can be pressed by its label, even after a restart.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::protocol::{Button, Memo};
use crate::time::{DAY, Moment};

pub const MEMO_PREFIX: &str = "button/";

/// For each label, channel and reader, the newest button.
#[derive(Default)]
pub struct Buttons {
    newest: HashMap<String, SeenButton>,
    count: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SeenButton {
    label: String,
    pub id: String,
    pub channel: String,
    /// The one person who saw it, if it was private.
    reader: Option<String>,
    order: u64,
}

impl Buttons {
    pub fn restore(memos: Vec<(String, String)>) -> Self {
        let newest: HashMap<_, SeenButton> = memos
            .into_iter()
            .filter_map(|(key, value)| Some((key, serde_json::from_str(&value).ok()?)))
            .collect();
        Self {
            count: newest.values().map(|shown| shown.order).max().unwrap_or(0),
            newest,
        }
    }

    /// Records a button, and returns the memo that restores it after a restart.
    pub fn record(
        &mut self,
        button: &Button,
        channel: &str,
        reader: Option<&str>,
        now: Moment,
    ) -> Memo {
        self.count += 1;
        let label = button.label.clone();
        let key = format!(
            "{MEMO_PREFIX}{channel}\n{}\n{label}",
            reader.unwrap_or_default()
        );
        let shown = SeenButton {
            label,
            id: button.id.clone(),
            channel: channel.into(),
            reader: reader.map(Into::into),
            order: self.count,
        };
        let value = serde_json::to_string(&shown).ok();
        self.newest.insert(key.clone(), shown);
        Memo {
            key,
            value,
            expires: Some(now + 400 * DAY),
        }
    }

    /// The newest button with this label that `person` has seen. One in `channel` is preferred, and
    /// then one whose letter case matches.
    pub fn find(&self, label: &str, person: &str, channel: &str) -> Option<&SeenButton> {
        let own_chat = format!("dm/{person}");
        let seen = |shown: &&SeenButton| {
            shown.reader.as_ref().is_none_or(|reader| reader == person)
                && (!shown.channel.starts_with("dm/") || shown.channel == own_chat)
        };
        let named = self
            .newest
            .values()
            .filter(|shown| shown.label.eq_ignore_ascii_case(label));
        named
            .filter(seen)
            .max_by_key(|shown| (shown.channel == channel, shown.label == label, shown.order))
    }
}
