//! Reading and writing FEN, with the X-FEN and Shredder spellings of castling rights.

mod pasted;

use std::fmt::{self, Write};
use std::str::FromStr;

use thiserror::Error;

pub(crate) use self::pasted::{is_link, moves_in_link};
use super::{
    Board, Color, Dropped, File, Piece, Position, Rank, SetupError, Square, Variant, Wing,
};

/// The longest text read as a FEN, in bytes. A real one has up to about 90, and an EPD line or a
/// link has more around it.
const LONGEST: usize = 1024;

/// Why a text is not a playable position.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum FenError {
    /// It is far longer than any FEN.
    #[error("it is longer than {LONGEST} characters")]
    TooLong,
    /// It is a web address with no position in it.
    #[error(
        "that link has no position in it. For a game, get its PGN from the site's share or export \
         menu, and import that"
    )]
    NotInLink,
    /// It is a link to a position in a game with other rules.
    #[error("that link is for {0}, and only standard chess and Chess960 are played here")]
    OtherVariant(&'static str),
    /// Its board has this many ranks.
    #[error("a board has 8 ranks separated by /, and this has {0}")]
    RankCount(usize),
    /// A rank is too long or too short.
    #[error("rank {rank} has {squares} squares instead of 8")]
    #[non_exhaustive]
    RankLength {
        /// Which.
        rank: Rank,
        /// How many squares it has.
        squares: usize,
    },
    /// A character of the board stands for nothing.
    #[error(
        "{found:?} on rank {rank} is neither a piece (KQRBNP, kqrbnp) nor a number from 1 to 8"
    )]
    #[non_exhaustive]
    Piece {
        /// Where it is.
        rank: Rank,
        /// The character.
        found: char,
    },
    /// A field after the board cannot be read.
    #[error("the {field} is {found:?}, where it should be {expected}")]
    #[non_exhaustive]
    Field {
        /// Its name, in words that may change.
        field: &'static str,
        /// Its text.
        found: String,
        /// What belongs there, in words that may change.
        expected: &'static str,
    },
    /// This word follows the sixth field.
    #[error("{0:?} follows the last field")]
    Trailing(String),
    /// It is well formed, but nobody could play from it.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl Position {
    /// Reads a FEN, and lists the rights in it that its board contradicts. Fields after the board
    /// may be left off from the end: White then moves, and nobody may castle. An EPD line and
    /// a link to an analysis board are read too.
    ///
    /// ```
    /// use rookery::chess::{Position, Variant};
    ///
    /// let (position, dropped) = Position::from_fen("4k3/8/8/8/8/8/8/R3K3 w KQ", Variant::Standard)?;
    /// assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1");
    /// assert_eq!(dropped.len(), 1);
    /// # Ok::<(), rookery::chess::FenError>(())
    /// ```
    pub fn from_fen(text: &str, variant: Variant) -> Result<(Self, Vec<Dropped>), FenError> {
        if text.len() > LONGEST {
            return Err(FenError::TooLong);
        }
        let text = pasted::fen_in(text)?;
        let mut fields = text.split_whitespace();
        let board = fields.next().unwrap_or_default().parse()?;
        let turn = match fields.next() {
            None | Some("w" | "W") => Color::White,
            Some("b" | "B") => Color::Black,
            Some(other) => return Err(bad("side to move", other, "w or b")),
        };
        let mut position = Self::playable(board, turn, variant)?;
        let mut dropped = Vec::new();

        let rights = fields.next().unwrap_or_default();
        for letter in rights.chars().filter(|&letter| letter != '-') {
            let granted = position.read_castling(letter);
            if !granted.ok_or_else(|| bad("castling field", rights, "letters of KQkq, or -"))? {
                dropped.push(Dropped::Castling(letter));
            }
        }
        if let Some(name) = fields.next().filter(|&name| name != "-") {
            let square = Square::from_name(&name.to_ascii_lowercase())
                .ok_or_else(|| bad("en passant field", name, "a square, or -"))?;
            if !position.grant_en_passant(square) {
                dropped.push(Dropped::EnPassant(square));
            }
        }
        position.quiet_plies = count(fields.next(), "halfmove clock")?;
        position.move_number = count(fields.next(), "move number")?.max(1);
        match fields.next() {
            Some(extra) => Err(FenError::Trailing(extra.to_owned())),
            None => Ok((position, dropped)),
        }
    }

    /// Whether the board allows the right that `letter` names; `None` if it names none.
    fn read_castling(&mut self, letter: char) -> Option<bool> {
        let color = Color::of_letter(letter);
        let rook = match letter.to_ascii_lowercase() {
            'k' => self.outermost_rook(color, Wing::King),
            'q' => self.outermost_rook(color, Wing::Queen),
            file => Some(Square::new(
                File::from_char(file)?,
                Rank::First.relative_to(color),
            )),
        };
        Some(rook.is_some_and(|rook| self.grant_castling(color, rook)))
    }

    /// Its FEN. A castling right is named by its file only where `KQkq` would mean another rook
    /// (X-FEN), and an en passant square only when the capture is legal.
    pub fn fen(&self) -> String {
        let mut rights = String::new();
        for color in Color::ALL {
            for wing in Wing::ALL {
                let letter = match self.castling_rook(color, wing) {
                    None => continue,
                    Some(rook) if Some(rook) != self.outermost_rook(color, wing) => {
                        rook.file().char()
                    }
                    Some(_) if wing == Wing::King => 'k',
                    Some(_) => 'q',
                };
                rights.push(color.pick(letter.to_ascii_uppercase(), letter));
            }
        }
        format!(
            "{} {} {} {} {} {}",
            self.board,
            self.turn.pick('w', 'b'),
            if rights.is_empty() { "-" } else { &rights },
            self.en_passant()
                .map_or("-".into(), |square| square.to_string()),
            self.quiet_plies,
            self.move_number,
        )
    }
}

fn bad(field: &'static str, found: &str, expected: &'static str) -> FenError {
    FenError::Field {
        field,
        found: found.to_owned(),
        expected,
    }
}

fn count(text: Option<&str>, field: &'static str) -> Result<u32, FenError> {
    let text = text.filter(|&text| text != "-").unwrap_or("0");
    let count = text.parse().ok().filter(|&count| count < 1_000_000);
    count.ok_or_else(|| bad(field, text, "a number below a million"))
}

impl FromStr for Board {
    type Err = FenError;

    fn from_str(placement: &str) -> Result<Self, FenError> {
        let rows: Vec<_> = placement.split_terminator('/').collect();
        if rows.len() != 8 {
            return Err(FenError::RankCount(rows.len()));
        }
        let mut board = Self::default();
        for (row, rank) in rows.into_iter().zip(Rank::ALL.into_iter().rev()) {
            let mut squares = 0;
            for found in row.chars() {
                if let Some(empty @ 1..=8) = found.to_digit(10) {
                    squares += empty as usize;
                    continue;
                }
                let piece = Piece::from_char(found).ok_or(FenError::Piece { rank, found })?;
                if let Some(&file) = File::ALL.get(squares) {
                    board.toggle(Square::new(file, rank), piece);
                }
                squares += 1;
            }
            if squares != 8 {
                return Err(FenError::RankLength { rank, squares });
            }
        }
        Ok(board)
    }
}

impl From<Board> for String {
    fn from(board: Board) -> Self {
        board.to_string()
    }
}

impl TryFrom<String> for Board {
    type Error = FenError;

    fn try_from(placement: String) -> Result<Self, FenError> {
        placement.parse()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in Rank::ALL.into_iter().rev() {
            let row = File::ALL.map(|file| self.piece_at(Square::new(file, rank)));
            for run in row.chunk_by(|a, b| a.is_none() && b.is_none()) {
                match run[0] {
                    Some(piece) => f.write_char(piece.char())?,
                    None => write!(f, "{}", run.len())?,
                }
            }
            if rank != Rank::First {
                f.write_char('/')?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<(Position, Vec<Dropped>), FenError> {
        Position::from_fen(text, Variant::Standard)
    }

    #[test]
    fn an_unplayable_position_is_refused_with_its_cause() {
        for (fen, cause) in [
            ("8/8/8/8/8/8/8/4K3 w", "Black has no king"),
            ("4k3/8/8/8/8/8/8/3KK3 w", "White has more than one king"),
            (
                "P3k3/8/8/8/8/8/8/4K3 w",
                "the pawn on a8 stands on a back rank",
            ),
            (
                "4k3/8/8/8/8/8/4R3/4K3 w",
                "Black is in check from e2, but it is White's move",
            ),
            (
                "8/8/8/8/8/8/4k3/4K3 b",
                "White is in check from e2, but it is Black's move",
            ),
            (
                "4k3/8/8/8/8/P7/PPPPPPPP/4K3",
                "White has more than eight pawns",
            ),
            (
                "4k3/8/8/8/8/8/4K3 w",
                "a board has 8 ranks separated by /, and this has 7",
            ),
            ("4k4/8/8/8/8/8/8/4K3 w", "rank 8 has 9 squares instead of 8"),
            (
                "4k3/8/8/8/8/8/8/4K3 x",
                "the side to move is \"x\", where it should be w or b",
            ),
        ] {
            assert_eq!(read(fen).unwrap_err().to_string(), cause);
        }
    }

    #[test]
    fn rights_that_the_board_contradicts_are_dropped() {
        let (position, dropped) = read("r2k3r/8/8/8/8/8/8/R3K1R1 w KQk e6 0 1").unwrap();
        assert_eq!(position.fen(), "r2k3r/8/8/8/8/8/8/R3K1R1 w Q - 0 1");
        let expected = [
            Dropped::Castling('K'),
            Dropped::Castling('k'),
            Dropped::EnPassant(Square::E6),
        ];
        assert_eq!(dropped, expected);
    }

    #[test]
    fn an_en_passant_square_with_no_taker_is_no_contradiction() {
        let (_, dropped) = read("4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1").unwrap();
        assert_eq!(dropped, []);
    }

    #[test]
    fn a_fen_is_read_as_people_paste_it() {
        let clean = read("4k3/8/8/8/8/8/8/R3K3 b - - 3 9");
        assert!(clean.is_ok());
        assert_eq!(
            read("\u{feff} “4k3/8/8/8/8/8/8/R3K3  B – – 3\u{a0}9”\r\n"),
            clean
        );
        assert_eq!(read("[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 3 9\"]"), clean);
        assert_eq!(read("4k3/8/8/8/8/8/8/R3K3_b_-_-_3_9"), clean);
    }

    #[test]
    fn x_fen_names_an_inner_rook_by_its_file() {
        let (position, _) =
            Position::from_fen("rk5r/8/8/8/8/8/8/RK2R2R w EAha", Variant::Chess960).unwrap();
        assert_eq!(position.fen(), "rk5r/8/8/8/8/8/8/RK2R2R w EQkq - 0 1");
    }
}
