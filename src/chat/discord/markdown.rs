//! Spans as Discord's Markdown, in which no literal can format, link or mention.

use super::command_ids::CommandIds;
use super::id::Id;
use crate::protocol::{Link, Platform, Span};

const LONGEST_MESSAGE: usize = 2000;
/// Escaping at most doubles a literal, so this much of one always fits in a message.
const LONGEST_LITERAL: usize = LONGEST_MESSAGE / 2 - 10;
/// Inserted to break up markup that a backslash cannot escape.
const ZERO_WIDTH: char = '\u{200b}';

/// Self-contained Markdown, with the users that it mentions.
#[derive(Debug, Default, PartialEq)]
pub struct Content {
    pub text: String,
    pub pings: Vec<Id>,
}

impl Content {
    fn has_room_for(&self, more: usize) -> bool {
        width(&self.text) + more < LONGEST_MESSAGE
    }

    fn push(&mut self, piece: Self) {
        // Two marks that touch would be read as one longer mark.
        let touches = |mark| self.text.ends_with(mark) && piece.text.starts_with(mark);
        if touches('`') || touches('*') {
            self.text.push(ZERO_WIDTH);
        }
        self.text.push_str(&piece.text);
        for user in piece.pings {
            if !self.pings.contains(&user) {
                self.pings.push(user);
            }
        }
    }
}

impl From<String> for Content {
    fn from(text: String) -> Self {
        Self {
            text,
            pings: Vec::new(),
        }
    }
}

/// As many messages as `spans` need, and at least one. They break between lines where they can.
pub fn render(spans: &[Span], ids: &CommandIds) -> Vec<Content> {
    let mut pieces: Vec<_> = spans.iter().flat_map(|span| pieces(span, ids)).collect();
    let (mut full, mut message) = (Vec::new(), Content::default());
    for line in pieces.split_inclusive_mut(|piece| piece.text.ends_with('\n')) {
        let mut whole_line = Some(line.iter().map(|piece| width(&piece.text)).sum())
            .filter(|&line| line < LONGEST_MESSAGE);
        for piece in line {
            if !message.has_room_for(whole_line.take().unwrap_or(width(&piece.text))) {
                full.push(std::mem::take(&mut message));
            }
            message.push(std::mem::take(piece));
        }
    }
    full.retain(|message| !message.text.trim().is_empty());
    if full.is_empty() || !message.text.trim().is_empty() {
        full.push(message);
    }
    full
}

/// A span in pieces, each of which fits in a message.
fn pieces(span: &Span, ids: &CommandIds) -> Vec<Content> {
    let marked = |text: &str, mark: fn(&str) -> String| {
        let parts = text
            .split_inclusive('\n')
            .flat_map(|line| parts(line, LONGEST_LITERAL));
        Vec::from_iter(parts.map(|part| Content::from(mark(part))))
    };
    match span {
        Span::Plain(text) => marked(text, escape),
        Span::Strong(text) => marked(text, strong),
        Span::Code(text) => marked(&one_line(text), code),
        Span::Command(text) => match ids.mention(&one_line(text)) {
            Some((mention, "")) => vec![mention.into()],
            // A click types only the name, so the rest stays there to be read.
            Some((mention, rest)) => {
                let name = Content::from(format!("{mention} "));
                [name].into_iter().chain(marked(rest, code)).collect()
            }
            None => marked(&format!("/{}", one_line(text)), code),
        },
        Span::Block(lines) => parts(&without_fences(lines), LONGEST_MESSAGE - 20)
            .map(|part| format!("\n```\n{}\n```\n", part.trim_end_matches('\n')).into())
            .collect(),
        Span::Ping(mention) => match mention.on(Platform::Discord).and_then(|id| id.parse().ok()) {
            Some(user) => vec![Content {
                text: format!("<@{user}>"),
                pings: vec![user],
            }],
            None => marked(&mention.name, escape),
        },
        Span::Time { at, .. } => vec![format!("<t:{}:R>", at.timestamp().as_second()).into()],
        Span::Link(place) => vec![link(place).into()],
        // The angle brackets stop Discord from fetching a preview.
        Span::Page { label, url } => vec![format!("[{}](<{url}>)", escape(label)).into()],
    }
}

fn escape(literal: &str) -> String {
    let mut escaped = String::with_capacity(literal.len());
    for (at, c) in literal.char_indices() {
        let (before, after) = (literal[..at].trim_start(), &literal[at + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '*' | '_' | '~' | '`' | '|' | '<' | '[' | ']' => true,
            // Quotes, headings and lists. Any literal may come to begin a line.
            '>' | '#' | '-' | '+' => before.is_empty(),
            '.' => !before.is_empty() && before.bytes().all(|byte| byte.is_ascii_digit()),
            // URLs and emoji.
            ':' => !after.starts_with(char::is_whitespace),
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
        // Mentions and invitations are found in the raw text, whatever is escaped.
        if c == '@' || c == '.' && ends_a_host_name(after) {
            escaped.push(ZERO_WIDTH);
        }
    }
    escaped
}

/// Whether `text` begins like the "gg/" of "discord.gg/club".
fn ends_a_host_name(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    rest.len() < text.len() && rest.starts_with('/')
}

fn strong(literal: &str) -> String {
    match literal.trim() {
        "" => literal.to_owned(),
        words => literal.replacen(words, &format!("**{}**", escape(words)), 1),
    }
}

fn one_line(literal: &str) -> String {
    literal.replace(['\n', '\r'], " ")
}

fn code(literal: &str) -> String {
    if literal.contains('`') {
        format!("`` {} ``", without_fences(literal))
    } else {
        format!("`{literal}`")
    }
}

/// Backslashes mean nothing in code, so backticks there are kept apart instead.
fn without_fences(literal: &str) -> String {
    literal.replace('`', &format!("`{ZERO_WIDTH}"))
}

fn link(link: &Link) -> String {
    let url = link.url();
    match link.platform {
        // Unlike a mention, this leads to an archived thread too, and Discord shows both alike.
        Platform::Discord if link.address.thread.is_some() => format!("<{url}>"),
        Platform::Discord if link.address.community.is_some() => {
            format!("<#{}>", link.address.channel)
        }
        Platform::Console => escape(&shorten(&url, LONGEST_LITERAL)),
        Platform::Discord | Platform::Matrix => {
            let url = url.replace(|c: char| c.is_whitespace() || "<>`".contains(c), "");
            format!("<{}>", shorten(&url, LONGEST_LITERAL))
        }
    }
}

/// The length in UTF-16 units, which is never less than the number of characters.
pub fn width(text: &str) -> usize {
    text.encode_utf16().count()
}

/// The longest beginning of `text` that is at most `limit` wide.
fn beginning(text: &str, limit: usize) -> &str {
    let mut used = 0;
    let end = text.char_indices().find(|(_, c)| {
        used += c.len_utf16();
        used > limit
    });
    end.map_or(text, |(at, _)| &text[..at])
}

/// `text` in parts of at most `limit`, cut after a line or else a word.
fn parts(mut text: &str, limit: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let most = beginning(text, limit);
        let gap = most
            .rfind('\n')
            .or_else(|| most.rfind(' '))
            .filter(|_| most.len() < text.len());
        let part;
        (part, text) = text.split_at(gap.map_or(most.len(), |gap| gap + 1));
        Some(part).filter(|part| !part.is_empty())
    })
}

/// Text for a label or a name, which may be neither blank nor over `limit`.
pub fn shorten(text: &str, limit: usize) -> String {
    match text.trim() {
        "" => "…".into(),
        text if width(text) <= limit => text.into(),
        text => format!("{}…", beginning(text, limit - 1)),
    }
}

#[cfg(test)]
mod tests;
