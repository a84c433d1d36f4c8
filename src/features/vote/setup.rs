//! Starting a channel's game, inviting its opponent, and calling it off.

use std::time::Duration;

use super::store::VoteGame;
use super::{INVITATION, options};
use crate::chess::{ByColor, Line, Position};
use crate::club::{access, blocks, pings};
use crate::game::{Control, Ending, Game};
use crate::games::channel::CHANNEL;
use crate::games::store::NewGame;
use crate::games::{Seat, computer, ending, start};
use crate::identity::{PlaceKind, Player};
use crate::protocol::{
    AccountId, Button, Code, Message, Outcome, Result, Style, Text, Topic, text,
};
use crate::runtime::{Call, Context, Intent, Response};
use crate::time::{DAY, in_words};

pub const EXPIRY_JOB: &str = "vote-invitation";

/// Short, since an invitation keeps the channel from starting another game.
const INVITATION_LASTS: Duration = DAY;

pub fn start(cx: &Context, call: &Call) -> Result<Outcome> {
    ensure_can_start(cx, call)?;
    let (named, level) = (options::opponent(call), call.args.text(options::LEVEL));
    let person = computer::or_person(named.as_ref(), level)?;
    let (level, color) = (computer::level(level)?, options::color(call));
    let mut vote = VoteGame::create(cx, call, color, options::round_length(call)?)?;
    let Some(person) = person else {
        return begin(cx, vote, Player::computer(cx.db, level.number())?, None);
    };
    let (opponent, account) = Player::meet_at(cx.db, &call.place, person)?;
    start::ensure_room(cx, &opponent, &call.player)?;
    if opponent.id == call.player.id {
        return begin(cx, vote, opponent, Some(account));
    }
    blocks::ensure_welcome(cx, &call.player, &opponent)?;
    access::ensure_may_meet(cx, &call.player, Some(&opponent), [&call.place])?;
    vote.invited = Some(account);
    vote.save(cx)?;

    let invitation = text!(
        "{} asks {} to play {} against this channel, which votes on its moves with {} for each.",
        &call.player,
        pings::ping_opponent(cx, call.account, &(opponent, account))?,
        !color,
        in_words(vote.length)
    );
    let button = |label, verb, style| {
        let button = Button::new(label, format!("vote {verb}"));
        button.guard(INVITATION, vote.id).style(style)
    };
    let buttons = [
        button("Accept", "accept", Style::Yes),
        button("Decline", "decline", Style::No),
    ];
    Ok(Outcome::default()
        .post(
            vote.place.id,
            Message::from(invitation).buttons(buttons).on(topic(&vote)),
        )
        .job(EXPIRY_JOB, vote.id, Some(cx.now + INVITATION_LASTS)))
}

fn ensure_can_start(cx: &Context, call: &Call) -> Result<()> {
    access::ensure_allowed(cx, call)?;
    call.ensure_we_can_post()?;
    let cause = if call.place.community.is_none() {
        text!("A vote needs a channel. Start one in a server or room, or `/challenge computer`.")
    } else if call.place.kind == PlaceKind::Ours {
        text!("This thread belongs to another game. Start the vote in the channel.")
    } else if VoteGame::at(cx, &call.place)?.is_some() {
        text!(
            "This channel already has a game by vote, and plays one at a time. `/vote` shows it, \
             and `/vote stop` calls it off."
        )
    } else {
        return Ok(());
    };
    Err(Code::NotAllowed.because(cause))
}

fn begin(
    cx: &Context,
    mut vote: VoteGame,
    opponent: Player,
    account: Option<AccountId>,
) -> Result<Outcome> {
    let channel = Player::load(cx.db, Player::create(cx.db, CHANNEL)?)?;
    let seat = |player: &Player, account| Seat {
        player: player.clone(),
        account,
        place: vote.place.clone(),
    };
    let seats = ByColor::from_fn(|side| match side == vote.color {
        true => seat(&channel, None),
        false => seat(&opponent, account),
    });
    // The clock is the person's. The channel's time is kept by its rounds.
    let allowance = vote.length.max(Control::USUAL.initial());
    let control = account.map(|_| Control::PerMove(allowance));
    let stored = NewGame {
        game: Game::new(Line::new(Position::start()), control, false, cx.now),
        seats,
        rated_in: None,
        odds: false,
        import: None,
    }
    .insert(cx)?;
    (vote.invited, vote.game) = (None, Some(stored.id));
    vote.save(cx)?;

    let theirs = account.map(|_| text!(", and {} has {}", &opponent, in_words(allowance)));
    let terms = text!(
        "unrated. Everyone here may vote, with {} for each move{}",
        in_words(vote.length),
        theirs
    );
    Ok(stored.open(cx, terms)?.then(close_invitation(&vote)))
}

/// Answers the invitation of this channel, if the caller has one.
pub fn answer_invitation(cx: &Context, call: &Call, intent: Intent) -> Result<Option<Outcome>> {
    let Intent::Respond(response) = intent else {
        return Ok(None);
    };
    let Some(vote) = VoteGame::at(cx, &call.place)?.filter(|vote| vote.invited.is_some()) else {
        return Ok(None);
    };
    match response {
        Response::Cancel if is_callers(call, vote.starter) => stop(cx, call, &vote).map(Some),
        Response::Accept | Response::Decline if is_callers(call, vote.invited) => {
            respond(cx, call, vote, response).map(Some)
        }
        _ => Ok(None),
    }
}

fn is_callers(call: &Call, account: Option<AccountId>) -> bool {
    (call.player.accounts.iter()).any(|own| Some(own.id) == account)
}

pub fn respond(cx: &Context, call: &Call, vote: VoteGame, response: Response) -> Result<Outcome> {
    if !is_callers(call, vote.invited) {
        return Err(Code::NotAllowed.because(text!(
            "The channel has no invitation for you to {}. `/vote` shows where things stand.",
            response.command()
        )));
    }
    if response != Response::Accept {
        let news = text!("{} declined to play the channel.", &call.player);
        return withdraw(cx, &vote, news);
    }
    access::ensure_allowed(cx, call)?;
    start::ensure_room(cx, &call.player, &call.player)?;
    if let Some(starter) = vote.starter {
        pings::note_acceptance(cx, &Player::of_account(cx.db, starter)?, &call.player)?;
    }
    begin(cx, vote, call.player.clone(), Some(call.account))
}

pub fn stop(cx: &Context, call: &Call, vote: &VoteGame) -> Result<Outcome> {
    let stored = vote.game.map(|_| vote.load_game(cx)).transpose()?;
    // An opponent who started the game could otherwise call it off when losing.
    let is_opponent =
        (stored.as_ref()).is_some_and(|stored| stored.side_of(call.player.id).is_some());
    if !call.admin && (is_opponent || !is_callers(call, vote.starter)) {
        let cause = match vote.game.filter(|_| is_opponent) {
            Some(game) => text!(
                "You are playing the channel, so you can `/resign game:{}` or offer a \
                 `/draw game:{}`.",
                game,
                game
            ),
            None => text!(
                "Only whoever started the channel's game, or an admin, can stop it. You can \
                 `/vote resign`."
            ),
        };
        return Err(Code::NotAllowed.because(cause));
    }
    let Some(stored) = stored else {
        let news = text!("{} withdrew the channel's invitation.", &call.player);
        return withdraw(cx, vote, news);
    };
    let cause = text!("{} stopped the channel's game.", &call.player);
    ending::cut_short(cx, stored, Ending::ABORTED, &cause)
}

pub fn expire(cx: &Context, id: i64) -> Result<Outcome> {
    let Some(vote) = VoteGame::find(cx, id)? else {
        return Ok(Outcome::default());
    };
    let news = text!("The channel's invitation has lapsed. `/vote start` makes another.");
    withdraw(cx, &vote, news)
}

fn withdraw(cx: &Context, vote: &VoteGame, news: Text) -> Result<Outcome> {
    vote.delete(cx)?;
    let posted = Outcome::default().post(vote.place.id, news);
    Ok(posted.then(close_invitation(vote)))
}

fn topic(vote: &VoteGame) -> Topic {
    Topic::Invitation("vote", vote.id)
}

fn close_invitation(vote: &VoteGame) -> Outcome {
    Outcome::default()
        .job(EXPIRY_JOB, vote.id, None)
        .remove_buttons(topic(vote))
}
