//! Sending a message. Some clients show no captions, so its text, its picture and its file are an
//! event each, unless the text is marked as a mere caption.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use matrix_sdk::Room;
use matrix_sdk::config::RequestConfig;
use matrix_sdk::ruma::api::client::relations::get_relating_events_with_rel_type;
use matrix_sdk::ruma::events::relation::RelationType;
use matrix_sdk::ruma::{EventId, OwnedEventId, OwnedTransactionId, uint};
use serde_json::{Value, json};

use super::bot::Bot;
use super::markup::{Markup, instructions};
use super::memos::MessageMeta;
use super::{errors, trust};
use crate::protocol::{Message, Span, Text, text};
use crate::runtime::{Failure, RenderedMessage};

/// An event holds 65,536 bytes, and encryption adds a third.
pub const MAX_CONTENT_BYTES: usize = 44_000;

/// Short, since a board waits for the answer and can do without it.
const THREAD_QUERY_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Envelope<'a> {
    pub rendered: &'a RenderedMessage,
    /// The same on every try, so that the homeserver makes no second copy.
    pub key: &'a str,
    pub meta: &'a MessageMeta,
    pub reply_to: Option<&'a OwnedEventId>,
    /// Whether its pings notify.
    pub notify: bool,
}

/// Returns the first event, which has the text.
pub async fn send(bot: &Bot, room: &Room, envelope: Envelope<'_>) -> Result<OwnedEventId, Failure> {
    let (text, mut media) = upload(bot, room, envelope.rendered).await?;
    let message = &envelope.rendered.message;
    let markup = markup(bot, room, text, message);
    let is_caption = message.is_caption || markup.body.is_empty();
    let captioned = (is_caption && !media.is_empty()).then(|| media.remove(0));
    let _sending = bot.lock_sending(room.room_id()).await;
    let thread = envelope.meta.thread.as_ref();
    let latest = match (thread, envelope.reply_to) {
        (Some(root), None) => latest_in_thread(room, root).await,
        _ => None,
    };
    let first = relation(thread, envelope.reply_to, latest.as_ref());
    let first = content(&envelope, markup, captioned, first);
    let first = send_event(bot, room, "m.room.message", &first, envelope.key).await?;
    let mut latest = first.clone();
    for (index, media) in media.into_iter().enumerate() {
        let relation = relation(thread, None, Some(&latest));
        let next = content(&envelope, Markup::default(), Some(media), relation);
        let key = format!("{}-file{index}", envelope.key);
        latest = send_event(bot, room, "m.room.message", &next, &key).await?;
    }
    Ok(first)
}

/// The message's text, and the fields of an event for its picture and for its file. What the
/// homeserver refuses is added to the text.
async fn upload(
    bot: &Bot,
    room: &Room,
    rendered: &RenderedMessage,
) -> Result<(Text, Vec<Value>), Failure> {
    let RenderedMessage { message, picture } = rendered;
    let (mut text, mut media) = (message.text.clone(), Vec::new());
    if let Some(picture) = picture {
        if picture.subject.scene().is_some_and(|scene| scene.describe) {
            text.push(text!("\n{}", &picture.alt));
        }
        if let Some(bytes) = &picture.bytes {
            let (name, media_type) = (picture.file_name(), picture.media_type());
            media.extend(bot.uploads.upload(room, name, media_type, bytes).await?);
        }
        if media.is_empty() {
            text.push(picture.fallback_text());
        }
    }
    if let Some(document) = &message.document {
        let (name, content) = (&document.name, &document.content);
        match bot
            .uploads
            .upload(room, name, &document.media_type, content.as_bytes())
            .await?
        {
            Some(file) => media.push(file),
            None => text.push(text!(
                "\nThe homeserver would not take {} as a file, so here it is:{}",
                name,
                Span::Block(content.clone())
            )),
        }
    }
    Ok((text, media))
}

/// `None` if the thread has only its root, or if the homeserver does not say.
async fn latest_in_thread(room: &Room, root: &EventId) -> Option<OwnedEventId> {
    let (id, root) = (room.room_id().to_owned(), root.to_owned());
    let mut request =
        get_relating_events_with_rel_type::v1::Request::new(id, root, RelationType::Thread);
    request.limit = Some(uint!(1));
    let once = RequestConfig::new()
        .disable_retry()
        .timeout(THREAD_QUERY_TIMEOUT);
    let newest_first = room
        .client()
        .send(request)
        .with_request_config(once)
        .await
        .ok()?
        .chunk;
    newest_first.first()?.get_field("event_id").ok()?
}

/// An event's `m.relates_to`, or null. For clients without threads, a line in a thread that
/// replies to nothing is marked as a reply to the `latest` one there.
fn relation(
    thread: Option<&OwnedEventId>,
    reply_to: Option<&OwnedEventId>,
    latest: Option<&OwnedEventId>,
) -> Value {
    match (thread, reply_to) {
        (Some(root), _) => json!({
            "rel_type": "m.thread",
            "event_id": root,
            "is_falling_back": reply_to.is_none(),
            "m.in_reply_to": {"event_id": reply_to.or(latest).unwrap_or(root)},
        }),
        (None, Some(parent)) => json!({"m.in_reply_to": {"event_id": parent}}),
        (None, None) => Value::Null,
    }
}

/// The content of an event with only the message's text, which relates to no other.
pub fn text_only(bot: &Bot, room: &Room, envelope: &Envelope) -> Value {
    let message = &envelope.rendered.message;
    let markup = markup(bot, room, message.text.clone(), message);
    content(envelope, markup, None, Value::Null)
}

/// `text`, and what to type in place of `message`'s buttons.
fn markup(bot: &Bot, room: &Room, text: Text, message: &Message) -> Markup {
    let instructions = instructions(message, trust::takes_reactions(bot, room));
    Markup::of(&Text::join([text, instructions], "\n"), bot.config.prefix())
}

fn content(envelope: &Envelope, markup: Markup, media: Option<Value>, relation: Value) -> Value {
    let Markup { body, html, pings } = markup;
    let pings = if envelope.notify { pings } else { Vec::new() };
    // The default push rules silence a notice, even one that mentions its reader.
    let (msgtype, mentions) = match pings.is_empty() {
        true => ("m.notice", json!({})),
        false => ("m.text", json!({"user_ids": pings})),
    };
    let mut content = media.unwrap_or_else(|| json!({"msgtype": msgtype}));
    content["m.mentions"] = mentions;
    content[MessageMeta::FIELD] = json!(envelope.meta);
    if !relation.is_null() {
        content["m.relates_to"] = relation;
    }

    let mut body = body.trim().to_owned();
    let size = |value: &Value| value.to_string().len();
    let space = MAX_CONTENT_BYTES.saturating_sub(size(&content));
    if !html.is_empty() && size(&json!([body, html])) <= space {
        content["format"] = json!("org.matrix.custom.html");
        content["formatted_body"] = json!(html);
    }
    while size(&json!(body)) > space.max(100) {
        body.truncate(body.floor_char_boundary(body.len() * 9 / 10));
        body += "… (cut short)";
    }
    content["body"] = match content.get("filename") {
        Some(name) if body.is_empty() => name.clone(),
        _ => json!(body),
    };
    content
}

pub async fn react(bot: &Bot, room: &Room, to: &EventId, emoji: &str) -> Result<(), Failure> {
    if !trust::takes_reactions(bot, room) {
        return Ok(());
    }
    let relation = json!({"rel_type": "m.annotation", "event_id": to, "key": emoji});
    let content = json!({"m.relates_to": relation});
    match send_event(bot, room, "m.reaction", &content, &format!("{emoji}{to}")).await {
        // Most likely M_DUPLICATE_ANNOTATION. In any case, the message says what to type instead.
        Ok(_) | Err(Failure::Rejected(_) | Failure::Refused(_)) => Ok(()),
        Err(later) => Err(later),
    }
}

pub async fn send_event(
    bot: &Bot,
    room: &Room,
    kind: &str,
    content: &Value,
    key: &str,
) -> Result<OwnedEventId, Failure> {
    let transaction = OwnedTransactionId::from(URL_SAFE_NO_PAD.encode(key));
    let sent = room
        .send_raw(kind, content)
        .with_transaction_id(&transaction);
    let once = RequestConfig::new().disable_retry();
    let error = match sent.with_request_config(once).await {
        Ok(sent) => return Ok(sent.response.event_id),
        Err(error) => error,
    };
    // A homeserver counts the events of all our rooms together.
    let Some(wait) = errors::rate_limit(&error) else {
        return Err(errors::failure(error));
    };
    bot.warn_of_rate_limit().await;
    Err(Failure::Throttled { wait })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{Mention, Platform};

    fn compose(text: Text, notify: bool) -> Value {
        let envelope = Envelope {
            rendered: &Message::default().into(),
            key: "",
            meta: &MessageMeta::default(),
            reply_to: None,
            notify,
        };
        content(&envelope, Markup::of(&text, "!chess"), None, Value::Null)
    }

    #[test]
    fn a_message_is_a_notice_unless_it_is_a_post_that_pings() {
        let ping = Text::from(Span::Ping(Mention {
            name: "Ann".into(),
            accounts: vec![(Platform::Matrix, "@ann:x".into())],
        }));
        let post = compose(ping.clone(), true);
        assert_eq!(post["msgtype"], "m.text");
        assert_eq!(post["m.mentions"], json!({"user_ids": ["@ann:x"]}));
        for quiet in [compose(ping, false), compose("Ann".into(), true)] {
            assert_eq!(quiet["msgtype"], "m.notice");
            assert_eq!(quiet["m.mentions"], json!({}));
        }
    }

    #[test]
    fn a_long_text_loses_its_html_and_then_its_end_to_fit_an_event() {
        let long = compose("<".repeat(20_000).into(), false);
        assert_eq!(long["body"].as_str().unwrap().len(), 20_000);
        assert!(long.get("formatted_body").is_none());
        let huge = compose("♞\"".repeat(50_000).into(), false);
        assert!(huge.to_string().len() * 4 / 3 < 62_000);
        assert!(huge["body"].as_str().unwrap().ends_with("(cut short)"));
    }
}
