//! Offering moves: for a half-typed text, and as examples.

use super::clean::clean;
use super::{Letters, Notation, Unplayable, read, spellings, write};
use crate::chess::{Line, Move, Role, Square, Wing};

/// The legal moves that `partial` is or could become, the likeliest first.
pub(crate) fn suggest(partial: &str, line: &Line, letters: Letters) -> Vec<Move> {
    let Some(typed) = clean(partial, letters) else {
        return Vec::new();
    };
    let mut moves = match read(partial, line, letters) {
        Ok(played) => vec![played],
        Err(Unplayable::Ambiguous(moves) | Unplayable::PromotionNeeded(moves)) => moves,
        Err(Unplayable::Unreadable | Unplayable::Illegal(_)) => Vec::new(),
    };
    let mut others: Vec<_> = (line.position().legal_moves().into_iter())
        .filter(|legal| !moves.contains(legal))
        .filter_map(|legal| Some((spelling_rank(&typed, line, legal, letters)?, legal)))
        .collect();
    others.sort_by_key(|&(rank, m)| (rank, m.role, m.from.file(), m.to.file(), m.to));
    moves.extend(others.into_iter().map(|(_, legal)| legal));
    moves
}

/// The rank of the most usual spelling of `played` that begins with `typed`. SAN is 0.
fn spelling_rank(typed: &str, line: &Line, played: Move, letters: Letters) -> Option<usize> {
    let san = write(line, played, Notation::San, letters);
    if san.starts_with(typed) {
        return Some(0);
    }
    let typed = key(typed);
    let mut forms = vec![algebraic(line, played, san, letters), phrases(played)];
    // One letter would fit too much: `N` is not asking for the knight's pawn, nor `f` for `Nf3`.
    if typed.len() > 1 {
        if played.castling().is_none() && (played.role != Role::Pawn || typed.contains('p')) {
            let modern = spellings::descriptive(line, played);
            let old = modern
                .iter()
                .map(|spelling| spelling.replace('N', "Kt"))
                .collect();
            forms.extend([modern, old]);
        }
        forms.push(vec![played.to.to_string()]);
    }
    let fits = |form: &Vec<String>| {
        form.iter()
            .any(|spelling| key(spelling).starts_with(&typed))
    };
    Some(1 + forms.iter().position(fits)?)
}

/// The move in SAN, loose SAN, coordinates and numerals.
fn algebraic(line: &Line, played: Move, san: String, letters: Letters) -> Vec<String> {
    let Move { role, from, to, .. } = played;
    let new_piece = played.promotion().map_or(' ', Role::char);
    let letter = letters.latin(role).map(String::from).unwrap_or_default();
    let link = if played.capture.is_some() { "x" } else { "" };
    let numeral = |square: Square| format!("{}{}", square.file() as u8 + 1, square.rank());
    let mut spellings = vec![
        san.replace(['x', '='], ""),
        san,
        line.position().uci(played),
        format!("{from}{link}{to}{new_piece}"),
        format!("{letter}{link}{to}"),
        format!("{letter}{from}{link}{to}"),
        numeral(from) + numeral(to).as_str(),
    ];
    if letters.role(role.char()) == Some(role) {
        spellings.push(line.position().san(played));
    }
    spellings
}

/// The move in plain English.
fn phrases(played: Move) -> Vec<String> {
    let Move { role, from, to, .. } = played;
    if let Some(wing) = played.castling() {
        let names = match wing {
            Wing::King => ["short", "kingside"],
            Wing::Queen => ["long", "queenside"],
        };
        let orders = |name| {
            [
                format!("castle {name}"),
                format!("castles {name}"),
                format!("{name} castle"),
            ]
        };
        return names.into_iter().flat_map(orders).collect();
    }
    let mut ends = vec![format!("to {to}"), to.to_string()];
    if let Some(victim) = played.capture {
        ends.extend([
            format!("takes {to}"),
            format!("takes on {to}"),
            format!("takes {victim}"),
        ]);
    }
    let movers = [
        role.to_string(),
        format!("{role} {from}"),
        format!("{role} from {from}"),
        from.to_string(),
    ];
    let mut phrases: Vec<_> = (movers.iter())
        .flat_map(|mover| ends.iter().map(move |end| format!("{mover} {end}")))
        .collect();
    phrases.extend(ends.into_iter().filter(|end| end.starts_with("takes")));
    phrases
}

/// What is left of a spelling when letter case and punctuation are set aside.
fn key(text: &str) -> String {
    (text
        .chars()
        .map(|c| Role::from_figurine(c).map_or(c, Role::char)))
    .filter(|c| !matches!(c, ' ' | '.' | '-' | '(' | ')'))
    .map(|c| {
        if c == '0' {
            'o'
        } else {
            c.to_ascii_lowercase()
        }
    })
    .collect()
}

/// Up to three legal moves, by different kinds of men where there are such.
pub(crate) fn examples(line: &Line, notation: Notation, letters: Letters) -> Vec<String> {
    let mut moves = line.position().legal_moves().to_vec();
    // Quiet, central moves look natural, and are not mistaken for advice.
    let off_centre = |index: u8| (2 * index).abs_diff(7);
    moves.sort_by_key(|m| {
        let distance = off_centre(m.to.file() as u8) + off_centre(m.to.rank() as u8);
        (
            m.role,
            m.capture.is_some(),
            distance,
            std::cmp::Reverse(m.to.file()),
        )
    });
    let mut chosen = moves.clone();
    chosen.dedup_by_key(|m| m.role);
    if chosen.len() == 1 {
        chosen.extend(moves.get(1));
    }
    (chosen.into_iter().take(3))
        .map(|played| write(line, played, notation, letters))
        .collect()
}
