//! A message's text in Matrix's two forms: a plain body, and HTML with every literal escaped.

use matrix_sdk::ruma::{OwnedUserId, UserId};

use super::event::{NO, YES};
use crate::config::Matrix;
use crate::protocol::{Button, Message, Platform, Span, Style, Text, text};

#[derive(Debug, Default)]
pub struct Markup {
    pub body: String,
    pub html: String,
    /// The people whom the text means to notify.
    pub pings: Vec<OwnedUserId>,
}

impl Markup {
    pub fn of(text: &Text, prefix: &str) -> Self {
        let mut markup = Self::default();
        for span in text.spans() {
            match span {
                Span::Plain(words) | Span::Time { shown: words, .. } => markup.plain(words),
                Span::Strong(words) => markup.tagged("strong", words, ""),
                Span::Code(code) => markup.tagged("code", code, "`"),
                Span::Command(line) => {
                    markup.tagged("code", &Matrix::with_prefix(prefix, line), "`")
                }
                Span::Block(lines) => {
                    let lines = lines.trim_end_matches('\n');
                    let body = format!("\n```\n{}\n```\n", escape_room_ping(lines));
                    let html = format!("<pre><code>{}</code></pre>", escape(lines));
                    markup.push(&body, &html);
                }
                Span::Ping(mention) => match mention.on(Platform::Matrix).map(UserId::parse) {
                    Some(Ok(user)) => {
                        markup.link(&user.matrix_to_uri().to_string(), &mention.name);
                        if !markup.pings.contains(&user) {
                            markup.pings.push(user);
                        }
                    }
                    _ => markup.plain(&mention.name),
                },
                Span::Link(link) => markup.link(&link.url(), &link.url()),
                Span::Page { label, url } => {
                    markup.link(url, label);
                    markup.push(&format!(": {url}"), "");
                }
            }
        }
        markup
    }

    fn push(&mut self, body: &str, html: &str) {
        self.body += body;
        self.html += html;
    }

    fn plain(&mut self, words: &str) {
        let html = escape(words).replace('\n', "<br>");
        self.push(&escape_room_ping(words), &html);
    }

    fn tagged(&mut self, tag: &str, words: &str, mark: &str) {
        let body = format!("{mark}{}{mark}", escape_room_ping(words));
        self.push(&body, &format!("<{tag}>{}</{tag}>", escape(words)));
    }

    fn link(&mut self, url: &str, label: &str) {
        let html = format!("<a href=\"{}\">{}</a>", escape(url), escape(label));
        self.push(&escape_room_ping(label), &html);
    }
}

/// `m.mentions` says who is notified, but older software looks for `@room` in the text.
fn escape_room_ping(words: &str) -> String {
    let mut pieces = words.split('@');
    let mut safe = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let word = piece.get(..4).unwrap_or_default();
        let pings = word.eq_ignore_ascii_case("room");
        safe += if pings { "@\u{2060}" } else { "@" };
        safe += piece;
    }
    safe
}

fn escape(words: &str) -> String {
    escape_room_ping(words)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// What to tap or type in place of the message's buttons.
pub fn instructions(message: &Message, takes_reactions: bool) -> Text {
    let instruction = |button: &Button| {
        let emoji = match button.style {
            Style::Yes => Some(YES),
            Style::No => Some(NO),
            Style::Plain | Style::Primary => None,
        };
        let label = &button.label;
        match (emoji.filter(|_| takes_reactions), &button.typed) {
            (Some(emoji), Some(typed)) => text!("{} or `/{}`", emoji, typed),
            (Some(emoji), None) => text!("{} {}", emoji, label),
            (None, Some(typed)) if is_shown(message, typed) => Text::default(),
            (None, Some(typed)) if typed.to_lowercase().contains(&label.to_lowercase()) => {
                text!("`/{}`", typed)
            }
            (None, Some(typed)) => text!("{}: `/{}`", label, typed),
            (None, None) => Text::default(),
        }
    };
    Text::join(message.buttons.iter().map(instruction), " · ")
}

fn is_shown(message: &Message, command: &str) -> bool {
    let mut spans = message.text.spans().iter();
    spans.any(|span| matches!(span, Span::Command(shown) if shown == command))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Mention;

    fn ping(name: &str, platform: Platform, id: &str) -> Span {
        Span::Ping(Mention {
            name: name.into(),
            accounts: vec![(platform, id.into())],
        })
    }

    #[test]
    fn no_span_lets_its_words_be_markup_or_ping_the_room() {
        let words = || "<img src=\"x\">&@Room".to_owned();
        for span in [
            Span::Plain(words()),
            Span::Strong(words()),
            Span::Code(words()),
            Span::Command(words()),
            Span::Block(words()),
            ping(&words(), Platform::Matrix, "@ann:x.org"),
            ping(&words(), Platform::Discord, "7"),
        ] {
            let Markup { body, html, .. } = Markup::of(&span.into(), "!chess");
            assert!(html.contains("&lt;img src=&quot;x&quot;&gt;&amp;@\u{2060}Room"));
            assert!(body.contains("<img src=\"x\">&@\u{2060}Room"));
        }
    }

    #[test]
    fn only_a_ping_of_a_matrix_account_notifies() {
        let ann = ping("Ann", Platform::Matrix, "@ann:x.org");
        let bob = ping("Bob", Platform::Discord, "7");
        let text = text!("{} and {}\nnot {}", ann, bob, "@cy:x.org");
        let markup = Markup::of(&text, "!chess");
        assert_eq!(markup.pings, ["@ann:x.org"]);
        assert_eq!(
            markup.html,
            "<a href=\"https://matrix.to/#/@ann:x.org\">Ann</a> and Bob<br>not @cy:x.org"
        );
    }

    #[test]
    fn buttons_become_what_to_tap_or_type() {
        let message = Message::from(text!("Try `/games`.")).buttons([
            Button::new("Accept", "accept").style(Style::Yes),
            Button::shortcut("Play on", "dismiss").style(Style::No),
            Button::new("Nbd2", "move Nbd2"),
            Button::new("Queen", "move e8=Q"),
            Button::new("My games", "games"),
            Button::shortcut("Flip", "board flip:yes"),
        ]);
        assert_eq!(
            Markup::of(&instructions(&message, true), "!").body,
            "✅ or `!accept` · ❌ Play on · `!move Nbd2` · Queen: `!move e8=Q`"
        );
        assert_eq!(
            Markup::of(&instructions(&message, false), "!").body,
            "`!accept` · `!move Nbd2` · Queen: `!move e8=Q`"
        );
    }
}
