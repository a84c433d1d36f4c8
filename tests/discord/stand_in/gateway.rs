//! The gateway: a WebSocket for each shard, with sessions that can be resumed.

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::time::Instant;

use axum::extract::ws::{CloseFrame, Message as Frame, WebSocket};
use axum::extract::{State, WebSocketUpgrade};
use axum::http::Uri;
use axum::response::Response;
use serde_json::{Value, json};
use tokio::sync::mpsc::{self, UnboundedSender};

use super::world::{World, id};
use super::{APPLICATION, Shared, TOKEN};

const GUILDS_INTENT: u64 = 1;
const PRIVILEGED_INTENTS: u64 = 1 << 1 | 1 << 8 | 1 << 15;

#[derive(Default)]
pub struct Gateway {
    /// Where the bot is told to connect, and with how many shards.
    pub url: String,
    pub shards: u64,
    pub resume_url: String,
    pub heartbeat_millis: u64,
    /// How many heartbeats have come, and whether they go unanswered.
    pub heartbeats: usize,
    pub ignores_heartbeats: bool,
    pub sockets_opened: usize,
    pub logins_left: u64,
    /// Every login is turned away with this close code.
    pub refusal: Option<u16>,
    pub logins: usize,
    pub resumes: usize,
    /// How often the bot has closed a socket in good order.
    pub clean_closes: usize,
    sessions: Vec<Session>,
}

struct Session {
    id: String,
    shard: u64,
    intents: u64,
    /// Every dispatch so far. Its place here gives its sequence number.
    dispatches: Vec<Value>,
    socket: Option<Socket>,
}

type Socket = UnboundedSender<SocketCommand>;

enum SocketCommand {
    Send(Value),
    /// Ends the connection, with a close code or without a word.
    End(Option<u16>),
}

impl Gateway {
    pub(super) fn at(address: SocketAddr) -> Self {
        Self {
            url: format!("ws://{address}/socket"),
            resume_url: format!("ws://{address}/resume"),
            heartbeat_millis: 41_250,
            shards: 1,
            logins_left: 1000,
            ..Self::default()
        }
    }

    pub(super) fn directions(&self) -> Value {
        let limit = json!({ "total": 1000, "remaining": self.logins_left, "reset_after": 3_600_000, "max_concurrency": 1 });
        json!({ "url": self.url, "shards": self.shards, "session_start_limit": limit })
    }

    pub fn is_all_up(&self) -> bool {
        let is_open = |session: &&Session| {
            session
                .socket
                .as_ref()
                .is_some_and(|socket| !socket.is_closed())
        };
        self.sessions.iter().filter(is_open).count() as u64 == self.shards
    }

    /// Ends every connection. The sessions can still be resumed.
    pub fn cut(&mut self, code: Option<u16>) {
        for socket in self
            .sessions
            .iter_mut()
            .filter_map(|session| session.socket.take())
        {
            let _ = socket.send(SocketCommand::End(code));
        }
    }

    /// Ends every connection and session, so that the bot must log in again.
    pub fn expire(&mut self) {
        self.cut(Some(4009));
        self.sessions.clear();
    }

    /// Sends a frame that is no dispatch down every socket.
    pub fn send(&self, frame: &Value) {
        for socket in self.sessions.iter().filter_map(|it| it.socket.as_ref()) {
            let _ = socket.send(SocketCommand::Send(frame.clone()));
        }
    }

    /// Sends an event of a server to its shard, if that has asked for such events.
    pub(super) fn announce(&mut self, server: u64, name: &str, data: &Value) {
        for session in &mut self.sessions {
            if session.shard == (server >> 22) % self.shards && session.intents & GUILDS_INTENT != 0
            {
                session.dispatch(name, data);
            }
        }
    }

    /// Sends an interaction to the shard of its server. Direct chats belong to the first.
    pub(super) fn dispatch(&mut self, interaction: &Value) {
        let shard = id(&interaction["guild_id"]).map_or(0, |server| (server >> 22) % self.shards);
        let session = self
            .sessions
            .iter_mut()
            .find(|session| session.shard == shard);
        session
            .expect("the bot has never connected")
            .dispatch("INTERACTION_CREATE", interaction);
    }

    fn resume(&mut self, socket: &Socket, resume: &Value) {
        let Some(session) = self
            .sessions
            .iter_mut()
            .find(|session| resume["session_id"] == session.id)
        else {
            return drop(socket.send(SocketCommand::Send(json!({ "op": 9, "d": false }))));
        };
        self.resumes += 1;
        for missed in &session.dispatches[resume["seq"].as_u64().unwrap() as usize..] {
            let _ = socket.send(SocketCommand::Send(missed.clone()));
        }
        session.socket = Some(socket.clone());
        session.dispatch("RESUMED", &json!({}));
    }
}

impl Session {
    fn dispatch(&mut self, name: &str, data: &Value) {
        let dispatch = json!({ "op": 0, "t": name, "s": self.dispatches.len() + 1, "d": data });
        if let Some(socket) = &self.socket {
            let _ = socket.send(SocketCommand::Send(dispatch.clone()));
        }
        self.dispatches.push(dispatch);
    }
}

impl World {
    /// An error is the code to close the socket with.
    fn receive(&mut self, socket: &Socket, uri: &Uri, frame: &Value) -> Result<(), u16> {
        let data = &frame["d"];
        let token = data["token"]
            .as_str()
            .map(|token| token.trim_start_matches("Bot "));
        match frame["op"].as_u64() {
            _ if uri.query() != Some("v=10&encoding=json") => {
                return self.violate(4012, format!("{uri} lacks the version or the encoding"));
            }
            Some(op @ (2 | 6)) if (op == 6) != (uri.path() == "/resume") => {
                return self.violate(
                    4000,
                    "`resume_gateway_url` is for resuming, and no other is".into(),
                );
            }
            Some(1) => {
                self.gateway.heartbeats += 1;
                if !self.gateway.ignores_heartbeats {
                    let _ = socket.send(SocketCommand::Send(json!({ "op": 11 })));
                }
            }
            Some(2 | 6) if self.token_reset || token != Some(TOKEN) => return Err(4004),
            Some(2) => self.identify(socket, data)?,
            Some(6) => self.gateway.resume(socket, data),
            _ => return self.violate(4001, format!("an unexpected frame: {frame}")),
        }
        Ok(())
    }

    fn identify(&mut self, socket: &Socket, identify: &Value) -> Result<(), u16> {
        self.gateway.logins += 1;
        self.gateway.refusal.map_or(Ok(()), Err)?;
        let Some(logins_left) = self.gateway.logins_left.checked_sub(1) else {
            return self.violate(4004, "too many logins in a day".into());
        };
        self.gateway.logins_left = logins_left;
        if identify["intents"]
            .as_u64()
            .is_none_or(|intents| intents & PRIVILEGED_INTENTS != 0)
        {
            return self.violate(4014, "no privileged intent is granted".into());
        }
        let shard = identify["shard"][0].as_u64().unwrap_or(0);
        if shard >= self.gateway.shards
            || identify["shard"][1].as_u64().unwrap_or(1) != self.gateway.shards
        {
            return self.violate(4010, format!("a wrong shard: {}", identify["shard"]));
        }

        let id = format!("session-{}", self.new_id());
        let servers = BTreeSet::from_iter(self.channels.iter().filter_map(|it| it.server));
        let servers = (servers.into_iter())
            .filter(|id| (id >> 22) % self.gateway.shards == shard)
            .filter(|id| !self.servers_without_bot.contains(id))
            .map(|id| json!({ "id": id.to_string(), "unavailable": true }));
        let ready = json!({
            "v": 10, "user": self.user_json(APPLICATION), "guilds": Vec::from_iter(servers), "session_id": id, "shard": identify["shard"],
            "resume_gateway_url": self.gateway.resume_url, "application": { "id": APPLICATION.to_string(), "flags": 0 },
        });
        let mut session = Session {
            id,
            shard,
            intents: identify["intents"].as_u64().unwrap_or(0),
            dispatches: Vec::new(),
            socket: Some(socket.clone()),
        };
        session.dispatch("READY", &ready);
        self.gateway
            .sessions
            .retain(|session| session.shard != shard);
        self.gateway.sessions.push(session);
        for server in &self.servers {
            if (server.id >> 22) % self.gateway.shards == shard {
                let event = self.server_json(server);
                self.gateway.announce(server.id, "GUILD_CREATE", &event);
            }
        }
        Ok(())
    }

    fn violate(&mut self, code: u16, rule: String) -> Result<(), u16> {
        self.violations.push(rule);
        Err(code)
    }

    /// Starts the three seconds of an interaction that is about to be sent.
    fn start_deadline(&mut self, frame: &Value) {
        let sent = id(&frame["d"]["id"]);
        if let Some(interaction) = self
            .interactions
            .iter_mut()
            .find(|known| Some(known.id) == sent)
        {
            interaction.sent.get_or_insert_with(Instant::now);
        }
    }
}

pub async fn upgrade(State(world): State<Shared>, uri: Uri, upgrade: WebSocketUpgrade) -> Response {
    upgrade.on_upgrade(async move |socket| {
        serve_socket(&world, &uri, socket).await;
        // Those who wait for the bot to be gone should look again.
        world.change(|_| ());
    })
}

async fn serve_socket(world: &Shared, uri: &Uri, mut socket: WebSocket) {
    let interval = world.change(|world| {
        world.gateway.sockets_opened += 1;
        world.gateway.heartbeat_millis
    });
    let (sender, mut commands) = mpsc::unbounded_channel();
    let _ = sender.send(SocketCommand::Send(
        json!({ "op": 10, "d": { "heartbeat_interval": interval } }),
    ));
    loop {
        tokio::select! {
            Some(command) = commands.recv() => {
                let frame = match command {
                    SocketCommand::Send(frame) => {
                        world.change(|world| world.start_deadline(&frame));
                        Frame::text(frame.to_string())
                    }
                    SocketCommand::End(Some(code)) => Frame::Close(Some(CloseFrame { code, reason: "".into() })),
                    SocketCommand::End(None) => return,
                };
                let is_last = matches!(frame, Frame::Close(_));
                if socket.send(frame).await.is_err() || is_last {
                    return;
                }
            }
            frame = socket.recv() => match frame {
                Some(Ok(Frame::Text(text))) => {
                    let frame = serde_json::from_str(&text).unwrap_or_default();
                    if let Err(code) = world.change(|world| world.receive(&sender, uri, &frame)) {
                        let _ = sender.send(SocketCommand::End(Some(code)));
                    }
                }
                Some(Ok(Frame::Close(_))) => world.change(|world| world.gateway.clean_closes += 1),
                Some(Ok(_)) => {}
                Some(Err(_)) | None => return,
            }
        }
    }
}
