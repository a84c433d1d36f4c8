//! The ways to write one move in descriptive notation, whether or not they fit others too.

use super::descriptive::{FILE_NAMES, wing_of};
use super::piece_side::side_of;
use crate::chess::{Color, File, Line, Move, Role, Square, Wing};

/// Each spelling of a move other than castling, the shortest first and without its tail. The
/// last gives both squares in full, so it fits no other move.
pub(super) fn descriptive(line: &Line, played: Move) -> Vec<String> {
    let turn = line.position().turn();
    let movers = names(line, played.role, played.from, played.from);
    let (link, targets) = match played.capture {
        Some(victim) => ('x', names(line, victim, played.victim_square(), played.to)),
        None => ('-', square_names(played.to, turn).into()),
    };
    let mut spellings: Vec<_> = (movers.iter())
        .flat_map(|mover| {
            targets
                .iter()
                .map(move |target| format!("{mover}{link}{target}"))
        })
        .collect();
    spellings.sort_by_key(String::len);
    spellings
}

/// What the man on `square` may be called. Any square in brackets is `shown`.
fn names(line: &Line, role: Role, square: Square, shown: Square) -> Vec<String> {
    let (turn, letter) = (line.position().turn(), role.char());
    let mut names = vec![letter.to_string()];
    match role {
        Role::Pawn => names.extend(file_names(square.file()).map(|file| file + "P")),
        Role::Knight | Role::Bishop | Role::Rook => {
            names.extend(side_of(line, square).map(|side| format!("{}{letter}", initial(side))));
        }
        Role::Queen | Role::King => {}
    }
    if role != Role::Pawn {
        names.push(format!("{letter}({})", shown.rank().relative_to(turn)));
    }
    names.extend(square_names(shown, turn).map(|square| format!("{letter}({square})")));
    names
}

/// `B3` and `KB3`.
fn square_names(square: Square, turn: Color) -> [String; 2] {
    file_names(square.file()).map(|file| format!("{file}{}", square.rank().relative_to(turn)))
}

/// `B` and `KB`.
fn file_names(file: File) -> [String; 2] {
    let short = FILE_NAMES[file as usize].char().to_string();
    match file {
        File::D | File::E => [short.clone(), short],
        _ => [short.clone(), format!("{}{short}", initial(wing_of(file)))],
    }
}

fn initial(side: Wing) -> char {
    match side {
        Wing::King => 'K',
        Wing::Queen => 'Q',
    }
}
