//! Putting a move's words into English, and correcting a misspelt piece.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Letters;
use super::language::{MEANINGS, folded};

/// How many of [`MEANINGS`] are men.
const MEN: usize = 6;

/// For each language, the English for each of its folded words.
static GLOSSARIES: LazyLock<[HashMap<String, &str>; Letters::ALL.len()]> = LazyLock::new(|| {
    Letters::ALL.map(|letters| {
        let groups = letters.language().words.split('|').zip(MEANINGS);
        let entries = groups.flat_map(|(words, meaning)| {
            (words.split_whitespace()).map(move |word| (folded(word), meaning))
        });
        entries.collect()
    })
});

/// `text` with English words and ASCII piece letters in place of its language's.
pub(super) fn to_english(text: &str, letters: Letters) -> String {
    let glossary = &GLOSSARIES[letters as usize];
    let words = Vec::from_iter(text.split_whitespace());
    let meaning = |(index, &word): (usize, &&str)| {
        let bare = word.trim_end_matches(['.', ',', '!', '?', '+', '#']);
        let is_before_square = || words.get(index + 1).is_some_and(|next| is_square(next));
        let ending = bare.rsplit_once(char::is_numeric).map(|(_, it)| it);
        if let Some(ending) = ending.filter(|it| is_ending(it, glossary)) {
            return word.replacen(ending, "", 1);
        }
        match glossary.get(&folded(bare)) {
            // Elsewhere the Spanish `a` is a file, and the French `en` begins "en passant".
            Some(&"to") if index > 0 && is_before_square() => String::new(),
            Some(&"to") | None => word.to_owned(),
            Some(english) => word.replacen(bare, english, 1),
        }
    };
    let mut text = Vec::from_iter(words.iter().enumerate().map(meaning)).join(" ");
    if !text.is_ascii() && letters.is_cyrillic() {
        text = with_latin_files(&text);
    }
    for (written, latin) in letters.other_script() {
        let capital = latin.to_string();
        text = text
            .replace(written, &capital)
            .replace(&written.to_uppercase(), &capital);
        // Here a small letter could as well be a pawn's file.
        if written != "Ф" {
            text = text.replace(&written.to_lowercase(), &capital.to_lowercase());
        }
    }
    text
}

fn is_ending(text: &str, glossary: &HashMap<String, &str>) -> bool {
    !text.starts_with(char::is_alphabetic) && glossary.contains_key(&folded(text))
}

/// `text` with Latin letters for the Cyrillic ones that spell a file's sound, as in `Кф3`.
fn with_latin_files(text: &str) -> String {
    let chars = Vec::from_iter(text.chars());
    let latin = |(at, &c): (usize, &char)| {
        // In `Ф1d2` the letter is the queen's.
        let is_square = match chars[at + 1..] {
            ['1'..='8'] => true,
            ['1'..='8', next, ..] => {
                c.is_lowercase() || !next.is_alphabetic() && !":-".contains(next)
            }
            _ => false,
        };
        match c {
            _ if !is_square => c,
            'б' | 'Б' => 'b',
            'ц' | 'Ц' => 'c',
            'д' | 'Д' => 'd',
            'ф' | 'Ф' => 'f',
            'г' | 'Г' | 'ж' | 'Ж' => 'g',
            _ => c,
        }
    };
    chars.iter().enumerate().map(latin).collect()
}

/// Whether the first word of `text` is the name of a man in any language.
pub(crate) fn begins_with_man(text: &str) -> bool {
    let word = text
        .split_whitespace()
        .next()
        .filter(|word| word.len() < 32)
        .map(folded);
    let is_man = |glossary: &HashMap<_, _>| {
        word.as_ref()
            .and_then(|it| glossary.get(it))
            .is_some_and(|it| MEANINGS[..MEN].contains(it))
    };
    GLOSSARIES.iter().any(is_man)
}

fn is_square(word: &str) -> bool {
    matches!(word.chars().nth(1), Some('1'..='8'))
}

/// `text` with each misspelt name of a man put right, if it has one.
pub(crate) fn respelt(text: &str, letters: Letters) -> Option<String> {
    let mut is_changed = false;
    let words = text.split_whitespace().take(12).map(|word| {
        let meant = nearest_man(word, letters);
        is_changed |= meant.is_some();
        meant.unwrap_or(word)
    });
    let corrected = Vec::from_iter(words).join(" ");
    is_changed.then_some(corrected)
}

/// The man, in English, whose name `word` is a slip or two away from.
fn nearest_man(word: &str, letters: Letters) -> Option<&'static str> {
    if !(3..=12).contains(&word.chars().count()) || !word.chars().all(char::is_alphabetic) {
        return None;
    }
    let (word, men) = (folded(word), &MEANINGS[..MEN]);
    let own = (GLOSSARIES[letters as usize].iter()).map(|(name, &man)| (name.as_str(), man));
    let names = (men.iter().map(|&man| (man, man))).chain(own.filter(|(_, it)| men.contains(it)));
    let distances = names.map(|(name, man)| (strsim::damerau_levenshtein(&word, name), name, man));
    let (distance, name, man) = distances.min()?;
    (1..=name.len() / 3).contains(&distance).then_some(man)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::{Notation, Unplayable, read, write};
    use crate::chess::testing::line;

    const ITALIAN_GAME: &str = "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5";

    #[test]
    fn each_language_has_its_own_words_and_letters() {
        let line = line(ITALIAN_GAME);
        for (letters, text, uci) in [
            (Letters::Spanish, "caballo c3", "b1c3"),
            (Letters::Spanish, "Caballo a c3", "b1c3"),
            (Letters::Spanish, "alfil toma en f7+", "c4f7"),
            (Letters::Spanish, "peon a4", "a2a4"),
            (Letters::Spanish, "a 4", "a2a4"),
            (Letters::Spanish, "enroque corto", "e1g1"),
            (Letters::German, "Läufer schlägt f7", "c4f7"),
            (Letters::German, "kurze Rochade", "e1g1"),
            (Letters::French, "petit roque", "e1g1"),
            (Letters::Russian, "Кс3", "b1c3"),
            (Letters::Russian, "Кре2", "e1e2"),
            (Letters::Russian, "крe2", "e1e2"),
            (Letters::Russian, "С:f7+", "c4f7"),
            (Letters::Russian, "С3", "c2c3"),
            (Letters::Russian, "4. Ладья на f1", "h1f1"),
            (Letters::Russian, "пешка д4", "d2d4"),
            (Letters::Russian, "Кг5", "f3g5"),
            (Letters::Russian, "Крф1", "e1f1"),
            (Letters::Russian, "Kc3", "b1c3"),
            (Letters::Russian, "Kpe2", "e1e2"),
            (Letters::Ukrainian, "Тg1", "h1g1"),
            (Letters::Turkish, "Şf1", "e1f1"),
            (Letters::Turkish, "Kf1", "h1f1"),
            (Letters::Turkish, "at c3", "b1c3"),
            (Letters::Hungarian, "Bf1", "h1f1"),
            (Letters::Hungarian, "huszár c3-ra", "b1c3"),
            (Letters::Hungarian, "futó üti f7-et+", "c4f7"),
            (Letters::Turkish, "at c3’e", "b1c3"),
            (Letters::Finnish, "ratsu ruutuun c3", "b1c3"),
            (Letters::Polish, "wieza f1", "h1f1"),
            (Letters::Finnish, "Rg5", "f3g5"),
            (Letters::English, "tower to f1", "h1f1"),
        ] {
            let played = read(text, &line, letters).map(|it| line.position().uci(it));
            assert_eq!(played.as_deref(), Ok(uci), "{text}");
        }
    }

    #[test]
    fn a_russian_move_that_could_be_two_is_never_guessed() {
        let line = line("e2e4 e7e5");
        let read = |text| read(text, &line, Letters::Russian).map(|it| line.position().uci(it));
        assert!(matches!(read("Ke2"), Err(Unplayable::Ambiguous(both)) if both.len() == 2));
        assert_eq!(
            ["Кф3", "Ф4", "Фф3"].map(|it| read(it).unwrap()),
            ["g1f3", "f2f4", "d1f3"]
        );
    }

    #[test]
    fn every_move_reads_back_in_every_language() {
        let line = line(ITALIAN_GAME);
        for letters in Letters::ALL {
            for played in line.position().legal_moves() {
                let text = write(&line, played, Notation::San, letters);
                assert_eq!(read(&text, &line, letters), Ok(played), "{text}");
            }
        }
    }

    #[test]
    fn only_a_near_miss_is_respelt() {
        for (text, corrected) in [
            ("bishup c4", Some("bishop c4")),
            ("Kngiht to f3", Some("knight to f3")),
            ("quen takes pwan", Some("queen takes pawn")),
            ("cabalo f3", Some("knight f3")),
            ("bishop c4", None),
            ("maybe c4", None),
        ] {
            assert_eq!(
                respelt(text, Letters::Spanish).as_deref(),
                corrected,
                "{text}"
            );
        }
    }
}
