//! `challenge`: offering a game to one person, to anyone here, or to whoever is given a code.

use crate::club::{access, codes};
use crate::games::proposal::{
    self, COLOR, FEN, FROM, INVITE, ODDS, PLY, RATED, TIME, TIMEOUT, VARIANT,
};
use crate::games::{computer, start};
use crate::protocol::{Code, Opt, Outcome, Person, Result, Text, text};
use crate::runtime::{Call, Command, Context};

pub const CHALLENGE: Command =
    Command::new("challenge", "Challenge someone to a game, or anyone", run)
        .details(
            "A challenge stays open for 7 days. With `invite:yes` you get a code that a friend \
             can accept from any server, room or direct chat, on Discord or Matrix. \
             `/challenge level:3` plays the computer at once, unrated and with no clock unless \
             you set one.",
        )
        .aliases(&["play"])
        .fillers(&[
            "with", "against", "vs", "the", "a", "an", "game", "chess", "me",
        ])
        .implied_by(|line| (computer::LEVEL.spec.recognises)(line))
        .main(OPPONENT.spec)
        .in_person_menu("Challenge to chess")
        .options(&[
            COLOR.spec,
            TIME.spec,
            computer::LEVEL.spec,
            TIMEOUT.spec,
            RATED.spec,
            VARIANT.spec,
            ODDS.spec,
            FEN.spec,
            FROM.spec,
            PLY.spec,
            INVITE.spec,
        ])
        .on_web();

const OPPONENT: Opt<Person> = Opt::person(
    "opponent",
    "Whom to play, or the computer; leave it out to let anyone accept",
);

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    access::ensure_allowed(cx, call)?;
    // Where we can only reply, both must play there, so that each board follows a press.
    let reply_only = call.place.reply_only;
    if !reply_only || call.args.is_yes(INVITE) {
        call.ensure_we_can_post()?;
    }
    let (named, level) = (call.args.person(OPPONENT), call.args.text(computer::LEVEL));
    // A level alone asks for the computer, since Discord's list of people cannot offer it.
    if (named.is_some() || level.is_some()) && computer::or_person(named, level)?.is_none() {
        let (mut terms, _) = proposal::read(cx, call)?;
        // Nobody is kept waiting, so a community's usual clock would serve no purpose.
        terms.control = terms
            .control
            .filter(|_| call.args.text(TIME).is_some() && !reply_only);
        terms.claim = false;
        let level = computer::level(level)?;
        return Ok(computer::start(cx, call, &call.place, level, &terms)?.1);
    }
    let opponent = call.player_in(cx, OPPONENT)?;
    if matches!(&opponent, Some((opponent, _)) if opponent.id == call.player.id) {
        return Err(Code::BadArgument.because(text!(
            "You can't play yourself. Name someone else, or nobody to let anyone accept."
        )));
    }
    // Nobody else can see a direct chat, so a challenge from one needs a code.
    let by_code = call.args.is_yes(INVITE) || call.place.community.is_none() && !reply_only;
    let code = by_code.then(codes::fresh);
    let (challenge, mut message, opened) = proposal::open(cx, call, opponent, code)?;

    let opponent = challenge.opponent.as_ref().map(|(opponent, _)| opponent);
    let lead = match (opponent, &challenge.code) {
        (_, Some(code)) => {
            let friend = opponent.map_or_else(|| text!("your friend"), Text::from);
            text!(
                "Send {} this, to use within 7 days wherever I am: `/accept code:{}`\n",
                friend,
                code
            )
        }
        (Some(_), None) => text!(
            "{} challenges {} to a game. ",
            &call.player,
            challenge.call_on_opponent(cx)?
        ),
        (None, None) => text!("{} challenges anyone to a game. ", &call.player),
    };
    message.text = lead.and(message.text);
    let said = match challenge.code {
        Some(_) => Outcome::answer(message.secret_if(true)),
        None => Outcome::default().post(call.place.id, challenge.ask(message)),
    };
    let warning = start::warn_of_missing_permissions(call);
    Ok(opened.then(said).then(warning))
}
