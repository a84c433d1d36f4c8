//! The optional listener: `/health` for a supervisor and `/metrics` for Prometheus.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use futures_util::future::try_join_all;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;
use serde_json::json;
use tokio::net::TcpListener;

use super::backups::BackupMetrics;
use crate::protocol::Platform;
use crate::runtime::{ConnectionState, Hub, PlatformHealth};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub struct Monitor {
    pub hub: Hub,
    /// The platforms that this process serves.
    pub platforms: Vec<Platform>,
    pub backups: Option<BackupMetrics>,
}

pub async fn bind(socket: SocketAddr) -> Result<TcpListener> {
    TcpListener::bind(socket).await.with_context(|| {
        format!("cannot listen on {socket}; choose another `port` or `address` in [monitor]")
    })
}

impl Monitor {
    /// Serves for as long as the runtime lasts.
    pub async fn start(self, socket: SocketAddr) -> Result<()> {
        let listener = bind(socket).await?;
        tracing::info!(address = %listener.local_addr()?, "serving /health and /metrics");
        let routes = Router::new()
            .route("/health", get(health))
            .route("/metrics", get(metrics))
            .fallback(async || (StatusCode::NOT_FOUND, "Try /health or /metrics.\n"))
            .with_state(Arc::new(self));
        tokio::spawn(axum::serve(listener, routes).into_future());
        Ok(())
    }

    async fn platform_health(&self) -> Result<Vec<PlatformHealth>, Response> {
        let all = self.platforms.iter().map(|&it| self.hub.health(it));
        try_join_all(all).await.map_err(|error| {
            tracing::error!("cannot read the database: {error:#}");
            let cause = "The database cannot be read.\n";
            (StatusCode::SERVICE_UNAVAILABLE, cause).into_response()
        })
    }

    fn registry(&self, all: &[PlatformHealth]) -> Registry {
        let mut registry = Registry::with_prefix("rookery");
        let version = Info::new([("version", env!("CARGO_PKG_VERSION"))]);
        registry.register("build", "The running version", version);
        registry.register(
            "command_duration_seconds",
            "From a command's arrival until it is on the disk and its answer is drawn",
            self.hub.latency().0.clone(),
        );
        let waits = self.hub.waits().clone();
        let help = "How long work waited for its turn on the one writer";
        registry.register("writer_wait_seconds", help, waits.all);
        let help = "The longest such wait since the start";
        registry.register("writer_longest_wait_seconds", help, waits.longest);
        if self.hub.web().url().is_some() {
            let (reads, streams) = (self.hub.web().reads.clone(), self.hub.web().streams.clone());
            registry.register("web_reads", "Reads of the database for web pages", reads);
            registry.register("web_streams", "Pages that are following games", streams);
        }
        let mut gauge = |name: &str, help: &str, read: fn(&PlatformHealth) -> i64| {
            let family = Family::<_, Gauge>::default();
            for health in all {
                let labels = [("platform", health.platform.name())];
                family.get_or_create(&labels).set(read(health));
            }
            registry.register(name, help, family);
        };
        gauge("platform_up", "1 if connected and caught up", |it| {
            (it.connection == ConnectionState::Up).into()
        });
        gauge("outbox_depth", "Posts on their way out", |it| it.waiting);
        gauge("outbox_age_seconds", "The age of the oldest", |it| {
            crate::time::millis(it.oldest) / 1000
        });
        gauge("outbox_held", "Posts for places that refuse them", |it| {
            it.held
        });
        if let Some(BackupMetrics { newest, failures }) = self.backups.clone() {
            let help = "When the newest scheduled backup was made, or 0";
            registry.register("backup_timestamp_seconds", help, newest);
            registry.register("backup_failures", "Scheduled backups that failed", failures);
        }
        registry
    }
}

async fn health(State(monitor): State<Arc<Monitor>>) -> Result<Response, Response> {
    let health = monitor.platform_health().await?;
    let state = |health: &PlatformHealth| {
        let connection = match health.connection {
            ConnectionState::Up => "up",
            ConnectionState::Down => "down",
            ConnectionState::Stalled => "stalled",
        };
        (health.platform.name().to_owned(), connection.into())
    };
    let platforms: serde_json::Map<_, _> = health.iter().map(state).collect();
    let ok = health.iter().all(|it| it.connection == ConnectionState::Up);
    let status = match ok {
        true => StatusCode::OK,
        false => StatusCode::SERVICE_UNAVAILABLE,
    };
    let body = format!("{}\n", json!({ "ok": ok, "platforms": platforms }));
    Ok((status, [(CONTENT_TYPE, "application/json")], body).into_response())
}

async fn metrics(State(monitor): State<Arc<Monitor>>) -> Result<Response, Response> {
    let registry = monitor.registry(&monitor.platform_health().await?);
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &registry)
        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())?;
    Ok(([(CONTENT_TYPE, OPEN_METRICS)], text).into_response())
}
