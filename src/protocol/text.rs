//! Words for people, kept as spans until an adapter marks them up. Only our own templates are
//! ever read as markup, so nothing that a user wrote can format, link or ping.

use serde::{Deserialize, Serialize};

use super::{Address, GameId, Platform, PlayerId};
use crate::time::Moment;

/// Builds a [`Text`] from a template in the markup of [`Text::markup`], with `{}` for each value.
macro_rules! text {
    ($template:literal $(, $value:expr)* $(,)?) => {{
        // Makes the compiler check that there is one value for each `{}`.
        let _ = format_args!($template $(, stringify!($value))*);
        $crate::protocol::Text::fill($template, [$($crate::protocol::Text::from($value)),*])
    }};
}
pub(crate) use text;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Text {
    spans: Vec<Span>,
    /// The players whose names are in it. The outbox stores them beside a post.
    #[serde(skip)]
    named: Vec<PlayerId>,
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.spans == other.spans
    }
}

/// Every string here is literal: an adapter escapes all of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Span {
    Plain(String),
    Strong(String),
    Code(String),
    /// Something to type, without the platform's prefix: `move e4`.
    Command(String),
    /// Lines in a fixed-width font.
    Block(String),
    /// The one way to notify somebody.
    Ping(Mention),
    /// A moment, in the reader's own time where the platform can, and else as `shown`.
    Time {
        at: Moment,
        shown: String,
    },
    Link(Link),
    /// A link to one of our own web pages.
    Page {
        label: String,
        url: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    pub name: String,
    pub accounts: Vec<(Platform, String)>,
}

impl Mention {
    /// Their id on `platform`. Without one, they are only named.
    pub fn on(&self, platform: Platform) -> Option<&str> {
        self.accounts
            .iter()
            .find(|(own, _)| *own == platform)
            .map(|(_, id)| id.as_str())
    }
}

/// A way to a place, which may be on another platform than the reader.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub platform: Platform,
    pub address: Address,
}

impl Link {
    /// An address that works from anywhere. The console has only the channel's name.
    pub fn url(&self) -> String {
        let Address {
            community,
            channel,
            thread,
        } = &self.address;
        match self.platform {
            Platform::Console => channel.clone(),
            Platform::Discord => {
                let server = community.as_deref().unwrap_or("@me");
                format!(
                    "https://discord.com/channels/{server}/{}",
                    thread.as_ref().unwrap_or(channel)
                )
            }
            Platform::Matrix => match thread {
                Some(root) => format!("https://matrix.to/#/{channel}/{root}"),
                None => format!("https://matrix.to/#/{channel}"),
            },
        }
    }
}

impl Text {
    /// Reads our own wording: `*strong*`, `` `code` `` and `` `/command` ``.
    pub fn markup(template: &str) -> Self {
        Self::fill(template, [])
    }

    /// What [`text!`] expands to.
    pub fn fill<const N: usize>(template: &str, values: [Self; N]) -> Self {
        let (mut text, mut values) = (Self::default(), values.into_iter());
        let mut fill = |part: &str| {
            let mut pieces = part.split("{}");
            let first = Self::from(pieces.next().unwrap_or_default());
            pieces.fold(first, |all, piece| {
                all.and(values.next().unwrap_or_default()).and(piece)
            })
        };
        let mut rest = template;
        while let Some((before, marked)) = rest.find(['`', '*']).map(|at| rest.split_at(at)) {
            let (mark, marked) = marked.split_at(1);
            let Some((inside, after)) = marked.split_once(mark) else {
                break;
            };
            text.push(fill(before));
            let command = inside.strip_prefix('/').filter(|_| mark == "`");
            let inside = fill(command.unwrap_or(inside));
            text.push(match (mark, command) {
                ("*", _) => Span::Strong(inside.plain()),
                (_, Some(_)) => Span::Command(inside.plain()),
                (_, None) => Span::Code(inside.plain()),
            });
            text.named.extend(inside.named);
            rest = after;
        }
        text.and(fill(rest))
    }

    /// Somebody's own words, short enough to repeat back to them on one line.
    pub fn quoted(words: &str) -> Self {
        const LONGEST: usize = 40;
        let visible = words.chars().map(|c| if c.is_control() { ' ' } else { c });
        let cut = words.chars().nth(LONGEST).map(|_| '…');
        visible.take(LONGEST).chain(cut).collect::<String>().into()
    }

    /// `label` as a link to one of our own web pages.
    pub fn page(label: &str, url: String) -> Self {
        let label = label.into();
        Span::Page { label, url }.into()
    }

    /// "a, b or c".
    pub fn list(items: impl IntoIterator<Item = Self>, conjunction: &str) -> Self {
        let mut items: Vec<_> = items.into_iter().collect();
        match items.pop() {
            Some(last) if !items.is_empty() => {
                text!("{} {} {}", Self::join(items, ", "), conjunction, last)
            }
            only => only.unwrap_or_default(),
        }
    }

    /// The same, cut short after `most`: "a, b or 20 more".
    pub fn short_list(
        items: impl IntoIterator<Item = Self>,
        most: usize,
        conjunction: &str,
    ) -> Self {
        let mut items = items.into_iter();
        let shown = Vec::from_iter(items.by_ref().take(most));
        let left = items.count();
        let more = (left > 0).then(|| text!("{} more", left));
        Self::list(shown.into_iter().chain(more), conjunction)
    }

    /// The items that are not empty, with `separator` between them.
    pub fn join(items: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let items = items.into_iter().filter(|item| !item.is_empty());
        items
            .reduce(|all, item| all.and(separator).and(item))
            .unwrap_or_default()
    }

    pub fn push(&mut self, more: impl Into<Self>) {
        let more = more.into();
        self.named.extend(more.named);
        for span in more.spans {
            match (self.spans.last_mut(), span) {
                (Some(Span::Plain(last)), Span::Plain(next)) => last.push_str(&next),
                (_, span) => self.spans.push(span),
            }
        }
    }

    #[must_use]
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.push(more);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// All that comes before its first line break.
    pub fn first_line(&self) -> Self {
        let mut line = Self::default();
        for span in &self.spans {
            if let Span::Plain(words) = span
                && let Some((before, _)) = words.split_once('\n')
            {
                return line.and(before);
            }
            line.push(span.clone());
        }
        line
    }

    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// Marks it as holding the name of `player`, so that a deletion of their data finds it.
    #[must_use]
    pub fn naming(mut self, player: PlayerId) -> Self {
        self.named.push(player);
        self
    }

    pub fn named(&self) -> &[PlayerId] {
        &self.named
    }

    /// Adds `delay` to each timestamp. Only Discord shows those, so the written times stay.
    pub fn postpone(&mut self, delay: std::time::Duration) {
        for span in &mut self.spans {
            if let Span::Time { at, .. } = span {
                *at = *at + delay;
            }
        }
    }

    /// The people whom it notifies.
    pub fn pings(&self) -> impl Iterator<Item = &Mention> {
        self.spans.iter().filter_map(|span| {
            if let Span::Ping(mention) = span {
                Some(mention)
            } else {
                None
            }
        })
    }

    /// As a terminal shows it.
    pub fn plain(&self) -> String {
        let plain = |span: &Span| match span {
            Span::Plain(text) | Span::Strong(text) | Span::Time { shown: text, .. } => text.clone(),
            Span::Code(text) | Span::Command(text) => format!("`{text}`"),
            Span::Block(lines) => format!("\n{lines}"),
            Span::Ping(mention) => mention.name.clone(),
            Span::Link(link) => link.url(),
            Span::Page { label, url } => format!("{label}: {url}"),
        };
        self.spans.iter().map(plain).collect()
    }
}

impl From<Span> for Text {
    fn from(span: Span) -> Self {
        Self {
            spans: vec![span],
            named: Vec::new(),
        }
    }
}

impl From<String> for Text {
    fn from(plain: String) -> Self {
        if plain.is_empty() {
            Self::default()
        } else {
            Span::Plain(plain).into()
        }
    }
}

impl<T: Into<Text>> From<Option<T>> for Text {
    fn from(perhaps: Option<T>) -> Self {
        perhaps.map(Into::into).unwrap_or_default()
    }
}

macro_rules! from_display {
    ($($type:ty),*) => {$(
        impl From<$type> for Text {
            fn from(value: $type) -> Self {
                value.to_string().into()
            }
        }
    )*};
}

from_display!(
    &str,
    &String,
    i64,
    u32,
    usize,
    GameId,
    crate::chess::Color,
    crate::chess::Square
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_is_markup_and_its_values_are_not() {
        let name = "*`{}`*";
        let expected = [
            Span::Plain("*`{}`* played ".into()),
            Span::Strong("e4".into()),
            Span::Plain(". Try ".into()),
            Span::Command("board game:3".into()),
        ];
        assert_eq!(
            text!(
                "{} played *{}*. Try `/board game:{}`",
                name,
                "e4",
                GameId(3)
            )
            .spans(),
            expected
        );
    }

    #[test]
    fn a_value_in_backticks_cannot_make_itself_a_command() {
        assert_eq!(
            text!("`{}`", "/resign").spans(),
            [Span::Code("/resign".into())]
        );
    }

    #[test]
    fn a_short_list_counts_what_it_leaves_out() {
        let list = |most| Text::short_list(["a", "b", "c"].map(Text::from), most, "and").plain();
        assert_eq!([1, 3].map(list), ["a and 2 more", "a, b and c"]);
    }

    #[test]
    fn lists_read_as_english() {
        let list = |items: &[&str]| Text::list(items.iter().map(|&item| item.into()), "or").plain();
        assert_eq!(
            [list(&["a"]), list(&["a", "b"]), list(&["a", "b", "c"])],
            ["a", "a or b", "a, b or c"]
        );
    }
}
