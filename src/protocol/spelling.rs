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
