//! From one of Discord's interactions to a request.

use serenity::model::application::{
    CommandData, CommandDataOptionValue as Given, CommandOptionType, ComponentInteractionDataKind,
    Interaction,
};
use serenity::model::channel::{Attachment, ChannelType, MessageFlags, PartialChannel};
use serenity::model::guild::Member;
use serenity::model::id::{ChannelId, GuildId, InteractionId};
use serenity::model::permissions::Permissions;
use serenity::model::user::User;

use super::answer::{Origin, ResponseTarget};
use super::permissions;
use crate::protocol::{
    Address, Input, Invocation, Person, Platform, Request, Value, Values, Venue,
};
use crate::time::Moment;

pub struct Incoming {
    pub target: ResponseTarget,
    pub request: Request,
    pub purpose: Purpose,
    /// The server's channel that it came from, with our permissions there.
    pub channel: Option<(ChannelId, Permissions)>,
}

pub enum Purpose {
    /// Carry it out, once the files for these options are fetched.
    Run(Vec<(String, Attachment)>),
    /// Suggest values for the option that is being typed.
    Suggest {
        key: String,
        kind: CommandOptionType,
        typed: String,
    },
}

/// What serenity's kinds of interaction have in common, though they share no type.
struct Envelope<'a> {
    id: InteractionId,
    guild: Option<GuildId>,
    channel_id: ChannelId,
    channel: Option<&'a PartialChannel>,
    user: &'a User,
    member: Option<&'a Member>,
    app_permissions: Option<Permissions>,
}

macro_rules! envelope {
    ($interaction:expr, $member:expr) => {
        Envelope {
            id: $interaction.id,
            guild: $interaction.guild_id,
            channel_id: $interaction.channel_id,
            channel: $interaction.channel.as_ref(),
            user: &$interaction.user,
            member: $member,
            app_permissions: $interaction.app_permissions,
        }
    };
}

/// `None` for a kind of interaction that none of our commands or components produce.
pub fn read(interaction: &Interaction, received: Moment) -> Option<Incoming> {
    let (envelope, origin, (input, purpose)) = match interaction {
        Interaction::Command(command) | Interaction::Autocomplete(command) => (
            envelope!(command, command.member.as_deref()),
            Origin::Command,
            invocation(&command.data),
        ),
        Interaction::Component(press) => {
            let id = match &press.data.kind {
                ComponentInteractionDataKind::StringSelect { values } => values.first()?,
                _ => &press.data.custom_id,
            };
            let origin = match press.message.flags {
                Some(flags) if flags.contains(MessageFlags::EPHEMERAL) => Origin::PrivateMessage,
                _ => Origin::PublicMessage,
            };
            let action = (Input::Press(id.clone()), Purpose::Run(Vec::new()));
            (envelope!(press, press.member.as_ref()), origin, action)
        }
        _ => return None,
    };
    let target = ResponseTarget {
        id: envelope.id,
        application_id: interaction.application_id(),
        token: interaction.token().to_owned().into(),
        origin,
        may_attach: envelope.granted().attach_files(),
    };
    let request = Request {
        platform: Platform::Discord,
        event: Some(envelope.id.to_string()),
        received,
        backlog: false,
        sender: person(envelope.user),
        admin: envelope.is_from_admin(),
        venue: envelope.venue(),
        about: None,
        input,
        memos: Vec::new(),
    };
    let channel = envelope.parent().unwrap_or(envelope.channel_id);
    Some(Incoming {
        target,
        request,
        purpose,
        channel: envelope.guild.map(|_| (channel, envelope.granted())),
    })
}

impl Envelope<'_> {
    /// Our own permissions. Only a server can withhold any.
    fn granted(&self) -> Permissions {
        (self.guild.and(self.app_permissions))
            .filter(|granted| !granted.administrator())
            .unwrap_or(Permissions::all())
    }

    fn is_from_admin(&self) -> bool {
        (self.member.and_then(|member| member.permissions))
            .is_some_and(|held| held.manage_guild() || held.administrator())
    }

    /// A thread's parent channel. Any other channel's parent is a category, which we ignore.
    fn parent(&self) -> Option<ChannelId> {
        use ChannelType::{NewsThread, PrivateThread, PublicThread};
        self.channel
            .filter(|channel| matches!(channel.kind, PublicThread | PrivateThread | NewsThread))?
            .parent_id
    }

    fn venue(&self) -> Venue {
        let parent = self.parent();
        Venue {
            address: Address {
                community: self.guild.map(|guild| guild.to_string()),
                channel: parent.unwrap_or(self.channel_id).to_string(),
                thread: parent.map(|_| self.channel_id.to_string()),
            },
            open: false,
            small: self.guild.is_none(),
            missing_permissions: permissions::missing_permissions(self.granted(), parent.is_some()),
        }
    }
}

fn invocation(data: &CommandData) -> (Input, Purpose) {
    let (mut values, mut attachments, mut suggest) = (Vec::new(), Vec::new(), None);
    let (subcommand, options) = if let [only] = &data.options[..]
        && let Given::SubCommand(options) = &only.value
    {
        (Some(only.name.clone()), options)
    } else {
        (None, &data.options)
    };
    for option in options {
        let key = option.name.clone();
        match &option.value {
            Given::String(text) => values.push((key, Value::Text(text.clone()))),
            Given::Integer(number) => values.push((key, Value::Number(*number))),
            Given::Boolean(yes) => values.push((key, Value::YesNo(*yes))),
            Given::User(id) => {
                // Pass an unresolved user on to be refused. Dropping it would change the command.
                let user = data.resolved.users.get(id);
                let unknown = || Value::Text(id.to_string());
                values.push((key, user.map(person).map_or_else(unknown, Value::Person)));
            }
            Given::Attachment(id) => {
                let file = data.resolved.attachments.get(id);
                attachments.extend(file.map(|file| (key, file.clone())));
            }
            Given::Autocomplete { kind, value } => {
                let (kind, typed) = (*kind, value.clone());
                suggest = Some(Purpose::Suggest { key, kind, typed });
            }
            _ => {}
        }
    }
    let input = Input::Command(Invocation {
        name: data.name.clone(),
        subcommand,
        values: Values(values),
        mentioned: data.resolved.users.values().map(person).collect(),
    });
    (input, suggest.unwrap_or(Purpose::Run(attachments)))
}

fn person(user: &User) -> Person {
    Person {
        id: user.id.to_string(),
        name: user.display_name().to_owned(),
        username: Some(user.name.clone()),
        bot: user.bot,
    }
}
