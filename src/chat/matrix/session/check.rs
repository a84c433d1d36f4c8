//! Asking the homeserver whether the settings would work. It opens no key store, and leaves the
//! account with the devices that it had.

use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use matrix_sdk::reqwest::{self, Method, StatusCode};
use matrix_sdk::{Client, SessionMeta};
use serde_json::{Value, json};
use tokio::time::timeout;

use super::{Account, BAD_TOKEN, Unreachable, signing};
use crate::chat::matrix::{errors, files};
use crate::config::Secret;

const TIMEOUT: Duration = Duration::from_secs(10);
/// Always the same, so that the next check removes the device that an interrupted one left.
const TRIAL_DEVICE: &str = "ROOKERY_DOCTOR";

impl Account {
    /// Says which account the settings sign in to. An error says what to fix.
    pub async fn check(&self) -> Result<String> {
        let built = timeout(TIMEOUT, self.build(Client::builder())).await;
        let built = built.map_err(|_| unreachable("it did not answer"))?;
        let client = built.map_err(|error| match error.downcast() {
            Ok(Unreachable(cause)) => unreachable(&cause),
            Err(error) => error,
        })?;
        if let Some(token) = &self.config.token {
            let token = token.expose();
            ensure!(token.bytes().all(|byte| byte.is_ascii_graphic()), BAD_TOKEN);
            let meta = self.owner(&whoami(&client, token).await?.ok_or(anyhow!(BAD_TOKEN))?)?;
            self.check_keys(&client, token, &meta).await?;
            return Ok(format!("the token is accepted, for {}", meta.user_id));
        }
        if let Some(session) = self.saved()? {
            let (token, meta) = (&session.tokens.access_token, &session.meta);
            if !token.is_empty() && whoami(&client, token).await?.is_some() {
                self.check_keys(&client, token, meta).await?;
                self.check_password(&client, token).await?;
                let SessionMeta { user_id, device_id } = meta;
                return Ok(format!("signed in as {user_id}, on device {device_id}"));
            }
        }
        self.try_signing_in(&client).await
    }

    /// A device that has published keys is of no use without its private keys.
    async fn check_keys(&self, client: &Client, token: &str, meta: &SessionMeta) -> Result<()> {
        let (user, device) = (meta.user_id.as_str(), meta.device_id.as_str());
        let query = json!({"device_keys": {user: [device]}});
        let (_, found) = call(client, token, "keys/query", Some(query)).await?;
        let is_published = found["device_keys"][user][device]["keys"].is_object();
        ensure!(
            !is_published || self.store(meta).exists(),
            signing::missing_keys_message(&meta.device_id)
        );
        Ok(())
    }

    /// Deleting an empty list of devices checks the password, and avoids the rate limit on logins.
    async fn check_password(&self, client: &Client, token: &str) -> Result<()> {
        let request = json!({"devices": [], "auth": self.credentials()});
        let (_, answer) = call(client, token, "delete_devices", Some(request)).await?;
        ensure!(
            answer["errcode"] != "M_FORBIDDEN",
            "the saved Matrix session works, but the homeserver does not accept `password` \
             (MATRIX_PASSWORD), which the bot needs when that session ends. Correct it"
        );
        Ok(())
    }

    async fn try_signing_in(&self, client: &Client) -> Result<String> {
        let mut request = self.credentials();
        request["device_id"] = TRIAL_DEVICE.into();
        let (status, answer) = call(client, "", "login", Some(request)).await?;
        let Some(token) = answer["access_token"].as_str() else {
            let code = answer["errcode"].as_str().unwrap_or(status.as_str());
            bail!(self.login_refused(code));
        };
        let (status, _) = call(client, token, "logout", Some(json!({}))).await?;
        ensure!(
            status.is_success(),
            "the password is accepted, but the homeserver would not sign the device \
             {TRIAL_DEVICE} out again ({status}). Run this again"
        );
        let user = answer["user_id"].as_str().unwrap_or(&self.user);
        Ok(format!("the password is accepted, for {user}"))
    }

    fn credentials(&self) -> Value {
        json!({
            "type": "m.login.password",
            "identifier": {"type": "m.id.user", "user": self.login_name()},
            "password": self.config.password.as_ref().map(Secret::expose),
        })
    }
}

/// The homeserver's answer, or `None` if it does not accept the token.
async fn whoami(client: &Client, token: &str) -> Result<Option<Vec<u8>>> {
    let (status, answer) = call(client, token, "account/whoami", None).await?;
    Ok(status.is_success().then(|| answer.to_string().into_bytes()))
}

/// Calls the client API. A rate limit, a server error or an answer that is not JSON is an error.
async fn call(
    client: &Client,
    token: &str,
    path: &str,
    body: Option<Value>,
) -> Result<(StatusCode, Value)> {
    let path = [vec!["client", "v3"], path.split('/').collect()].concat();
    let method = body.as_ref().map_or(Method::GET, |_| Method::POST);
    let url = files::endpoint(client, &path);
    let mut request = client.http_client().request(method, url).timeout(TIMEOUT);
    if let Some(body) = body {
        request = request.header("content-type", "application/json");
        request = request.body(body.to_string());
    }
    if !token.is_empty() {
        request = request.bearer_auth(token);
    }
    let failed = |error: reqwest::Error| unreachable(&errors::cause(&error.without_url().into()));
    let response = request.send().await.map_err(failed)?;
    let (status, body) = (response.status(), response.bytes().await.map_err(failed)?);
    ensure!(
        status != StatusCode::TOO_MANY_REQUESTS,
        "the Matrix homeserver asks us to slow down. Run this again in a few minutes"
    );
    match serde_json::from_slice(&body) {
        Ok(answer) if !status.is_server_error() => Ok((status, answer)),
        _ => Err(unreachable(&format!("the answer was {status}, not Matrix"))),
    }
}

fn unreachable(cause: &str) -> anyhow::Error {
    anyhow!(
        "cannot reach the Matrix homeserver ({cause}). If it is up, check `homeserver` in [matrix]"
    )
}
