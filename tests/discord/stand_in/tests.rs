//! Checks that the stand-in catches requests that break Discord's rules.

use std::time::{Duration, Instant};

use reqwest::{Client, Method};
use serde_json::{Value, json};

use super::interactions::Interaction;
use super::permission::{SEND_MESSAGES, VIEW_CHANNEL};
use super::{APPLICATION, CHANNEL, Endpoint, Fault, StandIn, TOKEN};

impl StandIn {
    /// The status of a call and the rule that it broke. The violation is then cleared.
    async fn call(&self, method: Method, path: &str, body: &Value) -> (u16, String) {
        let client = Client::builder()
            .no_proxy()
            .user_agent("DiscordBot (test, 0)")
            .build()
            .unwrap();
        let request = (client.request(method, format!("{}/api/v10/{path}", self.url())))
            .header("authorization", format!("Bot {TOKEN}"))
            .header("content-type", "application/json");
        let status = request
            .body(body.to_string())
            .send()
            .await
            .unwrap()
            .status()
            .as_u16();
        let broken = self.change(|world| {
            world.arrivals.clear();
            std::mem::take(&mut world.violations)
        });
        (status, broken.concat())
    }

    /// Posts a good message with these fields changed.
    async fn send(&self, changes: Value) -> (u16, String) {
        let mut body = json!({ "content": "Hello", "allowed_mentions": { "parse": [] }, "nonce": "n", "enforce_nonce": true });
        body.as_object_mut()
            .unwrap()
            .extend(changes.as_object().unwrap().clone());
        self.call(Method::POST, &format!("channels/{CHANNEL}/messages"), &body)
            .await
    }

    /// Responds to the slash command `id`, which was sent this long ago.
    async fn respond(&self, id: u64, age: Duration, body: Value) -> (u16, String) {
        let (token, sent, event) = (
            format!("t{id}"),
            Some(Instant::now() - age),
            json!({ "type": 2 }),
        );
        self.change(|world| {
            world.interactions.push(Interaction {
                id,
                token,
                sent,
                event,
                ..Interaction::default()
            })
        });
        self.call(
            Method::POST,
            &format!("interactions/{id}/t{id}/callback"),
            &body,
        )
        .await
    }
}

#[track_caller]
fn assert_breaks((status, broken): (u16, String), rule: &str) {
    assert!(
        status == 400 && broken.contains(rule),
        "{status} {broken:?} is not {rule:?}"
    );
}

fn rows(rows: &[Vec<Value>]) -> Value {
    let rows: Vec<_> = rows
        .iter()
        .map(|row| json!({ "type": 1, "components": row }))
        .collect();
    json!({ "components": rows })
}

fn button(id: impl ToString) -> Value {
    json!({ "type": 2, "style": 1, "label": "Go", "custom_id": id.to_string() })
}

fn menu(choices: usize) -> Value {
    let options: Vec<_> = (0..choices)
        .map(|n| json!({ "label": "A", "value": n.to_string() }))
        .collect();
    json!({ "type": 3, "custom_id": "menu", "options": options })
}

#[tokio::test]
async fn a_message_past_any_limit_is_a_violation() {
    let discord = StandIn::start().await;
    assert_eq!(
        discord.send(json!({ "content": "é".repeat(2000) })).await.0,
        200
    );
    assert_eq!(
        discord
            .send(rows(&[(0..5).map(button).collect(), vec![menu(25)]]))
            .await
            .0,
        200
    );
    for (changes, rule) in [
        (json!({ "content": "a".repeat(2001) }), "at most 2000"),
        (json!({ "content": " " }), "empty"),
        (
            json!({ "embeds": [{ "description": "a".repeat(6001) }] }),
            "6,000",
        ),
        (json!({ "content": "</move:1>" }), "not a command"),
        (json!({ "nonce": "n".repeat(26) }), "at most 25"),
        (json!({ "enforce_nonce": false }), "nonce"),
        (json!({ "allowed_mentions": null }), "allowed_mentions"),
        (
            json!({ "allowed_mentions": { "parse": ["everyone"] } }),
            "allowed_mentions",
        ),
        (
            json!({ "allowed_mentions": { "parse": [], "users": ["7"] } }),
            "not mentioned",
        ),
        (json!({ "attachments": [{ "id": "0" }] }), "files"),
        (rows(&[(0..6).map(button).collect()]), "1 to 5 buttons"),
        (
            rows(&[0, 1, 2, 3, 4, 5].map(|id| vec![button(id)])),
            "5 rows",
        ),
        (rows(&[vec![button(1)], vec![button(1)]]), "repeated"),
        (rows(&[vec![button("a".repeat(101))]]), "custom_id"),
        (rows(&[vec![menu(26)]]), "25 options"),
        (rows(&[vec![menu(1), button(1)]]), "to itself"),
    ] {
        assert_breaks(discord.send(changes).await, rule);
    }
}

#[tokio::test]
async fn a_badly_declared_command_is_a_violation() {
    let discord = StandIn::start().await;
    let command = |name: &str, options: Vec<Value>| json!({ "name": name, "description": "D", "options": options });
    let option = |name: usize, required, choices| {
        let choices = vec![json!({ "name": "n".repeat(100), "value": "v".repeat(100) }); choices];
        json!({ "type": 3, "name": name.to_string(), "description": "D", "required": required, "choices": choices })
    };
    for (commands, rule) in [
        (vec![command("Move", vec![])], "lower case"),
        (vec![command(&"a".repeat(33), vec![])], "1 to 32"),
        (vec![command("a", vec![]); 2], "repeated"),
        (
            vec![json!({ "type": 2, "name": "A b", "description": "D" })],
            "no description",
        ),
        (
            vec![json!({ "type": 2, "name": "A", "integration_types": [1] })],
            "no user install",
        ),
        (
            vec![json!({ "type": 2, "name": "A", "contexts": [2] })],
            "need a user install",
        ),
        (vec![command("a", vec![]); 101], "100 commands"),
        (
            vec![command("a", vec![option(1, false, 0), option(2, true, 0)])],
            "come first",
        ),
        (
            vec![command("a", (0..26).map(|n| option(n, false, 0)).collect())],
            "25 options",
        ),
        (vec![command("a", vec![option(1, false, 26)])], "25 choices"),
        (
            vec![command(
                "a",
                vec![option(1, false, 25), option(2, false, 25)],
            )],
            "8,000",
        ),
    ] {
        let path = format!("applications/{APPLICATION}/commands");
        assert_breaks(
            discord.call(Method::PUT, &path, &json!(commands)).await,
            rule,
        );
    }
}

#[tokio::test]
async fn an_interaction_takes_one_private_response_in_time() {
    let discord = StandIn::start().await;
    let (now, late) = (Duration::ZERO, Duration::from_millis(3001));
    let defer = || json!({ "type": 5, "data": { "flags": 64 } });
    assert_eq!(discord.respond(1, now, defer()).await.0, 204);
    assert_breaks(discord.respond(1, now, defer()).await, "only once");
    assert_breaks(discord.respond(2, late, defer()).await, "within 3 s");
    assert_breaks(
        discord.respond(3, now, json!({ "type": 5 })).await,
        "ephemeral",
    );
    assert_breaks(
        discord.respond(4, now, json!({ "type": 6 })).await,
        "does not suit",
    );
}

#[tokio::test]
async fn nonces_permissions_and_waits_are_remembered() {
    let discord = StandIn::start().await;
    for nonce in ["a", "a", "b"] {
        discord.send(json!({ "nonce": nonce })).await;
    }
    assert_eq!(discord.posts().len(), 2);

    discord.deny(SEND_MESSAGES | VIEW_CHANNEL);
    assert_eq!(discord.send(json!({})).await.0, 403);
    discord.fail(Endpoint::Post, Fault::RateLimit(Duration::from_secs(600)));
    assert_eq!(discord.send(json!({})).await.0, 429);
    assert_breaks(discord.send(json!({})).await, "cut short");
    assert_breaks(
        discord.call(Method::GET, "nowhere", &Value::Null).await,
        "there is no GET",
    );
}

#[tokio::test]
#[should_panic = "Discord's rules were broken"]
async fn a_violation_fails_even_a_test_that_never_looks() {
    StandIn::start()
        .await
        .change(|world| world.violations.push("a rule".into()));
}

mod corpus {
    use super::*;

    #[tokio::test]
    #[ignore = "needs ROOKERY_CORPUS"]
    async fn a_body_that_discords_schema_forbids_is_a_violation() {
        let discord = StandIn::start().await;
        assert_breaks(
            discord.send(json!({ "flags": "none" })).await,
            "MessageCreateRequest",
        );
    }
}
