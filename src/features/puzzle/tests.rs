//! The daily puzzle: who can read about it, and that it is kept out of the ratings.

use crate::testing::{Bot, Room};

#[test]
fn all_about_the_daily_puzzle_is_secret_and_ones_own_is_not() {
    let room = Room::new();
    let is_secret = |line| room.say("cy", line).unwrap().secret;
    assert!(!is_secret("puzzle") && !is_secret("puzzle hint"));
    for line in [
        "puzzle daily",
        "puzzle hint",
        "puzzle nonsense",
        "move Ka9",
        "puzzle",
        "puzzle solution",
    ] {
        assert!(is_secret(line), "{line}");
    }
    assert!(!is_secret("puzzle"));
}

#[test]
fn the_daily_puzzle_is_not_dealt_even_when_no_other_is_unseen() {
    let bot = Bot::new();
    let presented = |name, line| bot.ok(name, line).1.remove(0);
    let daily = presented("bob", "puzzle daily");
    assert_eq!(daily["rated"], false);
    let others = super::collection::STARTERS.lines().skip(1).count() - 1;
    for number in 0..others + 2 {
        let dealt = presented("ann", "puzzle next");
        assert_ne!(dealt["id"], daily["id"], "puzzle {number}");
        assert_eq!(dealt["rated"], number < others, "puzzle {number}");
    }
}
