//! Parses the parts of an event that we use. Clients differ and anyone may send anything, so a
//! malformed field is treated as missing.

mod pills;
#[cfg(test)]
mod tests;

use matrix_sdk::ruma::{OwnedEventId, OwnedUserId};
use serde::de::DeserializeOwned;
use serde_json::Value;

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
    pub attachment: Option<Attachment>,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// What someone typed, with each pill as a full id.
    Line(String),
    /// A tick or a cross.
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
            _ if relation["rel_type"] == "m.replace" || event["state_key"].is_string() => None,
            "m.room.encrypted" => Some(Self::Encrypted {
                session: field(&content["session_id"])?,
            }),
            "m.reaction" if relation["rel_type"] == "m.annotation" => Some(Self::Reaction {
                on: field(&relation["event_id"])?,
                yes: match relation["key"].as_str()?.trim_end_matches('\u{fe0f}') {
                    YES => true,
                    NO => false,
                    _ => return None,
                },
            }),
            "m.room.message" => match field(&content[MessageMeta::FIELD]) {
                Some(meta) => Some(Self::BotMessage(meta)),
                None => line(content).map(Self::Line),
            },
            _ => None,
        }
    }
}

fn field<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}

fn line(content: &Value) -> Option<String> {
    let body = content["body"].as_str()?;
    // A file's body is its caption only when its name is given separately.
    let captioned = content["filename"].as_str().is_some_and(|it| it != body);
    match content["msgtype"].as_str()? {
        "m.text" => {}
        "m.file" if captioned => {}
        _ => return None,
    }
    let is_reply = content["m.relates_to"]["m.in_reply_to"].is_object();
    let html = content["formatted_body"].as_str();
    // The plain body need not show that words are struck out.
    let own_words = html.and_then(|html| html.rsplit("</mx-reply>").next());
    let has = |tag| own_words.is_some_and(|words| words.contains(tag));
    if (has("<del>") || has("<s>") || has("<strike>")) && !body.contains("~~") {
        return None;
    }
    let text = match html.and_then(pills::expand) {
        Some(text) => text,
        None if is_reply => without_quote(body).to_owned(),
        None => body.to_owned(),
    };
    let invisible = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
    Some(text.trim_matches(invisible).to_owned()).filter(|text| !text.is_empty())
}

/// Older clients begin a reply with `> <@sender:server> what they said`.
fn without_quote(mut body: &str) -> &str {
    if body.starts_with("> <") || body.starts_with("> * <") {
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
