//! The fast path for clean SAN, which is nearly every move of a PGN file. It allocates nothing, and
//! works back from the target instead of listing the legal moves.

use super::Letters;
use crate::chess::{Bitboard, File, Move, MoveKind, Position, Rank, Role, Square, Wing, attacks};

/// The move that `text` is in SAN. `None` says only that the full reader must decide.
pub(super) fn san(text: &str, position: &Position, letters: Letters) -> Option<Move> {
    let text = text.trim_end_matches(['+', '#', '!', '?']).as_bytes();
    match *text {
        [b'O', b'-', b'O'] => castle(position, Wing::King),
        [b'O', b'-', b'O', b'-', b'O'] => castle(position, Wing::Queen),
        [b'a'..=b'h', ..] => pawn(text, position, letters),
        [letter @ b'A'..=b'Z', ref rest @ ..] if !letters.may_be_file(letter.into()) => {
            piece(letters.role(letter.into())?, rest, position)
        }
        _ => None,
    }
}

fn castle(position: &Position, wing: Wing) -> Option<Move> {
    (position.legal_moves().iter().copied()).find(|legal| legal.castling() == Some(wing))
}

fn piece(role: Role, text: &[u8], position: &Position) -> Option<Move> {
    let (origin, &[file, rank]) = text.split_last_chunk()?;
    let to = square(file, rank)?;
    let (origin, takes) = origin
        .strip_suffix(b"x")
        .map_or((origin, false), |origin| (origin, true));
    let (board, man) = (position.board(), role.of(position.turn()));
    let capture = board.role_at(to);
    if role == Role::Pawn || takes != capture.is_some() || board.by_color(man.color).contains(to) {
        return None;
    }
    let in_reach = attacks::of(man, to, board.occupied()) & board.by_piece(man);
    let named: Bitboard = match *origin {
        [] => Bitboard::FULL,
        [file @ b'a'..=b'h'] => File::from_char(file.into())?.into(),
        // With no need for the rank, `B2b4` may be a phone's spelling of `b2b4`.
        [rank] if in_reach.several() => Rank::from_char(rank.into())?.into(),
        [file, rank] => square(file, rank)?.into(),
        _ => return None,
    };
    let kind = MoveKind::Normal;
    let mut legal = (in_reach & named)
        .into_iter()
        .map(|from| Move {
            role,
            from,
            to,
            capture,
            kind,
        })
        .filter(|&candidate| is_safe(position, candidate));
    legal.next().filter(|_| legal.next().is_none())
}

fn pawn(text: &[u8], position: &Position, letters: Letters) -> Option<Move> {
    let (board, us) = (position.board(), position.turn());
    let (text, kind) = match *text {
        [ref text @ .., b'=', letter] => {
            let role = letters
                .role(letter.into())
                .filter(|role| Role::PROMOTIONS.contains(role))?;
            (text, MoveKind::Promotion(role))
        }
        _ => (text, MoveKind::Normal),
    };
    let behind = |square: Square| square.offset(0, -us.forward());
    let (from, to) = match *text {
        [file, rank] => {
            let to = square(file, rank).filter(|&to| !board.occupied().contains(to))?;
            let near = behind(to)?;
            let leaps =
                to.rank() == Rank::Fourth.relative_to(us) && !board.occupied().contains(near);
            (if leaps { behind(near)? } else { near }, to)
        }
        [origin, b'x', file, rank] if origin.abs_diff(file) == 1 => {
            let to = square(file, rank).filter(|&to| board.by_color(!us).contains(to))?;
            (
                Square::new(File::from_char(origin.into())?, behind(to)?.rank()),
                to,
            )
        }
        _ => return None,
    };
    let (role, capture) = (Role::Pawn, board.role_at(to));
    let candidate = Move {
        role,
        from,
        to,
        capture,
        kind,
    };
    let promotes = to.rank() == Rank::Eighth.relative_to(us);
    let sound =
        board.by_piece(role.of(us)).contains(from) && promotes == (kind != MoveKind::Normal);
    (sound && is_safe(position, candidate)).then_some(candidate)
}

fn square(file: u8, rank: u8) -> Option<Square> {
    Some(Square::new(
        File::from_char(file.into())?,
        Rank::from_char(rank.into())?,
    ))
}

fn is_safe(position: &Position, candidate: Move) -> bool {
    position.checkers_after(candidate).is_empty()
}
