use crate::db::{Sql, value};
use crate::protocol::{Code, Platform};

use crate::runtime::places::Gone;
use crate::testing::{Chat, Mode};
use crate::time::{DAY, HOUR, MINUTE, SECOND};

/// ann and bob have played 1. e4 e5 in the hall, so their clocks are running.
async fn game(time: &str) -> Chat {
    let chat = Chat::new().await;
    chat.say(
        "ann",
        "hall",
        &format!("challenge bob color:white time:{time}"),
    )
    .await;
    for (name, line) in [("bob", "accept"), ("ann", "e4"), ("bob", "e5")] {
        chat.say(name, "hall", line).await;
    }
    chat.posts();
    chat
}

#[track_caller]
fn assert_posts(chat: &Chat, starts: &[&str]) {
    let mut posts = chat.posts();
    posts.sort();
    let fits = |(post, start): (&String, &&str)| post.starts_with(start);
    assert!(
        posts.len() == starts.len() && posts.iter().zip(starts).all(fits),
        "{posts:#?}"
    );
}

#[tokio::test]
async fn a_live_clock_starts_when_its_board_is_delivered() {
    let chat = game("3+0").await;
    chat.set("hall", Mode::Throttled);
    chat.say("ann", "hall", "Nf3").await;
    chat.wait(20 * MINUTE).await;
    chat.set("hall", Mode::Open);
    chat.settle().await;
    chat.wait(3 * MINUTE - SECOND).await;
    assert_eq!(chat.result(1).await, "*");
    chat.wait(SECOND).await;
    assert_eq!(chat.result(1).await, "1-0");
}

#[tokio::test]
async fn a_live_clock_waits_an_hour_for_a_board_that_never_comes() {
    let chat = game("3+0").await;
    chat.set("hall", Mode::Throttled);
    chat.say("ann", "hall", "Nf3").await;
    chat.wait(HOUR + 2 * MINUTE).await;
    assert_eq!(chat.result(1).await, "*");
    chat.wait(MINUTE).await;
    assert_eq!(chat.result(1).await, "1-0");
}

#[tokio::test]
async fn a_refused_board_stops_the_clock_tells_both_and_comes_by_itself() {
    let chat = game("3+0").await;
    chat.set("hall", Mode::Refusing);
    chat.say("ann", "hall", "Nf3").await;
    chat.wait(20 * MINUTE).await;
    let cause = "I can't post game 1 where it is played: it is closed. Your clock";
    assert_posts(
        &chat,
        &[&format!("ann: ann: {cause}"), &format!("bob: bob: {cause}")],
    );
    for _ in 0..2 {
        let answer = chat.say("bob", "porch", "games").await;
        assert!(
            answer.contains("stands still for up to 10 minutes more"),
            "{answer}"
        );
    }

    chat.set("hall", Mode::Open);
    chat.wait(3 * MINUTE).await;
    assert_posts(&chat, &["hall: ann played 2. Nf3. bob to move."]);
    assert!(
        !chat
            .say("bob", "porch", "games")
            .await
            .contains("can't post")
    );
    // A minute to come back, and then his three.
    chat.wait(4 * MINUTE - SECOND).await;
    assert_eq!(chat.result(1).await, "*");
    chat.wait(MINUTE).await;
    assert_eq!(chat.result(1).await, "1-0");
}

#[tokio::test]
async fn past_the_cap_the_clock_runs_again_and_an_admin_can_rule() {
    for (time, left) in [("3+0", 33 * MINUTE), ("1d", 8 * DAY)] {
        let chat = game(time).await;
        chat.set("hall", Mode::Refusing);
        chat.say("ann", "hall", "Nf3").await;
        chat.wait(left - SECOND).await;
        assert_eq!(chat.result(1).await, "*", "{time}");
        chat.posts();
        chat.wait(MINUTE).await;
        assert_eq!(chat.result(1).await, "1-0", "{time}");
        assert_posts(
            &chat,
            &["ann: ann: Game 1 has ended", "bob: bob: Game 1 has ended"],
        );

        chat.say("host", "porch", "admin adjudicate 1 draw").await;
        assert_eq!(chat.result(1).await, "1/2-1/2");
    }
}

#[tokio::test]
async fn an_admin_can_rule_while_the_clock_is_stopped() {
    let chat = game("1d").await;
    chat.set("hall", Mode::Refusing);
    chat.say("ann", "hall", "Nf3").await;
    chat.say("host", "porch", "admin adjudicate 1 0-1").await;
    assert_eq!(chat.result(1).await, "0-1");
}

#[tokio::test]
async fn closing_the_place_again_and_again_uses_up_only_ones_own_stop() {
    let chat = game("3+0").await;
    let close = async || {
        chat.set("hall", Mode::Refusing);
        let left = chat.hub.park_places(
            Platform::Matrix,
            Gone::Channel("hall".into()),
            "I was removed",
        );
        left.await.unwrap();
        chat.settle().await;
    };
    close().await;
    chat.wait(20 * MINUTE).await;
    chat.set("hall", Mode::Open);
    chat.say("ann", "hall", "games").await;
    close().await;
    chat.wait(12 * MINUTE).await;
    let answer = chat.say("ann", "porch", "games").await;
    assert!(answer.contains("is running again"), "{answer}");

    chat.say("ann", "porch", "Nf3").await;
    chat.wait(32 * MINUTE).await;
    assert_eq!(chat.result(1).await, "*");
    chat.wait(2 * MINUTE).await;
    assert_eq!(chat.result(1).await, "1-0");
}

#[tokio::test]
async fn a_seat_whose_place_refuses_posts_goes_back_to_where_it_began() {
    let chat = game("3+0").await;
    chat.say("bob", "porch", "board here:yes").await;
    chat.set("porch", Mode::Refusing);
    chat.say("ann", "hall", "Nf3").await;
    let back = chat.posts().pop().unwrap();
    assert!(
        back.starts_with("hall: I can't post where bob was playing"),
        "{back}"
    );

    chat.set("porch", Mode::Open);
    chat.wait(3 * MINUTE).await;
    assert_posts(&chat, &["hall: bob ran out of time"]);
}

#[tokio::test]
async fn a_player_who_takes_the_game_elsewhere_plays_on_with_a_running_clock() {
    let chat = game("3+0").await;
    chat.set("hall", Mode::Refusing);
    chat.say("ann", "hall", "Nf3").await;
    chat.wait(10 * MINUTE).await;
    chat.say("bob", "porch", "board here:yes").await;
    chat.wait(3 * MINUTE - SECOND).await;
    assert_eq!(chat.result(1).await, "*");
    chat.wait(SECOND).await;
    assert_eq!(chat.result(1).await, "1-0");
}

#[tokio::test]
async fn under_a_rate_limit_live_boards_go_first_and_oldest_first_and_are_folded() {
    let chat = Chat::new().await;
    let games = [
        ("slow", "ann", "bob", "3d"),
        ("one", "cy", "di", "3+0"),
        ("two", "ed", "flo", "3+0"),
    ];
    for (channel, white, black, time) in games {
        chat.say(
            white,
            channel,
            &format!("challenge {black} color:white time:{time}"),
        )
        .await;
        chat.say(black, channel, "accept").await;
        chat.set(channel, Mode::Throttled);
    }
    chat.posts();
    for (name, channel, line) in [
        ("ann", "slow", "e4"),
        ("ed", "two", "d4"),
        ("cy", "one", "c4"),
        ("flo", "two", "d5"),
    ] {
        chat.say(name, channel, line).await;
        chat.wait(SECOND).await;
        chat.until_throttled().await;
    }
    chat.until_folded_into(3).await;
    for channel in ["slow", "one", "two"] {
        chat.set(channel, Mode::Open);
    }
    chat.settle().await;
    let posts = chat.posts();
    assert_eq!(
        Vec::from_iter(posts.iter().filter_map(|post| post.lines().next())),
        [
            "two: ed played 1. d4. flo played 1... d5. ed to move.",
            "one: cy played 1. c4. di to move.",
            "slow: ann played 1. e4. bob to move.",
        ]
    );
}

#[tokio::test]
async fn whoever_starts_a_live_event_is_warned_of_a_recent_rate_limit() {
    let chat = Chat::new().await;
    let warning = "is limiting how fast I may post";
    let is_warned = async |name, line| chat.say(name, "hall", line).await.contains(warning);
    assert!(!is_warned("ann", "tournament create swiss Blitz time:3+0").await);
    chat.say("ann", "hall", "tournament join 1").await;
    chat.say("bob", "hall", "tournament join 1").await;

    chat.hub.note_throttled(Platform::Matrix).await;
    assert!(is_warned("ann", "tournament start 1").await);
    assert!(is_warned("bob", "tournament create swiss Rapid time:10+0").await);
    assert!(!is_warned("bob", "tournament create swiss Slow time:3d").await);
    chat.wait(HOUR).await;
    assert!(!is_warned("bob", "tournament create swiss Later time:10+0").await);
}

#[tokio::test]
async fn a_board_that_is_blocked_or_keeps_failing_stops_the_clock_too() {
    for mode in [Mode::Rejecting, Mode::Failing] {
        let chat = game("1d").await;
        chat.set("hall", mode);
        chat.say("ann", "hall", "Nf3").await;
        chat.until_parked().await;
        chat.wait(2 * DAY).await;
        assert_eq!(chat.result(1).await, "*");
        assert_posts(&chat, &["ann: ann: I can't post", "bob: bob: I can't post"]);
    }
}

#[tokio::test]
async fn an_opponent_cannot_start_a_clock_by_posting_a_board_of_their_own() {
    let chat = game("3+0").await;
    chat.set("hall", Mode::Throttled);
    chat.say("ann", "hall", "Nf3").await;
    chat.until_throttled().await;
    chat.say("ann", "hall", "board here:yes").await;
    chat.until_folded_into(1).await;
    chat.wait(10 * MINUTE).await;
    assert_eq!(chat.result(1).await, "*");
}

#[tokio::test]
async fn a_seat_that_moves_into_a_parked_place_goes_back() {
    let chat = game("1d").await;
    chat.set("porch", Mode::Refusing);
    chat.say("cy", "porch", "challenge di").await;
    chat.say("bob", "porch", "board here:yes").await;
    chat.wait(MINUTE).await;
    assert_posts(&chat, &["hall: I can't post where bob was playing"]);
}

#[tokio::test]
async fn someone_who_deletes_their_data_meanwhile_is_sent_nothing_and_leaves_no_address() {
    let chat = game("1d").await;
    chat.set("hall", Mode::Refusing);
    chat.say("ann", "hall", "Nf3").await;
    chat.say("bob", "porch", "privacy delete confirm:yes").await;
    assert!(chat.posts().iter().all(|post| !post.contains("bob")));
    let sql = "SELECT count(*) FROM places WHERE channel = 'bob'";
    let left = chat
        .hub
        .read(move |cx| Ok(cx.db.one(sql, [], value::<u32>)?));
    assert_eq!(left.await.unwrap(), 0);
}

#[tokio::test]
async fn an_admin_can_rule_on_a_game_whose_players_had_to_go_to_direct_chats() {
    let chat = Chat::new().await;
    chat.say("ann", "hall", "challenge bob color:white rated:no")
        .await;
    chat.say("bob", "hall", "accept").await;
    chat.set("hall", Mode::Refusing);
    chat.say("ann", "hall", "e4").await;
    for name in ["ann", "bob"] {
        chat.say(name, name, "board here:yes").await;
    }
    chat.say("host", "porch", "admin adjudicate 1 draw").await;
    assert_eq!(chat.result(1).await, "1/2-1/2");
}

#[tokio::test]
async fn a_late_board_makes_the_bot_ask_again_which_game_is_meant() {
    let chat = game("1d").await;
    chat.say("cy", "hall", "challenge ann color:white").await;
    chat.say("ann", "hall", "accept").await;
    chat.set("hall", Mode::Throttled);
    chat.say("cy", "hall", "d4").await;
    chat.say("ann", "hall", "board game:1").await;
    chat.wait(MINUTE).await;
    chat.set("hall", Mode::Open);
    chat.settle().await;
    let (error, answer) = chat.try_to_say("ann", "hall", "d5").await;
    assert_eq!(error, Some(Code::WhichGame), "{answer}");
}
