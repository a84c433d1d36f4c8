//! `admin open`, `close`, `only` and `everywhere`.

use super::log::announce;
use super::options::REASON;
use crate::club::access;
use crate::club::admin_log::AdminAction;
use crate::club::channels::{self, Rule};
use crate::protocol::words::REMARK;
use crate::protocol::{Code, Outcome, Result, Text, text};
use crate::runtime::{Call, Command, Context, Handler};

pub const OPEN: Command = command("admin open", "Allow games in this channel", |cx, call| {
    set(cx, call, Rule::Open)
});
pub const CLOSE: Command = command(
    "admin close",
    "Allow no new games in this channel",
    |cx, call| set(cx, call, Rule::Closed),
);
pub const ONLY: Command = command(
    "admin only",
    "Allow new games in this channel alone",
    |cx, call| set(cx, call, Rule::Only),
);
pub const EVERYWHERE: Command = command(
    "admin everywhere",
    "Allow games in every channel",
    |cx, call| set(cx, call, Rule::Everywhere),
)
.aliases(&["anywhere"]);

const fn command(name: &'static str, summary: &'static str, run: Handler) -> Command {
    Command::new(name, summary, run)
        .main(REMARK.spec)
        .options(&[REASON.spec])
        .fillers(&["here", "this", "channel", "room"])
}

fn set(cx: &Context, call: &Call, rule: Rule) -> Result<Outcome> {
    if call.args.text(REMARK).is_some() {
        let cause = text!("That acts on the channel in which you say it, so go there.");
        return Err(Code::BadArgument.because(cause));
    }
    let here = &call.place;
    channels::set(cx, access::community_of(call)?, here, rule)?;
    let actions = vec![AdminAction::Channel(here.id, rule)];
    let consequence = match rule {
        Rule::Closed => text!("Running games go on. `/admin open` undoes it."),
        Rule::Only => text!("Running games go on. `/admin open` adds another channel."),
        Rule::Open | Rule::Everywhere => Text::default(),
    };
    announce(cx, call, actions, None, consequence)
}
