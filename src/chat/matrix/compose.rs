//! Sending one message as one event, with its picture or file.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use matrix_sdk::Room;
use matrix_sdk::config::RequestConfig;
use matrix_sdk::ruma::{EventId, OwnedEventId, OwnedTransactionId};
use serde_json::{Value, json};

use super::bot::Bot;
use super::markup::{Markup, escape_room_ping, instructions};
use super::memos::MessageMeta;
use super::{errors, files};
use crate::protocol::{Message, Span, Text, text};
use crate::runtime::{Failure, RenderedMessage};

/// An event holds 65,536 bytes, and encryption adds a third.
pub const MAX_CONTENT_BYTES: usize = 44_000;
/// Shorter rate limits are waited out here, since a retry by the caller would upload files again.
const MAX_RATE_LIMIT_WAIT: Duration = Duration::from_secs(60);

pub struct Envelope<'a> {
    pub rendered: &'a RenderedMessage,
    /// The same on every try, so that the homeserver makes no second copy.
    pub key: &'a str,
    pub meta: &'a MessageMeta,
    pub reply_to: Option<&'a OwnedEventId>,
    /// Whether its pings notify.
    pub notify: bool,
}

pub async fn send(bot: &Bot, room: &Room, envelope: Envelope<'_>) -> Result<OwnedEventId, Failure> {
    let RenderedMessage { message, picture } = envelope.rendered;
    let (mut text, mut media, mut alt) = (message.text.clone(), None, None);
    if let Some(picture) = picture {
        if let Some(bytes) = &picture.bytes {
            media = files::upload(room, picture.file_name(), picture.media_type(), bytes).await?;
        }
        match media {
            Some(_) => alt = Some(&*picture.alt),
            None => text.push(picture.fallback_text()),
        }
    }
    let mut second = None;
    if let Some(document) = &message.document {
        let (name, content) = (&document.name, &document.content);
        match files::upload(room, name, &document.media_type, content.as_bytes()).await? {
            Some(file) if media.is_some() => second = Some(file),
            Some(file) => media = Some(file),
            None => text.push(text!(
                "\nThe homeserver would not take {} as a file, so here it is:{}",
                name,
                Span::Block(content.clone())
            )),
        }
    }
    let first = content(&envelope, markup(bot, text, message), media, alt);
    let event = send_event(bot, room, "m.room.message", &first, envelope.key).await?;
    if second.is_some() {
        let second = content(&envelope, Markup::default(), second, None);
        let key = format!("{}-file", envelope.key);
        send_event(bot, room, "m.room.message", &second, &key).await?;
    }
    Ok(event)
}

/// The content of the event for a message that has no picture or file.
pub fn text_only(bot: &Bot, envelope: &Envelope) -> Value {
    let message = &envelope.rendered.message;
    let markup = markup(bot, message.text.clone(), message);
    content(envelope, markup, None, None)
}

/// `text`, and what to type in place of `message`'s buttons.
fn markup(bot: &Bot, text: Text, message: &Message) -> Markup {
    let text = Text::join([text, instructions(message)], "\n");
    Markup::of(&text, bot.config.prefix())
}

fn content(envelope: &Envelope, markup: Markup, media: Option<Value>, alt: Option<&str>) -> Value {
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
    if let Some(root) = &envelope.meta.thread {
        content["m.relates_to"] = json!({
            "rel_type": "m.thread",
            "event_id": root,
            "is_falling_back": envelope.reply_to.is_none(),
            "m.in_reply_to": {"event_id": envelope.reply_to.unwrap_or(root)},
        });
    } else if let Some(parent) = envelope.reply_to {
        content["m.relates_to"] = json!({"m.in_reply_to": {"event_id": parent}});
    }

    // An image has no field for a description, so that goes in the plain body, under the caption.
    let mut body = [body.trim(), &escape_room_ping(alt.unwrap_or_default())].join("\n");
    body = body.trim().to_owned();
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
    let mut waited = Duration::ZERO;
    loop {
        let sent = room.send_raw(kind, content);
        let sent = sent.with_transaction_id(&transaction);
        let once = RequestConfig::new().disable_retry();
        let error = match sent.with_request_config(once).await {
            Ok(sent) => return Ok(sent.response.event_id),
            Err(error) => error,
        };
        let Some(wait) = errors::rate_limit(&error) else {
            return Err(errors::failure(error));
        };
        bot.warn_of_rate_limit().await;
        waited += wait;
        if waited > MAX_RATE_LIMIT_WAIT {
            return Err(errors::failure(error));
        }
        tokio::time::sleep(wait).await;
    }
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
        content(&envelope, Markup::of(&text, "!chess"), None, None)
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
