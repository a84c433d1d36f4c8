//! UCI, the notation of engines and of our own storage.

use crate::chess::{Move, MoveKind, MoveList, Position, Role, Square, Variant};

impl Position {
    /// A legal move in UCI. Castling is the king's move in standard chess, and king takes rook in
    /// Chess960, where the king may stay put or make a step that is also an ordinary move.
    pub fn uci(&self, played: Move) -> String {
        let mut text = String::with_capacity(5);
        for square in [played.from, self.uci_target(played)] {
            text.extend([square.file().char(), square.rank().char()]);
        }
        text.extend(
            played
                .promotion()
                .map(|role| role.char().to_ascii_lowercase()),
        );
        text
    }

    /// The legal move that [`Self::uci`] writes as `text`.
    pub fn parse_uci(&self, text: &str) -> Option<Move> {
        let from = Square::from_name(text.get(..2)?)?;
        let to = Square::from_name(text.get(2..4)?)?;
        let promotion = match text.as_bytes()[4..] {
            [] => None,
            [letter] => Some(Role::from_char(letter.into())?),
            _ => return None,
        };
        let fits = |&legal: &Move| self.uci_target(legal) == to && legal.promotion() == promotion;
        let mut moves = MoveList::new();
        self.add_legal_moves(from.into(), &mut moves);
        moves.iter().copied().find(fits)
    }

    /// Where `played` points: at its square, or at the rook if it castles in Chess960.
    pub(crate) fn uci_target(&self, played: Move) -> Square {
        match (played.kind, self.variant()) {
            (MoveKind::Castle(rook), Variant::Chess960) => rook,
            _ => played.to,
        }
    }
}
