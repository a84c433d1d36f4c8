//! Parses the parts of an event that we use. Clients differ and anyone may send anything, so a
//! malformed field is treated as missing.

mod html;
mod names;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use matrix_sdk::deserialized_responses::{EncryptionInfo, TimelineEvent};
use matrix_sdk::ruma::{OwnedEventId, OwnedUserId};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::names::Names;
use super::memos::MessageMeta;

pub const YES: &str = "✅";
pub const NO: &str = "❌";

#[derive(Clone, Debug)]
pub struct Event {
    pub id: OwnedEventId,
    pub sender: OwnedUserId,
    /// As the sender's server claims. It orders a backlog, and never decides a clock.
    pub sent: u64,
    /// The root of the thread that it is in.
    pub thread: Option<OwnedEventId>,
    pub reply_to: Option<OwnedEventId>,
    /// Its `m.mentions`. Empty for a reply or a line in a thread, since clients fill those in
    /// unasked.
    pub mentions: Vec<OwnedUserId>,
    /// Set if it was decrypted.
    pub encryption: Option<Arc<EncryptionInfo>>,
    pub attachment: Option<Attachment>,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// What someone typed, with each pill as a full id.
    Line(String),
    /// The line that replaces an earlier one.
    Edit {
        of: OwnedEventId,
        line: String,
    },
    /// A tick, a cross or a thumb.
    Reaction {
        on: OwnedEventId,
        yes: bool,
    },
    /// A message from this bot or another Rookery.
    BotMessage(MessageMeta),
    Member {
        user: OwnedUserId,
        joined: bool,
    },
    /// Still encrypted.
    Encrypted {
        session: String,
    },
    Other,
}

#[derive(Clone, Debug)]
pub struct Attachment {
    pub name: String,
    /// As its sender claims.
    pub size: Option<u64>,
    pub source: matrix_sdk::ruma::events::room::MediaSource,
}

impl Event {
    pub fn of(event: &TimelineEvent) -> Option<Self> {
        Some(Self {
            encryption: event.encryption_info().cloned(),
            ..Self::parse(event.raw().json().get())?
        })
    }

    pub fn parse(json: &str) -> Option<Self> {
        let event: Value = serde_json::from_str(json).ok()?;
        let (content, relation) = (&event["content"], &event["content"]["m.relates_to"]);
        let thread = field(&relation["event_id"]).filter(|_| relation["rel_type"] == "m.thread");
        // For clients without threads, each line in a thread is marked as a reply to the last.
        let is_fallback = thread.is_some() && relation["is_falling_back"] == true;
        Some(Self {
            id: field(&event["event_id"])?,
            sender: field(&event["sender"])?,
            sent: event["origin_server_ts"].as_u64().unwrap_or_default(),
            thread,
            reply_to: field(&relation["m.in_reply_to"]["event_id"]).filter(|_| !is_fallback),
            mentions: field(&content["m.mentions"]["user_ids"])
                .filter(|_| relation.is_null())
                .unwrap_or_default(),
            encryption: None,
            attachment: attachment(content),
            content: Content::parse(&event).unwrap_or(Content::Other),
        })
    }
}

impl Content {
    fn parse(event: &Value) -> Option<Self> {
        let (content, relation) = (&event["content"], &event["content"]["m.relates_to"]);
        match event["type"].as_str()? {
            "m.room.member" => Some(Self::Member {
                user: field(&event["state_key"])?,
                joined: content["membership"] == "join",
            }),
            _ if event["state_key"].is_string() => None,
            "m.room.encrypted" => Some(Self::Encrypted {
                session: field(&content["session_id"])?,
            }),
            "m.reaction" if relation["rel_type"] == "m.annotation" => Some(Self::Reaction {
                on: field(&relation["event_id"])?,
                yes: is_yes(relation["key"].as_str()?)?,
            }),
            "m.room.message" if relation["rel_type"] == "m.replace" => Some(Self::Edit {
                of: field(&relation["event_id"])?,
                // It does not say whether it replaces a reply.
                line: line(&content["m.new_content"], true)?,
            }),
            "m.room.message" => match field(&content[MessageMeta::FIELD]) {
                Some(meta) => Some(Self::BotMessage(meta)),
                None => line(content, relation["m.in_reply_to"].is_object()).map(Self::Line),
            },
            _ => None,
        }
    }
}

fn field<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}

fn is_yes(reaction: &str) -> Option<bool> {
    let is_style_or_skin_tone = |c| matches!(c, '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}');
    match reaction.trim_end_matches(is_style_or_skin_tone) {
        YES | "👍" => Some(true),
        NO | "👎" => Some(false),
        _ => None,
    }
}

fn line(content: &Value, is_reply: bool) -> Option<String> {
    let body = content["body"].as_str()?;
    // A file's body is its caption only when its name is given separately.
    let captioned = content["filename"].as_str().is_some_and(|it| it != body);
    match content["msgtype"].as_str()? {
        "m.text" => {}
        "m.file" if captioned => {}
        _ => return None,
    }
    let html = content["formatted_body"].as_str().unwrap_or_default();
    let text = match html::after_quote(html) {
        // NeoChat marks only the first line of its quotation in the plain body.
        Some(own) => html::words(own)?.text,
        // It also leaves the plain body of an edit empty.
        None if body.is_empty() => html::words(html)?.text,
        None => {
            // The plain body need not show that words are struck out.
            let is_struck = ["<del>", "<s>", "<strike>"]
                .iter()
                .any(|it| html.contains(it));
            if is_struck && !body.contains("~~") {
                return None;
            }
            // The plain body is closer to what was typed, so it is used whenever it can be.
            match html::words(html).filter(|words| words.has_pill) {
                Some(words) => words.text,
                None if is_reply => without_quote(body).to_owned(),
                None => body.to_owned(),
            }
        }
    };
    let invisible = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
    Some(text.trim_matches(invisible).to_owned()).filter(|text| !text.is_empty())
}

/// Older clients begin a reply with `> <@sender:server> what they said`, and an empty line.
fn without_quote(mut body: &str) -> &str {
    if body.starts_with("> <") || body.starts_with("> * <") {
        if let Some((_, own)) = body.split_once("\n\n") {
            return own;
        }
        while body.starts_with('>') {
            body = body.split_once('\n').map_or("", |(_, rest)| rest);
        }
    }
    body
}

fn attachment(content: &Value) -> Option<Attachment> {
    if content["msgtype"] != "m.file" {
        return None;
    }
    Some(Attachment {
        name: field(&content["filename"]).or_else(|| field(&content["body"]))?,
        size: content["info"]["size"].as_u64(),
        source: field(content)?,
    })
}

/// The command in `line`, if it begins with `prefix` as a word of its own.
pub fn without_prefix<'a>(line: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(prefix.len())?;
    if start.to_lowercase() != prefix.to_lowercase() {
        return None;
    }
    if !prefix.ends_with(char::is_alphanumeric) {
        // With a prefix such as "!", neither "!!!" nor "! wow" is a command.
        return rest.starts_with(char::is_alphanumeric).then_some(rest);
    }
    let rest = rest.strip_prefix([':', ',']).unwrap_or(rest);
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| rest.trim_start())
}
