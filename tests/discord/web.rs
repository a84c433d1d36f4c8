//! The web board beside Discord.

use std::time::Duration;

use serde_json::json;

use super::Club;
use super::stand_in::permission::{INVITED, VIEW_CHANNEL};
use super::stand_in::{CHANNEL, Endpoint, Fault, SERVER};
use crate::support::operator::wait_until;
use crate::support::web::{Visitor, free_port, link_in, split, token_of};

async fn club_with_web() -> Club {
    Club::with(&format!("[web]\nport = {}", free_port())).await
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Chromium"]
async fn a_player_on_the_page_plays_one_in_chat() {
    use crate::support::browser::{Browser, Device};

    let browser = Browser::start();
    let mut club = club_with_web().await;
    let first = club.start_game(&[]).await;
    assert!(
        first
            .content
            .contains("[Open the board](<http://127.0.0.1:")
    );
    let private = club
        .alice
        .press_on(&first, "Play in a browser")
        .answer()
        .await;
    assert_eq!(private.viewer, Some(club.alice.id));
    let alice = browser.open(Device::Phone, link_in(&private.content));

    alice.play("f2f3");
    assert_eq!(club.discord.post("f3").await.pings, [club.bob.id]);
    let board = club.play(&club.bob, "e5").await;
    assert!(!board.labels().contains(&"Play in a browser"));
    alice.visit(link_in(&board.content));
    alice.play("g2g4");
    club.discord.post("g4").await;
    club.play(&club.bob, "Qh4").await;
    alice.until_it_says("Black wins by checkmate");
    assert!(
        !club
            .bot
            .output()
            .contains(token_of(link_in(&private.content)))
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn games_and_tournaments_are_shown_only_while_every_member_can_read_their_channel() {
    let mut club = club_with_web().await;
    let admin = club.alice.managing_the_server();
    admin
        .slash(
            "tournament create",
            &[("format", "swiss"), ("name", "Winter")],
        )
        .settled()
        .await;
    admin
        .slash("admin web", &[("club", "true")])
        .settled()
        .await;
    let page = club.discord.post("web page on").await.content;
    let board = club.start_game(&[]).await.content;
    let (page, game) = (split(link_in(&page)).1, split(link_in(&board)).1);
    let stranger = Visitor::at(link_in(&board));
    let becomes = |is_shown: bool| {
        wait_until("the game follows its channel", || {
            (stranger.get(game).status == 200) == is_shown
        });
        let page = stranger.page(page);
        assert!(page.contains("<h1><bdi>Club</bdi>"));
        assert_eq!(
            [page.contains("alice"), page.contains("Winter")],
            [is_shown; 2]
        );
    };
    let overwrite = |id: u64, allow: u64, deny: u64| {
        let one = json!({"id": id.to_string(), "type": 0, "allow": allow.to_string(), "deny": deny.to_string()});
        club.discord
            .change(|world| world.overwrite(CHANNEL, json!([one])));
    };

    becomes(true);
    let mut events = stranger.follow(game);
    overwrite(SERVER, 0, VIEW_CHANNEL);
    events.until_gone();
    becomes(false);
    overwrite(SERVER, 0, 0);
    becomes(true);
    club.discord
        .change(|world| world.grant_everyone(SERVER, INVITED & !VIEW_CHANNEL));
    becomes(false);
    overwrite(SERVER, VIEW_CHANNEL, 0);
    becomes(true);
    // One role is kept out.
    overwrite(77, 0, VIEW_CHANNEL);
    club.discord
        .change(|world| world.grant_everyone(SERVER, INVITED));
    becomes(false);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_live_clock_starts_when_the_page_shows_the_turn_although_the_board_is_late() {
    let mut club = club_with_web().await;
    let board = club.start_game(&[("time", "10+0")]).await.content;
    club.play(&club.alice, "e4").await;
    let link = club.alice.slash("web", &[]).answer().await.content;
    let alice = Visitor::signed_in_by(link_in(&link));

    club.discord
        .fail(Endpoint::Post, Fault::RateLimit(Duration::from_mins(10)));
    club.bob.slash("move", &[("move", "e5")]).silence().await;
    let mut events = alice.follow(split(link_in(&board)).1);
    let waiting = events.game_at(2);
    let clocks =
        json!({"left": {"white": 600_000, "black": 600_000}, "ticking": null, "live": true});
    assert_eq!(waiting["clocks"], clocks);
    alice.ok(waiting["seat"]["shown_button"].as_str().unwrap());
    events.until(|update| update["game"]["clocks"]["ticking"] == "white");
}
