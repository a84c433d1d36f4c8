//! Setting the defaults, and the overview that `admin` alone gives.

use super::log::{announce, claim_in_words, rated_in_words};
use super::options::REASON;
use crate::chess::notation::Letters;
use crate::club::admin_log::AdminAction;
use crate::club::defaults::{self, Defaults, keeps_boards, language, store};
use crate::club::{access, bars, channels};
use crate::game::Control;
use crate::games::terms::read_control;
use crate::protocol::{Found, Opt, Outcome, Platform, Result, Text, text, words};
use crate::runtime::{Call, Command, Context};

pub const DEFAULTS: Command = Command::new(
    "admin defaults",
    "Show how things stand, or set the default terms and which boards are kept",
    show_or_set,
)
.aliases(&[
    "", "default", "set", "settings", "show", "channels", "time", "rated", "timeout", "boards",
    "language",
])
.example("time:5d rated:yes")
.options(&[
    TOPIC.spec,
    TIME.spec,
    RATED.spec,
    TIMEOUT.spec,
    BOARDS.spec,
    LANGUAGE.spec,
    REASON.spec,
]);

/// One word alone asks for the overview, as in `admin show channels`.
const TOPIC: Opt<String> =
    words::REMARK.found_by(|words| (words.len() == 1).then(|| Found::at(words, 0..1)));
const TIME: Opt<String> = Opt::text("time", "The default time control")
    .suggested()
    .cued_by(&["time"]);
const RATED: Opt<bool> =
    Opt::yes_no("rated", "Whether games are rated by default").cued_by(&["rated"]);
const TIMEOUT: Opt<String> = Opt::choice(
    "timeout",
    &["auto", "claim"],
    "Whether, by default, running out of time loses at once or only when claimed",
)
.cued_by(&["timeout"]);

const BOARDS: Opt<String> = Opt::choice(
    "boards",
    &["latest", "all"],
    "On Discord, whether a game keeps only its latest board or all of them",
)
.cued_by(&["boards"]);
const LANGUAGE: Opt<String> = Opt::choice(
    "language",
    &Letters::NAMES,
    "The piece letters that each player here is offered, once",
)
.aliased(|word| Letters::named(word).map(Letters::name))
.cued_by(&["language"]);

fn show_or_set(cx: &Context, call: &Call) -> Result<Outcome> {
    let (community, mut actions) = (access::community_of(call)?, Vec::new());
    if let Some(typed) = call.args.text(TIME) {
        let control = read_control(typed)?;
        store(cx, community, defaults::TIME, control)?;
        actions.push(AdminAction::Time(control));
    }
    if let Some(rated) = call.args.yes_no(RATED) {
        store(cx, community, defaults::RATED, rated)?;
        actions.push(AdminAction::Rated(rated));
    }
    if let Some(claim) = call.args.text(TIMEOUT).map(|timeout| timeout == "claim") {
        store(cx, community, defaults::CLAIM, claim)?;
        actions.push(AdminAction::Claim(claim));
    }
    if let Some(keep) = call.args.text(BOARDS).map(|boards| boards == "all") {
        store(cx, community, defaults::BOARDS, keep)?;
        actions.push(AdminAction::KeepBoards(keep));
    }
    if let Some(name) = call.args.text(LANGUAGE) {
        store(cx, community, defaults::LANGUAGE, name)?;
        actions.push(AdminAction::Language(name.into()));
    }
    if actions.is_empty() {
        return overview(cx, call).map(Outcome::answer);
    }
    announce(cx, call, actions, None, Text::default())
}

fn overview(cx: &Context, call: &Call) -> Result<Text> {
    let (community, defaults) = (access::community_of(call)?, Defaults::of(cx, &call.place)?);
    let boards = match keeps_boards(cx, &call.place)? {
        true => text!("*Boards*: all are kept. To tidy them: `/admin defaults boards:latest`\n"),
        false => {
            text!("*Boards*: only the latest is kept. To keep all: `/admin defaults boards:all`\n")
        }
    };
    let boards = (call.place.platform == Platform::Discord).then_some(boards);
    let letters = language(cx, &call.place)?;
    let offered = (letters != Letters::English)
        .then(|| text!("*Language*: each player is offered `{}`.\n", letters.name()));
    Ok(text!(
        "*Defaults*: {}; {}; {}. To change them: `/admin defaults time:5d rated:no timeout:claim`\n\
         {}{}*Channels*: {}\n*Barred*: {}\n\
         `/admin log` lists what admins have done, and `/help admin` what they can do.",
        Control::in_words(defaults.control),
        rated_in_words(defaults.rated),
        claim_in_words(defaults.claim),
        boards,
        offered,
        channels::in_words(cx, community)?,
        bars::in_words(cx, community)?,
    ))
}
