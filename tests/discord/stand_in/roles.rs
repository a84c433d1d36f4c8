//! A server's roles and who has them. Every server has the same ones.

use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::APPLICATION;
use super::channels::permission::{INVITED, MANAGE_ROLES};
use super::http::{Answer, Refusal, ok};
use super::limits::require;
use super::world::World;

const OWNER: u64 = 1;

#[derive(Clone, Default)]
pub struct Role {
    pub id: u64,
    pub name: String,
    pub position: u64,
    pub permissions: u64,
    pub holders: Vec<u64>,
}

impl Role {
    pub(super) fn json(&self) -> Value {
        json!({
            "id": self.id.to_string(), "name": self.name, "position": self.position,
            "permissions": self.permissions.to_string(), "managed": self.holders == [APPLICATION],
        })
    }
}

impl World {
    /// Adds a role above all the others.
    pub fn add_role(&mut self, name: &str, permissions: u64, holders: &[u64]) -> u64 {
        let (id, position) = (self.new_id(), self.roles.len() as u64 + 1);
        let (name, holders) = (name.into(), holders.into());
        self.roles.push(Role {
            id,
            name,
            position,
            permissions,
            holders,
        });
        id
    }

    pub fn role(&self, name: &str) -> &Role {
        self.roles
            .iter()
            .find(|role| role.name == name)
            .expect("a role's name")
    }

    pub fn role_mut(&mut self, name: &str) -> &mut Role {
        self.roles
            .iter_mut()
            .find(|role| role.name == name)
            .expect("a role's name")
    }

    pub(super) fn roles_of(&self, user: u64) -> impl Iterator<Item = &Role> {
        self.roles
            .iter()
            .filter(move |role| role.holders.contains(&user))
    }

    pub(super) fn role_ids(&self, user: u64) -> Value {
        self.roles_of(user)
            .map(|role| role.id.to_string())
            .collect()
    }

    pub(super) fn get_server(&self, id: u64) -> Answer {
        let everyone = Role {
            id,
            name: "@everyone".into(),
            permissions: INVITED,
            ..Role::default()
        };
        let roles = Vec::from_iter(self.roles.iter().chain([&everyone]).map(Role::json));
        ok(json!({ "id": id.to_string(), "owner_id": OWNER.to_string(), "roles": roles }))
    }

    pub(super) fn list_channels(&self, server: u64) -> Answer {
        let own = self
            .channels
            .iter()
            .filter(|it| it.server == Some(server) && it.parent.is_none());
        ok(own.map(|channel| channel.json()).collect())
    }

    /// `key` is what follows `members/` in the path.
    pub(super) fn change_role(&mut self, key: &str, is_given: bool) -> Answer {
        let (user, role) = key.split_once("/roles/").unwrap();
        let user = user
            .parse()
            .ok()
            .filter(|user| self.users.contains_key(user));
        let user = user.ok_or(Refusal::Error(404, 10007))?;
        let highest = self.roles_of(APPLICATION).map(|role| role.position).max();
        let manages = self
            .roles_of(APPLICATION)
            .any(|role| role.permissions & MANAGE_ROLES != 0);
        let role = self.roles.iter_mut().find(|it| it.id.to_string() == role);
        let role = role.ok_or(Refusal::Error(404, 10011))?;
        if !manages || highest <= Some(role.position) {
            return Err(Refusal::Error(403, 50013));
        }
        // Discord would allow it, but Rookery promises never to try.
        require!(
            !is_given || role.permissions & !INVITED == 0,
            "a role with permissions was given"
        );
        role.holders.retain(|&holder| holder != user);
        role.holders.extend(is_given.then_some(user));
        Ok(StatusCode::NO_CONTENT.into_response())
    }
}
