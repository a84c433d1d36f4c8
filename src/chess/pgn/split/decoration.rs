//! Recognising decoration: horizontal rules, code fences and boards drawn in letters.

use crate::chess::pgn::words;

/// Whether `line` is a horizontal rule, which separates paragraphs as a blank line does.
pub(super) fn is_rule(line: &str) -> bool {
    line.len() > 2
        && line.chars().all(|c| {
            matches!(
                c,
                '-' | '+' | '=' | '_' | '*' | '~' | '#' | '|' | ':' | ' ' | '—' | '─'
            )
        })
}

/// Whether `text`, which follows a code fence, names the language inside it.
pub(super) fn is_fence_label(text: &str) -> bool {
    let label = words::first(text).0;
    ["pgn", "chess", "text", "txt"]
        .iter()
        .any(|known| label.eq_ignore_ascii_case(known))
}

/// Whether `line` is a rank of a board with bars between its squares, or the files beneath one.
pub(super) fn is_diagram(line: &str) -> bool {
    let is_square = |cell: &str| cell.trim().len() <= "#Kt".len() && !words::names_square(cell);
    let letters = line.bytes().filter(|&byte| byte != b' ');
    (line.split('|').all(is_square) && line.matches('|').count() == 9)
        || letters
            .map(|byte| byte.to_ascii_lowercase())
            .eq(b'a'..=b'h')
}
