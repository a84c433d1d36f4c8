//! What the operator sees.

use std::time::Duration;

use super::Club;
use super::bot::Bot;
use super::stand_in::{APPLICATION, Endpoint, Fault, StandIn, TOKEN, World, permission};

#[tokio::test]
async fn a_pasted_token_is_all_that_it_takes() {
    let discord = StandIn::start().await;
    let bot = Bot::launch(&discord, &format!(" \"Bot {TOKEN}\"\n"), "");
    let scope = "scope=bot+applications.commands";
    bot.prints(
        &format!(
            "?client_id={APPLICATION}&{scope}&permissions={}\n",
            permission::INVITED
        ),
        1,
    )
    .await;
    discord.connected().await;
    assert_eq!(
        discord.look(|world| world.statuses(Endpoint::Register)),
        [200]
    );
    discord.user("alice").slash("help", &[]).answer().await;
}

#[tokio::test]
async fn a_wrong_token_is_tried_once_and_explained() {
    for (token, calls) in [("not.the.token", 1), ("not a\u{a0}token", 0)] {
        let discord = StandIn::start().await;
        let mut bot = Bot::launch(&discord, token, "");
        assert!(!bot.exit().await.success());
        assert!(bot.output().contains("Reset Token") && !bot.output().contains(token));
        assert_eq!(
            discord.look(|world| (world.calls.len(), world.gateway.logins)),
            (calls, 0)
        );
    }
}

#[tokio::test]
async fn a_token_that_is_reset_stops_the_bot_and_loses_no_post() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    club.discord.change(|world| world.token_reset = true);
    club.alice.slash("move", &[("move", "e4")]).silence().await;
    assert!(!club.bot.exit().await.success());
    assert!(club.bot.output().contains("Reset Token"));
    assert_eq!(
        club.discord
            .look(|world| world.calls.iter().filter(|call| call.1 == 401).count()),
        1
    );

    club.discord.change(|world| world.token_reset = false);
    club.bot.restart().await;
    club.discord.post("e4").await;
}

#[tokio::test]
async fn errors_at_the_start_are_retried() {
    let discord = StandIn::start().await;
    discord.fail(Endpoint::Application, Fault::ServerError);
    discord.fail(
        Endpoint::Register,
        Fault::RateLimit(Duration::from_millis(300)),
    );
    discord.fail(Endpoint::Gateway, Fault::ServerError);
    let _bot = Bot::start(&discord).await;
    let statuses: Vec<_> = discord.look(|world| world.calls.iter().map(|call| call.1).collect());
    assert_eq!(statuses, [502, 200, 429, 200, 502, 200]);
}

#[cfg(unix)]
#[tokio::test]
async fn a_bot_that_is_waiting_for_discord_can_be_stopped() {
    let discord = StandIn::start().await;
    discord.fail(Endpoint::Application, Fault::Hang);
    let mut bot = Bot::launch(&discord, TOKEN, "");
    discord.failed().await;
    bot.terminate();
    assert!(bot.exit().await.success());
}

#[tokio::test]
async fn no_token_reaches_the_trace_log() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    club.discord.drop_gateway();
    club.discord.fail(Endpoint::Post, Fault::ServerError);
    club.discord
        .fail(Endpoint::DeleteResponse, Fault::Refuse(401, 50027));
    let _left_thinking = club.alice.slash("move", &[("move", "e4")]);
    club.bot.prints("an answer was lost", 1).await;
    club.discord.post("e4").await;
    club.bot.kill().await;

    let log = club.bot.output();
    for secret in club
        .discord
        .look(World::interaction_tokens)
        .into_iter()
        .chain([TOKEN.into()])
    {
        assert!(!log.contains(&secret), "{secret}");
    }
}

#[tokio::test]
async fn an_entry_point_survives_the_registration() {
    let discord = StandIn::start().await;
    discord.change(World::enable_activities);
    let _bot = Bot::start(&discord).await;
    let others = discord.look(|world| world.other_commands.clone());
    let entry = others.iter().find(|command| command["type"] == 4).unwrap();
    assert_eq!(entry["handler"], 2);
    assert_eq!(entry["name_localizations"]["fr"], "lancer");
    discord.user("alice").slash("help", &[]).answer().await;
}
