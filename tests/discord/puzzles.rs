//! A daily puzzle and a rated one, by slash command, button and menu.

use super::Club;
use super::stand_in::User;
use crate::puzzles::{STARTERS, solution};

async fn say(user: &User, command: &str, option: (&str, &str)) -> String {
    user.slash(command, &[option]).answer().await.text()
}

#[tokio::test]
async fn the_daily_puzzle_is_solved_in_private_and_a_rated_one_outlives_the_process() {
    let mut club = Club::open().await;
    let (alice, bob) = (club.alice.clone(), club.bob.clone());
    let admin = alice.managing_the_server();
    admin.slash("puzzle", &[("daily", "true")]).settled().await;
    let daily = club.discord.post("Press Solve").await;
    assert!(daily.picture().is_some());
    let posts = club.discord.posts().len();

    let posed = bob.press_on(&daily, "Solve").answer().await;
    let mut last = String::new();
    for san in solution(STARTERS, &posed.text()) {
        last = say(&bob, "puzzle", ("answer", &san)).await;
    }
    assert!(last.contains("solves it"), "{last}");

    let posed = alice.slash("puzzle", &[]).answer().await;
    assert!(posed.picture().is_some());
    club.bot.kill().await;
    club.bot.restart().await;
    assert!(alice.press("Hint").answer().await.says("Move the"));
    alice.press("Move").answer().await;
    assert!(alice.choose(" on ").answer().await.says("Where should"));
    for san in solution(STARTERS, &posed.text()) {
        last = say(&alice, "move", ("move", &san)).await;
    }
    assert!(last.contains("Your puzzle rating is now"), "{last}");
    assert_eq!(club.discord.posts().len(), posts, "nothing more is public");
}
