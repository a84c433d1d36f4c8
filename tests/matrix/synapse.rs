//! A homeserver that listens on loopback, does not federate, and ends with the test process.

use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock, Mutex};

use matrix_sdk::reqwest::{self, Method};
use serde_json::{Value, json};

use super::eventually;

pub const PASSWORD: &str = "knight-to-f3-hush";

/// Runs Synapse until its standard input closes, which it does however the tests end.
const LAUNCHER: &str = "
import os, shutil, sys, threading
def watch():
    os.read(0, 1)
    shutil.rmtree(os.getcwd(), ignore_errors=True)
    os._exit(0)
threading.Thread(target=watch, daemon=True).start()
class FailingInvitations:
    # Answers as for a server that is down, while a file exists, and adds a byte to it each time.
    def __init__(self, config, api):
        self.path = config['while']
        api.register_spam_checker_callbacks(user_may_invite=self.check)
    async def check(self, inviter, invitee, room):
        from synapse.module_api import NOT_SPAM, errors
        if not os.path.exists(self.path):
            return NOT_SPAM
        with open(self.path, 'a') as tries:
            tries.write('.')
        raise errors.SynapseError(502, 'Bad Gateway')
from synapse.app.homeserver import main
main()
";

pub struct Synapse {
    pub url: String,
    folder: PathBuf,
    process: Mutex<Child>,
}

#[derive(Clone)]
pub struct Account {
    pub id: String,
    pub token: String,
    pub device: String,
}

impl Synapse {
    /// The one shared by all tests that neither configure nor stop it.
    pub async fn shared() -> Arc<Self> {
        static SHARED: LazyLock<Arc<Synapse>> = LazyLock::new(|| Synapse::launch(|_| ()));
        SHARED.ready().await;
        Arc::clone(&SHARED)
    }

    pub async fn own(adjust: impl FnOnce(&mut Value)) -> Arc<Self> {
        let synapse = Self::launch(adjust);
        synapse.ready().await;
        synapse
    }

    fn launch(adjust: impl FnOnce(&mut Value)) -> Arc<Self> {
        let free = TcpListener::bind("127.0.0.1:0").unwrap().local_addr();
        let port = free.unwrap().port();
        let folder = tempfile::tempdir().unwrap().keep();
        let unlimited = json!({"per_second": 1000, "burst_count": 1000});
        let mut config = json!({
            "server_name": "localhost",
            "listeners": [{
                "port": port, "bind_addresses": ["127.0.0.1"], "type": "http",
                "resources": [{"names": ["client"]}],
            }],
            "trusted_key_servers": [],
            "federation_domain_whitelist": [],
            "report_stats": false,
            "database": {"name": "sqlite3", "args": {"database": "homeserver.db"}},
            "media_store_path": "media",
            "signing_key": "ed25519 test AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA",
            "macaroon_secret_key": "test",
            "log_config": "log.yaml",
            "bcrypt_rounds": 4,
            "presence": {"enabled": false},
            "enable_registration": true,
            "enable_registration_without_verification": true,
            "caches": {"sync_response_cache_duration": 0},
            "rc_message": unlimited,
            "rc_registration": unlimited,
            "rc_login": {"address": unlimited, "account": unlimited, "failed_attempts": unlimited},
            "rc_joins": {"local": unlimited},
            "rc_joins_per_room": unlimited,
            "rc_invites": {"per_room": unlimited, "per_user": unlimited, "per_issuer": unlimited},
            "rc_room_creation": unlimited,
        });
        adjust(&mut config);
        let log = json!({
            "version": 1,
            "handlers": {"stderr": {"class": "logging.StreamHandler"}},
            "root": {"level": "ERROR", "handlers": ["stderr"]},
        });
        std::fs::write(folder.join("homeserver.yaml"), config.to_string()).unwrap();
        std::fs::write(folder.join("log.yaml"), log.to_string()).unwrap();
        Arc::new(Self {
            url: format!("http://127.0.0.1:{port}"),
            process: Mutex::new(spawn(&folder)),
            folder,
        })
    }

    async fn ready(&self) {
        eventually("Synapse to start", async || {
            if let Some(status) = self.process.lock().unwrap().try_wait().unwrap() {
                let log = std::fs::read_to_string(self.folder.join("log")).unwrap();
                panic!("Synapse ended with {status}:\n{log}");
            }
            let versions = format!("{}/_matrix/client/versions", self.url);
            http().get(versions).send().await.ok()
        })
        .await;
    }

    pub fn kill(&self) {
        let mut process = self.process.lock().unwrap();
        process.kill().unwrap();
        process.wait().unwrap();
    }

    pub async fn restart(&self) {
        *self.process.lock().unwrap() = spawn(&self.folder);
        self.ready().await;
    }

    /// A new account, whose display name is `name`.
    pub async fn register(&self, name: &str) -> Account {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let request = json!({
            "username": format!("{}{number}", name.to_lowercase()),
            "password": PASSWORD,
            "auth": {"type": "m.login.dummy"},
        });
        let made = self.call("", Method::POST, "register", request).await;
        let [id, token, device] = ["user_id", "access_token", "device_id"]
            .map(|key| made[key].as_str().unwrap().to_owned());
        let (path, name) = (
            format!("profile/{id}/displayname"),
            json!({"displayname": name}),
        );
        self.call(&token, Method::PUT, &path, name).await;
        Account { id, token, device }
    }

    /// Calls the client API, and asserts success.
    pub async fn call(&self, token: &str, method: Method, path: &str, body: Value) -> Value {
        let mut request = http().request(method, format!("{}/_matrix/client/v3/{path}", self.url));
        if !token.is_empty() {
            request = request.bearer_auth(token);
        }
        let response = request.body(body.to_string()).send().await.unwrap();
        let (status, text) = (response.status(), response.text().await.unwrap());
        assert!(status.is_success(), "{path}: {text}");
        serde_json::from_str(&text).unwrap()
    }
}

impl Drop for Synapse {
    fn drop(&mut self) {
        if let Ok(process) = self.process.get_mut() {
            // This closes its standard input first.
            let _ = process.wait();
        }
        let _ = std::fs::remove_dir_all(&self.folder);
    }
}

/// No connection is kept, since each test has a runtime of its own.
pub fn http() -> reqwest::Client {
    static CLIENT: LazyLock<reqwest::Client> = LazyLock::new(|| {
        let builder = reqwest::Client::builder().no_proxy();
        builder.pool_max_idle_per_host(0).build().unwrap()
    });
    CLIENT.clone()
}

fn spawn(folder: &Path) -> Child {
    let python = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/synapse/bin/python");
    assert!(python.exists(), "run scripts/install-synapse first");
    let log = std::fs::File::create(folder.join("log")).unwrap();
    Command::new(python)
        .args(["-c", LAUNCHER, "--config-path", "homeserver.yaml"])
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(log.try_clone().unwrap())
        .stderr(log)
        .spawn()
        .unwrap()
}
