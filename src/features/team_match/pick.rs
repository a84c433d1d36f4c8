//! Which matches can be seen from a place, and which of them a command is about.

use super::store::TeamMatch;
use crate::club::events::State;
use crate::db::Sql;
use crate::identity::Place;
use crate::protocol::{Code, CommunityId, Message, Opt, Result, Text, text, words};
use crate::runtime::{Call, Context};

pub const NUMBER: Opt<i64> = Opt::number("number", "Which match, if there could be any doubt")
    .recognised_by(words::is_number);

/// Each match of `community` with its place there: unfinished ones first, and then the latest.
pub fn all_of(cx: &Context, community: CommunityId) -> Result<Vec<(i64, State, Place)>> {
    let sql = "SELECT places.*, matches.id, state FROM match_teams
               JOIN matches ON matches.id = team_match JOIN places ON places.id = place
               WHERE match_teams.community = ?
               ORDER BY state IN ('finished', 'cancelled'), matches.id DESC";
    Ok(cx.db.all(sql, [community], |row| {
        let (place, mut row) = Place::from_first_columns(row)?;
        Ok((row.next()?, row.next()?, place))
    })?)
}

/// One in a private channel is seen only there.
pub fn visible(cx: &Context, call: &Call) -> Result<Vec<(i64, State)>> {
    let Some(community) = call.place.community else {
        let cause = text!("A match belongs to a server or room. Ask me again where it is played.");
        return Err(Code::NotAllowed.because(cause));
    };
    let all = all_of(cx, community)?.into_iter();
    let visible = all.filter(|(.., place)| place.is_visible_from(&call.place));
    Ok(visible.map(|(id, state, _)| (id, state)).collect())
}

pub fn nothing_yet() -> Text {
    text!("There is no match here yet. An admin can invite another server or room: `/match create`")
}

/// The match that the command numbers, or else the only one that fits, and the caller's side in it.
/// Those in the `preferred` state fit best.
pub fn one(cx: &Context, call: &Call, preferred: Option<State>) -> Result<(TeamMatch, usize)> {
    let (mut found, number) = (visible(cx, call)?, call.args.number(NUMBER));
    found.retain(|&(id, _)| number.is_none_or(|number| number == id));
    if found.iter().any(|&(_, state)| Some(state) == preferred) {
        found.retain(|&(_, state)| Some(state) == preferred);
    }
    let unfinished = found
        .iter()
        .take_while(|(_, state)| !state.is_over())
        .count();
    if unfinished > 1 {
        return Err(Code::WhichGame.because(which(cx, call, &found[..unfinished])?));
    }
    let chosen = found
        .first()
        .map(|&(id, _)| TeamMatch::load(cx, id))
        .transpose()?;
    let with_side = chosen.and_then(|it| Some((it.side_of(call.place.community)?, it)));
    let cause = match (with_side, number) {
        (Some((side, chosen)), _) => return Ok((chosen, side)),
        (None, Some(_)) => text!("There is no such match here. `/match list` shows them all."),
        (None, None) => nothing_yet(),
    };
    Err(Code::NoGame.because(cause))
}

fn which(cx: &Context, call: &Call, found: &[(i64, State)]) -> Result<Message> {
    let name = |&(id, _): &(i64, State)| Ok(text!("{} ({})", TeamMatch::load(cx, id)?.name(), id));
    let names: Vec<Text> = found.iter().map(name).collect::<Result<_>>()?;
    Ok(Message::from(text!(
        "Which match do you mean: {}? Add its number, as in `/{} number:{}`",
        Text::list(names, "or"),
        call.command.map(|command| command.name),
        found[0].0
    )))
}
