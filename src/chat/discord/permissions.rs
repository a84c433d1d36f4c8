//! The permissions that we ask a server for, and what we do without each.

use serenity::model::id::ApplicationId;
use serenity::model::permissions::Permissions;

use crate::protocol::MissingPermission;

/// The permissions needed to give a game its own thread.
pub const THREADS: Permissions =
    Permissions::CREATE_PUBLIC_THREADS.union(Permissions::SEND_MESSAGES_IN_THREADS);

const ASKED: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::ATTACH_FILES)
    .union(Permissions::EMBED_LINKS)
    .union(THREADS);

pub fn invite_link(application: ApplicationId) -> String {
    format!(
        "https://discord.com/oauth2/authorize?client_id={application}&scope=bot+applications.commands&permissions={}",
        ASKED.bits()
    )
}

/// The permissions that we need but lack in a channel or a thread.
pub fn missing_permissions(granted: Permissions, in_thread: bool) -> Vec<MissingPermission> {
    use Permissions as P;
    let (as_text, no_thread) = (
        Some("boards are sent as text"),
        Some("games stay in the channel"),
    );
    let needs: &[_] = if in_thread {
        &[
            (P::VIEW_CHANNEL, "View Channel", None),
            (
                P::SEND_MESSAGES_IN_THREADS,
                "Send Messages in Threads",
                None,
            ),
            (P::ATTACH_FILES, "Attach Files", as_text),
        ]
    } else {
        &[
            (P::VIEW_CHANNEL, "View Channel", None),
            (P::SEND_MESSAGES, "Send Messages", None),
            (P::ATTACH_FILES, "Attach Files", as_text),
            (P::CREATE_PUBLIC_THREADS, "Create Public Threads", no_thread),
            (
                P::SEND_MESSAGES_IN_THREADS,
                "Send Messages in Threads",
                no_thread,
            ),
        ]
    };
    (needs.iter())
        .filter(|(needed, ..)| !granted.contains(*needed))
        .map(|&(_, permission, fallback)| MissingPermission {
            permission,
            fallback,
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_invite_link_asks_for_all_that_is_needed() {
        assert_eq!(
            [
                missing_permissions(ASKED, false),
                missing_permissions(ASKED, true)
            ],
            [[], []]
        );
    }

    #[test]
    fn a_thread_needs_its_own_permission_to_send_and_not_the_channels() {
        assert_eq!(
            missing_permissions(ASKED - Permissions::SEND_MESSAGES, true),
            []
        );
        let without_threads = ASKED - THREADS;
        assert_eq!(missing_permissions(without_threads, true)[0].fallback, None);
        assert!(
            missing_permissions(without_threads, false)
                .iter()
                .all(|lack| lack.fallback.is_some())
        );
    }
}
