//! A stranger tries every declared command on other people's things, by every way in.

use super::test_hub::TestHub;
use super::trial::{ADMINS_TABLES, Trial, secret_boards};
use super::{guesses, typed};
use crate::db::{Sql, value};
use crate::protocol::Code;

fn assert_harmless(name: &str, place: &str, admin: bool) {
    let harm = Trial::new(name, place, admin).tries_everything();
    assert!(harm.is_empty(), "{harm:#?}");
}

#[test]
fn a_stranger_in_the_same_channel_does_no_harm() {
    assert_harmless("mallory", "club/lobby", false);
}

#[test]
fn nor_does_a_newcomer_in_the_thread_of_a_game() {
    assert_harmless("oscar", "club/lobby/game1", false);
}

#[test]
fn nor_the_admin_of_another_community() {
    assert_harmless("mallory", "pub/corner", true);
}

#[test]
fn nor_a_stranger_in_a_direct_chat_which_they_manage() {
    assert_harmless("mallory", "dm", true);
}

/// Shows that the guesses reach what they are meant to, and that each harm would be noticed.
#[test]
fn the_same_attempts_do_every_harm_when_they_come_from_someone_with_the_right() {
    let harm = Trial::new("alice", "club/lobby", true).tries_everything();
    let tables = "games challenges plans explorations notes tournaments entrants standings bars \
                  vote_games";
    let changed = tables.split(' ').map(|table| format!("changed {table}"));
    let added = ADMINS_TABLES.into_iter().chain(["errands", "notes"]);
    let added = added.map(|table| format!("added to {table}"));
    let words = ["marzipan", "nougat", "Ulysses", "Rh3", "Qxf3", "Bxd2"].map(String::from);
    let seen = words.into_iter().chain(secret_boards().last());
    let seen = seen.map(|secret| format!("saw {secret}"));
    let told = [3, 5, 6].map(|id| format!("was told of game {id}"));
    for expected in changed.chain(added).chain(seen).chain(told) {
        assert!(harm.contains_key(&expected), "{expected}: {harm:#?}");
    }
}

/// Only its background task stores a review's evaluations and posts its moves.
#[test]
fn what_slow_work_writes_and_shows_is_noticed_too() {
    let trial = Trial::new("alice", "club/cellar", false);
    trial.send(typed("review game:5"), None, "a review");
    let harm = trial.harm.into_inner();
    for expected in ["added to evaluations", "saw Rh3"] {
        assert!(harm.contains_key(expected), "{expected}: {harm:#?}");
    }
}

#[test]
fn nothing_that_its_owner_says_in_a_public_room_gives_a_secret_away() {
    let mut trial = Trial::new("alice", "club/lobby", false);
    let sql = "SELECT id FROM places WHERE channel = 'club/lobby'";
    for guess in guesses::all() {
        let said = guess.to_string();
        // Calling up an import, moving a game here and playing on from one show it on purpose.
        if [":6", "here:", "from:"].iter().any(|it| said.contains(it)) {
            continue;
        }
        trial.who.input = guess.input();
        let world = &trial.world;
        world.with_rollback(|| {
            let mut effect = world.send(trial.who.clone()).unwrap();
            world.run_tasks(&mut effect);
            let public = world.db().all(sql, [], value).unwrap();
            effect.posts.retain(|(place, _)| public.contains(place));
            let posts = effect.posts.iter().map(|(_, post)| post);
            let answers = effect.answers.iter().filter(|answer| !answer.secret);
            let overheard: Vec<_> = answers.chain(posts).collect();
            trial.search(&serde_json::to_string(&overheard).unwrap(), &said);
        });
    }
    let harm = trial.harm.into_inner();
    assert!(harm.is_empty(), "{harm:#?}");
}

#[tokio::test]
async fn a_subcommand_can_be_for_admins_although_its_command_is_not() {
    let bot = TestHub::new();
    assert_eq!(bot.say("ann", "rule mildly").await.error, None);
    let refused = bot.say("ann", "rule strictly").await;
    assert_eq!(refused.error, Some(Code::NotAllowed));
}
