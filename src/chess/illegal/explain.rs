//! Explaining an illegal move in words.

use super::advice::Adviser;
use super::phrases::{kind, man, men, region, sentence, squares};
use super::{CastlingFault, Illegal, StepFault};
use crate::chess::notation::{Letters, Notation};
use crate::chess::{Bitboard, Line, Position, Rank, Role, Square, Wing};

impl Illegal {
    /// A sentence to the mover on what is wrong, and one on what can be played instead. It is
    /// plain text but for the backticks round a suggested move.
    pub(crate) fn explain(&self, line: &Line, notation: Notation, letters: Letters) -> String {
        let reason = sentence(self.reason(line.position()));
        match Adviser::new(line, notation, letters).advice(self) {
            Some(advice) => format!("{reason} {}", sentence(advice)),
            None => reason,
        }
    }

    fn reason(&self, position: &Position) -> String {
        let (us, them) = (position.turn(), !position.turn());
        match *self {
            Self::NoSuchMan { role, among } => format!("you have no {role} on {}", region(among)),
            Self::EmptyOrigin { square } => format!("there is no piece on {square}"),
            Self::OpponentsMan { square } => {
                format!(
                    "{} is {them}'s, and you are playing {us}",
                    man(position, square)
                )
            }
            Self::WrongMan { square, named } => {
                let role = kind(position.board().role_at(square));
                format!("your piece on {square} is a {role}, not a {named}")
            }
            Self::NoSuchVictim { victim, among } => {
                format!(
                    "{them} has no {victim} on {} for you to capture",
                    region(among)
                )
            }
            Self::TakesKing => {
                "a king is never captured: the game is won by checkmating it".to_owned()
            }
            Self::OutOfReach { men, targets } => out_of_reach(position, men, targets),
            Self::NoCapture { role, victim } => {
                let victim = victim.map_or("anything".to_owned(), |victim| format!("a {victim}"));
                format!("you have no {} that can capture {victim} now", kind(role))
            }
            Self::NoCheck { role, mate } => {
                let check = if mate { "checkmate" } else { "check" };
                format!("you have no {} move that gives {check}", kind(role))
            }
            Self::NoEnPassant => "you cannot capture en passant: that takes a pawn that has just \
                                  moved two squares to land beside yours"
                .to_owned(),
            Self::Step { from, to, fault } => step(position, from, to, fault),
            Self::Castling { wing, fault } => castling(position, wing, fault),
        }
    }
}

fn out_of_reach(position: &Position, men: Bitboard, targets: Bitboard) -> String {
    let (board, targets) = (position.board(), region(targets));
    let role = (Role::ALL.into_iter()).find(|&role| men & board.by_role(role) == men);
    let Some(role) = role else {
        return format!("none of your pieces can reach {targets}");
    };
    let who = match men.len() {
        1 => format!("your {role} on {} cannot", squares(men, "and")),
        2 => format!("your {role}s on {} cannot", squares(men, "and")),
        _ => format!("none of your {role}s can"),
    };
    let how = match role {
        Role::Pawn => "moves straight ahead and captures one square diagonally ahead",
        Role::Knight => "jumps two squares one way and one to the side",
        Role::Bishop => "moves along diagonals",
        Role::Rook => "moves along ranks and files",
        Role::Queen => "moves along ranks, files and diagonals",
        Role::King => "moves one square at a time",
    };
    format!("{who} reach {targets}: a {role} {how}")
}

fn step(position: &Position, from: Square, to: Square, fault: StepFault) -> String {
    let (us, board) = (position.turn(), position.board());
    let (mover, occupant) = (man(position, from), man(position, to));
    let beside = man(position, Square::new(to.file(), from.rank()));
    let king = position.king(us);
    match fault {
        StepFault::AlreadyThere => format!("your {} is already on {to}", kind(board.role_at(to))),
        StepFault::Blocked { by } => {
            format!(
                "{mover} cannot reach {to}: {} is in the way",
                man(position, by)
            )
        }
        StepFault::OwnMan => {
            format!(
                "{mover} cannot go to {to}: your own {} is there",
                kind(board.role_at(to))
            )
        }
        StepFault::NothingToCapture => format!("there is nothing on {to} for {mover} to capture"),
        StepFault::PawnDirection => {
            format!("{mover} cannot go to {to}: a pawn never moves backwards or sideways")
        }
        StepFault::PawnTooFar => format!(
            "{mover} cannot reach {to}: a pawn moves one square, or two from its starting square"
        ),
        StepFault::LateDoubleStep => format!(
            "{mover} cannot reach {to}: a pawn may move two squares only from its starting square"
        ),
        StepFault::PawnCapturesAhead => format!(
            "{mover} is blocked by {occupant}: a pawn captures diagonally, never straight ahead"
        ),
        StepFault::PawnNeedsCapture => format!(
            "there is nothing on {to} for {mover} to capture, and a pawn moves diagonally only to \
             capture"
        ),
        StepFault::EnPassantOntoVictim => {
            format!("{mover} can take {beside} only en passant, which lands behind it on {to}")
        }
        StepFault::EnPassantTooLate => format!(
            "it is too late for {mover} to take {beside} en passant on {to}: that is allowed only \
             straight after the double step"
        ),
        StepFault::EnPassantAfterOneStep => format!(
            "{mover} cannot take {beside} en passant on {to}: that pawn came one square, not two"
        ),
        StepFault::EnPassantExposesKing { by } => format!(
            "taking en passant on {to} with {mover} would leave your king on {king} in check from \
             {}",
            man(position, by)
        ),
        StepFault::Pinned { by } => {
            format!(
                "{mover} is pinned to your king on {king} by {}",
                man(position, by)
            )
        }
        StepFault::StillInCheck { by } => format!(
            "your king on {king} would still be in check from {}",
            men(position, by)
        ),
        StepFault::IntoCheck { by } if board.occupied().contains(to) => format!(
            "your king cannot take {occupant}: it would be in check there from {}",
            men(position, by)
        ),
        StepFault::IntoCheck { by } if by == position.king(!us).into() => format!(
            "your king cannot go to {to}, next to {}: kings never stand side by side",
            men(position, by)
        ),
        StepFault::IntoCheck { by } => format!(
            "your king cannot go to {to}: it would be in check there from {}",
            men(position, by)
        ),
        StepFault::PromotionTo(role) => format!(
            "a pawn that reaches {to} must become a queen, rook, bishop or knight, not a {role}"
        ),
        StepFault::PromotionTooEarly => format!(
            "{mover} cannot be promoted on {to}: it must first reach rank {}",
            Rank::Eighth.relative_to(us)
        ),
        StepFault::PromotionOfPiece => format!("{mover} cannot be promoted: only a pawn can"),
    }
}

fn castling(position: &Position, wing: Wing, fault: CastlingFault) -> String {
    let side = match wing {
        Wing::King => "kingside",
        Wing::Queen => "queenside",
    };
    let why = match fault {
        CastlingFault::AlreadyCastled => return "you have already castled in this game".to_owned(),
        CastlingFault::KingHasMoved => {
            return "you can no longer castle: your king has already moved".to_owned();
        }
        CastlingFault::InCheck { by } => {
            let (king, by) = (position.king(position.turn()), men(position, by));
            return format!(
                "you cannot castle out of check, and your king on {king} is in check from {by}"
            );
        }
        CastlingFault::RookHasMoved { rook } => {
            format!("the rook that began on {rook} has already moved")
        }
        CastlingFault::RookWasTaken { rook } => format!("your rook on {rook} was captured"),
        CastlingFault::NoRook => "you have no rook at home on that side".to_owned(),
        CastlingFault::NoRight => "this game began from a position without that right".to_owned(),
        CastlingFault::Blocked { by } => {
            let verb = if by.several() { "are" } else { "is" };
            format!("{} {verb} in the way", men(position, by))
        }
        CastlingFault::ThroughCheck { square, by } => {
            format!(
                "your king would pass through check on {square}, from {}",
                men(position, by)
            )
        }
        CastlingFault::IntoCheck { square, by } => {
            format!(
                "your king would land in check on {square}, from {}",
                men(position, by)
            )
        }
    };
    format!("you cannot castle {side}: {why}")
}
