//! Reading what someone attached or pasted.

use crate::chess::notation::Letters;
use crate::chess::pgn::{Reader, Record};
use crate::decode::CodePage;
use crate::games::import_notes::ImportNotes;

/// The most games in one file, good or bad.
pub const MOST_GAMES: usize = 100;
/// The most text in one file. A score that is ambiguous at every move takes seconds at this size.
pub const MOST_BYTES: usize = 128 << 10;

#[derive(Default)]
pub struct Upload {
    pub games: Vec<(Record, Option<ImportNotes>)>,
    /// Why each of the other games could not be read.
    pub faults: Vec<String>,
    pub warnings: Vec<String>,
}

impl Upload {
    /// Reads `bytes` with a player's piece letters, or with English ones if those fit better:
    /// programs write English letters, whatever their user's language.
    ///
    /// Gives nothing if there are more than [`MOST_GAMES`].
    pub fn read(bytes: &[u8], letters: Letters, code_page: Option<CodePage>) -> Option<Self> {
        let own = Self::read_with(bytes, letters, code_page)?;
        if own.faults.is_empty() || letters == Letters::default() {
            return Some(own);
        }
        match Self::read_with(bytes, Letters::default(), code_page) {
            Some(english) if english.games.len() > own.games.len() => Some(english),
            _ => Some(own),
        }
    }

    fn read_with(bytes: &[u8], letters: Letters, code_page: Option<CodePage>) -> Option<Self> {
        let mut upload = Self::default();
        for (before, game) in Reader::new(bytes, letters).encoded(code_page).enumerate() {
            if before == MOST_GAMES {
                return None;
            }
            match game {
                Ok(parsed) => {
                    let notes = ImportNotes::of(&parsed);
                    upload.games.push((parsed.record, notes));
                    upload.warnings.extend(parsed.warnings);
                }
                Err(fault) => upload.faults.push(fault.to_string()),
            }
        }
        Some(upload)
    }
}

/// A pasted game without the quotes or the code fence that it came in.
pub fn unwrapped(pasted: &str) -> &str {
    let inside = |open, close| pasted.strip_prefix(open)?.strip_suffix(close);
    if let Some(fenced) = inside("```", "```") {
        return fenced.strip_prefix("pgn").unwrap_or(fenced);
    }
    [("`", "`"), ("\"", "\""), ("“", "”"), ("'", "'")]
        .into_iter()
        .find_map(|(open, close)| inside(open, close))
        .unwrap_or(pasted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_encloses_a_whole_paste_is_dropped() {
        for (pasted, game) in [
            ("```pgn\n1. e4\n```", "\n1. e4\n"),
            ("`1. e4`", "1. e4"),
            ("\"[White \"Ann\"] 1. e4\"", "[White \"Ann\"] 1. e4"),
            ("\"Immortal\" 1. e4", "\"Immortal\" 1. e4"),
            ("\"", "\""),
        ] {
            assert_eq!(unwrapped(pasted), game);
        }
    }
}
