//! What a page's presses do to the game, to its clocks and to chat.

use serde_json::{Value, json};

use super::{Site, links};
use crate::support::console::{list, strings, text_of};
use crate::support::web::{Events, Visitor, link_in};

/// A player who has a game's page open.
struct Seated {
    visitor: Visitor,
    events: Events,
}

impl Seated {
    fn at(site: &mut Site, name: &str, game: &str) -> Self {
        let visitor = site.sign_in(name);
        let events = visitor.follow(game);
        Self { visitor, events }
    }

    /// Does as the page's script does once it shows the player their turn.
    fn see_turn(&mut self, revision: usize) -> Value {
        let game = self.events.game_at(revision);
        self.visitor
            .ok(game["seat"]["shown_button"].as_str().unwrap());
        self.events
            .until(|it| it["game"]["seat"]["shown_button"].is_null())["game"]
            .take()
    }

    fn play(&self, uci: &str) {
        self.visitor.ok(&format!("move {uci} game:1"));
    }
}

/// Whom each board that has come to chat pings, once `length` has passed.
fn boards_after(site: &mut Site, length: &str) -> Vec<String> {
    let reply = site.chat.ok(&format!("/wait {length}"));
    let boards = list(&reply["messages"]).filter(|it| !it["picture"].is_null());
    boards.map(|it| strings(&it["pings"]).join(" ")).collect()
}

#[test]
fn a_move_on_the_page_comes_to_chat_and_one_in_chat_comes_to_the_page() {
    let mut site = Site::new();
    let game = site.start_game("");
    let mut alice = Seated::at(&mut site, "alice", &game);
    let seat = alice.events.game_at(0)["seat"].take();
    assert_eq!(list(&seat["choices"]["moves"]).count(), 20);
    let answer = alice
        .visitor
        .press(seat["move_button"].as_str().unwrap(), Some("P-K4"));
    assert_eq!((&answer["ok"], &answer["html"]), (&json!(true), &json!("")));

    let reply = site.chat.ok("bob: e5");
    assert!(text_of(&reply).starts_with("alice played 1. e4. bob to move."));
    assert_eq!(link_in(&text_of(&reply)), format!("{}{game}", site.url));
    assert_eq!(reply["messages"][0]["pings"], json!(["bob"]));
    let last = alice.events.game_at(2)["plies"][2].take();
    assert_eq!(last["changes"], json!({"e7": "", "e5": "bP"}));
}

#[test]
fn a_press_that_is_sent_twice_acts_once_even_over_a_restart() {
    let mut site = Site::new();
    site.start_game("");
    let (alice, press) = (
        site.sign_in("alice"),
        json!({"button": "move Nf3 game:1", "key": "k"}),
    );
    alice.post("/act", &press);
    site.play("bob: Nf6\n alice: Ng1\n bob: Ng8");
    site.chat.restart("0s");
    site.chat.ok("alice: games");
    assert_eq!(alice.post("/act", &press).json()["is_done"], false);
    assert_eq!(site.plies(1), 4);
    // From another tab it has another key, and is refused for its revision.
    assert_eq!(alice.press("move game:1 at:0", Some("g1f3"))["ok"], false);
}

#[test]
fn while_both_are_on_the_page_chat_gets_a_board_now_and_then_and_no_pings() {
    let mut site = Site::new();
    let game = site.start_game("time:3+2");
    let mut players = ["alice", "bob"].map(|name| Seated::at(&mut site, name, &game));
    let mut boards = Vec::new();
    for (ply, uci) in "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6".split(' ').enumerate() {
        players[ply % 2].play(uci);
        players[1 - ply % 2].see_turn(ply + 1);
        boards.extend(boards_after(&mut site, "12s"));
    }
    assert_eq!(boards, ["", ""]);
    players[0].play("h5f7");
    let result = site.chat.ok("/wait 1m");
    assert!(text_of(&result).contains("Checkmate!"));
    assert_eq!(
        list(&result["messages"])
            .map(|it| &it["pings"])
            .collect::<Vec<_>>(),
        [&json!([])]
    );
}

#[test]
fn a_clock_starts_when_the_page_shows_the_turn_and_else_chat_pings_after_two_seconds() {
    let mut site = Site::new();
    let game = site.start_game("time:3+0");
    site.play("alice: e4\n bob: e5");
    let [mut alice, mut bob] = ["alice", "bob"].map(|name| Seated::at(&mut site, name, &game));

    alice.play("g1f3");
    assert_eq!(bob.events.game_at(3)["clocks"]["ticking"], Value::Null);
    assert!(boards_after(&mut site, "1s").is_empty());
    bob.visitor.ok("turn_shown game:1 at:3");
    bob.events
        .until(|it| it["game"]["clocks"]["ticking"] == "black");
    assert!(boards_after(&mut site, "5s").is_empty());

    // Her page is open, but hidden.
    bob.play("b8c6");
    assert_eq!(boards_after(&mut site, "7s"), ["alice"]);
    alice.play("f1c4");
    let left = alice.events.game_at(5)["clocks"]["left"].take();
    assert_eq!(left, json!({"white": 175_000, "black": 175_000}));
}

#[test]
fn an_opponent_who_is_not_on_the_page_gets_every_board_with_its_ping() {
    let mut site = Site::new();
    let game = site.start_game("time:3+2");
    Seated::at(&mut site, "alice", &game).play("e2e4");
    assert_eq!(boards_after(&mut site, "1s"), ["bob"]);
}

#[test]
fn a_takeback_that_no_page_shows_brings_a_ping_too() {
    let mut site = Site::new();
    let game = site.start_game("time:3+0");
    site.chat.ok("alice: e4");
    let players = ["alice", "bob"].map(|name| Seated::at(&mut site, name, &game));
    for player in &players {
        player.visitor.ok("takeback game:1");
    }
    assert_eq!(boards_after(&mut site, "3s"), ["", "alice"]);
}

#[test]
fn after_a_pause_chat_pings_and_the_page_must_show_the_turn_again() {
    let mut site = Site::new();
    let game = site.start_game("time:3+0");
    site.play("alice: e4\n bob: e5");
    let [alice, mut bob] = ["alice", "bob"].map(|name| Seated::at(&mut site, name, &game));
    alice.play("g1f3");
    bob.see_turn(3);
    site.chat.restart("1h");
    assert!(boards_after(&mut site, "1m").is_empty());

    let [alice, mut bob] = ["alice", "bob"].map(|name| Seated::at(&mut site, name, &game));
    press(&mut bob, "Resume");
    alice.visitor.ok("resume game:1");
    assert_eq!(boards_after(&mut site, "1s"), ["bob"]);
    bob.events
        .until(|it| it["game"]["seat"]["shown_button"].is_string());
}

#[test]
fn a_press_on_the_page_leaves_a_question_in_chat_open() {
    let mut site = Site::new();
    site.start_game("time:3+0");
    let alice = site.sign_in("alice");
    site.chat.ok("alice: resign");
    alice.ok("turn_shown game:1 at:0");
    assert_eq!(site.chat.ok("alice: yes")["game"]["reason"], "resignation");
}

#[test]
fn a_page_loads_again_when_its_account_joins_another_player() {
    let mut site = Site::new();
    site.chat.ok("alicia: games");
    let game = site.start_game("");
    let mut alice = Seated::at(&mut site, "alice", &game);
    alice.events.game_at(0);
    site.chat.link("alicia", "alice");
    alice.events.until_gone();
    assert_eq!(
        alice.visitor.follow(&game).game_at(0)["seat"]["color"],
        "white"
    );
}

/// The command of the button with this label, once the page has one.
fn button(player: &mut Seated, label: &str) -> String {
    let label = format!(">{label}</button>");
    let update = player.events.until_region("actions", &label);
    let (before, _) = update["regions"]["actions"]
        .as_str()
        .unwrap()
        .split_once(&label)
        .unwrap();
    before
        .rsplit("data-press=\"")
        .next()
        .unwrap()
        .split('"')
        .next()
        .unwrap()
        .into()
}

fn press(player: &mut Seated, label: &str) {
    let command = button(player, label);
    player.visitor.ok(&command);
}

#[test]
fn the_buttons_take_back_draw_rematch_abort_claim_and_resign() {
    let mut site = Site::new();
    let game = site.start_game("timeout:claim");
    let [mut alice, mut bob] = ["alice", "bob"].map(|name| Seated::at(&mut site, name, &game));
    alice.play("e2e4");
    press(&mut alice, "Takeback");
    press(&mut bob, "Accept");
    bob.events.game_at(2);
    assert_eq!(site.plies(1), 0);
    alice.visitor.ok("draw game:1");
    press(&mut bob, "Accept");
    press(&mut bob, "Rematch");
    alice.events.until_region("status", "Draw by agreement");
    press(&mut alice, "Accept");
    let rematch =
        bob.events.until(|it| it["game"]["rematch"].is_string())["game"]["rematch"].take();

    let mut bob = Seated::at(&mut site, "bob", rematch.as_str().unwrap());
    press(&mut bob, "Abort");
    bob.events.until_region("status", "Aborted");

    for (label, ending) in [
        ("Claim", "Black wins on time"),
        ("Resign", "White wins by resignation"),
    ] {
        let game = site.start_game("timeout:claim");
        site.play("alice: e4\n bob: e5");
        let mut bob = Seated::at(&mut site, "bob", &game);
        site.chat.ok("/wait 4d");
        press(&mut bob, label);
        bob.events.until_region("status", ending);
    }
}

#[test]
fn after_a_correspondence_move_the_page_offers_the_next_game_that_waits() {
    let mut site = Site::new();
    let [first, second] = [(); 2].map(|()| site.start_game(""));
    let mut alice = Seated::at(&mut site, "alice", &first);
    assert_eq!(links(&alice.visitor.page("/"), "/game/"), [&first, &second]);
    alice.play("e2e4");
    let update = alice.events.until_region("actions", "Next: Game 2 vs bob");
    assert_eq!(
        links(update["regions"]["actions"].as_str().unwrap(), "/"),
        [second]
    );
}

#[test]
fn a_live_rated_game_has_no_private_board() {
    let mut site = Site::new();
    for (options, is_allowed) in [("time:5+0", false), ("time:5+0 rated:no", true)] {
        let game = site.start_game(options);
        let analysis = Seated::at(&mut site, "alice", &game).events.game_at(0)["analysis"].take();
        assert_eq!(analysis.is_object(), is_allowed);
    }
    assert_eq!(
        site.sign_in("alice").press("explore game:1", Some("e4"))["ok"],
        false
    );
}

#[test]
fn a_finished_game_leads_to_a_live_one_that_starts() {
    let mut site = Site::new();
    let first = site.start_game("");
    site.chat.ok("bob: resign confirm:yes");
    let mut alice = Seated::at(&mut site, "alice", &first);
    site.start_game("");
    let live = site.start_game("time:3+2");
    let update = alice
        .events
        .until_region("actions", "Your live game 3 is on.");
    assert!(links(update["regions"]["actions"].as_str().unwrap(), "/game/").contains(&&*live));

    site.chat.ok("bob: rematch game:1");
    alice.events.until_region("actions", "Play live game 3");
}

#[test]
fn a_game_that_ends_moves_to_the_finished_ones_on_an_open_home_page() {
    let mut site = Site::new();
    let game = site.start_game("");
    let mut events = site.sign_in("alice").follow("");
    events.until_region("games", &game);
    site.chat.ok("bob: resign confirm:yes");
    let update = events.until_region("finished", &game);
    assert!(!update["regions"]["games"].as_str().unwrap().contains(&game));
}
