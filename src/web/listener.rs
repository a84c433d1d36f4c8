//! Accepting connections, with limits on how many there are and on how slow they may be.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ConnectInfo;
use axum::serve::Listener;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio_io_timeout::TimeoutStream;

use crate::runtime::Stop;

/// How long a connection may take to send a request's headers, or stay idle between requests.
const HEADER_TIMEOUT: Duration = Duration::from_secs(20);
/// A reader that takes nothing for this long is dropped.
const WRITE_TIMEOUT: Duration = Duration::from_secs(20);
const LARGEST_HEADERS: usize = 32 * 1024;
/// Open files that are left for the database, the platforms and the engine.
const FILES_RESERVED: u64 = 256;

/// Room for each of `streams` and as many other connections, if the process may open that many.
pub fn most_connections(streams: usize) -> usize {
    let wanted = (streams as u64).saturating_mul(2).max(FILES_RESERVED);
    let files = rlimit::increase_nofile_limit(wanted.saturating_add(FILES_RESERVED));
    let allowed = files.map_or(wanted, |files| files - FILES_RESERVED.min(files / 2));
    if allowed < wanted {
        tracing::warn!(
            "the limit on open files leaves the web board {allowed} connections; raise \
             `ulimit -n`, or lower `streams` in [web]"
        );
    }
    (allowed.min(wanted) as usize).min(Semaphore::MAX_PERMITS)
}

/// Closes every connection on `stop`. Pages reconnect by themselves.
pub async fn serve(mut listener: TcpListener, router: Router, most: usize, stop: Stop) {
    let (room, mut connections) = (Arc::new(Semaphore::new(most)), JoinSet::new());
    let mut http = http1::Builder::new();
    (http.timer(TokioTimer::new()))
        .header_read_timeout(HEADER_TIMEOUT)
        .max_buf_size(LARGEST_HEADERS);
    loop {
        let (socket, peer) = tokio::select! {
            accepted = Listener::accept(&mut listener) => accepted,
            Some(_) = connections.join_next() => continue,
            () = stop.requested() => return connections.shutdown().await,
        };
        let Ok(permit) = Arc::clone(&room).try_acquire_owned() else {
            continue;
        };
        // An event is small, and must not wait to be sent with the next.
        let _ = socket.set_nodelay(true);
        let mut socket = TimeoutStream::new(socket);
        socket.set_write_timeout(Some(WRITE_TIMEOUT));
        let service = tower_layer::Layer::layer(&Extension(ConnectInfo(peer)), router.clone());
        let connection = http.serve_connection(
            TokioIo::new(Box::pin(socket)),
            TowerToHyperService::new(service),
        );
        connections.spawn(async move {
            // If it breaks, the browser connects again.
            let _ = connection.await;
            drop(permit);
        });
    }
}
