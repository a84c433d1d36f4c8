//! A direct chat with someone whose server cannot be reached.

use matrix_sdk::reqwest::Method;
use serde_json::json;

use super::bot::Bot;
use super::room::TestRoom;
use super::synapse::Synapse;

#[tokio::test]
#[ignore = "needs Synapse"]
async fn an_invitation_that_fails_makes_one_room_and_holds_up_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let down = folder.path().join("down");
    let module = json!([{"module": "__main__.FailingInvitations", "config": {"while": down}}]);
    let synapse = Synapse::own(|config| config["modules"] = module).await;
    let bot = Bot::new(&synapse).await;
    let table = TestRoom::with(synapse, bot, json!({})).await;
    let (ann, room) = (&table.ann, &table.room);

    std::fs::write(&down, "").unwrap();
    let asked = ann.say(room, "!chess settings").await;
    assert!(
        table
            .bob
            .ask(room, "!chess games")
            .await
            .body()
            .contains("no game")
    );
    assert!(ann.answer_to(&asked).await.body().contains("keep trying"));
    let tries = async || (std::fs::read(&down).unwrap().len() >= 6).then_some(());
    super::eventually("more tries", tries).await;
    std::fs::remove_file(&down).unwrap();

    let chat = ann.invitation().await;
    assert!(ann.client.invited_rooms()[0].is_direct().await.unwrap());
    ann.join(&chat).await;
    let answer = ann
        .sees("the answer", |it| it.body().contains("Your settings"))
        .await;
    assert!(answer.room == chat && answer.was_encrypted);
    let token = &table.bot.account.token;
    let rooms = table
        .synapse
        .call(token, Method::GET, "joined_rooms", json!({}))
        .await;
    assert_eq!(rooms["joined_rooms"].as_array().unwrap().len(), 2);
}
