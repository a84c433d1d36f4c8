//! The paths of Discord's API that we call, and the rate limit that each counts against.

use crate::chat::discord::id::Id;
use crate::config::Secret;

#[derive(Clone)]
pub struct Route {
    /// What follows `/api/v10/`. It may hold a token, so it is never logged.
    pub(super) path: String,
    /// `None` where the token in the path authorises the call, which is then outside our limits.
    pub(super) bucket: Option<Bucket>,
}

/// Discord has a separate rate limit for each kind of route, in each channel or server.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bucket {
    kind: &'static str,
    scope: Option<Id>,
}

impl Route {
    pub fn application() -> Self {
        Self::of_bot("application", "oauth2/applications/@me".into())
    }

    pub fn gateway() -> Self {
        Self::of_bot("gateway", "gateway/bot".into())
    }

    pub fn commands(application: Id) -> Self {
        Self::of_bot("commands", format!("applications/{application}/commands"))
    }

    pub fn direct_chats() -> Self {
        Self::of_bot("direct chats", "users/@me/channels".into())
    }

    pub fn channel(channel: Id) -> Self {
        Self::in_channel("channel", channel, "")
    }

    pub fn messages(channel: Id) -> Self {
        Self::in_channel("messages", channel, "/messages")
    }

    pub fn message(channel: Id, message: Id) -> Self {
        Self::in_channel("message", channel, &format!("/messages/{message}"))
    }

    pub fn threads(channel: Id, message: Id) -> Self {
        Self::in_channel("threads", channel, &format!("/messages/{message}/threads"))
    }

    pub fn own_user() -> Self {
        Self::of_bot("user", "users/@me".into())
    }

    pub fn server(server: Id) -> Self {
        Self::in_server("server", server, "")
    }

    pub fn channels_of(server: Id) -> Self {
        Self::in_server("channels", server, "/channels")
    }

    pub fn member(server: Id, user: Id) -> Self {
        Self::in_server("member", server, &format!("/members/{user}"))
    }

    pub fn member_role(server: Id, user: Id, role: Id) -> Self {
        Self::in_server(
            "member role",
            server,
            &format!("/members/{user}/roles/{role}"),
        )
    }

    pub fn first_response(interaction: Id, token: &Secret) -> Self {
        let token = token.expose();
        Self::with_token(format!("interactions/{interaction}/{token}/callback"))
    }

    pub fn follow_ups(application: Id, token: &Secret) -> Self {
        Self::with_token(format!("webhooks/{application}/{}", token.expose()))
    }

    /// The message that the first response made or changed.
    pub fn original(application: Id, token: &Secret) -> Self {
        Self::with_token(Self::follow_ups(application, token).path + "/messages/@original")
    }

    fn of_bot(kind: &'static str, path: String) -> Self {
        let bucket = Some(Bucket { kind, scope: None });
        Self { path, bucket }
    }

    fn in_channel(kind: &'static str, channel: Id, rest: &str) -> Self {
        Self::within(kind, channel, format!("channels/{channel}{rest}"))
    }

    fn in_server(kind: &'static str, server: Id, rest: &str) -> Self {
        Self::within(kind, server, format!("guilds/{server}{rest}"))
    }

    fn within(kind: &'static str, scope: Id, path: String) -> Self {
        let scope = Some(scope);
        let bucket = Some(Bucket { kind, scope });
        Self { path, bucket }
    }

    fn with_token(path: String) -> Self {
        Self { path, bucket: None }
    }
}
