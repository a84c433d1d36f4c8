//! Suggestions, examples, and telling moves from talk.

use super::listed;
use crate::chess::notation::{
    Letters, Notation, examples, families, is_plain_move, looks_like_move, suggest,
};
use crate::chess::testing::{line, line_from};

#[test]
fn half_a_move_suggests_what_it_could_become() {
    let (start, open) = (line(""), line("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5"));
    let knights = "b1a3 b1c3 g1f3 g1h3";
    for (line, partial, expected) in [
        (&start, "N", knights),
        (&start, "kni", knights),
        (&start, "♞", knights),
        (&start, "Kt", knights),
        (&start, "1. Nf", "g1f3"),
        (&start, "knight to f", "g1f3"),
        (&start, "e2", "e2e3 e2e4"),
        (&start, "f3", "f2f3 g1f3"),
        (
            &start,
            "P-K",
            "e2e3 e2e4 f2f3 f2f4 g2g3 g2g4 h2h3 h2h4 b2b3 b2b4",
        ),
        (&start, "Kt-B3", "b1c3 g1f3"),
        (&start, "Q", ""),
        (&start, "hello", ""),
        (&open, "cas", "e1g1"),
        (&open, "0-", "e1g1"),
        (&open, "Bx", "c4f7"),
        (&open, "takes", "f3e5 c4f7"),
    ] {
        let found = suggest(partial, line, Letters::English);
        assert_eq!(listed(line, &found), expected, "{partial}");
    }
    assert_eq!(
        listed(&start, &suggest("s", &start, Letters::German)),
        knights
    );
}

#[test]
fn no_text_suggests_every_move_from_the_pawns_up() {
    let start = line("");
    let all = listed(&start, &suggest(" ", &start, Letters::English));
    assert_eq!(all.split(' ').count(), 20);
    assert!(
        all.starts_with("a2a3 a2a4 b2b3") && all.ends_with("g1f3 g1h3"),
        "{all}"
    );
}

#[test]
fn examples_are_varied_and_in_the_players_notation() {
    let shown = |line, notation| examples(&line, notation, Letters::English);
    assert_eq!(shown(line(""), Notation::San), ["e4", "Nf3"]);
    assert_eq!(
        shown(line("e2e4 e7e5"), Notation::Descriptive),
        ["P-Q4", "N-KB3", "B-Q3"]
    );
    assert_eq!(
        shown(line_from("4k3/8/8/8/8/8/8/K7 w - - 0 1", ""), Notation::San),
        ["Kb2", "Kb1"]
    );
    assert!(shown(line("f2f3 e7e5 g2g4 d8h4"), Notation::San).is_empty());
}

#[test]
fn only_a_whole_move_with_its_square_is_plain() {
    let judge = |text| {
        (
            looks_like_move(text, Letters::English),
            is_plain_move(text, Letters::English),
        )
    };
    for text in "e4|Nf3!|1. e4|exd5|e2e4|O-O|0-0-0|knight to f3|P-K4|B-B4|e8=Q\n".split('|') {
        assert_eq!(judge(text), (true, true), "{text}");
    }
    let doubtful = "Nf3?|Nf3!?|e4？|e4⁉|gf|ed|castle|castle long|ooo|o.o|PxP|queen takes pawn|\
                    a one|play e4|e2\ne4|queen to king|Q. checks";
    for text in doubtful.split('|') {
        assert_eq!(judge(text), (true, false), "{text}");
    }
    for text in "e5 :)|e5:)|e5 :(|e5 ;)|\"Nc6\"|(a6)|h3)|e4...|4244".split('|') {
        assert!(!is_plain_move(text, Letters::English), "{text}");
    }
    for text in "resign|e4 is good|why not e4|nice|gg|:P|2026|".split('|') {
        assert_eq!(judge(text), (false, false), "{text}");
    }
}

#[test]
fn a_move_shows_its_family() {
    use crate::chess::notation::Family::{Algebraic, Descriptive};
    for (texts, expected) in [
        ("e4|Bb4|Nxb5|Sf3|5254", &[Algebraic][..]),
        ("P-K4|B-B4|P. to K's 4th.|PxQP|Q. checks.", &[Descriptive]),
        ("O-O|Castles|PxP|BB4", &[Algebraic, Descriptive]),
        ("Resigns.|White|P to|12.", &[]),
    ] {
        for text in texts.split('|') {
            assert_eq!(families(text), expected, "{text}");
        }
    }
}
