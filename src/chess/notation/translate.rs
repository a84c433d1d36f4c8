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
            (words.split_whitespace())
                .map(move |word| (folded(word.trim_start_matches('>')), meaning))
        });
        entries.collect()
    })
});

/// `text` with English words and ASCII piece letters in place of its language's.
pub(super) fn to_english(text: &str, letters: Letters) -> String {
    let mut text = words_in_english(text, letters).join(" ");
    if letters.is_cyrillic() {
        // A Latin `p` looks like the Cyrillic one. `=K` is a knight, since it cannot be a king.
        text = with_latin_files(&text.replace("Кp", "Кр").replace("=K", "=К"));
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

fn words_in_english(text: &str, letters: Letters) -> Vec<String> {
    let glossary = &GLOSSARIES[letters as usize];
    let words = Vec::from_iter(text.split_whitespace());
    let bare = |index: usize| {
        let word = words.get(index).copied().unwrap_or_default();
        word.trim_end_matches(['.', ',', '!', '?', '+', '#'])
    };
    let meaning = |index| glossary.get(&folded(bare(index))).copied();
    let is_man = |index| meaning(index).is_some_and(|it| MEANINGS[..MEN].contains(&it));
    let begins_man = |index| is_man(index) || meaning(index) == Some("the") && is_man(index + 1);
    // With the captured man first, the English would say the opposite, so it is left unread.
    if is_object_form(bare(0), letters) && (0..words.len()).filter(|&it| is_man(it)).count() > 1 {
        return vec![text.to_owned()];
    }
    let translate = |(index, word): (usize, &&str)| {
        let ending = bare(index).rsplit_once(char::is_numeric).map(|(_, it)| it);
        if let Some(ending) = ending.filter(|it| is_ending(it, glossary)) {
            return word.replacen(ending, "", 1);
        }
        // The Spanish `A c4` is the bishop's move.
        let is_capital = matches!(word.as_bytes(), [b'A'..=b'Z']) && index == 0;
        let is_before_square = !is_capital && is_square(bare(index + 1));
        match meaning(index) {
            Some("to") if is_before_square && index == 0 => "to".into(),
            Some("to") if is_before_square => String::new(),
            Some("from") if is_before_square => "from".into(),
            Some("to" | "from" | "the") if begins_man(index + 1) => String::new(),
            // Elsewhere the Spanish `a` is a file, and the French `en` begins "en passant".
            Some("to" | "from" | "the") | None => (*word).to_owned(),
            Some(english) => word.replacen(bare(index), english, 1),
        }
    };
    let mut english = Vec::from_iter(words.iter().enumerate().map(translate));
    // Turkish puts the verb last.
    if words.len() > 2 && meaning(words.len() - 1) == Some("takes") {
        english[1..].rotate_right(1);
    }
    english
}

fn is_object_form(word: &str, letters: Letters) -> bool {
    let forms = letters.language().words.split([' ', '|']);
    (forms.filter_map(|form| form.strip_prefix('>'))).any(|form| folded(form) == folded(word))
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
    text.split_whitespace().next().and_then(man_named).is_some()
}

/// The English name of the man that `word` names in any language.
pub(crate) fn man_named(word: &str) -> Option<&'static str> {
    let word = (word.len() < 32).then(|| folded(word))?;
    let mut names = Letters::ALL.into_iter().flat_map(names_of_men);
    names.find(|(name, _)| *name == word).map(|(_, man)| man)
}

/// Each word for a man in English or in this language, with the English one that it stands for.
fn names_of_men(letters: Letters) -> impl Iterator<Item = (&'static str, &'static str)> {
    let men = &MEANINGS[..MEN];
    let own = (GLOSSARIES[letters as usize].iter()).map(|(name, &man)| (name.as_str(), man));
    (men.iter().map(|&man| (man, man)))
        .chain([("tower", "rook"), ("horse", "knight")])
        .chain(own.filter(|(_, it)| men.contains(it)))
}

fn is_square(word: &str) -> bool {
    matches!(word.chars().nth(1), Some('1'..='8'))
}

/// `text` with each misspelt name of a man put right, if it has one.
pub(crate) fn respelt(text: &str, letters: Letters) -> Option<String> {
    let mut is_changed = false;
    let words = text.split_whitespace().take(12).map(|word| {
        // Beginners call the rook a castle, and name the king's square when they castle.
        let is_castle = word.eq_ignore_ascii_case("castle") && text.contains(char::is_numeric);
        let is_castling = || ["c1", "g1", "c8", "g8"].iter().any(|it| text.ends_with(it));
        let castle = is_castle.then(|| if is_castling() { "king" } else { "rook" });
        let meant = castle.or_else(|| nearest_man(word, letters));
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
    let (word, names) = (folded(word), names_of_men(letters));
    let distances = names.map(|(name, man)| (strsim::damerau_levenshtein(&word, name), name, man));
    let (distance, name, man) = distances.min()?;
    (1..=name.len() / 3).contains(&distance).then_some(man)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Line;
    use crate::chess::notation::{Notation, Unplayable, read, write};
    use crate::chess::testing::{line, position};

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
            (Letters::Russian, "конь бьёт пешку", "f3e5"),
            (Letters::Polish, "skoczek bije pionka", "f3e5"),
            (Letters::German, "Springer schlaegt den Bauern", "f3e5"),
            (Letters::German, "Turm von h1 nach f1", "h1f1"),
            (Letters::Spanish, "la torre a f1", "h1f1"),
            (Letters::Spanish, "caballo de f3 a g5", "f3g5"),
            (Letters::Spanish, "el caballo come al peón", "f3e5"),
            (Letters::Portuguese, "roque menor", "e1g1"),
            (Letters::Turkish, "at piyonu alır", "f3e5"),
            (Letters::Portuguese, "O O", "e1g1"),
            (Letters::Spanish, "enroque de rey", "e1g1"),
            (Letters::Spanish, "A b5", "c4b5"),
            (Letters::Italian, "cavallo a g5", "f3g5"),
            (Letters::Russian, "коня на g5", "f3g5"),
            (Letters::Turkish, "küçük rok", "e1g1"),
            (Letters::Polish, "wieza f1", "h1f1"),
            (Letters::Finnish, "Rg5", "f3g5"),
            (Letters::Russian, "Кpе2", "e1e2"),
            (Letters::Spanish, "alfil por f7 jaque", "c4f7"),
            (Letters::German, "Läufer schlägt f7 Schach", "c4f7"),
            (Letters::French, "fou prend f7 échec", "c4f7"),
            (Letters::Russian, "слон бьёт f7 шах!", "c4f7"),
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
    fn the_letter_of_a_promotion_is_english_after_coordinates_and_never_the_king() {
        let line = Line::new(position("7k/4P3/8/8/8/8/8/K7 w"));
        for (letters, text, uci) in [
            (Letters::Hungarian, "e7e8b", "e7e8b"),
            (Letters::Hungarian, "e8=B", "e7e8r"),
            (Letters::Finnish, "e7e8r", "e7e8r"),
            (Letters::Russian, "e8=K", "e7e8n"),
        ] {
            let played = read(text, &line, letters).map(|it| line.position().uci(it));
            assert_eq!(played.as_deref(), Ok(uci), "{text}");
        }
    }

    #[test]
    fn a_word_for_a_man_names_the_same_one_in_every_language() {
        for (word, man) in Letters::ALL.into_iter().flat_map(names_of_men) {
            assert_eq!(man_named(word), Some(man), "{word}");
        }
    }

    #[test]
    fn a_sentence_that_could_mean_another_move_is_never_played() {
        let line = Line::new(position("4k3/8/2b2n2/6B1/3N4/8/2P1K3/R6R w"));
        for (letters, text) in [
            (Letters::Russian, "коня бьёт слон"),
            (Letters::Hungarian, "huszárt üt a futó"),
            (Letters::Turkish, "atı fil alır"),
            (Letters::German, "den Springer schlägt der Läufer"),
            (Letters::Italian, "torre a f1"),
            (Letters::Spanish, "a e3"),
        ] {
            assert!(read(text, &line, letters).is_err(), "{text}");
        }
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
            ("towre a3", Some("rook a3")),
            ("castle to a3", Some("rook to a3")),
            ("castle g1", Some("king g1")),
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
