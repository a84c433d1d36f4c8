//! Reading tags, and the start position that they describe.

use super::error::{Cause, excerpt};
use super::words;
use crate::chess::{Dropped, Position, Variant};

/// The tags that every exported game has, in their order, with the values that mean "unknown".
pub(super) const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// The tags that say where a game starts.
pub(super) const SETUP: [&str; 3] = ["Variant", "SetUp", "FEN"];

const CURLY_QUOTES: [char; 4] = ['“', '”', '„', '″'];

pub(super) fn find<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    let (_, value) = tags
        .iter()
        .find(|(key, _)| key.eq_ignore_ascii_case(name))?;
    Some(value)
}

/// The name and the value of the tag that `text` begins with, and the rest of `text`.
pub(super) fn read(text: &str) -> Option<(&str, String, &str)> {
    let (name, quoted) = split_name(text)?;
    let Some(quote) = quoted.chars().next().filter(|&c| is_quote(c)) else {
        let (value, rest) = quoted.split_once(']').unwrap_or((quoted, ""));
        return Some((name, value.trim().to_owned(), rest));
    };
    let body = &quoted[quote.len_utf8()..];
    let mut value = String::new();
    let mut chars = body.chars();
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        if c == '\\' && rest.starts_with(['\\', '"']) && rest.trim_end() != "\"]" {
            value.extend(chars.next());
        } else if (c == '"' || (quote != '"' && is_quote(c)))
            && let Some(rest) = rest.trim_start().strip_prefix(']')
        {
            return Some((name, value, rest));
        } else {
            // Many programs do not escape a quote, so only one before the bracket ends the value.
            value.push(c);
        }
    }
    let unclosed = value
        .trim_end()
        .trim_end_matches(']')
        .trim_end_matches(is_quote);
    Some((name, unclosed.to_owned(), ""))
}

/// Whether `text` begins with a tag.
pub(super) fn begins(text: &str) -> bool {
    split_name(text).is_some()
}

/// The name of the tag that `text` begins with, and the text from its value on.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let end = inside.find(|c: char| !c.is_alphanumeric() && !"_-+#=:".contains(c))?;
    let (name, value) = (&inside[..end], inside[end..].trim_start());
    let known = (ROSTER.iter().map(|(name, _)| name).chain(&SETUP)).any(|known| name == *known);
    // A bracket such as `[White resigns]` is a remark; `[White Smith]` cannot be told from one.
    let unquoted =
        known && !value.starts_with(char::is_lowercase) || name == "FEN" || name == "Variant";
    (!name.is_empty() && (value.starts_with(is_quote) || unquoted)).then_some((name, value))
}

fn is_quote(c: char) -> bool {
    c == '"' || CURLY_QUOTES.contains(&c)
}

/// The rules that a `Variant` tag names, if they are ones that we play.
pub(super) fn variant(name: &str) -> Option<Variant> {
    let mut key = words::plain(name).to_lowercase();
    key.retain(char::is_alphanumeric);
    match key.strip_suffix("chess").unwrap_or(&key) {
        "" | "standard" | "normal" | "classical" | "orthodox" | "fromposition" | "odds" => {
            Some(Variant::Standard)
        }
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischer" | "frc" | "dfrc"
        | "wildfr" | "freestyle" | "chess9lx" => Some(Variant::Chess960),
        _ => None,
    }
}

/// The position in which a game with these tags starts. An error comes with the tag at fault.
pub(super) fn start(
    tags: &[(String, String)],
) -> Result<(Position, Vec<Dropped>), (&'static str, Cause)> {
    let name = find(tags, "Variant").unwrap_or_default();
    let variant = variant(name).ok_or_else(|| ("Variant", Cause::Variant(excerpt(name))))?;
    let from = |fen: &str, variant| {
        Position::from_fen(fen, variant).map_err(|error| ("FEN", Cause::Fen(error)))
    };
    let Some(fen) = find(tags, "FEN").filter(|fen| !fen.trim().is_empty()) else {
        return match variant {
            Variant::Standard => Ok((Position::start(), Vec::new())),
            _ => from(&Position::start().fen(), variant),
        };
    };
    let (position, dropped) = from(fen, variant)?;
    if !dropped.is_empty() {
        // Some programs leave the tag out, but no standard game has a shuffled back rank.
        let (shuffled, contradicted) = from(fen, Variant::Chess960)?;
        let is_start = || (0..960).any(|n| Position::chess960(n).board() == shuffled.board());
        let names_file =
            |right: &Dropped| matches!(right, Dropped::Castling('a'..='h' | 'A'..='H'));
        if contradicted.is_empty() && (dropped.iter().any(names_file) || is_start()) {
            return Ok((shuffled, contradicted));
        }
    }
    Ok((position, dropped))
}
