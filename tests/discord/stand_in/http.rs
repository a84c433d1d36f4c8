//! The HTTP API: routes, the token, rate limits and the faults that a test asks for.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Multipart, Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::limits::require;
use super::world::World;
use super::{APPLICATION, Shared, TOKEN};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Endpoint {
    Application,
    Register,
    ListCommands,
    GetChannel,
    Gateway,
    Post,
    EditPost,
    StartThread,
    EditThread,
    OpenDirectChat,
    Respond,
    EditResponse,
    DeleteResponse,
    FollowUp,
    Download,
    GetOwnUser,
    GetServer,
    ListChannels,
    GetMember,
    GiveRole,
    TakeRole,
}

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// A 429. Calling again before this time is up is a violation.
    RateLimit(Duration),
    ServerError,
    /// Carries the call out, and answers 502 all the same.
    ServerErrorAfterwards,
    /// Answers with this status and error code.
    Refuse(u16, u32),
    /// Carries the call out, and keeps the answer back for this long.
    Slow(Duration),
    /// Neither carries the call out nor answers.
    Hang,
}

#[derive(Default)]
pub struct Body {
    pub json: Value,
    /// The name and the bytes of each `files[n]`.
    pub files: HashMap<u64, (String, Vec<u8>)>,
}

pub enum Refusal {
    /// What a correct bot may meet: a status and an error code.
    Error(u16, u32),
    RateLimit(Duration),
    Violation(String),
}

impl From<String> for Refusal {
    fn from(rule: String) -> Self {
        Self::Violation(rule)
    }
}

pub type Answer = Result<Response, Refusal>;

pub fn ok(body: Value) -> Answer {
    Ok(Json(body).into_response())
}

/// A call by its endpoint, with the id and the token, second id or query that its URL holds.
struct Call<'a> {
    endpoint: Endpoint,
    path: &'a str,
    id: u64,
    key: &'a str,
}

fn route<'a>(method: &str, path: &'a str, query: &'a str) -> Option<Call<'a>> {
    use Endpoint::*;
    let segments: Vec<_> = path
        .strip_prefix("/api/v10")
        .unwrap_or(path)
        .split('/')
        .skip(1)
        .collect();
    let (endpoint, id, key) = match (method, &segments[..]) {
        ("GET", ["attachments", id]) => (Download, *id, ""),
        _ if !path.starts_with("/api/v10/") => return None,
        ("GET", ["oauth2", "applications", "@me"]) => (Application, "0", ""),
        ("GET", ["gateway", "bot"]) => (Gateway, "0", ""),
        ("PUT", ["applications", id, "commands"]) => (Register, *id, ""),
        ("GET", ["applications", id, "commands"]) => (ListCommands, *id, query),
        ("GET", ["channels", id]) => (GetChannel, *id, ""),
        ("GET", ["users", "@me"]) => (GetOwnUser, "0", ""),
        ("GET", ["guilds", id]) => (GetServer, *id, ""),
        ("GET", ["guilds", id, "channels"]) => (ListChannels, *id, ""),
        ("GET", ["guilds", id, "members", user]) => (GetMember, *id, *user),
        ("PUT" | "DELETE", ["guilds", id, "members", _, "roles", _]) => {
            let endpoint = if method == "PUT" { GiveRole } else { TakeRole };
            (endpoint, *id, path.split_once("/members/")?.1)
        }
        ("POST", ["users", "@me", "channels"]) => (OpenDirectChat, "0", ""),
        ("POST", ["channels", id, "messages"]) => (Post, *id, ""),
        ("POST", ["channels", id, "messages", message, "threads"]) => (StartThread, *id, *message),
        ("PATCH", ["channels", id, "messages", message]) => (EditPost, *id, *message),
        ("PATCH", ["channels", id]) => (EditThread, *id, ""),
        ("POST", ["interactions", id, token, "callback"]) => (Respond, *id, *token),
        ("POST", ["webhooks", id, token]) => (FollowUp, *id, *token),
        ("PATCH", ["webhooks", id, token, "messages", "@original"]) => (EditResponse, *id, *token),
        ("DELETE", ["webhooks", id, token, "messages", "@original"]) => {
            (DeleteResponse, *id, *token)
        }
        _ => return None,
    };
    Some(Call {
        endpoint,
        path,
        id: id.parse().ok()?,
        key,
    })
}

pub async fn serve(State(world): State<Shared>, request: Request) -> Response {
    let (method, path, headers) = (
        request.method().clone(),
        request.uri().path().to_owned(),
        request.headers().clone(),
    );
    let query = request.uri().query().unwrap_or_default().to_owned();
    let Some(call) = route(method.as_str(), &path, &query) else {
        return world.change(|world| world.refuse(format!("there is no {method} {path}").into()));
    };
    // A bot that is killed may leave a request half sent.
    let Some(body) = read(request).await else {
        return StatusCode::BAD_REQUEST.into_response();
    };
    let (response, fault) = world.change(|world| {
        let at = world
            .faults
            .iter()
            .position(|(endpoint, _)| *endpoint == call.endpoint);
        let fault = at.map(|at| world.faults.remove(at).1);
        let answer = world
            .admit(&call, &headers)
            .and_then(|()| world.apply_fault(fault, &call, &body));
        let response = answer.unwrap_or_else(|refusal| {
            if let Refusal::RateLimit(wait) = refusal {
                world.waits.insert(path.clone(), Instant::now() + wait);
            }
            world.refuse(refusal)
        });
        world
            .calls
            .push((call.endpoint, response.status().as_u16()));
        (response, fault)
    });
    match fault {
        Some(Fault::Slow(delay)) => tokio::time::sleep(delay).await,
        Some(Fault::Hang) => std::future::pending().await,
        _ => {}
    }
    response
}

/// A body that is not declared as JSON, or is not JSON, counts as `null`.
async fn read(request: Request) -> Option<Body> {
    let mut body = Body::default();
    let kind = request
        .headers()
        .get("content-type")
        .map(|kind| kind.as_bytes());
    if kind.is_some_and(|kind| kind.starts_with(b"multipart/form-data")) {
        let mut form = Multipart::from_request(request, &()).await.ok()?;
        while let Some(field) = form.next_field().await.ok()? {
            let (name, file) = (
                field.name()?.to_owned(),
                field.file_name().map(str::to_owned),
            );
            let bytes = field.bytes().await.ok()?;
            if name == "payload_json" {
                body.json = serde_json::from_slice(&bytes).unwrap_or_default();
            } else {
                let index = name
                    .strip_prefix("files[")?
                    .strip_suffix(']')?
                    .parse()
                    .ok()?;
                body.files.insert(index, (file?, bytes.into()));
            }
        }
    } else if kind == Some(b"application/json") {
        let bytes = Bytes::from_request(request, &()).await.ok()?;
        body.json = serde_json::from_slice(&bytes).unwrap_or_default();
    }
    Some(body)
}

impl World {
    fn admit(&mut self, call: &Call, headers: &HeaderMap) -> Result<(), Refusal> {
        use Endpoint::*;
        let header = |name| headers.get(name).and_then(|value| value.to_str().ok());
        require!(
            header("user-agent").is_some_and(|agent| agent.starts_with("DiscordBot (")),
            "the User-Agent must be a DiscordBot's"
        );
        let now = Instant::now();
        require!(
            self.waits.get(call.path).is_none_or(|&until| until <= now),
            "a 429's wait was cut short"
        );
        if call.endpoint == Download {
            require!(
                header("authorization").is_none(),
                "the token was sent to the CDN"
            );
        }
        if matches!(
            call.endpoint,
            Respond | EditResponse | DeleteResponse | FollowUp | Download
        ) {
            return Ok(());
        }

        self.arrivals
            .retain(|arrival| arrival.elapsed() < Duration::from_secs(1));
        self.arrivals.push(now);
        require!(self.arrivals.len() <= 50, "at most 50 requests a second");
        if self.token_reset || header("authorization") != Some(&format!("Bot {TOKEN}")) {
            return Err(Refusal::Error(401, 0));
        }
        Ok(())
    }

    fn apply_fault(&mut self, fault: Option<Fault>, call: &Call, body: &Body) -> Answer {
        let bad_gateway =
            || Ok((StatusCode::BAD_GATEWAY, "<html>Bad Gateway</html>").into_response());
        match fault {
            None | Some(Fault::Slow(_)) => self.carry_out(call, body),
            Some(Fault::RateLimit(wait)) => Err(Refusal::RateLimit(wait)),
            Some(Fault::Refuse(status, code)) => Err(Refusal::Error(status, code)),
            Some(Fault::ServerError | Fault::Hang) => bad_gateway(),
            Some(Fault::ServerErrorAfterwards) => {
                self.carry_out(call, body)?;
                if call.endpoint == Endpoint::Respond {
                    self.forgive_a_second_response(call.id);
                }
                bad_gateway()
            }
        }
    }

    fn carry_out(
        &mut self,
        &Call {
            endpoint, id, key, ..
        }: &Call,
        body: &Body,
    ) -> Answer {
        use Endpoint::*;
        if matches!(
            endpoint,
            Register | EditResponse | DeleteResponse | FollowUp
        ) {
            require!(id == APPLICATION, "{id} is not this application");
        }
        self.check_command_mentions(body.json.get("data").unwrap_or(&body.json))?;
        if self.uploads_limited && !body.files.is_empty() {
            return Err(Refusal::Error(403, 400_001));
        }
        match endpoint {
            Application => ok(self.application()),
            ListCommands => self.list_commands(key),
            GetChannel => self.get_channel(id),
            GetOwnUser => ok(self.user_json(APPLICATION)),
            GetServer => self.get_server(id),
            ListChannels => self.list_channels(id),
            GetMember => ok(json!({ "roles": self.role_ids(key.parse().unwrap()) })),
            GiveRole | TakeRole => self.change_role(key, endpoint == GiveRole),
            Register => self.register(&body.json),
            Gateway => ok(self.gateway.directions()),
            Post => self.post(id, body),
            EditPost => self.edit_post(id, key, body),
            StartThread => self.start_thread(id, key, &body.json),
            EditThread => self.edit_thread(id, &body.json),
            OpenDirectChat => self.open_direct_chat(&body.json),
            Respond => self.respond(id, key, body),
            EditResponse => self.edit_response(key, body),
            DeleteResponse => self.delete_response(key),
            FollowUp => self.follow_up(key, body),
            Download => Ok(self
                .uploads
                .get(&id)
                .ok_or(Refusal::Error(404, 0))?
                .1
                .clone()
                .into_response()),
        }
    }

    fn refuse(&mut self, refusal: Refusal) -> Response {
        let error = |status, code| {
            let body = json!({ "code": code, "message": "Refused by the stand-in" });
            (StatusCode::from_u16(status).unwrap(), Json(body)).into_response()
        };
        match refusal {
            Refusal::Error(status, code) => error(status, code),
            Refusal::Violation(rule) => {
                self.violations.push(rule);
                error(400, 50035)
            }
            Refusal::RateLimit(wait) => {
                let seconds = wait.as_secs_f64();
                let body = json!({ "message": "You are being rate limited.", "retry_after": seconds, "global": false });
                (
                    StatusCode::TOO_MANY_REQUESTS,
                    [("retry-after", seconds.ceil().to_string())],
                    Json(body),
                )
                    .into_response()
            }
        }
    }
}
