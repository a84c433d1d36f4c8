//! Why a game, or a whole file, could not be read.

use std::{fmt, io};

use thiserror::Error;

use super::{MOST_BYTES, MOST_NESTING, MOST_PLIES, MOST_TAGS};
use crate::chess::FenError;

/// A game or a file that could not be read. It prints the game, the line, the move and the cause.
#[derive(Debug, Error)]
pub(crate) struct ReadError {
    /// The game's number and the line's, both from 1, unless the whole file is at fault.
    place: Option<(usize, usize)>,
    cause: Cause,
    /// Something about the file that may be behind it.
    pub(super) warning: Option<String>,
}

impl ReadError {
    pub(super) fn in_game(game: usize, GameError { line, cause }: GameError) -> Self {
        let place = Some((game, line));
        Self {
            place,
            cause,
            warning: None,
        }
    }

    pub(super) fn in_file(cause: Cause) -> Self {
        Self {
            place: None,
            cause,
            warning: None,
        }
    }

    /// What is wrong, without the game and the line.
    pub fn cause(&self) -> String {
        self.cause.to_string()
    }

    pub fn is_of_whole_file(&self) -> bool {
        self.place.is_none()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((game, line)) = self.place {
            write!(f, "Game {game}, line {line}: ")?;
        }
        self.cause.fmt(f)?;
        self.warning
            .iter()
            .try_for_each(|warning| write!(f, " {warning}"))
    }
}

/// What is wrong with a game, and on which line of the file.
#[derive(Debug)]
pub(super) struct GameError {
    pub line: usize,
    pub cause: Cause,
}

#[derive(Debug, Error)]
pub(super) enum Cause {
    #[error("The file could not be read: {0}.")]
    Io(#[from] io::Error),
    #[error("This is {0}, not a text file. Unpack it, or save the games as PGN or plain text.")]
    NotText(&'static str),
    #[error("No game was found. A game is PGN, or just moves, such as 1. e4 e5 or 1. P-K4 P-K4.")]
    NoGame,
    #[error("The game or the line is longer than the limit of {} MiB.", MOST_BYTES >> 20)]
    TooBig,
    #[error("The game is longer than the limit of {MOST_PLIES} plies.")]
    TooLong,
    #[error("The game has more than the limit of {MOST_TAGS} tags.")]
    TooManyTags,
    #[error("Variations are nested deeper than the limit of {MOST_NESTING}.")]
    TooDeep,
    #[error("The {0} here is never closed. Add the missing {1}.")]
    Unclosed(char, char),
    #[error("The {1} here closes nothing. Remove it, or add the missing {0}.")]
    Unopened(char, char),
    #[error("The variant \"{0}\" is not supported, only standard chess and Chess960.")]
    Variant(String),
    #[error("The FEN cannot be played from: {0}.")]
    Fen(FenError),
    #[error(
        "{0} cannot be read as a move. Correct it, or put it in {{braces}} if it is a comment."
    )]
    Unreadable(String),
    #[error("{0} has another language's piece letter. Choose that language's letters.")]
    OtherLetters(String),
    #[error("{0} is illegal. {1}")]
    Illegal(String, String),
    #[error("{0} is ambiguous: it could be {1}. Write the one that was played.")]
    Ambiguous(String, String),
    #[error(
        "{0} is a null move, and nobody may pass in a game. Supply the move that was played, or \
         end the game before it."
    )]
    NullMove(String),
    #[error("Move {found} stands where {due} is due. Supply what is missing, or fix the number.")]
    Missing { found: u32, due: String },
    #[error("The moves begin at number {0}. Add the earlier ones, or a FEN tag with the position.")]
    Fragment(u32),
}

impl Cause {
    pub fn at(self, line: usize) -> GameError {
        GameError { line, cause: self }
    }
}

/// The start of a file's own text, fit to print in a message.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 48;
    let mut chars = text.chars().filter(|c| !c.is_control());
    let mut excerpt: String = chars.by_ref().take(LONGEST).collect();
    excerpt.extend(chars.next().map(|_| '…'));
    excerpt
}
