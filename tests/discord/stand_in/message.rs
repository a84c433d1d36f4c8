//! A message of the bot's, as its readers see it.

use serde_json::{Value, json};

use super::commands::command_mentions;
use super::http::Body;
use super::world::{World, id, list};
use super::{APPLICATION, limits};

pub const EPHEMERAL: u64 = 1 << 6;

#[derive(Clone, Debug, Default)]
pub struct Message {
    pub id: u64,
    pub channel: u64,
    /// The one user who sees an ephemeral message.
    pub viewer: Option<u64>,
    /// Markdown, as it was sent.
    pub content: String,
    /// The users whom it notified.
    pub pings: Vec<u64>,
    pub files: Vec<File>,
    pub(super) rows: Vec<Value>,
    pub(super) nonce: Option<String>,
}

#[derive(Clone, Debug)]
pub struct File {
    pub name: String,
    pub alt: Option<String>,
    pub bytes: Vec<u8>,
}

impl Message {
    /// Changes the fields that `body` has, and keeps the others.
    pub(super) fn edit(&mut self, body: &Body) {
        let Body { json, files } = body;
        if let Some(content) = json.get("content") {
            self.content = content.as_str().unwrap_or_default().to_owned();
        }
        if let Some(rows) = json.get("components") {
            self.rows = list(rows).to_vec();
        }
        if let Some(attachments) = json.get("attachments") {
            let file = |attachment: &Value| {
                let (name, bytes) = files[&id(&attachment["id"]).unwrap()].clone();
                File {
                    name,
                    bytes,
                    alt: attachment["description"].as_str().map(Into::into),
                }
            };
            self.files = list(attachments).iter().map(file).collect();
        }
    }

    /// Notifies those who are both mentioned and allowed, which only a new message does.
    pub(super) fn notify(&mut self, body: &Body) {
        let allowed = list(&body.json["allowed_mentions"]["users"])
            .iter()
            .filter_map(id);
        self.pings = allowed
            .filter(|&user| limits::mentions(&self.content, user))
            .collect();
    }

    /// The commands in it that can be clicked.
    pub fn clickable(&self) -> Vec<&str> {
        command_mentions(&self.content)
            .map(|(name, _)| name)
            .collect()
    }

    /// The content without its escapes.
    pub fn text(&self) -> String {
        let mut chars = self.content.chars().filter(|&c| c != '\u{200b}');
        std::iter::from_fn(|| {
            chars
                .next()
                .and_then(|c| if c == '\\' { chars.next() } else { Some(c) })
        })
        .collect()
    }

    /// Whether it has these words, however they are formatted.
    pub fn says(&self, words: &str) -> bool {
        let plain = |text: &str| text.replace('*', "").to_lowercase();
        plain(&self.text()).contains(&plain(words))
    }

    /// Its board, if it has one as a picture.
    pub fn picture(&self) -> Option<&File> {
        self.files
            .iter()
            .find(|file| file.bytes.starts_with(b"\x89PNG"))
    }

    /// The labels of its buttons and of its menus' choices.
    pub fn labels(&self) -> Vec<&str> {
        self.controls().map(|(label, _)| label).collect()
    }

    /// How many choices each of its menus has.
    pub fn menus(&self) -> Vec<usize> {
        (self
            .components()
            .filter_map(|menu| menu["options"].as_array()))
        .map(Vec::len)
        .collect()
    }

    /// Each label, with the data of the interaction that using it makes.
    pub(super) fn controls(&self) -> impl Iterator<Item = (&str, Value)> {
        self.components().flat_map(|component| {
            let id = &component["custom_id"];
            let button = (component["label"].as_str())
                .map(|label| (label, json!({ "component_type": 2, "custom_id": id })));
            let choices = list(&component["options"]).iter().map(move |option| {
                let data =
                    json!({ "component_type": 3, "custom_id": id, "values": [option["value"]] });
                (option["label"].as_str().unwrap(), data)
            });
            button.into_iter().chain(choices)
        })
    }

    fn components(&self) -> impl Iterator<Item = &Value> {
        self.rows.iter().flat_map(|row| list(&row["components"]))
    }

    pub(super) fn json(&self, world: &World) -> Value {
        json!({
            "id": self.id.to_string(), "channel_id": self.channel.to_string(), "type": 0,
            "author": world.user_json(APPLICATION), "content": self.content, "components": self.rows,
            "flags": self.viewer.map_or(0, |_| EPHEMERAL), "timestamp": "2026-01-01T00:00:00Z",
            "edited_timestamp": null, "tts": false, "pinned": false, "mention_everyone": false,
            "mentions": [], "mention_roles": [], "attachments": [], "embeds": [],
        })
    }
}
