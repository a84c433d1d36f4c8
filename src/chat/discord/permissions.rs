//! The permissions that we ask a server for, and what we do without each.

use super::id::Id;
use crate::protocol::MissingPermission;

bitflags::bitflags! {
    /// Those of Discord's permissions that matter to us.
    #[derive(Clone, Copy)]
    pub struct Permissions: u64 {
        const ADMINISTRATOR = 1 << 3;
        const MANAGE_GUILD = 1 << 5;
        const VIEW_CHANNEL = 1 << 10;
        const SEND_MESSAGES = 1 << 11;
        const EMBED_LINKS = 1 << 14;
        const ATTACH_FILES = 1 << 15;
        const MANAGE_ROLES = 1 << 28;
        const CREATE_PUBLIC_THREADS = 1 << 35;
        const SEND_MESSAGES_IN_THREADS = 1 << 38;
    }
}

/// Discord's set may grow past 64 bits, of which we need none.
pub fn read(value: &serde_json::Value) -> Option<Permissions> {
    super::json::parse(value).map(|bits: u128| Permissions::from_bits_truncate(bits as u64))
}

/// The permissions needed to give a game its own thread.
pub const THREADS: Permissions =
    Permissions::CREATE_PUBLIC_THREADS.union(Permissions::SEND_MESSAGES_IN_THREADS);

const ASKED: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::ATTACH_FILES)
    .union(Permissions::EMBED_LINKS)
    .union(THREADS);

pub const NOT_IN_SERVER: MissingPermission = MissingPermission {
    permission: "View Channel",
    fallback: None,
    advice: Some(
        "I can't post here, since this server has not added me. Ask an admin to add me, or play \
         in a direct or group chat.",
    ),
};

pub const NOT_IN_THREAD: MissingPermission = MissingPermission {
    advice: Some(
        "I can't post here, since I have not been added to this private thread. Mention me in a \
         message here to add me, then try again.",
    ),
    ..NOT_IN_SERVER
};

pub fn user_install_link(application: Id) -> String {
    format!(
        "https://discord.com/oauth2/authorize?client_id={application}&scope=applications.commands&integration_type=1"
    )
}

pub fn invite_link(application: Id) -> String {
    link_granting(application, ASKED)
}

/// Only for a server whose admin has asked for roles.
pub fn invite_link_with_roles(application: Id) -> String {
    link_granting(application, ASKED | Permissions::MANAGE_ROLES)
}

fn link_granting(application: Id, permissions: Permissions) -> String {
    format!(
        "https://discord.com/oauth2/authorize?client_id={application}&scope=bot+applications.commands&permissions={}",
        permissions.bits()
    )
}

/// The permissions that we need but lack in a channel or a thread.
pub fn missing_permissions(granted: Permissions, in_thread: bool) -> Vec<MissingPermission> {
    use Permissions as P;
    let (as_text, no_thread) = (
        Some("boards are sent as text"),
        Some("games stay in the channel"),
    );
    let mut missing = Vec::new();
    let mut need = |needed, permission, fallback| {
        if !granted.contains(needed) {
            missing.push(MissingPermission {
                permission,
                fallback,
                advice: None,
            });
        }
    };
    let send_in_threads = "Send Messages in Threads";
    need(P::VIEW_CHANNEL, "View Channel", None);
    if in_thread {
        need(P::SEND_MESSAGES_IN_THREADS, send_in_threads, None);
    } else {
        need(P::SEND_MESSAGES, "Send Messages", None);
    }
    need(P::ATTACH_FILES, "Attach Files", as_text);
    if !in_thread {
        need(P::CREATE_PUBLIC_THREADS, "Create Public Threads", no_thread);
        need(P::SEND_MESSAGES_IN_THREADS, send_in_threads, no_thread);
    }
    missing
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_invite_link_asks_for_all_that_is_needed() {
        assert_eq!(missing_permissions(ASKED, false), []);
        assert_eq!(missing_permissions(ASKED, true), []);
    }

    #[test]
    fn a_thread_needs_its_own_permission_to_send_and_not_the_channels() {
        let without_sending = ASKED - Permissions::SEND_MESSAGES;
        assert_eq!(missing_permissions(without_sending, true), []);
        let without_threads = ASKED - THREADS;
        assert_eq!(missing_permissions(without_threads, true)[0].fallback, None);
        let in_channel = missing_permissions(without_threads, false);
        assert!(in_channel.iter().all(|lack| lack.fallback.is_some()));
    }
}
