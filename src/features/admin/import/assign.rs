//! `admin assign`: saying whom an imported name means.

use serde_json::json;

use super::file::Entry;
use super::names;
use super::queue::{self, WaitingName};
use crate::club::access;
use crate::club::admin_log::AdminAction;
use crate::club::preferences::Preferences;
use crate::club::ratings::starting;
use crate::db::Json;
use crate::features::admin::log::announce;
use crate::features::admin::options::REASON;
use crate::identity::Player;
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
    let (name, player, account) = match (call.args.text(NAME), call.player_in(cx, PLAYER)?) {
        (None, None) => return list(cx, call, community),
        (Some(name), Some((player, account))) if is_person => (name, player, account),
        _ => return Err(call.misused(text!("Give both the name and the person."))),
    };
    let key = names::key(name);
    let earlier = names::assigned(cx, community, &key)?;
    let written = match earlier {
        Some(_) => Player::tidy(name),
        None => waiting_name(cx, community, name)?.written,
    };
    let rows = queue::assign(cx, community, &key, earlier, account)?;
    names::remember(cx, community, &key, account)?;

    let correction = earlier.filter(|&it| it != account).map(|_| {
        text!("It meant somebody else until now, and rows that were entered for them stay.")
    });
    let old_rating = starting::points(cx, community, player.id)?;
    let sentences = [text!("The name is `{}`.", written), correction.into()];
    let consequence = Text::join(
        sentences
            .into_iter()
            .chain(rows_in_words(&rows, old_rating)),
        " ",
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

fn waiting_name(cx: &Context, community: CommunityId, name: &str) -> Result<WaitingName> {
    let (key, mut waiting) = (names::key(name), queue::waiting_names(cx, community)?);
    if let Some(at) = waiting.iter().position(|it| it.key == key) {
        return Ok(waiting.swap_remove(at));
    }
    let near = closest(&key, waiting.iter().map(|it| it.key.as_str()));
    let advice = match waiting.iter().find(|it| Some(it.key.as_str()) == near) {
        Some(near) => text!("Did you mean `{}`?", &near.written),
        None => text!("`/admin assign` lists those that are."),
    };
    let cause = text!("No name `{}` is waiting. {}", Text::quoted(name), advice);
    Err(Code::BadArgument.because(cause))
}

/// What becomes of a name's `rows`.
fn rows_in_words(rows: &[(Json<Entry>, bool)], old_rating: Option<i64>) -> Vec<Text> {
    let (mut sentences, mut ready, mut waiting) = (Vec::new(), 0_usize, 0_usize);
    for (Json(entry), is_ready) in rows {
        match (*entry, old_rating) {
            (Entry::Rating(points), Some(was)) => sentences.push(text!(
                "Their starting rating is now {}, in place of {}.",
                points,
                was
            )),
            (Entry::Rating(points), None) => {
                sentences.push(text!("Their starting rating is now {}.", points));
            }
            _ if *is_ready => ready += 1,
            _ => waiting += 1,
        }
    }
    sentences
        .extend((ready > 0).then(|| text!("No longer waiting: {}.", counted(ready, "result"))));
    sentences.extend(
        (waiting > 0).then(|| text!("Waiting for another name: {}.", counted(waiting, "result"))),
    );
    sentences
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
