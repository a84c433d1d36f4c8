//! `rookery doctor`, and playing on from a backup in an encrypted room.

use matrix_sdk::reqwest::Method;
use matrix_sdk::ruma::RoomId;
use serde_json::{Value, json};

use super::bot::Bot;
use super::room::{TestRoom, encrypted};
use super::synapse::{PASSWORD, Synapse};

async fn devices(synapse: &Synapse, bot: &Bot) -> Vec<Value> {
    let list = synapse.call(&bot.account.token, Method::GET, "devices", json!({}));
    let list = list.await;
    let devices = list["devices"].as_array().unwrap().iter();
    devices.map(|device| device["device_id"].clone()).collect()
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn the_doctor_tries_each_credential_and_leaves_no_device_behind() {
    let synapse = Synapse::shared().await;
    let mut bot = Bot::new(&synapse).await;
    let other = synapse.register("Other").await;
    let password = format!("password = '{PASSWORD}'");
    let token = |token: &str| format!("token = '{token}'");
    for (config, status, words) in [
        (String::new(), 1, "half set up"),
        (
            "password = 'wrong'".into(),
            1,
            "Check `user` and `password`",
        ),
        (token("syt_wrong"), 1, "does not accept `token`"),
        (token(&other.token), 1, "belongs to @other"),
        (token(&bot.account.token), 0, "the token is accepted"),
        (password.clone(), 0, "the password is accepted"),
    ] {
        bot.config = config;
        bot.operate(&["doctor"]).await.ends(status, words);
    }
    assert_eq!(devices(&synapse, &bot).await.len(), 1);
    assert!(!bot.data().exists());

    bot.start().await;
    bot.operate(&["doctor"]).await.ends(0, "signed in as");
    bot.config = "password = 'wrong'".into();
    let ran = bot.operate(&["doctor"]).await;
    ran.ends(1, "does not accept `password`");
    assert_eq!(devices(&synapse, &bot).await.len(), 2);

    bot.kill().await;
    bot.config = password;
    for entry in bot.data().join("matrix").read_dir().unwrap() {
        let _ = std::fs::remove_dir_all(entry.unwrap().path());
    }
    let ran = bot.operate(&["doctor"]).await;
    ran.ends(1, "are not in the data folder");
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn an_encrypted_game_goes_on_from_a_backup_older_than_the_devices_keys() {
    let mut table = TestRoom::new(encrypted()).await;
    table.start_game().await;
    table.play("e2e4").await;
    let made = table.bot.operate(&["backup", "saved"]).await;
    made.ends(0, "with the Matrix keys");

    // Bob's new room key reaches the device, and is in no backup.
    let room = RoomId::parse(&table.room).unwrap();
    let room = table.bob.client.get_room(&room).unwrap();
    room.discard_room_key().await.unwrap();
    table.bob.ask(&table.room, "!chess games").await;
    let before = devices(&table.synapse, &table.bot).await;

    table.bot.kill().await;
    std::fs::remove_dir_all(table.bot.data()).unwrap();
    table
        .bot
        .operate(&["restore", "saved"])
        .await
        .ends(0, "new device");
    // Only the backup holds the key to this.
    let asked = table.ann.say(&table.room, "!chess games").await;
    table.bot.start().await;
    let answer = table.ann.answer_to(&asked).await;
    assert!(answer.body().contains("Bob"), "{answer:?}");
    table.bob.sees("it", |event| event.id == answer.id).await;
    for uci in ["e7e5", "g1f3", "b8c6"] {
        assert!(table.play(uci).await.was_encrypted);
    }
    table.bot.logs("device is cross-signed").await;
    let after = devices(&table.synapse, &table.bot).await;
    assert!(after.len() == before.len() && after != before);
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn with_a_token_a_restored_bot_keeps_its_device_and_warns() {
    let synapse = Synapse::shared().await;
    let mut bot = Bot::new(&synapse).await;
    bot.config = format!("token = '{}'", bot.account.token);
    let mut table = TestRoom::with(synapse, bot, encrypted()).await;
    table.start_game().await;
    table.play("e2e4").await;
    table.bot.kill().await;
    let made = table.bot.operate(&["backup", "saved"]).await;
    made.ends(0, "with the Matrix keys");

    std::fs::remove_dir_all(table.bot.data()).unwrap();
    table
        .bot
        .operate(&["restore", "saved"])
        .await
        .ends(0, "fresh login");
    table.bot.start().await;
    table.bot.logs("came from a backup").await;
    table.play("e7e5").await;
}
