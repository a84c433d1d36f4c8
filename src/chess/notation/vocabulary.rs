//! The words and signs that a move may contain.

use super::pattern::Check::{Discovered, Double, Mate, Plain};
use super::tokens::Token::{self, *};
use crate::chess::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::Wing;

/// Each token with its spellings. The longest that fits is taken, and a space in one stands for
/// any number of spaces, dots and hyphens.
#[rustfmt::skip]
pub(super) const VOCABULARY: &[(Token, &[&str])] = &[
    (Man(Pawn), &[
        "pawn", "pawns", "♙", "♟", "gambit p", "gambit pawn", "doubled p", "doubled pawn",
    ]),
    (Man(Knight), &["knight", "knights", "night", "nite", "horse", "♘", "♞"]),
    (Man(Bishop), &["bishop", "bishops", "♗", "♝"]),
    (Man(Rook), &["rook", "rooks", "♖", "♜"]),
    (Man(Queen), &["queen", "♕", "♛"]),
    (Man(King), &["king", "kings", "♔", "♚"]),
    (Queens, &["queens", "queening"]),
    (Possessive, &["'s"]),
    (Own, &["his", "her", "its", "his own", "her own", "its own"]),

    (Dash, &["-", "--"]),
    (To, &["to", "onto", "->", "-->", "=>", ">", "→"]),
    (Takes, &["x", ":", "takes", "take", "tks", "captures", "capture"]),
    (From, &["from"]),
    (On, &["on", "at"]),
    (Open, &["("]),
    (Close, &[")"]),
    (Slash, &["/"]),

    (Square, &["square", "squares", "sq"]),
    (Number(1), &["one"]),
    (Number(2), &["two"]),
    (Number(3), &["three"]),
    (Number(4), &["four"]),
    (Number(5), &["five"]),
    (Number(6), &["six"]),
    (Number(7), &["seven"]),
    (Number(8), &["eight"]),
    (Ordinal(1), &["first", "1st"]),
    (Ordinal(2), &["second", "2nd"]),
    (Ordinal(3), &["third", "3rd"]),
    (Ordinal(4), &["fourth", "4th"]),
    (Ordinal(5), &["fifth", "5th"]),
    (Ordinal(6), &["sixth", "6th"]),
    (Ordinal(7), &["seventh", "7th"]),
    (Ordinal(8), &["eighth", "8th"]),

    (Zero, &["o", "0"]),
    (Castles, &["castle", "castles", "castling"]),
    (Flank(Wing::King), &["short", "kingside", "kingsside"]),
    (Flank(Wing::Queen), &["long", "queenside", "queensside"]),
    (Side, &["side", "wing"]),

    (Becomes, &[
        "=", "equals", "becomes", "becoming", "making", "makes", "promote", "promotes",
        "promoting", "promoted", "promotion", "underpromote", "underpromotes", "claims",
        "claiming",
    ]),
    (EnPassant, &["e p", "en passant", "en passent", "en pass", "en pas", "in passing"]),
    (Sign(Plain), &["+", "ch", "chk", "check", "checking"]),
    (Sign(Discovered), &["dis", "disc", "discovered", "discovering"]),
    (Sign(Double), &["++", "dbl", "dble", "dou", "doub", "double"]),
    (Sign(Mate), &["#", "mate", "mating", "checkmate"]),
    (Gives(Plain), &["checks", "gives check"]),
    (Gives(Mate), &["mates", "checkmates", "gives mate", "gives checkmate"]),

    (Filler, &[
        "the", "my", "move", "moves", "goes", "play", "i play", "please", "with", "and", "and wins",
        "forward",
    ]),
];
