//! Matching a typed word to one of the words that we know.

/// The choice that `word` spells, begins, or is the plural of.
pub(super) fn choose(choices: &[&'static str], word: &str) -> Option<&'static str> {
    let only = |fits: &dyn Fn(&str) -> bool| {
        let mut fitting = choices.iter().copied().filter(|choice| fits(choice));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    let joined = word.replace('-', "");
    only(&|choice| choice.replace('-', "") == joined)
        .or_else(|| only(&|choice| word.strip_suffix('s') == Some(choice)))
        .or_else(|| only(&|choice| !word.is_empty() && choice.starts_with(word)))
}

/// The one of `known` that `word` is most likely a typo for.
pub fn closest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(40).collect();
    let distances = known.map(|name| {
        (
            strsim::damerau_levenshtein(&word, &name.to_lowercase()),
            name,
        )
    });
    distances
        .min()
        .filter(|&(distance, name)| distance <= name.len().div_ceil(4))
        .map(|(_, name)| name)
}

/// The same for our own commands and keys, where a wrong guess is worse than none. An ordinary word
/// is often one letter from a short command, as `about` is from `abort`.
pub fn misspelt<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    let word: String = word.to_lowercase().chars().take(40).collect();
    let distance = |name: &str| strsim::damerau_levenshtein(&word, name);
    let mut near = Vec::from_iter(known.filter(|name| is_typo_for(&word, name)));
    near.sort_by_key(|&name| (distance(name), name));
    near.dedup();
    match near[..] {
        [first, second, ..] if distance(first) == distance(second) => None,
        _ => near.first().copied(),
    }
}

fn is_typo_for(word: &str, name: &str) -> bool {
    let (typed, meant) = (Vec::from_iter(word.chars()), Vec::from_iter(name.chars()));
    let distance = strsim::damerau_levenshtein(word, name);
    let has_same_letters = typed.len() == meant.len() && typed.iter().all(|c| meant.contains(c));
    let is_swapped = has_same_letters && distance == 1 && strsim::levenshtein(word, name) == 2;
    if typed.len() < 3 || typed.first() != meant.first() {
        return is_swapped;
    }
    let undoubled = |letters: &[char]| {
        let mut letters = letters.to_vec();
        letters.dedup();
        letters
    };
    let is_slip = is_swapped
        || distance == 1 && typed.len() < meant.len()
        || undoubled(&typed) == undoubled(&meant)
        || word.strip_suffix('s') == Some(name);
    match meant.len() {
        ..6 => is_slip,
        6..8 => is_slip || distance == 1,
        8.. => is_slip || distance <= 2 || typed.len() >= 5 && name.starts_with(word),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_may_be_begun_or_made_plural_but_is_never_guessed() {
        let choices = ["black", "blue", "high-contrast", "figurine"];
        let chosen =
            ["bla", "bl", "highcontrast", "figurines", ""].map(|word| choose(&choices, word));
        assert_eq!(
            chosen,
            [
                Some("black"),
                None,
                Some("high-contrast"),
                Some("figurine"),
                None
            ]
        );
    }
}
