//! Turns one of Discord's interactions into a request. Only the fields that we need are read, so
//! that a change to any other cannot break a command.

use serde_json::Value as Json;

use super::answer::{Origin, ResponseTarget};
use super::gateway::Event;
use super::id::Id;
use super::json::{list, parse, text};
use super::page::EPHEMERAL;
use super::permissions::Permissions;
use super::roles::Picker;
use super::{kinds, modal, permissions};
use crate::protocol::{
    Address, Input, Invocation, Person, Platform, Request, Role, Value, Values, Venue,
};
use crate::runtime::Hub;

/// Discord's numbers for the kinds of interaction and channel.
mod kind {
    pub const COMMAND: u64 = 2;
    pub const PRESS: u64 = 3;
    pub const AUTOCOMPLETE: u64 = 4;
    pub const MODAL: u64 = 5;

    pub const THREADS: [u64; 3] = [10, 11, PRIVATE_THREAD];
    pub const PRIVATE_THREAD: u64 = 12;
}

pub struct Incoming {
    pub target: ResponseTarget,
    pub request: Request,
    pub purpose: Purpose,
    /// The server's channel that it came from, with our permissions there.
    pub channel: Option<(Id, Permissions)>,
    /// The private thread that it came from, to which we may not have been added.
    pub private_thread: Option<Id>,
    /// The role that it names, which is not yet among its values.
    pub role: Option<PickedRole>,
}

pub struct PickedRole {
    /// The option's key.
    pub key: String,
    pub role: Role,
    pub picker: Picker,
}

pub enum Purpose {
    /// Carry it out, once the files for these options are fetched.
    Run(Vec<(String, Attachment)>),
    /// Suggest values for the option that is being typed.
    Suggest {
        key: String,
        is_number: bool,
        typed: String,
    },
    /// Show this modal.
    Ask(Json),
}

pub struct Attachment {
    pub name: String,
    pub size: u64,
    pub url: String,
}

/// `None` for what none of our commands or components produce.
pub fn read(
    Event {
        data: event,
        received,
        ..
    }: &Event,
    hub: &Hub,
) -> Option<Incoming> {
    let (data, message, member) = (&event["data"], &event["message"], &event["member"]);
    let run = Purpose::Run(Vec::new());
    let (input, purpose) = match event["type"].as_u64()? {
        kind::COMMAND if data["target_id"].is_string() => (from_persons_menu(data, hub)?, run),
        kind::COMMAND | kind::AUTOCOMPLETE => invocation(data)?,
        kind::PRESS => {
            let id = data["values"][0].as_str().or(data["custom_id"].as_str())?;
            let purpose = modal::opened_by(id, message, hub).map_or(run, Purpose::Ask);
            (Input::Press(id.to_owned()), purpose)
        }
        kind::MODAL => (modal::submitted(data)?, run),
        _ => return None,
    };
    let flags = message["flags"].as_u64().unwrap_or(0);
    let origin = match message {
        Json::Null => Origin::Command,
        _ if flags & EPHEMERAL != 0 => Origin::PrivateMessage,
        _ => Origin::PublicMessage,
    };
    let (venue, granted) = (venue(event), granted(event));
    let target = ResponseTarget {
        id: parse(&event["id"])?,
        application_id: parse(&event["application_id"])?,
        token: text(&event["token"])?.into(),
        origin,
        is_from_modal: matches!(input, Input::Filled { .. }),
        may_attach: granted.contains(Permissions::ATTACH_FILES),
    };
    let Address {
        community,
        channel,
        thread,
    } = &venue.address;
    let channel = channel.parse().ok().filter(|_| community.is_some());
    let private_thread = (thread.as_ref().and_then(|thread| thread.parse().ok()))
        .filter(|_| event["channel"]["type"] == kind::PRIVATE_THREAD && is_installed_here(event));
    let request = Request {
        platform: Platform::Discord,
        event: Some(target.id.to_string()),
        received: *received,
        backlog: false,
        sender: person(&member["user"], member).or_else(|| person(&event["user"], member))?,
        admin: permissions::read(&member["permissions"]).is_some_and(|held| {
            held.intersects(Permissions::MANAGE_GUILD | Permissions::ADMINISTRATOR)
        }),
        venue,
        about: None,
        input,
        memos: Vec::new(),
        from_web: None,
    };
    Some(Incoming {
        target,
        request,
        purpose,
        channel: channel.map(|channel| (channel, granted)),
        private_thread,
        role: picked_role(event),
    })
}

/// No subcommand has more than one role among its options.
fn picked_role(event: &Json) -> Option<PickedRole> {
    let (data, member) = (&event["data"], &event["member"]);
    let mut options = data["options"][0]["options"].as_array()?.iter();
    let option = options.find(|option| option["type"] == kinds::option::ROLE)?;
    let id = text(&option["value"])?;
    let name = text(&data["resolved"]["roles"][&id]["name"])?;
    Some(PickedRole {
        key: text(&option["name"])?,
        role: Role { id, name },
        picker: Picker {
            application: parse(&event["application_id"])?,
            server: parse(&event["guild_id"])?,
            user: parse(&member["user"]["id"])?,
            roles: member["roles"]
                .as_array()?
                .iter()
                .filter_map(parse)
                .collect(),
        },
    })
}

/// Our own permissions. Only a server can withhold any.
fn granted(event: &Json) -> Permissions {
    permissions::read(&event["app_permissions"])
        .filter(|granted| {
            event["guild_id"].is_string() && !granted.contains(Permissions::ADMINISTRATOR)
        })
        .unwrap_or(Permissions::all())
}

/// False in a server that has not added us, where somebody uses the app on their own account.
fn is_installed_here(event: &Json) -> bool {
    let installed = &event["authorizing_integration_owners"];
    event["guild_id"].is_null() || installed["1"].is_null() || !installed["0"].is_null()
}

/// Its channel is empty if Discord does not say where the interaction came from.
fn venue(event: &Json) -> Venue {
    let (channel, community) = (&event["channel"], text(&event["guild_id"]));
    let here = [
        &channel["id"],
        &event["channel_id"],
        &event["message"]["channel_id"],
    ];
    let here = here.into_iter().find_map(text).unwrap_or_default();
    // Any other channel's parent is a category.
    let is_thread = kind::THREADS.iter().any(|kind| channel["type"] == *kind);
    let parent = text(&channel["parent_id"]).filter(|_| is_thread);
    Venue {
        locale: text(&event["locale"]),
        open: false,
        small: community.is_none(),
        reply_only: event["context"] == kinds::context::OTHER_PEOPLES_CHAT,
        missing_permissions: match is_installed_here(event) {
            true => permissions::missing_permissions(granted(event), parent.is_some()),
            false => vec![permissions::NOT_IN_SERVER],
        },
        address: Address {
            community,
            thread: parent.is_some().then(|| here.clone()),
            channel: parent.unwrap_or(here),
        },
    }
}

fn invocation(data: &Json) -> Option<(Input, Purpose)> {
    let (mut values, mut attachments, mut suggest) = (Vec::new(), Vec::new(), None);
    let (subcommand, options) = match &data["options"][0] {
        first if first["type"] == kinds::option::SUBCOMMAND => {
            (text(&first["name"]), &first["options"])
        }
        _ => (None, &data["options"]),
    };
    for option in list(options) {
        let (key, given) = (text(&option["name"])?, &option["value"]);
        let typed = text(given).unwrap_or_else(|| given.to_string());
        if option["focused"] == true {
            let is_number = option["type"] == kinds::option::INTEGER;
            suggest = Some(Purpose::Suggest {
                key,
                is_number,
                typed,
            });
        } else if option["type"] == kinds::option::ATTACHMENT {
            let file = attachment(&data["resolved"]["attachments"][&typed]);
            attachments.extend(file.map(|file| (key, file)));
        } else if option["type"] != kinds::option::ROLE {
            // An unresolved user goes on as text, to be refused. Dropping it would change the command.
            let user = resolved(data, &typed).filter(|_| option["type"] == kinds::option::USER);
            let value = (user.map(Value::Person))
                .or(given.as_i64().map(Value::Number))
                .or(given.as_bool().map(Value::YesNo));
            values.push((key, value.unwrap_or(Value::Text(typed))));
        }
    }
    let users = data["resolved"]["users"].as_object().into_iter().flatten();
    let input = Input::Command(Invocation {
        name: text(&data["name"])?,
        subcommand,
        values: Values(values),
        mentioned: users.filter_map(|(id, _)| resolved(data, id)).collect(),
    });
    Some((input, suggest.unwrap_or(Purpose::Run(attachments))))
}

/// The command behind an entry in somebody's menu, with that person as its main argument.
fn from_persons_menu(data: &Json, hub: &Hub) -> Option<Input> {
    let (label, id) = (data["name"].as_str()?, data["target_id"].as_str()?);
    let command = hub.commands().find(|it| it.person_menu == Some(label))?;
    let person = resolved(data, id).map_or_else(|| Value::Text(id.into()), Value::Person);
    Some(Input::Command(Invocation {
        name: command.name.into(),
        subcommand: None,
        values: Values(vec![(command.main?.key.into(), person)]),
        mentioned: Vec::new(),
    }))
}

fn resolved(data: &Json, id: &str) -> Option<Person> {
    let resolved = &data["resolved"];
    person(&resolved["users"][id], &resolved["members"][id])
}

fn person(user: &Json, member: &Json) -> Option<Person> {
    let id = text(&user["id"])?;
    let names = [&user["global_name"], &user["username"]];
    Some(Person {
        name: (names.into_iter().find_map(text)).unwrap_or_else(|| id.clone()),
        id,
        username: text(&user["username"]),
        nickname: text(&member["nick"]),
        bot: user["bot"] == true,
    })
}

fn attachment(file: &Json) -> Option<Attachment> {
    Some(Attachment {
        name: text(&file["filename"]).unwrap_or_default(),
        size: file["size"].as_u64().unwrap_or(0),
        url: text(&file["url"])?,
    })
}
