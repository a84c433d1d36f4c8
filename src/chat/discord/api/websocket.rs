//! The handshake of a WebSocket, made by the HTTP client so that it has the same certificates and
//! proxy as every call.

use anyhow::{Context, Result, ensure};
use reqwest::header::{CONNECTION, SEC_WEBSOCKET_ACCEPT, SEC_WEBSOCKET_KEY};
use reqwest::header::{SEC_WEBSOCKET_VERSION, UPGRADE};
use reqwest::{StatusCode, Upgraded, Url};
use tokio_tungstenite::tungstenite::handshake::{client, derive_accept_key};

use super::{Api, Error};

impl Api {
    pub async fn upgrade_to_websocket(&self, gateway: &str) -> Result<Upgraded> {
        ensure!(
            self.hosts.has_gateway_at(gateway),
            "{gateway} is not on an allowed host"
        );
        let mut url = Url::parse(gateway)?;
        let scheme = if url.scheme() == "ws" {
            "http"
        } else {
            "https"
        };
        (url.set_scheme(scheme).ok()).with_context(|| format!("{gateway} is not a WebSocket"))?;
        url.set_query(Some("v=10&encoding=json"));

        let key = client::generate_key();
        let request = (self.client.get(url))
            .header(CONNECTION, "Upgrade")
            .header(UPGRADE, "websocket")
            .header(SEC_WEBSOCKET_VERSION, "13")
            .header(SEC_WEBSOCKET_KEY, &key);
        let response = request.send().await.map_err(Error::from)?;
        let (status, accept) = (response.status(), derive_accept_key(key.as_bytes()));
        ensure!(
            status == StatusCode::SWITCHING_PROTOCOLS
                && (response.headers().get(SEC_WEBSOCKET_ACCEPT)).is_some_and(|it| *it == accept),
            "{gateway} answered {status} and opened no WebSocket"
        );
        Ok(response.upgrade().await.map_err(Error::from)?)
    }
}
