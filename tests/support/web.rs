//! A visitor to the web board who has no browser: requests, a cookie and event streams.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};

const TIMEOUT: Duration = Duration::from_mins(2);

/// A port that stays the same over a restart.
pub fn free_port() -> u16 {
    // Below the range from which the system gives ports to everything else that the tests start.
    let is_free = |&port: &u16| TcpListener::bind(("127.0.0.1", port)).is_ok();
    let mut ports = std::iter::repeat_with(|| rand::random_range(10_000..30_000));
    ports.find(is_free).unwrap()
}

/// The first of our own addresses in a message.
pub fn link_in(text: &str) -> &str {
    let start = text.find("http://127.0.0.1");
    let link = &text[start.unwrap_or_else(|| panic!("no link in {text:?}"))..];
    link.split([' ', '\n', '>', '"']).next().unwrap()
}

/// The secret of a sign-in link.
pub fn token_of(link: &str) -> &str {
    link.split_once('#').unwrap().1.split('.').next().unwrap()
}

/// `http://127.0.0.1:8080` and `/game/…`.
pub fn split(url: &str) -> (&str, &str) {
    url.split_at(
        url.match_indices('/')
            .nth(2)
            .map_or(url.len(), |(at, _)| at),
    )
}

#[derive(Clone)]
pub struct Visitor {
    pub host: String,
    /// Sent with every request.
    pub origin: Option<String>,
    pub cookie: Option<String>,
    pub forwarded_for: Option<&'static str>,
}

#[derive(Debug, PartialEq)]
pub struct Response {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    /// Of a stream, its first event.
    pub body: String,
}

pub struct Events(BufReader<TcpStream>);

impl Visitor {
    /// Someone with no session, at the site that `url` is on.
    pub fn at(url: &str) -> Self {
        let (origin, _) = split(url);
        Self {
            host: origin.trim_start_matches("http://").into(),
            origin: Some(origin.into()),
            cookie: None,
            forwarded_for: None,
        }
    }

    pub fn signed_in_by(link: &str) -> Self {
        let mut visitor = Self::at(link);
        assert_eq!(visitor.sign_in(link, false).json()["result"], "signed_in");
        visitor
    }

    pub fn sign_in(&mut self, link: &str, replace: bool) -> Response {
        let response = self.post(
            "/sign-in",
            &json!({"token": token_of(link), "replace": replace}),
        );
        if let Some(cookie) = response.header("set-cookie") {
            self.cookie = cookie.split(';').next().map(Into::into);
        }
        response
    }

    pub fn get(&self, path: &str) -> Response {
        self.request("GET", path, "")
    }

    /// A page that must be there.
    pub fn page(&self, path: &str) -> String {
        let response = self.get(path);
        assert_eq!(response.status, 200, "{path}: {}", response.body);
        response.body
    }

    pub fn post(&self, path: &str, body: &Value) -> Response {
        self.request("POST", path, &body.to_string())
    }

    pub fn press(&self, button: &str, text: Option<&str>) -> Value {
        let key = rand::random::<u64>().to_string();
        (self.post("/act", &json!({"button": button, "text": text, "key": key}))).json()
    }

    /// Presses a button that must work.
    pub fn ok(&self, button: &str) -> Value {
        let answer = self.press(button, None);
        assert_eq!(answer["ok"], true, "{button}: {answer}");
        answer
    }

    pub fn request(&self, method: &str, path: &str, body: &str) -> Response {
        let (mut response, mut rest) = self.begin(method, path, body);
        if response.header("content-type") == Some("text/event-stream") && method != "HEAD" {
            response.body = Events(rest).next().1.to_string();
        } else {
            rest.read_to_string(&mut response.body).unwrap();
        }
        response
    }

    /// Opens the stream of the page at `path`.
    pub fn follow(&self, path: &str) -> Events {
        let (response, rest) = self.begin("GET", &format!("{path}/events"), "");
        assert_eq!(response.status, 200, "{path}");
        Events(rest)
    }

    fn begin(&self, method: &str, path: &str, body: &str) -> (Response, BufReader<TcpStream>) {
        let header = |name, value: Option<&str>| value.map(|it| format!("{name}: {it}\r\n"));
        let optional = [
            header("Origin", self.origin.as_deref()),
            header("Cookie", self.cookie.as_deref()),
            header("X-Forwarded-For", self.forwarded_for),
        ];
        // With HTTP/1.0 no answer comes in chunks.
        let request = format!(
            "{method} {path} HTTP/1.0\r\nAccept: text/html\r\nContent-Type: application/json\r\n\
             Content-Length: {}\r\n{}\r\n{body}",
            body.len(),
            String::from_iter(optional.into_iter().flatten()),
        );
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();

        let mut reader = BufReader::new(stream);
        let mut lines = (&mut reader).lines().map(Result::unwrap);
        let status = lines.next().unwrap()[9..12].parse().unwrap();
        let headers =
            lines.map_while(|line| line.split_once(": ").map(|(a, b)| (a.into(), b.into())));
        let headers = headers.filter(|(name, _)| name != "date").collect();
        let body = String::new();
        (
            Response {
                status,
                headers,
                body,
            },
            reader,
        )
    }
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        let found = self.headers.iter().find(|(known, _)| known == name);
        found.map(|(_, value)| value.as_str())
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("{self:?}"))
    }
}

impl Events {
    /// The next event's name and data.
    pub fn next(&mut self) -> (String, Value) {
        let mut name = "message".to_owned();
        loop {
            let mut line = String::new();
            assert_ne!(
                self.0.read_line(&mut line).unwrap(),
                0,
                "the stream has ended"
            );
            match line.trim_end().split_once(": ") {
                Some(("event", given)) => name = given.into(),
                Some(("data", data)) => return (name, serde_json::from_str(data).unwrap()),
                _ => {}
            }
        }
    }

    /// For a caller that reads the rest by itself.
    #[allow(dead_code, reason = "a benchmark uses it")]
    pub fn into_socket(self) -> TcpStream {
        self.0.into_inner()
    }

    /// Reads on until an update `fits`, and gives that.
    pub fn until(&mut self, fits: impl Fn(&Value) -> bool) -> Value {
        let started = std::time::Instant::now();
        loop {
            let (name, mut data) = self.next();
            assert!(
                name != "gone" && started.elapsed() < TIMEOUT,
                "no update fitted"
            );
            if name == "message" && fits(&data["update"]) {
                return data["update"].take();
            }
        }
    }

    /// The game once it has reached this revision.
    pub fn game_at(&mut self, revision: usize) -> Value {
        self.until(|update| update["game"]["revision"] == revision)["game"].take()
    }

    pub fn until_region(&mut self, id: &str, words: &str) -> Value {
        self.until(|update| update["regions"][id].as_str().unwrap().contains(words))
    }

    pub fn until_gone(&mut self) {
        let is_gone = |_| self.next().0 == "gone";
        assert!((0..10).any(is_gone), "the stream goes on");
    }
}
