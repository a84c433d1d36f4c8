//! Vote chess: a channel plays the computer or one person, and its members choose each move.

mod ballot;
mod round;
mod setup;
mod store;
mod tally;
mod terms;

use self::store::VoteGame;
use crate::games::computer;
use crate::games::options::{AT, GAME};
use crate::protocol::{Code, Kind, Opt, Outcome, Result, Spec, text, words};
use crate::runtime::{Call, Command, Context, Feature, Response, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Starting,
    commands: &[VOTE],
    jobs: &[
        (round::JOB, round::check),
        (setup::EXPIRY_JOB, setup::expire),
    ],
    suggesters: &[(CHOICE.key, ballot::suggest)],
    intercept: Some(setup::answer_invitation),
    after_move: Some(round::open),
    after_offer: Some(round::hear_offer),
    after_end: Some(round::wind_up),
    export: &[
        (
            "votes",
            "SELECT game, choice FROM votes JOIN vote_games ON vote_games.id = vote_game
             JOIN accounts ON accounts.id = account WHERE player = ?1",
        ),
        (
            "vote_games",
            "SELECT game, side, starter = accounts.id AS started_by_you FROM vote_games
             JOIN accounts ON accounts.id IN (starter, invited) WHERE player = ?1",
        ),
    ],
    erase: &[
        "DELETE FROM votes WHERE account IN (SELECT id FROM accounts WHERE player = ?1)",
        "DELETE FROM vote_games WHERE invited IN (SELECT id FROM accounts WHERE player = ?1)",
        "UPDATE vote_games SET starter = NULL
         WHERE starter IN (SELECT id FROM accounts WHERE player = ?1)",
    ],
    ..Feature::NONE
};

const CHOICE: Opt = Opt::new(
    "choice",
    Kind::Text,
    "A move, or start, draw, resign, withdraw or stop; leave it out to see the tally",
)
.suggested();

/// The invitation that a button was made for.
const INVITATION: Opt = Opt::hidden("invitation", Kind::Number);

const VOTE: Command = Command {
    spec: Spec::new("vote", "Play as a channel, choosing each move by vote")
        .details(
            "`/vote start` has this channel play the computer, or the `opponent` that you name. \
             Then `/vote e4` is your vote, written any way you like, and you may change it. The \
             leading move is played at the deadline; of moves that tie, the one with the oldest \
             vote. If nobody has voted, the first vote starts a new countdown, and after 7 days \
             with none the channel loses on time. The opponent cannot vote.",
        )
        .main(CHOICE)
        .options(&[
            Opt::new(
                "opponent",
                Kind::Person,
                "With start: whom the channel plays, which may be you; the computer by default",
            ),
            computer::LEVEL,
            Opt::new(
                "color",
                Kind::Choice(&terms::COLORS),
                "With start: the channel's side; White by default",
            ),
            Opt::new(
                "time",
                Kind::Text,
                "With start: how long each round lasts, from 30s to 7d; 1h by default",
            ),
            GAME.recognised_by(|_| false),
            AT,
            INVITATION,
        ]),
    run,
};

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let typed = call.args.text(CHOICE.key).unwrap_or_default();
    let (verb, rest) = words::verb(typed);
    let sets_terms = |key| ["opponent", "level", "color", "time"].contains(&key);
    let has_terms = call.args.keys().any(sets_terms);
    if ["start", "new"].contains(&&*verb) || typed.is_empty() && has_terms {
        return setup::start(cx, call, rest);
    }
    let Some(vote) = VoteGame::meant_by(cx, call)? else {
        return Err(match call.pressed {
            true => Code::Stale.because(text!("That vote is over, so nothing was changed.")),
            false => Code::NoGame.because(text!(
                "This channel is playing no game by vote. `/vote start` begins one against the \
                 computer, and `/help vote` says more."
            )),
        });
    };
    if has_terms {
        return Err(Code::BadArgument.because(text!(
            "Those options go with `/vote start`, and can't be changed afterwards. Vote like \
             this: `/vote e4`"
        )));
    }
    match &*verb {
        "accept" if vote.game.is_some() => ballot::cast(cx, call, vote, "draw"),
        "accept" => setup::respond(cx, call, vote, Response::Accept),
        "decline" => setup::respond(cx, call, vote, Response::Decline),
        "stop" | "cancel" | "abort" | "end" => setup::stop(cx, call, &vote),
        "" | "tally" | "status" | "show" => tally::show(cx, call, &vote),
        "withdraw" | "clear" | "none" => ballot::withdraw(cx, call, &vote),
        "for" | "move" if !rest.is_empty() => ballot::cast(cx, call, vote, rest),
        _ => ballot::cast(cx, call, vote, typed),
    }
}
