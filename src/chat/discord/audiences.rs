//! What the web board needs to know of each server, as the gateway's events tell it: its name, and
//! which channels all its members can read.

use std::collections::HashMap;

use serde_json::Value;

use super::gateway::Event;
use super::json::list;
use super::permissions::{self, Permissions};
use crate::protocol::{Audience, Platform};
use crate::runtime::Web;

/// By the id of each server, which is also the id of its @everyone role.
#[derive(Default)]
pub struct Audiences(HashMap<String, Server>);

#[derive(Default)]
struct Server {
    /// The @everyone role may view channels.
    everyone_views: bool,
    /// Whether each channel's overwrites allow or deny that. `None` leaves it to the role.
    channels: HashMap<String, Option<bool>>,
}

impl Audiences {
    /// Tells `web` of what `event` changes.
    pub fn follow(&mut self, Event { name, data, .. }: &Event, web: &Web) {
        let id = data["guild_id"].as_str().or(data["id"].as_str());
        let Some(id) = id.filter(|_| web.url().is_some() && data["unavailable"] != true) else {
            return;
        };
        let (roles, channels) = match name.as_str() {
            "GUILD_CREATE" | "GUILD_UPDATE" => {
                web.set_name(
                    Platform::Discord,
                    id,
                    data["name"].as_str().unwrap_or_default(),
                );
                (list(&data["roles"]), list(&data["channels"]))
            }
            "GUILD_ROLE_UPDATE" => (std::slice::from_ref(&data["role"]), &[][..]),
            "CHANNEL_CREATE" | "CHANNEL_UPDATE" => (&[][..], std::slice::from_ref(data)),
            "CHANNEL_DELETE" => {
                let channel = data["id"].as_str().unwrap_or_default();
                self.0
                    .entry(id.into())
                    .or_default()
                    .channels
                    .remove(channel);
                return web.set_audience(Platform::Discord, channel, Audience::Private);
            }
            "GUILD_DELETE" => {
                for channel in self.0.remove(id).unwrap_or_default().channels.keys() {
                    web.set_audience(Platform::Discord, channel, Audience::Private);
                }
                return;
            }
            _ => return,
        };
        let server = self.0.entry(id.into()).or_default();
        if let Some(everyone) = roles.iter().find(|role| role["id"] == id) {
            server.everyone_views = includes_view(&everyone["permissions"]);
        }
        for channel in channels {
            let overwrite = everyone_views_under(list(&channel["permission_overwrites"]), id);
            let channel = channel["id"].as_str().map(str::to_owned);
            server.channels.extend(channel.map(|it| (it, overwrite)));
        }
        for (channel, overwrite) in &server.channels {
            let audience = match overwrite.unwrap_or(server.everyone_views) {
                true => Audience::Community,
                false => Audience::Private,
            };
            web.set_audience(Platform::Discord, channel, audience);
        }
    }
}

/// Whether a channel's overwrites let everyone view it, or `None` if they leave that to the role.
/// A channel that is hidden from any role or member counts as private.
fn everyone_views_under(overwrites: &[Value], everyone: &str) -> Option<bool> {
    if overwrites.iter().any(|it| includes_view(&it["deny"])) {
        return Some(false);
    }
    let allows_all = |it: &Value| it["id"] == everyone && includes_view(&it["allow"]);
    overwrites.iter().any(allows_all).then_some(true)
}

fn includes_view(bits: &Value) -> bool {
    permissions::read(bits).is_some_and(|it| it.contains(Permissions::VIEW_CHANNEL))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_denial_counts_even_beside_a_permission_past_the_64th() {
        let deny = ((1_u128 << 64) | 1 << 10).to_string();
        let overwrite = serde_json::json!({"id": "1", "allow": "0", "deny": deny});
        assert_eq!(everyone_views_under(&[overwrite], "1"), Some(false));
    }
}
