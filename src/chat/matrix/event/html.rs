//! A message's HTML as text. The plain body keeps only the display name of a pill, which is a link
//! to a person, and does not always show where a reply's quotation ends.

use matrix_sdk::ruma::matrix_uri::MatrixId;
use matrix_sdk::ruma::{MatrixToUri, MatrixUri, OwnedUserId};

pub struct Words {
    /// With each pill as its user's id.
    pub text: String,
    pub has_pill: bool,
}

/// What follows the quotation that older clients begin a reply with, if there is one.
pub fn after_quote(html: &str) -> Option<&str> {
    html.rsplit_once("</mx-reply>").map(|(_, after)| after)
}

/// `None` if `html` is malformed, or has words that are quoted, struck out or hidden, since those
/// are not a command.
pub fn words(html: &str) -> Option<Words> {
    let (mut rest, mut text, mut has_pill, mut in_pill) = (html, String::new(), false, false);
    while let Some((before, tagged)) = rest.split_once('<') {
        if !in_pill {
            text.push_str(&unescape(before));
        }
        let (tag, after) = tagged.split_once('>')?;
        let name = tag.split_whitespace().next().unwrap_or_default();
        match name.trim_end_matches('/').to_ascii_lowercase().as_str() {
            "a" => {
                if let Some(user) = linked_user(tag) {
                    text.push_str(user.as_str());
                    (has_pill, in_pill) = (true, true);
                }
            }
            // A word that touches a pill must not become part of its id.
            "/a" if in_pill && after.starts_with(char::is_alphanumeric) => {
                text.push(' ');
                in_pill = false;
            }
            "/a" => in_pill = false,
            "br" | "/p" | "/li" => text.push('\n'),
            "blockquote" | "del" | "s" | "strike" => return None,
            _ if tag.contains("data-mx-spoiler") => return None,
            _ => {}
        }
        rest = after;
    }
    text.push_str(&unescape(rest));
    Some(Words { text, has_pill })
}

fn linked_user(tag: &str) -> Option<OwnedUserId> {
    let value = tag.split_once("href=")?.1;
    let quote = value.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let url = unescape(value[1..].split(quote).next()?);
    let id = match MatrixToUri::parse(&url) {
        Ok(link) => link.id().clone(),
        Err(_) => MatrixUri::parse(&url).ok()?.id().clone(),
    };
    match id {
        MatrixId::User(user) => Some(user),
        _ => None,
    }
}

fn unescape(html: &str) -> String {
    let mut pieces = html.split('&');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once(';');
        let known = known.and_then(|(name, rest)| Some((entity(name)?, rest)));
        let (first, rest) = known.unwrap_or(('&', piece));
        text.push(first);
        text.push_str(rest);
    }
    text
}

fn entity(name: &str) -> Option<char> {
    Some(match name {
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "quot" => '"',
        "apos" => '\'',
        "nbsp" => ' ',
        _ => {
            let number = name.strip_prefix('#')?;
            let code = match number.strip_prefix(['x', 'X']) {
                Some(hex) => u32::from_str_radix(hex, 16),
                None => number.parse(),
            };
            char::from_u32(code.ok()?)?
        }
    })
}
