//! A message as the bodies of Discord messages: usually one, and more where the text is long.

use serde_json::{Value, json};

use super::command_ids::CommandIds;
use super::components;
use super::markdown::{self, Content, shorten};
use crate::protocol::Span;
use crate::runtime::RenderedMessage;

/// The flag of a message that only one person sees.
pub const EPHEMERAL: u64 = 1 << 6;
const SUPPRESS_EMBEDS: u64 = 1 << 2;

/// A text that needs more messages than this is truncated.
const MOST_PAGES: usize = 5;
const CUT_SHORT: &str = "… The rest is too long for Discord.";

pub struct Page<'a> {
    content: Content,
    rows: Vec<Value>,
    pub uploads: Vec<Upload<'a>>,
}

pub struct Upload<'a> {
    pub name: &'a str,
    pub media_type: &'a str,
    pub bytes: &'a [u8],
    alt: Option<&'a str>,
}

/// How pictures and documents are sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileMode {
    Attached,
    AsText,
}

/// At least one page. The last has the files and the buttons.
pub fn pages<'a>(
    rendered: &'a RenderedMessage,
    files: FileMode,
    ids: &CommandIds,
) -> Vec<Page<'a>> {
    let RenderedMessage { message, picture } = rendered;
    let (mut spans, mut uploads) = (message.text.spans().to_vec(), Vec::new());
    if let Some(picture) = picture {
        match (&picture.bytes, files) {
            (Some(bytes), FileMode::Attached) => uploads.push(Upload {
                name: picture.file_name(),
                media_type: picture.media_type(),
                bytes,
                alt: Some(&picture.alt),
            }),
            _ => spans.extend_from_slice(picture.fallback_text().spans()),
        }
    }
    if let Some(document) = &message.document {
        match files {
            FileMode::Attached => uploads.push(Upload {
                name: &document.name,
                media_type: &document.media_type,
                bytes: document.content.as_bytes(),
                alt: None,
            }),
            FileMode::AsText => spans.push(Span::Block(document.content.clone())),
        }
    }

    let mut contents = markdown::render(&spans, ids);
    if contents.len() > MOST_PAGES {
        contents.truncate(MOST_PAGES - 1);
        contents.push(CUT_SHORT.to_owned().into());
    }
    let bare = |content| Page {
        content,
        rows: Vec::new(),
        uploads: Vec::new(),
    };
    let mut pages: Vec<_> = contents.into_iter().map(bare).collect();
    if let Some(last) = pages.last_mut() {
        (last.rows, last.uploads) = (components::rows(message), uploads);
    }
    pages
}

impl Page<'_> {
    /// The body that turns a message into this page. Every field is there, even if empty, so that
    /// nothing of the old message stays.
    pub fn replacement(&self) -> Value {
        let attachment = |(id, upload): (usize, &Upload)| {
            let description = upload.alt.map(|alt| shorten(alt, 1024));
            json!({ "id": id.to_string(), "filename": upload.name, "description": description })
        };
        json!({
            "content": self.content.text.trim(),
            "allowed_mentions": { "parse": [], "users": self.content.pings },
            "components": self.rows,
            "attachments": self.uploads.iter().enumerate().map(attachment).collect::<Vec<_>>(),
        })
    }

    /// The body of a message that only the sender of an interaction sees.
    pub fn private(&self) -> Value {
        self.flagged(EPHEMERAL)
    }

    /// The body of a message in a channel. A second with the same `nonce` makes no second copy.
    pub fn public(&self, nonce: &str) -> Value {
        let mut body = self.flagged(0);
        (body["nonce"], body["enforce_nonce"]) = (nonce.into(), true.into());
        body
    }

    /// The body of a follow-up that everybody there sees.
    pub fn public_follow_up(&self) -> Value {
        self.flagged(0)
    }

    fn flagged(&self, flags: u64) -> Value {
        let mut body = self.replacement();
        body["flags"] = (flags | SUPPRESS_EMBEDS).into();
        body
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{Button, Document, Message, Text};

    #[test]
    fn a_document_that_may_not_be_attached_is_shown_as_text_and_truncated() {
        let document = |lines| {
            let content = "1. e4 e5 2. Nf3 Nc6\n".repeat(lines);
            let document = Document {
                name: "a.pgn".into(),
                media_type: "text/plain".into(),
                content,
            };
            let message = Message::from(Text::from("Here.")).buttons([Button::new("Go", "go")]);
            RenderedMessage::from(message.document(document))
        };
        let (short, long) = (document(1), document(5000));
        let shown = "Here.\n```\n1. e4 e5 2. Nf3 Nc6\n```";
        let body = pages(&short, FileMode::AsText, &CommandIds::default())[0].private();
        assert_eq!(body["content"], shown);

        let pages = pages(&long, FileMode::AsText, &CommandIds::default());
        let rows: Vec<_> = pages.iter().map(|page| page.rows.len()).collect();
        assert_eq!(rows, [0, 0, 0, 0, 1]);
        assert_eq!(pages[4].content.text, CUT_SHORT);
    }
}
