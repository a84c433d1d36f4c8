//! A client that sends an encrypted message first and its key only when told to, as a slow
//! homeserver would deliver them.

use matrix_sdk::encryption::vodozemac::{Curve25519PublicKey, megolm, olm};
use matrix_sdk::reqwest::Method;
use serde_json::{Value, json};

use super::player::Player;

const MEGOLM: &str = "m.megolm.v1.aes-sha2";

pub struct Withheld {
    pub event: String,
    key: Value,
}

impl Withheld {
    pub async fn say(player: &Player, room: &str, text: &str) -> Self {
        let mut session = megolm::GroupSession::new(megolm::SessionConfig::version_1());
        let key = json!({
            "algorithm": MEGOLM, "room_id": room,
            "session_id": session.session_id(), "session_key": session.session_key().to_base64(),
        });
        let content = json!({"msgtype": "m.text", "body": text});
        let clear = json!({"type": "m.room.message", "room_id": room, "content": content});
        let encrypted = json!({
            "algorithm": MEGOLM, "session_id": session.session_id(),
            "ciphertext": session.encrypt(clear.to_string()).to_base64(),
        });
        let path = format!(
            "rooms/{room}/send/m.room.encrypted/{}",
            rand::random::<u64>()
        );
        let sent = player.call(Method::PUT, &path, encrypted).await;
        let event = sent["event_id"].as_str().unwrap().to_owned();
        Self { event, key }
    }

    /// Sends the key to the one device of `user` that has keys.
    pub async fn release(self, player: &Player, user: &str) {
        let only = |map: &Value| map.as_object().unwrap().values().next().unwrap().clone();
        let query = json!({"device_keys": {user: []}});
        let found = player.call(Method::POST, "keys/query", query).await;
        let device = only(&found["device_keys"][user]);
        let id = device["device_id"].as_str().unwrap();
        let key_of = |kind| device["keys"][format!("{kind}:{id}")].as_str().unwrap();
        let claim = json!({"one_time_keys": {user: {id: "signed_curve25519"}}});
        let claimed = player.call(Method::POST, "keys/claim", claim).await;
        let one_time = only(&claimed["one_time_keys"][user][id]);

        let [theirs, one_time] = [key_of("curve25519"), one_time["key"].as_str().unwrap()]
            .map(|key| Curve25519PublicKey::from_base64(key).unwrap());
        let (account, version) = (olm::Account::new(), olm::SessionConfig::version_1());
        let session = account.create_outbound_session(version, theirs, one_time);
        let clear = json!({
            "type": "m.room_key", "content": self.key,
            "sender": player.id(), "keys": {"ed25519": account.ed25519_key().to_base64()},
            "recipient": user, "recipient_keys": {"ed25519": key_of("ed25519")},
        });
        let encrypted = json!({
            "algorithm": "m.olm.v1.curve25519-aes-sha2",
            "sender_key": account.curve25519_key().to_base64(),
            "ciphertext": {theirs.to_base64(): session.unwrap().encrypt(clear.to_string()).unwrap()},
        });
        let path = format!("sendToDevice/m.room.encrypted/{}", rand::random::<u64>());
        let messages = json!({"messages": {user: {id: encrypted}}});
        player.call(Method::PUT, &path, messages).await;
    }
}
