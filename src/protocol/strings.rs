//! Preparing plain strings for people to read.

/// `words` as they would open a sentence.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// "1 game", "3 games".
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Its words with one space between them, and nothing that a terminal would obey.
pub fn on_one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

/// A game's result with `½` for each `1/2`.
pub fn with_halves(result: &str) -> String {
    result.replace("1/2", "½")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_first_letter_can_be_capitalised() {
        assert_eq!(
            ["", "rook", "échec"].map(capitalised),
            ["", "Rook", "Échec"]
        );
    }
}
