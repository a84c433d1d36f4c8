//! Who can read what, on a platform whose answers are public.

use crate::features::testing::Room;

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
