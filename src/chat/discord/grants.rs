//! Who may use an admin's command without managing the server.
//!
//! A server can grant such a command to any role, and Discord sends it only from those who may use
//! it. Discord makes no such check for buttons, so we allow those to whoever has just used the
//! command.

use std::collections::HashMap;
use std::time::Duration;

use crate::protocol::{Access, Input, Request};
use crate::runtime::Command;
use crate::time::Moment;

/// How long its buttons work after the command, and so after a role is taken away.
const LIFETIME: Duration = Duration::from_mins(15);

pub struct Grants {
    commands: Vec<&'static str>,
    /// When each member last used one, by server and user.
    used: HashMap<(String, String), Moment>,
}

impl Grants {
    pub fn new(commands: impl Iterator<Item = &'static Command>) -> Self {
        let for_admins = commands.filter(|command| command.access == Access::Admin);
        Self {
            commands: for_admins.map(|command| command.name).collect(),
            used: HashMap::new(),
        }
    }

    /// Whether `request` is for an admin's command that its sender has been granted.
    pub fn allow(&mut self, request: &Request) -> bool {
        let name = match &request.input {
            Input::Command(command) => &command.name,
            Input::Press(id) => id.split(' ').next().unwrap_or_default(),
            _ => return false,
        };
        let server = request.venue.address.community.as_ref();
        let Some(server) = server.filter(|_| self.commands.contains(&name)) else {
            return false;
        };
        let (member, now) = (
            (server.clone(), request.sender.id.clone()),
            request.received,
        );
        self.used.retain(|_, used| now.since(*used) < LIFETIME);
        if let Input::Command(_) = request.input {
            self.used.insert(member.clone(), now);
        }
        self.used.contains_key(&member)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{Invocation, Platform, Values};

    #[test]
    fn a_button_is_granted_only_to_whoever_has_just_used_its_command() {
        const RULE: &Command = &Command::group("rule", "").access(Access::Admin);
        let mut grants = Grants::new([RULE].into_iter());
        let mut allow = |name, after, input| {
            let request = Request::typed(Platform::Discord, Moment(0) + after, name, "");
            grants.allow(&Request { input, ..request })
        };
        let press = |id: &str| Input::Press(id.into());
        let command = Input::Command(Invocation {
            name: "rule".into(),
            subcommand: None,
            values: Values::default(),
            mentioned: Vec::new(),
        });
        assert!(allow("ann", Duration::ZERO, command));
        assert!(allow("ann", LIFETIME / 2, press("rule page:2")));
        assert!(!allow("ann", LIFETIME / 2, press("season start")));
        assert!(!allow("bob", LIFETIME / 2, press("rule page:2")));
        assert!(!allow("ann", LIFETIME, press("rule page:2")));
    }
}
