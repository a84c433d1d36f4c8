//! Signing in, being signed out, and cross-signing.

use matrix_sdk::reqwest::Method;
use serde_json::json;

use super::bot::{Bot, READY};
use super::player::Player;
use super::room::{TestRoom, encrypted};
use super::synapse::{PASSWORD, Synapse};

const SIGNED: &str = "device is cross-signed";

#[tokio::test]
#[ignore = "needs Synapse"]
async fn with_a_password_a_revoked_session_is_replaced_and_signed_again() {
    let mut table = TestRoom::new(encrypted()).await;
    table.start_game().await;
    table.play("e2e4").await;
    let token = &table.bot.account.token;
    let revoke = table
        .synapse
        .call(token, Method::POST, "logout/all", json!({}));
    revoke.await;
    table.bot.logs("session was revoked").await;
    table.bot.logs_times(READY, 2).await;
    assert_eq!(table.bot.log().matches(SIGNED).count(), 2);

    // Once Bob has this, his client has also been told of the new device.
    let marker = table.ann.react(&table.offer().await, "👀").await;
    table.bob.sees("it", |event| event.id == marker).await;
    table.play("e7e5").await;
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn with_a_token_it_plays_until_that_is_revoked_and_then_says_so() {
    let synapse = Synapse::shared().await;
    let mut bot = Bot::new(&synapse).await;
    let token = bot.account.token.clone();
    bot.config = format!("token = '{token}'");
    let mut table = TestRoom::with(synapse, bot, encrypted()).await;
    table.start_game().await;
    table.bot.kill().await;
    table.bot.start().await;
    table.play("e2e4").await;

    let revoke = table
        .synapse
        .call(&token, Method::POST, "logout", json!({}));
    revoke.await;
    assert!(!table.bot.exit().await.success());
    table.bot.logs("does not accept `token`").await;
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn an_account_that_was_used_before_needs_its_recovery_key_or_a_reset() {
    let synapse = Synapse::shared().await;
    let mut bot = Bot::new(&synapse).await;
    let operator = Player::with(&synapse, bot.account.clone()).await;
    let encryption = operator.client.encryption();
    encryption.bootstrap_cross_signing(None).await.unwrap();
    let storage = encryption.secret_storage();
    let store = storage.create_secret_store().await.unwrap();

    let password = format!("password = '{PASSWORD}'\n");
    for (config, expected) in [
        ("password = 'wrong'".into(), "Check `user` and `password`"),
        (
            format!("token = '{}'", operator.account.token),
            "another client has used this session",
        ),
    ] {
        bot.config = config;
        bot.launch();
        assert!(!bot.exit().await.success());
        bot.logs(expected).await;
    }

    let key = format!("recovery_key = '{}'", store.secret_storage_key());
    for (more, expected) in [
        ("", "already has an identity"),
        ("recovery_key = 'wrong'", "did not unlock"),
        (&key, SIGNED),
        ("reset_identity = true", "made a cross-signing identity"),
    ] {
        bot.config = format!("{password}{more}");
        bot.start().await;
        bot.kill().await;
        let log = bot.log();
        assert!(log.contains(expected), "{more}");
        if log.contains(SIGNED) {
            std::fs::remove_dir_all(bot.data().join("matrix")).unwrap();
        }
    }
    assert!(bot.log().contains(SIGNED));
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_session_that_expires_is_renewed_on_the_same_device() {
    let synapse = Synapse::own(|config| config["session_lifetime"] = json!("15s")).await;
    let mut bot = Bot::new(&synapse).await;
    bot.start().await;
    bot.logs_times(READY, 2).await;
    let log = bot.log();
    let devices = log.lines().filter_map(|line| line.split_once("device="));
    let devices: Vec<_> = devices.map(|(_, device)| device).collect();
    assert_eq!(devices[0], devices[1]);
}
