//! Finding the lesson that someone means, however they put it.

use super::{COURSE, Lesson};
use crate::protocol::closest;

/// More words than any question about one rule needs.
const MOST_WORDS: usize = 30;

/// The place in the course of the lesson that `typed` numbers, names, begins or misspells.
pub fn find(typed: &str) -> Option<usize> {
    let words = words(typed);
    if let Ok(number) = typed.trim().parse::<usize>() {
        return number.checked_sub(1).filter(|&at| at < COURSE.len());
    }
    let guess = |word: &String| begun(word).or_else(|| misspelt(word));
    named(&words)
        .or_else(|| guess(&words.concat()))
        .or_else(|| words.iter().rev().find_map(|word| misspelt(word)))
}

/// The lessons that half-typed text could mean, the likeliest first.
pub fn complete(typed: &str) -> Vec<&'static Lesson> {
    let (best, start) = (find(typed), words(typed).concat());
    let fits = |lesson: &Lesson| {
        words(lesson.title).concat().contains(&start)
            || keys(lesson).any(|key| key.starts_with(&start))
    };
    let others = (0..COURSE.len()).filter(|&at| Some(at) != best && fits(&COURSE[at]));
    let places = best.into_iter().chain(others);
    places.map(|at| &COURSE[at]).collect()
}

fn words(typed: &str) -> Vec<String> {
    let is_figurine = |c| ('♔'..='♟').contains(&c);
    typed
        .split(|c: char| !c.is_alphanumeric() && !is_figurine(c))
        .filter(|word| !word.is_empty())
        .take(MOST_WORDS)
        .map(str::to_lowercase)
        .collect()
}

/// All that a lesson is called, without spaces, so that "stale mate" is "stalemate".
fn keys(lesson: &Lesson) -> impl Iterator<Item = String> {
    let names = [lesson.name, lesson.title].into_iter();
    (names.chain(lesson.aliases.split(','))).map(|name| words(name).concat())
}

fn index() -> impl Iterator<Item = (usize, String)> {
    let lessons = COURSE.iter().enumerate();
    lessons.flat_map(|(at, lesson)| keys(lesson).map(move |key| (at, key)))
}

/// Of the lessons that are named, the latest is the most specific: "pawn promotion" is not
/// about pawns, nor "castling out of check" about check.
fn named(words: &[String]) -> Option<usize> {
    let phrases: Vec<_> = (1..=words.len().min(5))
        .flat_map(|length| words.windows(length).map(<[_]>::concat))
        .collect();
    let is_named = |key: &String| {
        let mut endings = phrases.iter().filter_map(|phrase| phrase.strip_prefix(key));
        endings.any(|ending| ["", "s", "es"].contains(&ending))
    };
    let found = index().filter(|(_, key)| is_named(key));
    found.map(|(at, _)| at).max()
}

fn begun(start: &str) -> Option<usize> {
    let mut lessons = COURSE.iter().map(|lesson| words(lesson.name).concat());
    lessons.position(|name| start.len() >= 3 && name.starts_with(start))
}

fn misspelt(word: &str) -> Option<usize> {
    // Short words are one typo away from too many others.
    let long: Vec<_> = index().filter(|(_, key)| key.len() >= 5).collect();
    let near = closest(word, long.iter().map(|(_, key)| key.as_str()))?;
    let meant = |key: &str| key == near && word.chars().next() == key.chars().next();
    long.iter().find(|(_, key)| meant(key)).map(|&(at, _)| at)
}
