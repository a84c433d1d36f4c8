//! Giving and taking the roles that admins have mapped, and checking a role before it is mapped.

mod server;

use std::time::Duration;

use anyhow::Result;
use serde_json::json;
use tokio::time::{sleep, timeout};

use self::server::{Obstacle, Server};
use super::api::{Api, ApiCall, Error, Route, code};
use super::id::Id;
use super::permissions;
use crate::protocol::{Code, Refusal, Role, Text, text};
use crate::runtime::Hub;
use crate::runtime::roles::RoleChange;

/// The queue is read at most this often while it is empty, and at least this often for retries.
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_mins(1);

/// Whoever picked a role in a command.
pub struct Picker {
    pub application: Id,
    pub server: Id,
    pub user: Id,
    pub roles: Vec<Id>,
}

/// Refuses a role that is not harmless, or that the picker or we could not give.
pub async fn check(api: &Api, picker: &Picker, role: &Role) -> Result<(), Refusal> {
    let server = Server::fetch(api, picker.server).await.map_err(|error| {
        tracing::warn!("cannot read a server's roles: {error}");
        let cause =
            text!("I could not read this server's roles, so that did nothing. Try it again.");
        Refusal::new(Code::Internal, cause)
    })?;
    let cause = match server.obstacle(&role.id, true) {
        Some(obstacle @ (Obstacle::Gone | Obstacle::Managed | Obstacle::CarriesPermissions)) => {
            obstacle.advice().into()
        }
        _ if !server.may_give(picker.user, &picker.roles, &role.id) => text!(
            "You could not give that role by hand, so I won't for you. That takes the Manage Roles \
             permission and a role above it."
        ),
        Some(obstacle @ Obstacle::NoPermission) => {
            let link = permissions::invite_link_with_roles(picker.application);
            text!(
                "{} {}",
                obstacle.advice(),
                Text::page("This link grants it too", link)
            )
        }
        Some(obstacle) => obstacle.advice().into(),
        None => return Ok(()),
    };
    Err(Refusal::new(Code::NotAllowed, cause))
}

/// Makes the changes that are queued, for as long as it is polled.
pub async fn follow(api: &Api, hub: &Hub) {
    let mut commits = hub.commits();
    loop {
        commits.mark_unchanged();
        match make_due_changes(api, hub).await {
            Ok(0) => drop(timeout(LONGEST_PAUSE, commits.changed()).await),
            Ok(_) => continue,
            Err(error) => {
                tracing::warn!("cannot change roles for now: {error:#}");
                sleep(LONGEST_PAUSE).await;
            }
        }
        sleep(SHORTEST_PAUSE).await;
    }
}

/// Says how many it dealt with. A role is checked each time, since it may have gained permissions.
async fn make_due_changes(api: &Api, hub: &Hub) -> Result<usize> {
    let changes = hub.due_role_changes().await?;
    let Some(first) = changes.first() else {
        return Ok(0);
    };
    let server = match Server::fetch(api, first.server.parse()?).await {
        // We are no longer in it.
        Err(Error::Refused { .. }) => None,
        fetched => Some(fetched?),
    };
    for change in &changes {
        let obstacle = match server
            .as_ref()
            .map(|it| it.obstacle(&change.role, change.is_given))
        {
            None | Some(Some(Obstacle::Gone)) => None,
            Some(Some(obstacle)) => Some(obstacle.advice().to_owned()),
            Some(None) => apply(api, change).await?,
        };
        if let Some(obstacle) = obstacle {
            hub.delay_role_changes(change, obstacle).await?;
            break;
        }
        hub.settle_role_change(change.id).await?;
    }
    Ok(changes.len())
}

/// Gives Discord's reason if it refuses. Somebody who has left the server needs no change.
async fn apply(api: &Api, change: &RoleChange) -> Result<Option<String>> {
    let route = Route::member_role(
        change.server.parse()?,
        change.user.parse()?,
        change.role.parse()?,
    );
    let call = match change.is_given {
        true => ApiCall::put(route, json!({})),
        false => ApiCall::delete(route),
    };
    match api.fetch_retrying::<serde::de::IgnoredAny>(call).await {
        Err(Error::Refused {
            code: code::UNKNOWN_MEMBER | code::UNKNOWN_USER,
            ..
        })
        | Ok(_) => Ok(None),
        Err(error @ Error::Refused { .. }) => Ok(Some(format!("{error}."))),
        Err(error) => Err(error.into()),
    }
}
