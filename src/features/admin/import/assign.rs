//! `admin assign`: saying whom an imported name means.

use serde_json::json;

use super::names;
use super::queue::{self, WaitingName};
use crate::club::access;
use crate::club::admin_log::AdminAction;
use crate::club::preferences::Preferences;
use crate::features::admin::log::announce;
use crate::features::admin::options::REASON;
use crate::protocol::{
    Code, CommunityId, Message, Opt, Outcome, Person, Result, Text, closest, counted, text,
};
use crate::runtime::{Call, Command, Context};

pub const ASSIGN: Command = Command::new(
    "admin assign",
    "List the imported names that match nobody, or say whom one means",
    run,
)
.example("name:Robert Ray player:bob")
.main(NAME.spec)
.options(&[NAME.spec, PLAYER.spec, REASON.spec]);

const NAME: Opt<String> = Opt::text("name", "The name as the file has it");
const PLAYER: Opt<Person> = Opt::person("player", "Whom it means").cued_by(&["to"]);

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let community = access::community_of(call)?;
    let is_person = call.args.person(PLAYER).is_some_and(|it| !it.is_computer());
    let (name, account) = match (call.args.text(NAME), call.player_in(cx, PLAYER)?) {
        (None, None) => return list(cx, call, community),
        (Some(name), Some((_, account))) if is_person => (name, account),
        _ => return Err(call.misused(text!("Give both the name and the person."))),
    };
    let (key, waiting) = (names::key(name), queue::waiting_names(cx, community)?);
    let Some(found) = waiting.iter().find(|it| it.key == key) else {
        let near = closest(&key, waiting.iter().map(|it| it.key.as_str()));
        let advice = match waiting.iter().find(|it| Some(it.key.as_str()) == near) {
            Some(near) => text!("Did you mean `{}`?", &near.written),
            None => text!("`/admin assign` lists those that are."),
        };
        let cause = text!("No name `{}` is waiting. {}", Text::quoted(name), advice);
        return Err(Code::BadArgument.because(cause));
    };
    queue::assign(cx, community, &key, account)?;
    names::remember(cx, community, &key, account)?;
    let consequence = text!(
        "The name is `{}`. Its rows are entered now, unless they wait for another name.",
        &found.written
    );
    let announced = announce(
        cx,
        call,
        vec![AdminAction::Assign],
        Some(account),
        consequence,
    )?;
    Ok(announced.then(queue::enter_next(cx, community.0)?))
}

fn list(cx: &Context, call: &Call, community: CommunityId) -> Result<Outcome> {
    let waiting = queue::waiting_names(cx, community)?;
    let Some(expires) = waiting.iter().map(|it| it.expires).min() else {
        return Ok(Outcome::answer(text!(
            "No imported name is waiting. `/admin import` takes a file."
        )));
    };
    let expires = Preferences::load(cx, call.player.id)?.time(expires);
    let heading = text!(
        "These imported names match nobody. The first is dropped {}.",
        expires
    );
    let footer = text!(
        "Say whom one means with `/admin assign name:{}` and `player:`. Or once they have used me \
         here, import the file again.",
        &waiting[0].written
    );
    let line = |it: &WaitingName| format!("{}, {}", it.written, counted(it.rows, "row"));
    let row = |it: &WaitingName| json!({"name": it.written, "rows": it.rows});
    let lines = Vec::from_iter(waiting.iter().map(line));
    let list = Message::numbered_list(heading, &lines, footer, "names.txt".into());
    Ok(Outcome::answer(list).rows(waiting.iter().map(row)))
}
