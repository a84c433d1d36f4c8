//! `web`: signing in to the web board, and out of it.

use serde_json::json;

use crate::club::web;
use crate::games::options::{AT, GAME};
use crate::games::pick::{self, Want};
use crate::games::{address, held_board, seats};
use crate::protocol::{Access, Code, GameId, Opt, Outcome, Result, Text, keep_secret, text};
use crate::runtime::{Call, Command, Context, Feature, Section, Subject, sessions};
use crate::time::in_words;

pub const FEATURE: Feature = Feature {
    section: Section::Playing,
    commands: &[WEB, TURN_SHOWN],
    jobs: &[(held_board::BOARD_JOB, held_board::post_board)],
    transfer: Some(|cx, from, to, unlinked| {
        cx.web.changed(Subject::Player(from));
        if unlinked.is_some() {
            sessions::end_all(cx, from)?;
            sessions::end_all(cx, to)?;
        }
        Ok(Outcome::default())
    }),
    export: sessions::EXPORT,
    erase: sessions::ERASE,
    ..Feature::NONE
};

const WEB: Command = Command::new("web", "Play by drag or tap, in your browser", |cx, call| {
    // Words that are no subcommand name a game, as in `web bob`.
    let words = call.args.text(ACTION).unwrap_or_default();
    keep_secret(give_link(cx, &call.with_text(GAME, words)))
})
.details(
    "I send you a private link that signs you in. From then on, the link under any board opens \
     your seat. `/web logout` signs you out everywhere.",
)
.main(ACTION.spec)
.options(&[GAME.spec])
.subcommands(&[
    Command::new("web login", "", |cx, call| keep_secret(give_link(cx, call)))
        .aliases(&["", "log in", "sign in", "signin", "board"]),
    Command::new("web logout", "", log_out).aliases(&["log out", "sign out", "signout"]),
]);

const ACTION: Opt<String> = Opt::text("action", "logout; or leave it out to sign in");

/// A page sends it once it shows its player a position in which they are to move.
const TURN_SHOWN: Command = Command::new("turn_shown", "", |cx, call| {
    pick::act(cx, call, Want::MyTurn, "", |stored, side| {
        match stored.game.turn() == side {
            true => held_board::note_shown(cx, stored),
            false => Ok(Outcome::default()),
        }
    })
})
.access(Access::Button)
.on_web()
.options(&[GAME.spec, AT.spec]);

fn give_link(cx: &Context, call: &Call) -> Result<Outcome> {
    let Some(base) = cx.web.url() else {
        return Err(Code::NotAllowed.because(text!(
            "This bot has no web board, so games are played here in chat. Whoever runs it can turn \
             one on, under `[web]` in its settings."
        )));
    };
    let game = game_meant(cx, call)?;
    let token = sessions::new_link(cx, call.account)?;
    // A fragment is never sent to a server, so a link preview can neither see nor spend it.
    let (label, row, url) = match game {
        Some(game) => {
            let url = format!("{base}/sign-in#{token}.{}", address::of(cx, game)?);
            let row = json!({ "url": url, "game_url": address::url(cx, game)? });
            (format!("Open game {game}"), row, url)
        }
        None => {
            let url = format!("{base}/sign-in#{token}");
            ("Open your games".into(), json!({ "url": url }), url)
        }
    };
    let club = call.place.community.map(|it| web::page_url(cx, it));
    let club = club.transpose()?.flatten();
    let lines = [
        Text::page(&label, url),
        text!(
            "That link signs you in as {}, so keep it to yourself. It works once, within {}. After \
             that, the link under any board opens your seat.",
            &call.player,
            in_words(sessions::LINK_LIFETIME)
        ),
        club.map(|url| Text::page("The club's page", url)).into(),
    ];
    let answer = Outcome::answer(Text::join(lines, "\n")).rows([row]);
    Ok(Outcome { game, ..answer })
}

/// The game that is named, or else the caller's only one.
fn game_meant(cx: &Context, call: &Call) -> Result<Option<GameId>> {
    if call.args.text(GAME).is_some() || pick::named(cx, call)?.is_some() {
        return Ok(pick::view(cx, call, "web", |_| Ok(Outcome::default()))?.game);
    }
    Ok(match &seats::running_of(cx, call.player.id)?[..] {
        [only] => Some(only.game),
        _ => None,
    })
}

fn log_out(cx: &Context, call: &Call) -> Result<Outcome> {
    sessions::end_all(cx, call.player.id)?;
    Ok(Outcome::answer(text!(
        "You are signed out of the web board in every browser. `/web` signs you in again."
    )))
}
