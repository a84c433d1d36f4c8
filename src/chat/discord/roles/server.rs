//! A server's roles as they are now, and who may give which.

use std::cmp::Reverse;

use serde::Deserialize;

use crate::chat::discord::api::{Api, ApiCall, Error, Route};
use crate::chat::discord::id::Id;
use crate::chat::discord::permissions::Permissions;

pub struct Server {
    guild: Guild,
    channels: Vec<Channel>,
    us: Id,
    our_roles: Vec<Id>,
}

#[derive(Deserialize)]
struct Guild {
    /// Also the id of its @everyone role.
    id: Id,
    owner_id: Id,
    roles: Vec<GuildRole>,
}

#[derive(Deserialize)]
struct GuildRole {
    id: Id,
    position: i64,
    permissions: String,
    /// It belongs to a bot, to boosters or to another service.
    managed: bool,
}

#[derive(Deserialize)]
struct Channel {
    #[serde(default)]
    permission_overwrites: Vec<Overwrite>,
}

#[derive(Deserialize)]
struct Overwrite {
    id: Id,
    allow: String,
    deny: String,
}

#[derive(Deserialize)]
struct User {
    id: Id,
}

#[derive(Deserialize)]
struct Member {
    roles: Vec<Id>,
}

/// Why we will not or cannot give a role.
#[derive(Clone, Copy)]
pub enum Obstacle {
    Gone,
    Managed,
    CarriesPermissions,
    NoPermission,
    AboveUs,
}

impl Obstacle {
    pub fn advice(self) -> &'static str {
        match self {
            Self::Gone => "That role no longer exists. Choose another.",
            Self::Managed => "Discord gives that role by itself. Make a new one for this.",
            Self::CarriesPermissions => {
                "That role carries permissions, in the server or in a channel, and no game should \
                 win or lose those. Clear them, or make a new role for this."
            }
            Self::NoPermission => {
                "I need the Manage Roles permission. Add it to my role in Server Settings."
            }
            Self::AboveUs => {
                "That role is above mine. Drag mine above it in Server Settings, under Roles."
            }
        }
    }
}

impl Server {
    pub async fn fetch(api: &Api, id: Id) -> Result<Self, Error> {
        let us: User = api.fetch(ApiCall::get(Route::own_user())).await?;
        let member: Member = api.fetch(ApiCall::get(Route::member(id, us.id))).await?;
        Ok(Self {
            guild: api.fetch(ApiCall::get(Route::server(id))).await?,
            channels: api.fetch(ApiCall::get(Route::channels_of(id))).await?,
            us: us.id,
            our_roles: member.roles,
        })
    }

    /// What keeps us from giving `role`, or from taking it away.
    pub fn obstacle(&self, role: &str, is_given: bool) -> Option<Obstacle> {
        let Some(found) = self.role(role) else {
            return Some(Obstacle::Gone);
        };
        if found.managed || found.id == self.guild.id {
            Some(Obstacle::Managed)
        } else if is_given && self.carries_permissions(found) {
            Some(Obstacle::CarriesPermissions)
        } else if !self.manages_roles(&self.our_roles) {
            Some(Obstacle::NoPermission)
        } else {
            (!self.may_give(self.us, &self.our_roles, role)).then_some(Obstacle::AboveUs)
        }
    }

    /// Whether `user`, who has the roles `held`, could give `role` by hand.
    pub fn may_give(&self, user: Id, held: &[Id], role: &str) -> bool {
        // Of two roles in one position, the older is the higher.
        let height = |role: &GuildRole| (role.position, Reverse(role.id));
        let highest = self.roles_of(held).map(height).max();
        user == self.guild.owner_id
            || self.manages_roles(held) && highest > self.role(role).map(height)
    }

    fn role(&self, id: &str) -> Option<&GuildRole> {
        self.guild
            .roles
            .iter()
            .find(|role| id.parse() == Ok(role.id))
    }

    /// Those that are `held`, and @everyone.
    fn roles_of(&self, held: &[Id]) -> impl Iterator<Item = &GuildRole> {
        (self.guild.roles.iter())
            .filter(move |role| role.id == self.guild.id || held.contains(&role.id))
    }

    fn permissions_of(&self, held: &[Id]) -> u128 {
        self.roles_of(held).fold(0, |all, role| {
            all | role.permissions.parse::<u128>().unwrap_or(0)
        })
    }

    fn manages_roles(&self, held: &[Id]) -> bool {
        let enough = Permissions::MANAGE_ROLES | Permissions::ADMINISTRATOR;
        self.permissions_of(held) & u128::from(enough.bits()) != 0
    }

    /// Permissions that @everyone also has do not count. Unreadable ones do.
    fn carries_permissions(&self, role: &GuildRole) -> bool {
        let own = role.permissions.parse().unwrap_or(u128::MAX);
        let mut overwrites = self
            .channels
            .iter()
            .flat_map(|it| &it.permission_overwrites);
        own & !self.permissions_of(&[]) != 0
            || overwrites.any(|it| it.id == role.id && (it.allow != "0" || it.deny != "0"))
    }
}
