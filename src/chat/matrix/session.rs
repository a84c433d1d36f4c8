//! Signing in. The session and its keys are kept in the data folder for later runs.

mod check;
mod restored;
mod signing;
mod stored;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use matrix_sdk::authentication::matrix::MatrixSession;
use matrix_sdk::config::RequestConfig;
use matrix_sdk::ruma::api::client::session::login::v3 as login;
use matrix_sdk::ruma::api::client::uiaa::MatrixUserIdentifier;
use matrix_sdk::store::RoomLoadSettings;
use matrix_sdk::{Client, ClientBuildError, ClientBuilder, SessionMeta, SessionTokens};

use super::errors::{self, BACKOFF, Revoked};
use super::sync;
use crate::config::{self, Secret};

const BAD_TOKEN: &str = "the Matrix homeserver does not accept `token` (MATRIX_TOKEN): it was \
    revoked, has expired or is mistyped. Give a new one, or a password, and restart";

pub struct Account {
    pub config: config::Matrix,
    homeserver: String,
    user: String,
    folder: PathBuf,
}

/// A failure that is worth retrying.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Unreachable(String);

impl Account {
    pub fn new(config: config::Matrix, data_folder: &Path) -> Self {
        Self {
            homeserver: config.homeserver.clone().unwrap_or_default(),
            user: config.user.clone().unwrap_or_default(),
            config,
            folder: data_folder.join("matrix"),
        }
    }

    /// A client that is signed in and has synced once. Retries while the homeserver is down.
    pub async fn connect(&self) -> Result<Client> {
        let mut backoff = BACKOFF;
        loop {
            let error = match self.try_to_connect().await {
                Ok(client) => return Ok(client),
                Err(error) => error,
            };
            match error.downcast_ref::<matrix_sdk::Error>() {
                Some(error) => match errors::revoked(error) {
                    Some(revoked) => self.prepare_new_login(revoked)?,
                    None => {
                        self.warn_unreachable(&errors::cause(error));
                        tokio::time::sleep(errors::rate_limit(error).unwrap_or_default()).await;
                    }
                },
                None => self.warn_unreachable(&error.downcast::<Unreachable>()?.0),
            }
            backoff.wait().await;
        }
    }

    fn warn_unreachable(&self, cause: &str) {
        tracing::warn!(
            "cannot reach the Matrix homeserver {}, and will keep trying. If it is up, check \
             `homeserver` in [matrix]: {cause}",
            self.homeserver
        );
    }

    async fn try_to_connect(&self) -> Result<Client> {
        // Keys belong to a device, so their store cannot be opened until the device is known.
        let anonymous = self.build(Client::builder()).await?;
        let session = match (&self.config.token, self.saved()?) {
            (Some(token), _) => self.identify(&anonymous, token).await?,
            (None, Some(saved)) if !saved.tokens.access_token.is_empty() => saved,
            (None, expired) => self.log_in(&anonymous, expired).await?,
        };
        self.inherit_room_keys(&session.meta).await;
        let store = Client::builder().sqlite_store(self.store(&session.meta), None);
        let client = self.build(store).await?;
        let meta = session.meta.clone();
        // `Client::restore_session` would compile the SDK's OAuth code into this crate too.
        let auth = client.matrix_auth();
        let restored = auth.restore_session(session, RoomLoadSettings::default());
        restored.await.map_err(|error| {
            let store = self.store(&meta);
            anyhow!("cannot use the Matrix keys in {}: {error}", store.display())
        })?;
        let encryption = client.encryption();
        encryption.wait_for_e2ee_initialization_tasks().await;
        if self.is_restored(&meta) && self.config.token.is_none() {
            self.replace_device(client, &anonymous).await?;
            return Box::pin(self.try_to_connect()).await;
        }
        signing::check_device_is_ours(&client, &meta).await?;
        // This publishes the device's keys, which must come before signing them.
        client.sync_once(sync::settings(false)).await?;
        if self.is_restored(&meta) {
            self.keep_device(&client, &meta).await?;
        }
        signing::ensure(&client, &self.config, &self.folder).await;
        tracing::info!(device = %meta.device_id, "signed in to Matrix as {}", meta.user_id);
        Ok(client)
    }

    async fn build(&self, builder: ClientBuilder) -> Result<Client> {
        let homeserver = &self.homeserver;
        let builder = if homeserver.contains("://") {
            builder.homeserver_url(homeserver)
        } else {
            builder.server_name_or_homeserver_url(homeserver)
        };
        let builder = builder
            .request_config(RequestConfig::short_retry())
            .user_agent(concat!("Rookery/", env!("CARGO_PKG_VERSION")));
        match builder.build().await {
            Ok(client) if matches!(client.homeserver().scheme(), "http" | "https") => Ok(client),
            Ok(_) | Err(ClientBuildError::Url(_) | ClientBuildError::InvalidServerName) => bail!(
                "`homeserver` in [matrix] should be like \"https://matrix.example.org\", not \
                 \"{homeserver}\""
            ),
            Err(ClientBuildError::SqliteStore(error)) => {
                let folder = self.folder.display();
                Err(anyhow!("cannot open the Matrix keys in {folder}: {error}"))
            }
            Err(error) => Err(Unreachable(error.to_string()).into()),
        }
    }

    async fn log_in(&self, client: &Client, old: Option<MatrixSession>) -> Result<MatrixSession> {
        let password = self.config.password.as_ref().map_or("", Secret::expose);
        let user = MatrixUserIdentifier::new(self.login_name()).into();
        let password = login::Password::new(user, password.to_owned());
        let mut request = login::Request::new(login::LoginInfo::Password(password));
        request.device_id = old.map(|old| old.meta.device_id);
        request.initial_device_display_name = Some("Rookery".into());
        let response = match client.send(request).await.map_err(matrix_sdk::Error::from) {
            Err(error) if errors::is_permanent(&error) || errors::status(&error) == Some(401) => {
                bail!(self.login_refused(&errors::cause(&error)))
            }
            response => response?,
        };
        let session = MatrixSession::from(&response);
        self.save(session.clone())?;
        Ok(session)
    }

    fn login_name(&self) -> String {
        match self.user.trim_start_matches('@') {
            full if full.contains(':') => format!("@{full}"),
            name => name.to_owned(),
        }
    }

    fn login_refused(&self, cause: &str) -> String {
        format!(
            "the Matrix homeserver would not let {} sign in ({cause}). Check `user` and \
             `password`; where a homeserver has no passwords, give a `token`",
            self.user
        )
    }

    /// Asks whose token this is. The SDK's `whoami` needs a session, which needs that answer.
    async fn identify(&self, client: &Client, token: &Secret) -> Result<MatrixSession> {
        let unreachable = |error: matrix_sdk::reqwest::Error| match error.is_builder() {
            true => anyhow!(BAD_TOKEN),
            false => matrix_sdk::Error::from(error).into(),
        };
        let url = super::files::endpoint(client, &["client", "v3", "account", "whoami"]);
        let request = client.http_client().get(url).bearer_auth(token.expose());
        let request = request.timeout(crate::time::MINUTE);
        let response = request.send().await.map_err(unreachable)?;
        ensure!(response.status().as_u16() != 401, BAD_TOKEN);
        let response = response.error_for_status().map_err(unreachable)?;
        let body = response.bytes().await.map_err(unreachable)?;
        let meta = self.owner(&body)?;
        let tokens = SessionTokens {
            access_token: token.expose().to_owned(),
            refresh_token: None,
        };
        Ok(MatrixSession { meta, tokens })
    }

    /// Reads the answer to `whoami`, which must name our user and a device.
    fn owner(&self, body: &[u8]) -> Result<SessionMeta> {
        let meta: SessionMeta = serde_json::from_slice(body).map_err(|_| {
            anyhow!(
                "the Matrix `token` belongs to no device, so it cannot encrypt. Use one from a \
                 login, or a password"
            )
        })?;
        ensure!(
            self.is_user(&meta),
            "the Matrix `token` belongs to {}, but `user` is {}",
            meta.user_id,
            self.user
        );
        Ok(meta)
    }

    fn is_user(&self, meta: &SessionMeta) -> bool {
        let user = self.user.trim_start_matches('@');
        let full = meta.user_id.as_str().trim_start_matches('@');
        user.eq_ignore_ascii_case(full) || user.eq_ignore_ascii_case(meta.user_id.localpart())
    }

    /// Prepares to sign in again, which needs a password.
    pub fn prepare_new_login(&self, revoked: Revoked) -> Result<()> {
        ensure!(self.config.token.is_none(), BAD_TOKEN);
        tracing::warn!(
            "our Matrix session was revoked or has expired, so we sign in again with the \
             password. To keep the bot out, change its password"
        );
        self.discard(revoked)
    }
}
