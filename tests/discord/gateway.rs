//! Shards, lost sessions and a gateway that rejects the bot.

use serde_json::json;

use super::Club;
use super::bot::Bot;
use super::stand_in::{Endpoint, Message, SERVER, StandIn, TOKEN};

#[tokio::test]
async fn every_shard_serves_its_own_servers() {
    let discord = StandIn::start().await;
    discord.change(|world| world.gateway.shards = 2);
    let _bot = Bot::start(&discord).await;
    assert!(
        discord.look(|world| world.gateway.is_all_up()),
        "connected means every shard"
    );
    let alice = discord.user("alice");
    for server in [SERVER, SERVER + (1 << 22)] {
        let channel = discord.change(|world| world.add_channel(server));
        alice.at(channel).slash("challenge", &[]).settled().await;
        assert_eq!(discord.post("alice").await.channel, channel);
    }
}

#[tokio::test]
async fn the_time_until_a_new_login_is_given_back_to_the_clock() {
    let deadline = |message: Message| -> u64 {
        let (_, time) = message.content.split_once("<t:").unwrap();
        time.split_once(':').unwrap().0.parse().unwrap()
    };
    let mut club = Club::open().await;
    club.start_game(&[("time", "10+5")]).await;
    club.play(&club.alice, "e4").await;
    let before = deadline(club.play(&club.bob, "e5").await);

    club.discord.change(|world| world.gateway.expire());
    club.bot.prints("connected to Discord", 2).await;
    assert_eq!(club.discord.look(|world| world.gateway.logins), 2);
    // Logins are five seconds apart.
    assert!(deadline(club.alice.slash("board", &[]).answer().await) >= before + 4);
}

#[tokio::test]
async fn a_call_for_more_shards_makes_the_bot_ask_how_many() {
    let club = Club::open().await;
    club.discord.change(|world| world.gateway.cut(Some(4011)));
    club.bot.prints("connected to Discord", 2).await;
    assert_eq!(
        club.discord.look(|world| world.statuses(Endpoint::Gateway)),
        [200, 200]
    );
}

#[tokio::test]
async fn a_bot_that_outgrows_its_shard_goes_on_with_more() {
    let club = Club::open().await;
    let channel = club.discord.change(|world| {
        world.gateway.shards = 2;
        world.gateway.cut(Some(4011));
        world.add_channel(SERVER + (1 << 22))
    });
    club.bot.prints("connected to Discord", 2).await;
    club.alice
        .at(channel)
        .slash("challenge", &[])
        .settled()
        .await;
    assert_eq!(club.discord.post("alice").await.channel, channel);
}

#[tokio::test]
async fn a_fatal_close_code_ends_the_bot_after_one_login() {
    for (code, words) in [(4004, "Reset Token"), (4014, "intents")] {
        let discord = StandIn::start().await;
        discord.change(|world| world.gateway.refusal = Some(code));
        let mut bot = Bot::launch(&discord, TOKEN, "");
        assert!(!bot.exit().await.success());
        assert!(bot.output().contains(words));
        assert_eq!(discord.look(|world| world.gateway.logins), 1);
    }
}

#[tokio::test]
async fn the_last_logins_of_the_day_are_left_alone() {
    let discord = StandIn::start().await;
    discord.change(|world| world.gateway.logins_left = 50);
    let bot = Bot::launch(&discord, TOKEN, "");
    bot.prints("too often today", 1).await;
    assert_eq!(discord.look(|world| world.gateway.logins), 0);
}

#[tokio::test]
async fn a_gateway_on_another_host_than_the_api_is_refused() {
    let (discord, other) = (StandIn::start().await, StandIn::start().await);
    let elsewhere = other.look(|world| world.gateway.url.replace("127.0.0.1", "localhost"));
    discord.change(|world| world.gateway.url = elsewhere);
    let mut bot = Bot::launch(&discord, TOKEN, "");
    assert!(!bot.exit().await.success());
    assert!(bot.output().contains("api_url"));
    assert_eq!(other.look(|world| world.gateway.logins), 0);
}

#[tokio::test]
async fn each_way_of_losing_the_connection_is_logged_with_its_cause_and_resumed() {
    let club = Club::open().await;
    let (bot, discord) = (&club.bot, &club.discord);
    discord.change(|world| world.gateway.cut(Some(4000)));
    bot.prints("will resume: Discord closed it with code 4000", 1)
        .await;
    bot.prints("connected to Discord", 2).await;

    discord.change(|world| {
        world.gateway.heartbeat_millis = 100;
        world.gateway.ignores_heartbeats = true;
        world.gateway.send(&json!({ "op": 7, "d": null }));
    });
    bot.prints("will resume: Discord asked for a new connection", 1)
        .await;
    bot.prints("will resume: Discord did not answer in time", 1)
        .await;
    discord.change(|world| {
        world.gateway.heartbeat_millis = 41_250;
        world.gateway.ignores_heartbeats = false;
    });
    club.alice.slash("help", &[]).answer().await;
    assert_eq!(discord.look(|world| world.gateway.logins), 1);
}

#[tokio::test]
async fn heartbeats_go_on_and_one_that_is_asked_for_is_sent() {
    for (millis, wanted) in [(200, 3), (3_600_000, 1)] {
        let discord = StandIn::start().await;
        discord.change(|world| world.gateway.heartbeat_millis = millis);
        let _bot = Bot::start(&discord).await;
        discord.change(|world| world.gateway.send(&json!({ "op": 1, "d": null })));
        let beats = discord.until("heartbeats", |world| {
            (world.gateway.heartbeats >= wanted).then_some(())
        });
        beats.await;
    }
}

#[tokio::test]
async fn a_session_is_not_resumed_on_another_host_than_the_api() {
    let (discord, other) = (StandIn::start().await, StandIn::start().await);
    let elsewhere = other.look(|world| world.gateway.resume_url.replace("127.0.0.1", "localhost"));
    discord.change(|world| world.gateway.resume_url = elsewhere);
    let bot = Bot::start(&discord).await;
    discord.drop_gateway();
    bot.prints("connected to Discord", 2).await;
    assert_eq!(discord.look(|world| world.gateway.logins), 2);
    assert_eq!(other.look(|world| world.gateway.sockets_opened), 0);
}

#[tokio::test]
async fn a_session_that_cannot_be_resumed_is_given_up_for_a_new_login() {
    let discord = StandIn::start().await;
    discord.change(|world| {
        world.gateway.resume_url = world.gateway.url.replace("socket", "attachments/1")
    });
    let bot = Bot::start(&discord).await;
    discord.drop_gateway();
    bot.prints("opened no WebSocket", 4).await;
    bot.prints("connected to Discord", 2).await;
    assert_eq!(discord.look(|world| world.gateway.logins), 2);
}

#[tokio::test]
async fn a_new_login_leaves_the_last_of_the_day_alone_too() {
    let club = Club::open().await;
    club.discord.change(|world| {
        world.gateway.logins_left = 50;
        world.gateway.send(&json!({ "op": 9, "d": false }));
    });
    club.bot.prints("too often today", 1).await;
    assert_eq!(club.discord.look(|world| world.gateway.logins), 1);
}
