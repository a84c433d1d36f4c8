//! One shard: it logs in, keeps its heartbeat, passes on events, and resumes when it is cut off.

use std::convert::Infallible;
use std::time::Duration;

use anyhow::{Result, bail};
use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedSender;
use tokio::time::{Instant, sleep_until};

use super::logins::{GatewayInfo, Logins};
use super::socket::{Disconnect, Frame, Socket, TIMEOUT, op};
use super::{Event, Listeners};
use crate::chat::discord::api::{Api, WRONG_TOKEN};
use crate::runtime::{Backoff, Hub, Stop};
use crate::time::{MINUTE, Moment};

/// Joining and leaving servers, and deleted channels. Interactions need no intent.
const GUILDS_INTENT: u64 = 1;
const BACKOFF: Backoff = Backoff::between(Duration::from_millis(250), MINUTE);
/// After a connection that lasted this long, the waits begin again with the shortest.
const STEADY_AFTER: Duration = MINUTE;
/// After this many failures in a row, a session is given up for a new login.
const MOST_RESUMES: u32 = 4;

pub enum Report {
    /// This shard was connected and caught up at that moment.
    Alive(u32, Moment),
    Down(u32),
    /// `Ok` if every shard must start afresh, and an error if they must stop for good.
    Ended(Result<()>),
}

pub struct Shard<'a> {
    pub id: u32,
    pub gateway: &'a GatewayInfo,
    pub api: &'a Api,
    pub hub: &'a Hub,
    pub logins: &'a Logins<'a>,
    pub listeners: &'a Listeners,
    pub reporter: &'a UnboundedSender<Report>,
    pub closing: &'a Stop,
}

#[derive(Default)]
struct State {
    socket: Option<Socket>,
    session: Option<Session>,
    /// The number of the last event.
    sequence: Option<u64>,
    /// Events are new, and not replays from while we were away.
    is_caught_up: bool,
}

/// What it takes to resume.
struct Session {
    id: String,
    url: String,
    tries: u32,
}

impl Shard<'_> {
    /// Stays connected until `closing`, or until it reports that it has ended.
    pub async fn run(self) {
        let mut state = State::default();
        tokio::select! {
            ended = self.stay_connected(&mut state) => self.report(Report::Ended(ended)),
            () = self.closing.requested() => {}
        }
        if let Some(socket) = state.socket {
            socket.close().await;
        }
    }

    async fn stay_connected(&self, state: &mut State) -> Result<()> {
        let (mut url, mut backoff) = (self.gateway.url.clone(), BACKOFF);
        loop {
            let began = Instant::now();
            let Err(cause) = self.listen(state, &url).await;
            state.socket = None;
            if std::mem::take(&mut state.is_caught_up) && began.elapsed() >= STEADY_AFTER {
                backoff = BACKOFF;
            }
            self.report(Report::Down(self.id));
            match cause {
                Disconnect::Closed(4004) => bail!(WRONG_TOKEN),
                Disconnect::Closed(4010 | 4011) => return Ok(()),
                Disconnect::Closed(4012) => {
                    bail!("Discord no longer serves this version of its gateway")
                }
                Disconnect::Closed(4013 | 4014) => {
                    bail!("Discord's gateway refuses this bot's intents")
                }
                Disconnect::Closed(4003 | 4007 | 4009) | Disconnect::SessionEnded => {
                    state.session = None
                }
                _ => {}
            }
            state.session.take_if(|it| it.tries >= MOST_RESUMES);
            let next = match state.session {
                Some(_) => "resume",
                None => "log in again",
            };
            tracing::warn!(
                shard = self.id,
                "the connection to Discord's gateway failed, so the bot will {next}: {cause}"
            );
            backoff.wait().await;
            if state.session.is_none() {
                let gateway = self.logins.gateway_info().await?;
                if gateway.shards != self.gateway.shards {
                    return Ok(());
                }
                url = gateway.url;
            }
        }
    }

    /// Opens a socket, and resumes the session on it or else logs in at `url`.
    async fn connect(&self, state: &mut State, url: &str) -> Result<Socket, Disconnect> {
        let token = self.api.token().expose();
        let (permit, url, op, data) = match &mut state.session {
            Some(session) => {
                session.tries += 1;
                let data =
                    json!({ "token": token, "session_id": session.id, "seq": state.sequence });
                (None, session.url.as_str(), op::RESUME, data)
            }
            None => {
                state.sequence = None;
                let data = json!({
                    "token": token,
                    "intents": GUILDS_INTENT,
                    "shard": [self.id, self.gateway.shards.get()],
                    "properties": {
                        "os": std::env::consts::OS, "browser": "rookery", "device": "rookery",
                    },
                });
                (Some(self.logins.permit().await), url, op::IDENTIFY, data)
            }
        };
        let mut socket = Socket::open(self.api, url).await?;
        socket.send(op, data).await?;
        drop(permit);
        Ok(socket)
    }

    /// Connects, then keeps the heartbeat and passes on events until the connection ends.
    async fn listen(&self, state: &mut State, url: &str) -> Result<Infallible, Disconnect> {
        let socket = self.connect(state, url).await?;

        let interval = socket.heartbeat_interval;
        let mut next_beat = Instant::now() + interval.mul_f64(rand::random());
        let mut ack_due = None;
        let socket = state.socket.insert(socket);
        loop {
            let frame = tokio::select! {
                // After a stall, the acknowledgement may be waiting unread.
                biased;
                frame = socket.next() => Some(frame?),
                () = sleep_until(ack_due.unwrap_or(next_beat)) => None,
            };
            let now = self.hub.now();
            match frame {
                None if ack_due.is_some() => return Err(Disconnect::TimedOut),
                None
                | Some(Frame {
                    op: op::HEARTBEAT, ..
                }) => next_beat = Instant::now(),
                Some(frame) => match frame.op {
                    op::HEARTBEAT_ACK => ack_due = None,
                    op::RECONNECT => return Err(Disconnect::Reconnect),
                    op::INVALID_SESSION if frame.data == true => return Err(Disconnect::Reconnect),
                    op::INVALID_SESSION => return Err(Disconnect::SessionEnded),
                    op::DISPATCH => {
                        state.sequence = frame.sequence.or(state.sequence);
                        let name = frame.name.unwrap_or_default();
                        state.is_caught_up |= name == "READY" || name == "RESUMED";
                        self.dispatch(&mut state.session, name, frame.data, now);
                    }
                    _ => {}
                },
            }
            if next_beat <= Instant::now() {
                socket.send(op::HEARTBEAT, state.sequence.into()).await?;
                next_beat = Instant::now() + interval;
                ack_due.get_or_insert(Instant::now() + TIMEOUT.min(interval));
            } else if state.is_caught_up {
                self.report(Report::Alive(self.id, now));
            }
        }
    }

    fn dispatch(&self, session: &mut Option<Session>, name: String, data: Value, received: Moment) {
        let listener = match name.as_str() {
            "READY" => {
                *session = self.session_in(&data);
                &self.listeners.others
            }
            "RESUMED" => return session.iter_mut().for_each(|it| it.tries = 0),
            "INTERACTION_CREATE" => &self.listeners.interactions,
            _ => &self.listeners.others,
        };
        let _ = listener.send(Event {
            name,
            data,
            received,
        });
    }

    fn session_in(&self, ready: &Value) -> Option<Session> {
        let url = ready["resume_gateway_url"].as_str()?;
        if !self.api.hosts.has_gateway_at(url) {
            tracing::warn!(
                "the token will not be sent to {url}, so this session cannot be resumed"
            );
            return None;
        }
        Some(Session {
            id: ready["session_id"].as_str()?.to_owned(),
            url: url.to_owned(),
            tries: 0,
        })
    }

    fn report(&self, report: Report) {
        let _ = self.reporter.send(report);
    }
}
