//! Sign-in links, and how long the sessions that they give last.

use serde_json::json;

use super::Site;
use crate::support::console::{Console, START, text_of};
use crate::support::operator::operate;
use crate::support::rows::rows;

use crate::support::web::{Visitor, token_of};

fn is_signed_in(visitor: &Visitor) -> bool {
    visitor.page("/").contains("Sign out")
}

#[test]
fn a_link_works_once_and_for_ten_minutes() {
    let mut site = Site::new();
    let [first, second] = [(); 2].map(|()| site.link("alice"));
    // All that a preview can fetch.
    site.stranger().page("/sign-in");
    site.chat.ok("/wait 9m 59s");
    assert!(is_signed_in(&Visitor::signed_in_by(&first)));
    assert_eq!(site.stranger().sign_in(&first, true).status, 410);
    site.chat.ok("/wait 1s");
    assert_eq!(site.stranger().sign_in(&second, true).status, 410);
}

#[test]
fn the_cookie_is_hidden_from_scripts_and_only_hashes_are_stored() {
    for (config, origin, start, is_secure) in [
        ("", None, "rookery=", false),
        (
            "url = 'https://chess.example.org'",
            Some("https://chess.example.org"),
            "__Host-rookery=",
            true,
        ),
    ] {
        let mut site = Site::with(config, Some(START));
        let (link, unspent, mut alice) = (site.link("alice"), site.link("alice"), site.stranger());
        assert!(link.starts_with(origin.unwrap_or(&site.url)), "{link}");
        alice.origin = origin.map(Into::into).or(alice.origin);
        let response = alice.sign_in(&link, false);
        let cookie = response.header("set-cookie").unwrap();
        for part in [start, "; HttpOnly", "; SameSite=Lax", "; Max-Age=7776000"] {
            assert!(cookie.contains(part), "{cookie}");
        }
        assert_eq!(cookie.contains("; Secure"), is_secure);

        let stored = String::from_iter(rows(&site.chat.database()));
        for token in [token_of(&unspent), &alice.cookie.unwrap()[start.len()..]] {
            let hex = String::from_iter(token.bytes().map(|byte| format!("{byte:02X}")));
            assert!(!stored.contains(token) && !stored.contains(&hex));
        }
    }
}

#[test]
fn a_link_asks_before_it_replaces_another_players_session() {
    let mut site = Site::new();
    let (mut browser, link) = (site.sign_in("alice"), site.link("bob"));
    let as_alice = browser.clone();
    let question = "This browser is signed in as alice. Sign in as bob instead?";
    assert_eq!(browser.sign_in(&link, false).json()["question"], question);
    assert!(browser.page("/").contains("alice"));
    browser.sign_in(&link, true);
    assert!(browser.page("/").contains("bob") && !is_signed_in(&as_alice));
}

#[test]
fn a_session_lasts_while_it_is_used_and_ends_after_ninety_idle_days() {
    let mut site = Site::new();
    let [used, idle] = [(); 2].map(|()| site.sign_in("alice"));
    site.chat.ok("/wait 89d");
    assert!(used.get("/").header("set-cookie").is_some());
    site.chat.ok("/wait 1d");
    site.chat.restart("0s");
    site.chat.ok("alice: games");
    assert_eq!([&used, &idle].map(is_signed_in), [true, false]);
}

#[test]
fn logging_out_unlinking_and_deleting_end_every_session_link_and_stream() {
    for line in [
        "alice: web logout",
        "alice@dm: unlink",
        "alice: privacy delete confirm:yes",
    ] {
        let mut site = Site::new();
        site.chat.link("alice", "alicia");
        let game = site.start_game("");
        let [alice, alicia, bob] = ["alice", "alicia", "bob"].map(|name| site.sign_in(name));
        let (unspent, mut events) = (site.link("alice"), alicia.follow(&game));
        assert_eq!(events.game_at(0)["seat"]["color"], "white");
        let reply = site.chat.ok(line);
        if text_of(&reply).contains("confirm") {
            site.chat.ok(&format!("{line} confirm:yes"));
        }
        events.until_gone();
        assert_eq!(
            [&alice, &alicia, &bob].map(is_signed_in),
            [false, false, true],
            "{line}"
        );
        assert_eq!(site.stranger().sign_in(&unspent, true).status, 410);
    }
}

#[test]
fn signing_out_on_the_page_ends_that_session_alone() {
    let mut site = Site::new();
    let [phone, desktop] = [(); 2].map(|()| site.sign_in("alice"));
    assert_eq!(phone.post("/sign-out", &json!({})).status, 200);
    assert_eq!([&phone, &desktop].map(is_signed_in), [false, true]);
}

#[test]
fn a_session_can_play_but_cannot_manage_a_club_or_an_account() {
    let mut site = Site::new();
    let olga = site.sign_in("olga");
    for button in [
        "admin web club:yes",
        "link",
        "unlink",
        "privacy export",
        "web",
        "settings",
    ] {
        let answer = olga.press(button, None);
        assert!(
            answer["html"]
                .as_str()
                .unwrap()
                .contains("works only in chat"),
            "{answer}"
        );
    }
}

#[test]
fn the_export_lists_sessions() {
    let mut site = Site::new();
    site.sign_in("alice");
    let file = site.chat.ok("alice@dm: privacy export")["messages"][0]["files"][0].take();
    let file = std::fs::read(site.chat.folder.path().join(file.as_str().unwrap())).unwrap();
    let export: serde_json::Value = serde_json::from_slice(&file).unwrap();
    let session = json!({"platform": "console", "created_at": START, "used_at": START});
    assert_eq!(export["web_sessions"], json!([session]));
}

#[test]
fn with_no_port_there_is_no_link_and_web_says_why() {
    let mut chat = Console::new();
    chat.ok("alice: challenge bob");
    assert!(!text_of(&chat.ok("bob: accept")).contains("http"));
    assert!(text_of(&chat.say("alice: web")).starts_with("This bot has no web board"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_console_at_a_terminal_greets_a_newcomer_with_a_link_unless_told_not_to() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    for (flag, has_link) in [("", true), ("--no-web", false)] {
        let folder = tempfile::tempdir().unwrap();
        // `script` gives it a terminal.
        let command = format!("'{}' console {flag}", env!("CARGO_BIN_EXE_rookery"));
        let mut terminal = Command::new("script")
            .args(["--quiet", "--command", &command, "/dev/null"])
            .current_dir(folder.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(terminal.stdout.as_mut().unwrap()).lines();
        let mut greeting = (lines.map(Result::unwrap)).take_while(|it| !it.contains("Ctrl-D"));
        let link = greeting.find(|line| line.contains("http"));
        assert_eq!(link.is_some(), has_link);
        if let Some(link) = link {
            assert!(link.ends_with(".play"), "{link}");
            assert!(is_signed_in(&Visitor::signed_in_by(link.trim())));
        }
        terminal.kill().unwrap();
        terminal.wait().unwrap();
    }
}

#[test]
fn a_restore_revives_no_session_and_gives_no_old_address_to_a_new_game() {
    let mut site = Site::new();
    let (alice, folder) = (site.sign_in("alice"), site.chat.folder.path().to_owned());
    let backup = operate(&folder, &["backup"]).ends(0, "game").out;
    let lost = site.start_game("");
    site.chat.finish();
    operate(&folder, &["restore", backup.trim_end()]).ends(0, "Restored");
    site.chat.restart("1h");
    assert_ne!(site.start_game(""), lost);
    assert!(!is_signed_in(&alice));
}
