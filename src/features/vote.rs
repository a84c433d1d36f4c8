//! Vote chess: a channel plays the computer or one person, and its members choose each move.

mod ballot;
mod choice;
mod options;
mod round;
mod setup;
mod store;
mod tally;

use self::store::VoteGame;
use crate::games::options::{AT, GAME};
use crate::protocol::words::REMARK;
use crate::protocol::{Opt, Outcome, Result};
use crate::runtime::{Call, Command, Context, Feature, Response, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Starting,
    commands: &[VOTE],
    jobs: &[
        (round::JOB, round::check),
        (setup::EXPIRY_JOB, setup::expire),
    ],
    suggesters: &[(CHOICE.spec.key, ballot::suggest)],
    intercept: Some(setup::answer_invitation),
    after_move: Some(round::open),
    after_offer: Some(round::after_offer),
    after_end: Some(round::after_end),
    after_step_back: Some(round::after_step_back),
    transfer: Some(ballot::after_transfer),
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

const VOTE: Command = Command::new(
    "vote",
    "Play as a channel, choosing each move by vote",
    |cx, call| ballot::cast(cx, call, call.args.text(CHOICE).unwrap_or_default()),
)
.details(
    "`/vote start` has this channel play the computer, or the `opponent` that you name. \
     Then `/vote e4` is your vote, written any way you like, and you may change it. The \
     leading move is played at the deadline; of moves that tie, the one with the oldest \
     vote. If nobody has voted, the first vote starts a new countdown, and after 7 days \
     with none the channel loses on time. The opponent cannot vote.",
)
.main(CHOICE.spec)
.options(&[GAME.recognised_by(|_| false).spec, AT.spec, INVITATION.spec])
.keys_overrule()
.subcommands(&[
    Command::new("vote tally", "", tally::show)
        .aliases(&["", "status", "show"])
        .main(REMARK.spec),
    Command::new("vote start", "", setup::start)
        .aliases(&["", "new"])
        .main(options::OPPONENT.spec)
        .options(options::OPTIONS)
        .fillers(options::FILLERS),
    Command::new("vote accept", "", accept).main(REMARK.spec),
    Command::new("vote decline", "", |cx, call| {
        setup::respond(cx, call, VoteGame::meant_by(cx, call)?, Response::Decline)
    })
    .main(REMARK.spec),
    Command::new("vote stop", "", |cx, call| {
        setup::stop(cx, call, &VoteGame::meant_by(cx, call)?)
    })
    .aliases(&["cancel", "abort", "end"])
    .main(REMARK.spec),
    Command::new("vote withdraw", "", ballot::withdraw)
        .aliases(&["clear", "none"])
        .main(REMARK.spec),
    Command::new("vote draw", "", |cx, call| ballot::cast(cx, call, "draw"))
        .aliases(&["for draw", "move draw"])
        .main(REMARK.spec),
    Command::new("vote resign", "", |cx, call| {
        ballot::cast(cx, call, "resign")
    })
    .aliases(&["for resign", "move resign"])
    .main(REMARK.spec),
    Command::new("vote for", "", |cx, call| {
        ballot::cast(cx, call, call.args.text(MOVE).unwrap_or_default())
    })
    .aliases(&["move"])
    .main(MOVE.spec),
]);

const CHOICE: Opt<String> = Opt::text(
    "choice",
    "A move, or start, draw, resign, withdraw or stop; leave it out to see the tally",
)
.suggested();
const MOVE: Opt<String> = Opt::text("move", "").hidden().required();
/// The invitation that a button was made for.
const INVITATION: Opt<i64> = Opt::number("invitation", "").hidden();

/// Accepts the channel's invitation, or in a running game votes for the draw.
fn accept(cx: &Context, call: &Call) -> Result<Outcome> {
    let vote = VoteGame::meant_by(cx, call)?;
    match vote.game {
        Some(_) => ballot::cast(cx, call, "draw"),
        None => setup::respond(cx, call, vote, Response::Accept),
    }
}
