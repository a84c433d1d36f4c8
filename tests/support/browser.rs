//! Chromium, driven through the DevTools protocol on a pair of pipes.

mod tab;

use std::cell::{Cell, RefCell};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

pub use self::tab::{Device, Tab};

const TIMEOUT: Duration = Duration::from_mins(2);

const FLAGS: [&str; 9] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    // It sees no page but ours, and its sandbox does not start as root or in most containers.
    "--no-sandbox",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    last_id: Cell<u64>,
    /// Errors in scripts, and breaches of the content security policy.
    faults: RefCell<Vec<Value>>,
    _profile: TempDir,
    _only_one: MutexGuard<'static, ()>,
}

impl Browser {
    /// Waits until no other test has one, since each keeps a small machine busy.
    pub fn start() -> Self {
        static ONLY_ONE: Mutex<()> = Mutex::new(());
        let only_one = ONLY_ONE.lock().unwrap_or_else(PoisonError::into_inner);
        let profile = tempfile::tempdir().unwrap();
        let mut process = Command::new("sh")
            .args([
                "-c",
                r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null"#,
                "sh",
            ])
            .args(FLAGS)
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (output, (sender, messages)) = (process.stdout.take().unwrap(), channel());
        std::thread::spawn(move || {
            let mut all = BufReader::new(output).split(0).map_while(Result::ok);
            all.try_for_each(|message| sender.send(serde_json::from_slice(&message).unwrap()))
        });
        Self {
            process,
            messages,
            last_id: Cell::new(0),
            faults: RefCell::default(),
            _profile: profile,
            _only_one: only_one,
        }
    }

    fn call(&self, session: Option<&str>, method: &str, params: Value) -> Result<Value, Value> {
        let id = self.last_id.get() + 1;
        self.last_id.set(id);
        let mut request = json!({"id": id, "method": method, "params": params});
        if let Some(session) = session {
            request["sessionId"] = session.into();
        }
        let mut input = self.process.stdin.as_ref().unwrap();
        input
            .write_all(format!("{request}\0").as_bytes())
            .expect("Chromium is not running");
        loop {
            let mut message = self
                .messages
                .recv_timeout(TIMEOUT)
                .expect("Chromium is not running");
            if message["id"] == id {
                return match message["error"].take() {
                    Value::Null => Ok(message["result"].take()),
                    error => Err(error),
                };
            }
            if message["method"] == "Runtime.exceptionThrown"
                || message["params"]["entry"]["source"] == "security"
            {
                self.faults.borrow_mut().push(message);
            }
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It closes, with all its helpers, at the end of its input.
        drop(self.process.stdin.take());
        let _ = self.process.wait();
        let faults = self.faults.take();
        assert!(std::thread::panicking() || faults.is_empty(), "{faults:#?}");
    }
}
