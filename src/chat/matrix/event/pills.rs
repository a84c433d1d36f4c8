//! Pills: links to people, of which a message's plain body keeps only the display name.

use matrix_sdk::ruma::matrix_uri::MatrixId;
use matrix_sdk::ruma::{MatrixToUri, MatrixUri, OwnedUserId};

/// The text of `html` with each pill as its user's id, or `None` if it has no pill. The plain body
/// is closer to what was typed, so it is used whenever it can be.
pub fn expand(html: &str) -> Option<String> {
    let quote = html.rsplit_once("</mx-reply>");
    let mut rest = quote.map_or(html, |(_, after)| after);
    let (mut text, mut found, mut in_pill) = (String::new(), false, false);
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
                    (found, in_pill) = (true, true);
                }
            }
            "/a" => in_pill = false,
            "br" | "/p" => text.push('\n'),
            // What is quoted or struck out is not a command, and the plain body shows that.
            "blockquote" | "del" | "s" => return None,
            _ => {}
        }
        rest = after;
    }
    found.then(|| text + unescape(rest).as_str())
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
