//! One WebSocket to the gateway, as frames of JSON.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use reqwest::Upgraded;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role};

use crate::chat::discord::api::Api;

/// How long Discord may take to greet us, to take a frame or to acknowledge a heartbeat.
pub const TIMEOUT: Duration = Duration::from_secs(20);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// Discord's numbers for the kinds of frame.
pub mod op {
    pub const DISPATCH: u8 = 0;
    pub const HEARTBEAT: u8 = 1;
    pub const IDENTIFY: u8 = 2;
    pub const RESUME: u8 = 6;
    pub const RECONNECT: u8 = 7;
    pub const INVALID_SESSION: u8 = 9;
    pub const HELLO: u8 = 10;
    pub const HEARTBEAT_ACK: u8 = 11;
}

#[derive(Deserialize)]
pub struct Frame {
    pub op: u8,
    #[serde(default, rename = "d")]
    pub data: Value,
    #[serde(rename = "s")]
    pub sequence: Option<u64>,
    #[serde(rename = "t")]
    pub name: Option<String>,
}

/// Why a connection ended, or never began.
#[derive(Debug, thiserror::Error)]
pub enum Disconnect {
    #[error("Discord closed it with code {0}")]
    Closed(u16),
    #[error("Discord asked for a new connection")]
    Reconnect,
    #[error("Discord ended the session")]
    SessionEnded,
    #[error("Discord did not answer in time")]
    TimedOut,
    #[error("{0}")]
    Broken(String),
}

impl Disconnect {
    fn broken(cause: impl ToString) -> Self {
        Self::Broken(cause.to_string())
    }
}

pub struct Socket {
    stream: WebSocketStream<Upgraded>,
    pub heartbeat_interval: Duration,
}

impl Socket {
    /// Connects and waits for Discord's greeting. Nothing has been sent yet.
    pub async fn open(api: &Api, url: &str) -> Result<Self, Disconnect> {
        let upgraded = api
            .upgrade_to_websocket(url)
            .await
            .map_err(Disconnect::broken)?;
        let mut socket = Self {
            stream: WebSocketStream::from_raw_socket(upgraded, Role::Client, None).await,
            heartbeat_interval: Duration::ZERO,
        };
        let hello = (timeout(TIMEOUT, socket.next()).await).map_err(|_| Disconnect::TimedOut)??;
        let (op::HELLO, Some(millis @ 1..=3_600_000)) =
            (hello.op, hello.data["heartbeat_interval"].as_u64())
        else {
            return Err(Disconnect::broken("the gateway's greeting cannot be read"));
        };
        socket.heartbeat_interval = Duration::from_millis(millis);
        Ok(socket)
    }

    /// Cancel safe: dropping the future loses no frame.
    pub async fn next(&mut self) -> Result<Frame, Disconnect> {
        loop {
            match (self.stream.next().await.transpose()).map_err(Disconnect::broken)? {
                Some(Message::Text(text)) => match serde_json::from_str(&text) {
                    Ok(frame) => return Ok(frame),
                    // The parser's error is left out, since it may quote a token.
                    Err(_) => tracing::warn!("Discord's gateway sent a frame that cannot be read"),
                },
                Some(Message::Close(Some(close))) => {
                    return Err(Disconnect::Closed(close.code.into()));
                }
                Some(Message::Close(None)) | None => {
                    return Err(Disconnect::broken("it was closed with no code"));
                }
                Some(_) => {}
            }
        }
    }

    pub async fn send(&mut self, op: u8, data: Value) -> Result<(), Disconnect> {
        let frame = Message::text(json!({ "op": op, "d": data }).to_string());
        let sent = timeout(TIMEOUT, self.stream.send(frame)).await;
        sent.map_err(|_| Disconnect::TimedOut)?
            .map_err(Disconnect::broken)
    }

    /// Ends the session, so that the bot shows as offline at once. A socket that is only dropped
    /// can be resumed.
    pub async fn close(mut self) {
        let normal = CloseFrame {
            code: CloseCode::Normal,
            reason: "".into(),
        };
        let closed = async {
            let _ = self.stream.close(Some(normal)).await;
            while let Some(Ok(_)) = self.stream.next().await {}
        };
        let _ = timeout(CLOSE_TIMEOUT, closed).await;
    }
}
