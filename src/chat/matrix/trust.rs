//! Which commands count in an encrypted room: `accept_commands` in the settings.

use std::time::Duration;

use anyhow::Result;
use matrix_sdk::Room;
use matrix_sdk::deserialized_responses::{EncryptionInfo, VerificationLevel, VerificationState};
use matrix_sdk::ruma::UserId;
use tokio::time::timeout;

use super::bot::Bot;
use super::event::{Content, Event};
use crate::config::AcceptCommands;
use crate::protocol::{Code, Refusal, text};

/// Short, since the room's other commands wait.
const KEY_QUERY_TIMEOUT: Duration = Duration::from_secs(3);

/// Whether a reaction may answer an offer. Even an encrypted one has its emoji and its target in
/// the clear, where a homeserver could change them.
pub fn takes_reactions(bot: &Bot, room: &Room) -> bool {
    bot.config.accept_commands == AcceptCommands::All || !room.encryption_state().is_encrypted()
}

/// Why `event` does not count, if it does not.
pub async fn refusal(bot: &Bot, room: &Room, event: &Event) -> Result<Option<Refusal>> {
    let accepted = bot.config.accept_commands;
    if accepted == AcceptCommands::All || !room.latest_encryption_state().await?.is_encrypted() {
        return Ok(None);
    }
    let cause = match event.encryption.as_deref() {
        _ if matches!(event.content, Content::Reaction { .. }) => text!(
            "I did nothing about that reaction, since I take only encrypted commands in this room, \
             and reactions are not encrypted. Type the command instead."
        ),
        Some(info) if is_accepted(&info.verification_state, accepted) => return Ok(None),
        Some(info) if accepted == AcceptCommands::CrossSigned => {
            if is_signed_by_now(room, &event.sender, info).await {
                return Ok(None);
            }
            text!(
                "I did nothing, since I take only commands from cross-signed sessions in this \
                 room. Verify this session in your client's settings, and send it again."
            )
        }
        _ => text!(
            "I did nothing, since I take only commands that their sender has encrypted in this \
             room. Send it again from a client that encrypts. If you did not send it, somebody \
             else can write in your name."
        ),
    };
    Ok(Some(Refusal::new(Code::NotAllowed, cause)))
}

fn is_accepted(state: &VerificationState, accepted: AcceptCommands) -> bool {
    match state {
        // We verify nobody, so an identity that has signed the device is the most that we see.
        VerificationState::Verified
        | VerificationState::Unverified(VerificationLevel::UnverifiedIdentity) => true,
        VerificationState::Unverified(VerificationLevel::MismatchedSender) => false,
        VerificationState::Unverified(_) => accepted != AcceptCommands::CrossSigned,
    }
}

/// Our copy of the sender's devices may be older than their signature, so this fetches it again.
async fn is_signed_by_now(room: &Room, sender: &UserId, info: &EncryptionInfo) -> bool {
    let encryption = room.client().encryption();
    // If this fails, the copy that we have decides.
    let _ = timeout(KEY_QUERY_TIMEOUT, encryption.request_user_identity(sender)).await;
    let Some(session) = info.session_id() else {
        return false;
    };
    let info = room.get_encryption_info(session, sender).await;
    info.is_some_and(|info| is_accepted(&info.verification_state, AcceptCommands::CrossSigned))
}

#[cfg(test)]
mod tests {
    use matrix_sdk::deserialized_responses::DeviceLinkProblem;

    use super::*;

    #[test]
    fn somebody_elses_key_never_counts_and_an_unknown_device_is_not_cross_signed() {
        let unknown = VerificationLevel::None(DeviceLinkProblem::MissingDevice);
        for (level, expected) in [
            (VerificationLevel::UnverifiedIdentity, [true, true]),
            (VerificationLevel::UnsignedDevice, [true, false]),
            (VerificationLevel::VerificationViolation, [true, false]),
            (unknown, [true, false]),
            (VerificationLevel::MismatchedSender, [false, false]),
        ] {
            let state = VerificationState::Unverified(level);
            let settings = [AcceptCommands::Encrypted, AcceptCommands::CrossSigned];
            assert_eq!(
                settings.map(|it| is_accepted(&state, it)),
                expected,
                "{state:?}"
            );
        }
    }
}
