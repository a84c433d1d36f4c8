//! The grammar of English descriptive notation, from `P-K4` to "Q. R. to his 5th".
//!
//! ```text
//! man [(where)] - square tail
//! man [(where)] x man [(where)] tail
//! ```

use super::pattern::{Action, Fit, Meaning, Pattern, Selector};
use super::tokens::Cursor;
use super::vocabulary::Token;
use super::{Letters, tail};
use crate::chess::{Bitboard, Color, File, Rank, Role, Wing};

/// The piece for which each file is named.
pub(super) const FILE_NAMES: [Role; 8] = [
    Role::Rook,
    Role::Knight,
    Role::Bishop,
    Role::Queen,
    Role::King,
    Role::Bishop,
    Role::Knight,
    Role::Rook,
];

/// The half of the board in which `file` lies.
pub(super) fn wing_of(file: File) -> Wing {
    if file < File::E {
        Wing::Queen
    } else {
        Wing::King
    }
}

/// The meanings of a move by `turn`, from whose side the ranks count.
pub(super) fn parse(start: Cursor, turn: Color) -> Vec<Meaning> {
    let with_man = (1..=3).filter_map(|names| {
        let mut at = start;
        let mover = man(&mut at, names)?;
        let mover = mover.within(
            at.attempt(|at| origin(at, mover, turn))
                .unwrap_or(Bitboard::FULL),
        );
        let fit = fit(start.rest, at.rest);
        Some((action(at, mover, turn)?, fit))
    });
    let unnamed_pawn =
        pawn_action(start, Selector::of(Role::Pawn), turn).map(|pattern| (pattern, Fit::Loose));
    (with_man.chain(unnamed_pawn))
        .map(|(pattern, fit)| Meaning { pattern, fit })
        .collect()
}

/// How much `text` looks like descriptive notation, given what follows its man. This matters where
/// `B` could be the b-file: `B-B4` is exact, `b-b4` and `BB4` loose, and `Bb4` unlikely.
fn fit(text: &[Token], after_man: &[Token]) -> Fit {
    use Token::{Dash, Digit, From, Letter, Man, Number, On, Open, Takes, To};
    let stands_on_b_file = |pair: &[Token]| matches!(pair, [Open | On | From, Letter('b')]);
    match (text, after_man) {
        _ if text.windows(2).any(stands_on_b_file) => Fit::Unlikely,
        (_, [Letter('b'), ..] | [Takes, On, ..] | [Takes, _, Digit(_) | Number(_), ..]) => {
            Fit::Unlikely
        }
        ([Man(_), ..], [Dash | To, Letter('b'), ..]) => Fit::Unlikely,
        ([Letter('A'..='Z'), ..], [Dash | To | Takes, Letter('A'..='Z'), ..]) => Fit::Exact,
        _ => Fit::Loose,
    }
}

/// Parses the rest of the move, after the man who moves.
fn action(mut at: Cursor, mover: Selector, turn: Color) -> Option<Pattern> {
    if let Some(pattern) = pawn_action(at, mover, turn).or_else(|| advance(at, mover)) {
        return Some(pattern);
    }
    let pattern = if at.skip(&[Token::Takes]) {
        Pattern::new(mover, Action::Takes, captured(&mut at, mover, turn)?)
    } else if let Some(Token::Gives(check)) = at.peek() {
        at.skip(&[Token::Gives(check)]);
        let target = at.attempt(|at| at.skip(&[Token::On]).then(|| square(at, mover, turn))?);
        let target = Selector::ANY.within(target.unwrap_or(Bitboard::FULL));
        Pattern {
            check: Some(check),
            ..Pattern::new(mover, Action::Checks, target)
        }
    } else {
        let target = if at.skip(&[Token::Dash, Token::To]) {
            let files = files(&mut at, mover)?;
            files & rank(&mut at, turn).unwrap_or(Rank::First.relative_to(turn))
        } else {
            square(&mut at, mover, turn)?
        };
        Pattern::new(mover, Action::Goes, Selector::ANY.within(target))
    };
    tail::finish(pattern, at, Letters::English)
}

/// "Queens", "promotes to a rook" and "takes en passant", which need no square.
fn pawn_action(mut at: Cursor, mover: Selector, turn: Color) -> Option<Pattern> {
    let takes = at.skip(&[Token::Takes]);
    at.skip(&[Token::Open]);
    let pattern = match at.peek().filter(|_| mover.role == Some(Role::Pawn))? {
        Token::EnPassant => Pattern::new(mover, Action::Takes, Selector::of(Role::Pawn)),
        Token::Queens | Token::Becomes if !takes => {
            let last_rank = Selector::ANY.within(Rank::Eighth.relative_to(turn));
            Pattern::new(mover, Action::Goes, last_rank)
        }
        _ => return None,
    };
    tail::finish(pattern, at, Letters::English)
        .filter(|pattern| pattern.en_passant || pattern.promotion.is_some())
}

/// "K. P. two", "Q. B. P. one square".
fn advance(mut at: Cursor, mover: Selector) -> Option<Pattern> {
    let is_pawn = mover.role == Some(Role::Pawn);
    let squares = at.take(|token| match token {
        Token::Number(1) | Token::Digit(1) if is_pawn => Some(1),
        Token::Number(2) | Token::Digit(2) if is_pawn => Some(2),
        _ => None,
    })?;
    at.skip(&[Token::Square]);
    let pattern = Pattern::new(mover, Action::Advances(squares), Selector::ANY);
    // Only a promotion says which pawn is meant by "P. one".
    tail::finish(pattern, at, Letters::English)
        .filter(|it| mover.squares != Bitboard::FULL || it.promotion.is_some())
}

/// What follows "takes": a man, or now and then a square.
fn captured(at: &mut Cursor, mover: Selector, turn: Color) -> Option<Selector> {
    let on_square = at.attempt(|at| {
        at.skip(&[Token::On]);
        square(at, mover, turn)
    });
    if let Some(squares) = on_square {
        return Some(Selector::ANY.within(squares));
    }
    let victim = longest_man(at)?;
    let may_promote = mover.role == Some(Role::Pawn) && victim.role != Some(Role::Pawn);
    // `PxR(Q)` makes a queen; it does not take the rook on the queen's file.
    let is_new_piece = |squares| may_promote && is_whole_files(squares);
    let squares = at.attempt(|at| location(at, victim, turn).filter(|&found| !is_new_piece(found)));
    Some(victim.within(squares.unwrap_or(Bitboard::FULL)))
}

fn is_whole_files(squares: Bitboard) -> bool {
    (squares & Rank::First).any() && (squares & Rank::Eighth).any()
}

/// Where the mover stands. `R1-Q1` needs no brackets, but `B2-B4` is a pawn's coordinates.
fn origin(at: &mut Cursor, mover: Selector, turn: Color) -> Option<Bitboard> {
    match (mover.role?, at.rest) {
        (Role::Rook | Role::Knight, [Token::Digit(_), Token::Dash | Token::Takes, ..]) => {
            rank(at, turn).map(Bitboard::from)
        }
        _ => location(at, mover, turn),
    }
}

/// A square, a file or a rank that tells one man from another: `(B3)`, `/1`, "at K. 5".
fn location(at: &mut Cursor, man: Selector, turn: Color) -> Option<Bitboard> {
    let bracket = at.skip(&[Token::Open]);
    if !at.skip(&[Token::Slash, Token::On, Token::From]) && !bracket {
        return None;
    }
    let files = at.attempt(|at| files(at, man));
    let rank = rank(at, turn).map(Bitboard::from);
    let squares = files.into_iter().chain(rank).reduce(|a, b| a & b)?;
    (!bracket || at.skip(&[Token::Close])).then_some(squares)
}

/// A man with all the names that stand here: in `QBP`, the pawn and not the queen.
pub(super) fn longest_man(at: &mut Cursor) -> Option<Selector> {
    (1..=3)
        .rev()
        .find_map(|names| at.attempt(|at| man(at, names)))
}

/// A man written with this many names: `B`, `QB`, `BP`, `QBP`.
fn man(at: &mut Cursor, names: usize) -> Option<Selector> {
    if names == 1 {
        return name(at).map(Selector::of);
    }
    let pawn = at.attempt(|at| {
        let files = match names {
            2 => named_files(None, name(at)?)?,
            _ => sided_files(at)?,
        };
        (name(at)? == Role::Pawn).then(|| Selector::of(Role::Pawn).within(files))
    });
    pawn.or_else(|| {
        let (side, role) = sided(at).filter(|_| names == 2)?;
        Some(Selector {
            side: Some(side),
            ..Selector::of(role)
        })
    })
}

/// A file with its rank.
fn square(at: &mut Cursor, mover: Selector, turn: Color) -> Option<Bitboard> {
    Some(files(at, mover)? & rank(at, turn)?)
}

/// `KB`, `B` for both bishops' files, "his" for the file of `owner`, "her Kt's".
fn files(at: &mut Cursor, owner: Selector) -> Option<Bitboard> {
    let own = at.skip(&[Token::Own]);
    if let Some(files) = at.attempt(sided_files) {
        return Some(files);
    }
    let own_side = owner
        .side
        .or(owner.role.and_then(wing_named_by))
        .filter(|_| own);
    match name(at) {
        Some(role) => named_files(own_side.filter(|_| wing_named_by(role).is_none()), role),
        None if own => named_files(own_side, owner.role?),
        None => None,
    }
}

fn sided_files(at: &mut Cursor) -> Option<Bitboard> {
    let (side, role) = sided(at)?;
    named_files(Some(side), role)
}

fn named_files(side: Option<Wing>, role: Role) -> Option<Bitboard> {
    let fits = |&file: &File| {
        FILE_NAMES[file as usize] == role && side.is_none_or(|side| side == wing_of(file))
    };
    (File::ALL.into_iter().filter(fits).map(Bitboard::from)).reduce(|a, b| a | b)
}

/// `KB`, "Queen's Rook".
fn sided(at: &mut Cursor) -> Option<(Wing, Role)> {
    let side = wing_named_by(name(at)?)?;
    let role = name(at).filter(|role| matches!(role, Role::Rook | Role::Knight | Role::Bishop))?;
    Some((side, role))
}

fn wing_named_by(role: Role) -> Option<Wing> {
    match role {
        Role::King => Some(Wing::King),
        Role::Queen => Some(Wing::Queen),
        _ => None,
    }
}

fn name(at: &mut Cursor) -> Option<Role> {
    let role = at.take(|token| match token {
        Token::Letter(letter) => Role::from_char(letter),
        Token::Man(role) => Some(role),
        Token::Queens => Some(Role::Queen),
        _ => None,
    })?;
    at.skip(&[Token::Possessive]);
    Some(role)
}

/// `4`, "4th", "3d", "fourth square", or "square" alone for the first.
fn rank(at: &mut Cursor, turn: Color) -> Option<Rank> {
    let number = at.take(|token| match token {
        Token::Digit(number) | Token::Number(number) | Token::Ordinal(number) => Some(number),
        _ => None,
    });
    if let Some(2 | 3) = number {
        at.skip(&[Token::Letter('d'), Token::Letter('D')]);
    }
    let says_square = at.skip(&[Token::Square]);
    let number = number.or(says_square.then_some(1))?;
    Some(Rank::ALL[usize::from(number - 1)].relative_to(turn))
}
