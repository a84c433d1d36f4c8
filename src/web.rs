//! The web board and the club's pages: a fourth adapter. It reads through `games`, `club` and the
//! views that features register, and changes a game only by sending a request.

mod act;
mod assets;
mod board;
mod chart;
mod club;
mod failure;
mod feed;
mod game;
mod guard;
mod home;
mod layout;
mod limits;
mod listener;
mod panel;
mod puzzle;
mod routes;
mod sign_in;
mod site;
mod small_board;
mod stream;

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use tokio::net::TcpListener;

use self::site::Site;
use crate::config;
use crate::protocol::Platform;
use crate::runtime::{Hub, Stop};

/// A port that has been bound, and is not yet served.
pub struct Server {
    listener: TcpListener,
    settings: config::Web,
    /// The address that links use.
    url: String,
}

impl Server {
    pub async fn bind(settings: &config::Web, socket: SocketAddr) -> Result<Self> {
        ensure_links_can_work(settings, socket)?;
        let listener = TcpListener::bind(socket).await.with_context(|| {
            format!("cannot listen on {socket}; choose another `port` or `address` in [web]")
        })?;
        let own = format!("http://{}", listener.local_addr()?);
        Ok(Self {
            url: (settings.url().unwrap_or(own.trim_end_matches(":80"))).into(),
            settings: settings.clone(),
            listener,
        })
    }

    /// Turns the web board on at once. The future serves it until `stop`.
    pub fn serve(
        self,
        hub: Hub,
        sign_in_commands: Vec<(Platform, String)>,
        stop: Stop,
    ) -> impl Future<Output = ()> {
        tracing::info!(url = self.url, "serving the web board");
        hub.web().turn_on(self.url.clone());
        let connections = listener::most_connections(self.settings.streams);
        let site = Site::new(hub, self.settings, self.url, sign_in_commands);
        let router = routes::router(Arc::new(site));
        listener::serve(self.listener, router, connections, stop)
    }
}

pub fn ensure_links_can_work(settings: &config::Web, socket: SocketAddr) -> Result<()> {
    ensure!(
        settings.url().is_some() || !socket.ip().is_unspecified(),
        "[web] listens on every address, so links need its `url`: the address at which players \
         reach it, such as https://chess.example.org"
    );
    Ok(())
}
