//! The words and signs that a move may contain.

use self::Token::*;
use super::pattern::Check::{self, Discovered, Double, Mate, Plain};
use crate::chess::Role::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::Wing;

/// The smallest part of a move that means something. [`VOCABULARY`] has the spellings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// In the case in which it was typed. Only a grammar can tell a file from a piece.
    Letter(char),
    Digit(u8),
    /// A number spelled out.
    Number(u8),
    Ordinal(u8),
    /// A name spelled out, or a figurine.
    Man(Role),
    /// The verb, or a possessive that lost its apostrophe.
    Queens,
    Possessive,
    Own,
    Dash,
    To,
    Takes,
    From,
    On,
    Open,
    Close,
    Slash,
    Square,
    Zero,
    Castles,
    Flank(Wing),
    Side,
    Becomes,
    EnPassant,
    Sign(Check),
    /// "Checks" or "mates", which can stand for the whole move.
    Gives(Check),
    /// A word that adds nothing.
    Filler,
}

/// Each token with its spellings. The longest that fits is taken, and a space in one stands for
/// any number of spaces, dots and hyphens.
#[rustfmt::skip]
pub(super) const VOCABULARY: &[(Token, &[&str])] = &[
    (Man(Pawn), &[
        "pawn", "pawns", "♙", "♟", "gambit p", "gambit pawn", "doubled p", "doubled pawn",
    ]),
    (Man(Knight), &["knight", "knights", "night", "nite", "horse", "♘", "♞"]),
    (Man(Bishop), &["bishop", "bishops", "♗", "♝"]),
    (Man(Rook), &["rook", "rooks", "tower", "♖", "♜"]),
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
