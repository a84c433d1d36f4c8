//! Finding the position in what was pasted: a quoted FEN, an EPD line, or an analysis link.

use percent_encoding::percent_decode_str;

use super::FenError;
use crate::chess::{Board, typography};

/// The operations with which an EPD line usually goes on.
const OPCODES: [&str; 6] = ["bm", "am", "dm", "id", "hmvc", "fmvn"];

/// As links name them. Their positions look like those of chess.
#[rustfmt::skip]
const OTHER_VARIANTS: [&str; 7] =
    ["antichess", "atomic", "crazyhouse", "horde", "kingOfTheHill", "racingKings", "threeCheck"];

/// The FEN alone, with plain spaces and hyphens.
pub(super) fn fen_in(text: &str) -> Result<String, FenError> {
    let text = match is_link(text) {
        true => from_link(text)?,
        false => text.to_owned(),
    };
    let text = String::from_iter(text.chars().map(plain));
    let (head, has_operations) =
        (text.split_once(';')).map_or((&*text, false), |(fen, _)| (fen, true));
    let is_label = |word: &&str| word.trim_end_matches(':').eq_ignore_ascii_case("fen");
    let is_opcode = |word: &str| {
        OPCODES.contains(&word) || has_operations && word.starts_with(char::is_alphabetic)
    };
    let words = head.split_whitespace().skip_while(is_label).enumerate();
    let fields = words.take_while(|&(index, word)| index < 4 || !is_opcode(word));
    let mut fields = Vec::from_iter(fields.map(|(_, word)| word));
    // EPD gives the two counters of a FEN as operations.
    let counters = ["hmvc", "fmvn"].map(|opcode| operand(&text, opcode));
    if fields.len() == 4 && counters != [None; 2] {
        fields.extend(counters.map(|counter| counter.unwrap_or("-")));
    }
    Ok(fields.join(" "))
}

/// The one word between `opcode` and the end of its operation.
fn operand<'a>(epd: &'a str, opcode: &str) -> Option<&'a str> {
    epd.split(';').find_map(|operation| {
        let mut words = operation.split_whitespace().rev();
        words.next().filter(|_| words.next() == Some(opcode))
    })
}

/// Whether `text` begins with a web address, with or without its scheme.
pub(crate) fn is_link(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    let word = word.trim_start_matches(['<', '"', '“', '`']).to_lowercase();
    let host = word.split_once('/').map_or("", |(host, _)| host);
    matches!(host, "http:" | "https:") || host.ends_with(".org") || host.ends_with(".com")
}

/// Sites put the FEN at the end of the path or in one parameter.
fn from_link(link: &str) -> Result<String, FenError> {
    let link = decoded(link);
    let fen = link.split(['?', '&', '=', '#', '>']).find_map(|part| {
        let after_slashes = part.match_indices('/').map(|(at, _)| &part[at + 1..]);
        let mut tails = [part].into_iter().chain(after_slashes);
        let has_board = |tail: &&str| {
            let board = tail.split([' ', '_']).next().unwrap_or_default();
            board.parse::<Board>().is_ok()
        };
        tails.find(has_board).map(str::to_owned)
    });
    let fen = fen.ok_or(FenError::NotInLink)?;
    let is_named = |variant: &&str| {
        (link.split(['/', '?', '&', '='])).any(|part| part.eq_ignore_ascii_case(variant))
    };
    (OTHER_VARIANTS.into_iter().find(is_named))
        .map_or(Ok(fen), |it| Err(FenError::OtherVariant(it)))
}

/// The moves in a link such as `lichess.org/analysis/pgn/e4_e5_Nf3`.
pub(crate) fn moves_in_link(link: &str) -> Option<String> {
    let (_, rest) = link.split_once("/analysis/pgn/")?;
    let moves = rest.split(['?', '#', '>']).next()?;
    Some(decoded(moves).replace('_', " "))
}

fn decoded(link: &str) -> String {
    (percent_decode_str(&link.replace('+', " ")).decode_utf8_lossy()).into_owned()
}

/// Undoes what keyboards, chat clients and web addresses do to a character.
fn plain(c: char) -> char {
    match typography::plain(c) {
        '_' | '[' | ']' | '"' | '\'' | '`' | '\u{feff}' | '\u{200b}' => ' ',
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fen_is_found_in_a_link_an_epd_line_or_before_a_semicolon() {
        const BOARD: &str = "4k3/8/8/8/8/8/4P3/4K3";
        let escaped = BOARD.replace('/', "%2F");
        for text in [
            format!("https://lichess.org/analysis/standard/{BOARD}_b_-_-"),
            format!("<https://lichess.org/editor/{BOARD}_b_-_-?color=white#3>"),
            format!("lichess.org/analysis/{BOARD}%20b%20-%20-"),
            format!("https://www.chess.com/analysis?tab=1&fen={escaped}+b+-+-&flip=true"),
            format!("{BOARD} b - - bm Kd7; id \"test 1\";"),
            format!("{BOARD} b - - c0 \"a note\";"),
            format!("{BOARD} b - - bm Kd7"),
            format!("{BOARD} b - -; D1 5"),
        ] {
            assert_eq!(fen_in(&text), Ok(format!("{BOARD} b - -")), "{text}");
        }
        assert_eq!(
            fen_in("https://lichess.org/abcd1234"),
            Err(FenError::NotInLink)
        );
    }

    #[test]
    fn the_moves_in_a_link_are_decoded() {
        let link = "<https://lichess.org/analysis/pgn/1.%20e4+e5_Bb5%2b_h8%3DQ%23?color=black#3>";
        assert_eq!(moves_in_link(link).unwrap(), "1. e4 e5 Bb5+ h8=Q#");
    }

    #[test]
    fn an_epd_line_keeps_its_counters() {
        for (operations, counters) in [
            ("hmvc 12; fmvn 40;", "12 40"),
            ("bm Kd7; fmvn 40; id \"x\";", "- 40"),
            ("hmvc 99", "99 -"),
        ] {
            let fen = "4k3/8/8/8/8/8/4P3/4K3 b - -";
            let found = fen_in(&format!("{fen} {operations}"));
            assert_eq!(found, Ok(format!("{fen} {counters}")));
        }
    }

    #[test]
    fn a_link_to_another_variant_is_refused() {
        for link in [
            "https://lichess.org/analysis/antichess/4k3/8/8/8/8/8/4P3/4K3_w",
            "https://lichess.org/editor/4k3/8/8/8/8/8/4P3/4K3_w?variant=antichess",
        ] {
            assert_eq!(fen_in(link), Err(FenError::OtherVariant("antichess")));
        }
    }
}
