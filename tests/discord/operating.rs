//! `rookery doctor`, the health check and the metrics.

use std::time::Duration;

use tokio::task::block_in_place;

use super::bot::Bot;
use super::stand_in::{Endpoint, Fault, StandIn, TOKEN, permission};
use crate::support::operator::{Ran, get, operate, sample, wait_until};

fn doctor(discord: &StandIn, token: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let config = format!(
        "[discord]\napi_url = {:?}\ntoken = {token:?}",
        discord.url()
    );
    std::fs::write(folder.path().join("bot.toml"), config).unwrap();
    let ran = block_in_place(|| operate(folder.path(), &["doctor", "--config", "bot.toml"]));
    assert!(!ran.says(token), "{ran:?}");
    ran
}

#[tokio::test(flavor = "multi_thread")]
async fn the_doctor_tries_the_token_and_the_socket_and_neither_logs_in_nor_registers() {
    let discord = StandIn::start().await;
    doctor(&discord, TOKEN).ends(0, "the token is accepted");
    let traces = discord.look(|world| (world.calls.len(), world.gateway.logins));
    assert_eq!(traces, (2, 0));
    assert_eq!(discord.look(|world| world.gateway.sockets_opened), 1);

    discord
        .change(|world| world.gateway.url = world.gateway.url.replace("socket", "attachments/1"));
    doctor(&discord, TOKEN).ends(1, "404 Not Found and opened no WebSocket");

    doctor(&discord, "not.the.token").ends(1, "Reset Token");
    for (fault, words) in [
        (Fault::ServerError, "502"),
        (Fault::Hang, "did not answer"),
        (Fault::RateLimit(Duration::from_secs(900)), "slow down"),
    ] {
        discord.fail(Endpoint::Application, fault);
        doctor(&discord, TOKEN).ends(1, words);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_listener_follows_the_gateway_and_the_outbox() {
    let discord = StandIn::start().await;
    discord.fail(Endpoint::Gateway, Fault::Hang);
    let config = "[monitor]\nport = 0\n[log]\nformat = 'json'";
    let bot = Bot::launch(&discord, TOKEN, config);
    bot.prints("/metrics", 1).await;
    discord.failed().await;
    let (status, health) = get(&bot.output(), "/health");
    assert!(status == 503 && health.contains(r#""discord":"down""#));
    drop(bot);

    let bot = Bot::launch(&discord, TOKEN, config);
    bot.prints("connected to Discord", 1).await;
    assert_eq!(get(&bot.output(), "/health").0, 200);
    let reaches = |name: &str, least| {
        let series = format!(r#"rookery_{name}{{platform="discord"}}"#);
        let is_there = || sample(&get(&bot.output(), "/metrics").1, &series) >= least;
        block_in_place(|| wait_until(name, is_there));
    };
    reaches("platform_up", 1.0);

    let alice = discord.user("alice");
    for _ in 0..4 {
        discord.fail(Endpoint::Post, Fault::ServerError);
    }
    let _asked = alice.slash("challenge", &[]);
    reaches("outbox_depth", 1.0);
    reaches("outbox_age_seconds", 1.0);
    discord.deny(permission::SEND_MESSAGES);
    reaches("outbox_held", 1.0);
    let (_, metrics) = get(&bot.output(), "/metrics");
    let depth = sample(&metrics, r#"rookery_outbox_depth{platform="discord"}"#);
    assert_eq!(depth, 0.0);
    assert!(!bot.output().contains(TOKEN));
}
