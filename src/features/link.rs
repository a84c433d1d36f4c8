//! `link` and `unlink`: one person's accounts on several platforms.

mod merge;
mod pending;

use self::pending::PendingLink;
use crate::club::codes;
use crate::identity::{Account, Player};
use crate::protocol::{
    AccountId, Button, Code, Message, Opt, Outcome, Result, Style, Text, keep_secret, text,
};
use crate::runtime::{Call, Command, Context, Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::You,
    commands: &[
        Command::new(
            "link",
            "Join your Discord and Matrix accounts",
            |cx, call| keep_secret(link(cx, call)),
        )
        .details(
            "Alone, it gives you a code that works once, for 10 minutes. Enter that from \
             your other account, then confirm from both. Your games and settings then \
             follow you.",
        )
        .main(CODE.spec)
        .options(&[WITH.spec]),
        Command::new(
            "unlink",
            "Part this account from your others",
            |cx, call| keep_secret(unlink(cx, call)),
        )
        .destructive()
        .details("It keeps the games that it started or accepted, and a copy of your settings.")
        .main(PLATFORM.spec),
    ],
    export: &[(
        "pending_links",
        "SELECT expires AS expires_at FROM links JOIN accounts ON id IN (account, partner)
             WHERE player = ?1",
    )],
    erase: &["WITH mine AS (SELECT id FROM accounts WHERE player = ?1)
         DELETE FROM links WHERE account IN mine OR partner IN mine"],
    after_step_back: Some(pending::after_step_back),
    ..Feature::NONE
};

const CODE: Opt<String> = Opt::text(
    "code",
    "The code from your other account, or confirm, or cancel",
);
const WITH: Opt<i64> = Opt::number("with", "").hidden();
const PLATFORM: Opt<String> = Opt::choice(
    "platform",
    &["discord", "matrix"],
    "Part your account on this platform instead",
);

fn link(cx: &Context, call: &Call) -> Result<Outcome> {
    let pending = PendingLink::of(cx, call.account)?;
    let partner = pending.as_ref().and_then(|it| it.other_than(call.account));
    // A button confirms the account that its message named, and no other.
    let named = call.args.number(WITH).map(AccountId);
    if named.is_some() && named != partner {
        return Err(Code::Stale.because(text!(
            "That link is no longer waiting. `/link` starts again."
        )));
    }
    let typed = (call.args.text(CODE)).map(|it| it.trim_end_matches(['.', '!']).to_lowercase());
    match (typed.as_deref(), pending, partner) {
        (None, _, Some(partner)) => Ok(Outcome::answer(question(&Player::of_account(
            cx.db, partner,
        )?))),
        (None, _, None) => issue(cx, call),
        (Some("cancel" | "no"), ..) => {
            PendingLink::forget(cx, call.account)?;
            Ok(Outcome::answer(text!(
                "No link is waiting now, and nothing was changed."
            )))
        }
        (Some("confirm" | "yes"), Some(pending), Some(partner)) => {
            confirm(cx, call, &pending, &Player::of_account(cx.db, partner)?)
        }
        (Some("confirm" | "yes"), Some(_), None) => Err(Code::NotAllowed.because(text!(
            "Your code has not been used yet. Enter it from your other account first."
        ))),
        (Some("confirm" | "yes"), None, _) => Err(Code::NotAllowed.because(text!(
            "No link is waiting: a code lasts 10 minutes. `/link` gives you a new one."
        ))),
        (Some(code), ..) => redeem(cx, call, code),
    }
}

fn issue(cx: &Context, call: &Call) -> Result<Outcome> {
    let code = PendingLink::start(cx, call.account)?;
    let others = call.player.accounts.iter().skip(1).map(in_words);
    let already = (call.player.accounts.len() > 1).then(|| {
        text!(
            "This account is already linked with {}.\n",
            Text::list(others, "and")
        )
    });
    Ok(Outcome::answer(text!(
        "{}Within 10 minutes, send me this from your other account: `/link {}`\nShow it to nobody \
         else.",
        already,
        code,
    )))
}

fn redeem(cx: &Context, call: &Call, code: &str) -> Result<Outcome> {
    codes::ensure_tries_left(cx, call)?;
    let Some(pending) = PendingLink::with_code(cx, code)? else {
        let cause = text!(
            "No link has that code. Each works once, for 10 minutes; `/link` on your other \
             account gives a new one."
        );
        return codes::wrong(cx, call, cause);
    };
    let issuer = Player::of_account(cx.db, pending.issuer)?;
    merge::ensure_possible(cx, &call.player, &issuer)?;
    pending.redeem(cx, call.account)?;
    Ok(Outcome::answer(question(&issuer)))
}

/// Names the other end, which is the first of `other`'s accounts, so that nobody is talked into
/// a link with a stranger.
fn question(other: &Player) -> Message {
    let account = &other.accounts[0];
    let button = |label, command| Button::new(label, command).guard(WITH, account.id);
    let text = text!(
        "Link this account with {}? Confirm only if that is you: each could then move and resign \
         for the other.",
        in_words(account)
    );
    Message::from(text).buttons([
        button("Confirm", "link confirm").style(Style::Yes),
        button("Cancel", "link cancel").style(Style::No),
    ])
}

fn confirm(cx: &Context, call: &Call, pending: &PendingLink, other: &Player) -> Result<Outcome> {
    let there = in_words(&other.accounts[0]);
    if !pending.confirm(cx, call.account)? {
        return Ok(Outcome::answer(text!(
            "Confirmed here. Now send `/link confirm` as {}.",
            there
        )));
    }
    PendingLink::forget(cx, call.account)?;
    let (stays, joins) = match pending.issuer == call.account {
        true => (&call.player, other),
        false => (other, &call.player),
    };
    let done = text!(
        "This account is now linked with {}. Your games and settings are the same from both; \
         `/unlink` undoes it.",
        there
    );
    Ok(Outcome::answer(done).then(merge::join(cx, stays, joins)?))
}

fn unlink(cx: &Context, call: &Call) -> Result<Outcome> {
    let accounts = &call.player.accounts;
    let platform = call.args.text(PLATFORM);
    let is_meant = |it: &&Account| platform.is_none_or(|name| name == it.platform.name());
    let leaving = accounts.iter().find(is_meant);
    let Some(leaving) = leaving.filter(|_| accounts.len() > 1) else {
        let cause = text!("You have no such linked account. `/link` joins two.");
        return Err(Code::NotAllowed.because(cause));
    };
    let done = text!(
        "{} now stands alone, with the games that it started or accepted.",
        in_words(leaving)
    );
    Ok(Outcome::answer(done).then(merge::split(cx, &call.player, leaving)?))
}

/// "Ann (`@ann:example.org`) on Matrix". A display name alone is easily copied.
fn in_words(account: &Account) -> Text {
    let platform = account.platform.title();
    text!("{} (`{}`) on {}", &account.name, &account.key, platform)
}
