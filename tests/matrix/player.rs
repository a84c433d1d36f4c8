//! A person with a real client and keys of their own.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use matrix_sdk::attachment::AttachmentConfig;
use matrix_sdk::authentication::matrix::MatrixSession;
use matrix_sdk::config::SyncSettings;
use matrix_sdk::media::{MediaFormat, MediaRequestParameters};
use matrix_sdk::reqwest::Method;
use matrix_sdk::ruma::api::client::filter::FilterDefinition;
use matrix_sdk::ruma::events::room::message::TextMessageEventContent;
use matrix_sdk::ruma::{RoomId, uint};
use matrix_sdk::{Client, Room, RoomState};
use serde_json::{Value, json};
use tokio::task::JoinHandle;

use super::eventually;
use super::synapse::{Account, Synapse, http};

pub struct Player {
    pub account: Account,
    pub client: Client,
    synapse: Arc<Synapse>,
    seen: Arc<Mutex<Vec<Event>>>,
    sync: JoinHandle<()>,
}

/// An event as a player's client received it, decrypted if it could be.
#[derive(Clone, Debug)]
pub struct Event {
    pub room: String,
    pub id: String,
    pub sender: String,
    pub kind: String,
    pub content: Value,
    pub was_encrypted: bool,
}

impl Event {
    pub fn body(&self) -> &str {
        self.content["body"].as_str().unwrap_or_default()
    }

    pub fn thread(&self) -> Option<&str> {
        let relation = &self.content["m.relates_to"];
        (relation["event_id"].as_str()).filter(|_| relation["rel_type"] == "m.thread")
    }

    pub fn replies_to(&self, id: &str) -> bool {
        let relation = &self.content["m.relates_to"];
        relation["m.in_reply_to"]["event_id"] == id && relation["is_falling_back"] != true
    }

    pub fn pings(&self, player: &Player) -> bool {
        let pinged = self.content["m.mentions"]["user_ids"].as_array();
        pinged.is_some_and(|pinged| pinged.contains(&json!(player.id())))
    }
}

impl Player {
    pub async fn new(synapse: &Arc<Synapse>, name: &str) -> Self {
        Self::with(synapse, synapse.register(name).await).await
    }

    pub async fn with(synapse: &Arc<Synapse>, account: Account) -> Self {
        let builder = Client::builder().homeserver_url(&synapse.url);
        let client = builder.http_client(http()).build().await.unwrap();
        let session = json!({
            "user_id": account.id, "device_id": account.device, "access_token": account.token,
        });
        let session: MatrixSession = serde_json::from_value(session).unwrap();
        client.restore_session(session).await.unwrap();
        // This publishes the keys, which must be there before anyone writes to us.
        let first = SyncSettings::new().timeout(Duration::ZERO);
        client.sync_once(first).await.unwrap();
        let seen = Arc::default();
        Self {
            sync: tokio::spawn(listen(client.clone(), Arc::clone(&seen))),
            synapse: Arc::clone(synapse),
            account,
            client,
            seen,
        }
    }

    pub fn id(&self) -> &str {
        &self.account.id
    }

    pub async fn call(&self, method: Method, path: &str, body: Value) -> Value {
        let token = &self.account.token;
        self.synapse.call(token, method, path, body).await
    }

    /// Invites, kicks and so on.
    pub async fn manage(&self, room: &str, verb: &str, user: &str) {
        let (path, whom) = (format!("rooms/{room}/{verb}"), json!({"user_id": user}));
        self.call(Method::POST, &path, whom).await;
    }

    pub async fn create_room(&self, options: Value) -> String {
        let made = self.call(Method::POST, "createRoom", options).await;
        made["room_id"].as_str().unwrap().to_owned()
    }

    pub async fn join(&self, room: &str) {
        let path = format!("rooms/{room}/join");
        self.call(Method::POST, &path, json!({})).await;
    }

    pub async fn leave(&self, room: &str) {
        let path = format!("rooms/{room}/leave");
        self.call(Method::POST, &path, json!({})).await;
    }

    pub async fn invitation(&self) -> String {
        let first = async || Some(self.client.invited_rooms().pop()?.room_id().to_string());
        eventually("an invitation", first).await
    }

    pub async fn room(&self, id: &str) -> Room {
        let id = RoomId::parse(id).unwrap();
        let joined = |room: &Room| room.state() == RoomState::Joined;
        eventually("a room", async || self.client.get_room(&id).filter(joined)).await
    }

    pub async fn send(&self, room: &str, kind: &str, content: Value) -> String {
        let room = self.room(room).await;
        let sent = room.send_raw(kind, content).await.unwrap();
        sent.response.event_id.to_string()
    }

    /// Writes `text`, with `more` fields.
    pub async fn write(&self, room: &str, text: &str, mut more: Value) -> String {
        more["body"] = json!(text);
        if more["msgtype"].is_null() {
            more["msgtype"] = json!("m.text");
        }
        self.send(room, "m.room.message", more).await
    }

    pub async fn say(&self, room: &str, text: &str) -> String {
        self.write(room, text, json!({})).await
    }

    pub async fn reply(&self, room: &str, to: &str, text: &str) -> String {
        let relation = json!({"m.in_reply_to": {"event_id": to}});
        let more = json!({"m.relates_to": relation});
        self.write(room, text, more).await
    }

    /// Writes in the thread that `last` is in, as Element does.
    pub async fn say_in_thread(&self, last: &Event, text: &str) -> String {
        let relation = json!({
            "rel_type": "m.thread", "event_id": last.thread().unwrap(),
            "is_falling_back": true, "m.in_reply_to": {"event_id": last.id},
        });
        let more = json!({"m.relates_to": relation});
        self.write(&last.room, text, more).await
    }

    pub async fn edit(&self, room: &str, original: &str, text: &str) -> String {
        let more = json!({
            "m.new_content": {"msgtype": "m.text", "body": text},
            "m.relates_to": {"rel_type": "m.replace", "event_id": original},
        });
        self.write(room, &format!("* {text}"), more).await
    }

    pub async fn react(&self, to: &Event, key: &str) -> String {
        let relation = json!({"rel_type": "m.annotation", "event_id": to.id, "key": key});
        let content = json!({"m.relates_to": relation});
        self.send(&to.room, "m.reaction", content).await
    }

    pub async fn attach(&self, room: &str, text: &str, caption: Option<&str>) -> String {
        let config = AttachmentConfig::new().caption(caption.map(TextMessageEventContent::plain));
        let (room, kind) = (self.room(room).await, mime::TEXT_PLAIN);
        let sent = room.send_attachment("old.pgn", &kind, text.into(), config);
        sent.await.unwrap().event_id.to_string()
    }

    /// `event` if it has a picture or file, or else the one that follows it.
    pub async fn attached_to(&self, event: &Event) -> Event {
        let is_attached = |it: &Event| it.room == event.room && it.content["filename"].is_string();
        eventually("a picture or file", async || {
            let seen = self.seen(|_| true).into_iter();
            seen.skip_while(|it| it.id != event.id).find(is_attached)
        })
        .await
    }

    /// The picture or file that is attached to `event`, decrypted.
    pub async fn download(&self, event: &Event) -> Vec<u8> {
        let event = self.attached_to(event).await;
        let request = MediaRequestParameters {
            source: serde_json::from_value(event.content).unwrap(),
            format: MediaFormat::File,
        };
        let media = self.client.media();
        media.get_media_content(&request, false).await.unwrap()
    }

    /// Every event so far that `fits`.
    pub fn seen(&self, fits: impl Fn(&Event) -> bool) -> Vec<Event> {
        let seen = self.seen.lock().unwrap();
        seen.iter().filter(|event| fits(event)).cloned().collect()
    }

    /// Waits for the event that `fits` after `skip` others have.
    pub async fn sees_nth(&self, what: &str, skip: usize, fits: impl Fn(&Event) -> bool) -> Event {
        eventually(what, async || self.seen(&fits).into_iter().nth(skip)).await
    }

    pub async fn sees(&self, what: &str, fits: impl Fn(&Event) -> bool) -> Event {
        self.sees_nth(what, 0, fits).await
    }

    pub async fn answer_to(&self, id: &str) -> Event {
        self.sees("an answer", |event| event.replies_to(id)).await
    }

    pub async fn ask(&self, room: &str, text: &str) -> Event {
        self.answer_to(&self.say(room, text).await).await
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.sync.abort();
        if std::thread::panicking() {
            println!("What {} saw:", self.id());
            for event in self.seen(|event| !event.body().is_empty() || event.kind.contains("crypt"))
            {
                println!(
                    "  {} {} {}: {}",
                    event.room,
                    event.kind,
                    event.sender,
                    event.body()
                );
            }
        }
    }
}

async fn listen(client: Client, seen: Arc<Mutex<Vec<Event>>>) {
    let mut filter = FilterDefinition::empty();
    filter.room.timeline.limit = Some(uint!(100));
    let settings = SyncSettings::new().filter(filter.into());
    loop {
        let Ok(response) = client.sync_once(settings.clone()).await else {
            tokio::time::sleep(Duration::from_millis(200)).await;
            continue;
        };
        let mut seen = seen.lock().unwrap();
        for (room, update) in response.rooms.joined {
            for raw in update.timeline.events {
                let json: Value = serde_json::from_str(raw.raw().json().get()).unwrap();
                let [id, sender, kind] =
                    ["event_id", "sender", "type"].map(|key| json[key].as_str().unwrap().into());
                if seen.iter().all(|known| known.id != id) {
                    seen.push(Event {
                        room: room.to_string(),
                        id,
                        sender,
                        kind,
                        content: json["content"].clone(),
                        was_encrypted: raw.encryption_info().is_some(),
                    });
                }
            }
        }
    }
}
