//! Whole games in Chromium.

use super::Site;
use crate::support::browser::{Browser, Device, Tab};
use crate::support::console::text_of;

#[test]
#[ignore = "needs Chromium"]
fn a_touch_screen_plays_a_mouse_with_castling_a_promotion_and_a_premove() {
    let (browser, mut site) = (Browser::start(), Site::in_real_time());
    site.start_game("time:60+0");
    let alice = browser.open(Device::Phone, &site.link("alice"));
    let bob = browser.open(Device::Desktop, &site.link("bob"));
    let drag = |player: &Tab, uci| {
        player.until_own_turn();
        player.drag(uci, "left", || ());
    };

    alice.until_own_turn();
    assert_eq!(alice.eval("document.body.scrollHeight > innerHeight"), true);
    alice.drag("e2e4", "left", || {
        assert_eq!(alice.marked("target"), "e3 e4");
        assert_eq!(alice.eval("scrollY"), 0);
    });
    drag(&bob, "d7d5");
    alice.play("e4d5");
    bob.play("c7c6");
    alice.play("d5c6");
    drag(&bob, "g8f6");
    drag(&alice, "c6b7");
    drag(&bob, "e7e6");

    alice.play("b7a8");
    alice.press("Promote to knight");
    bob.until_piece("a8", "wN");
    bob.play("f8c5");
    alice.play("g1e2");
    // Onto the rook.
    drag(&bob, "e8h8");
    alice.until_piece("f8", "bR");
    alice.play("g2g3");
    bob.play("f6g4");
    alice.play("f1g2");
    bob.play("d8f6");
    // By two squares.
    alice.play("e1g1");
    bob.until_piece("f1", "wR");
    bob.play("f6h6");

    bob.until("!document.title.startsWith('Your move') && document.querySelector('.movable')");
    bob.drag("h6h2", "left", || ());
    assert_eq!(bob.marked("premove"), "h2 h6");
    alice.play("a2a3");
    for player in [&alice, &bob] {
        player.until_it_says("Black wins by checkmate");
        assert_eq!(player.marked("moved"), "h2 h6");
        assert_eq!(player.marked("check"), "g1");
    }
    assert!(text_of(&site.chat.ok("alice: games")).contains("Qxh2#"));

    alice.press("Rematch");
    bob.press("Accept");
    for player in [&alice, &bob] {
        player.until_it_says("Game 2");
    }
    bob.until_own_turn();
}

/// Moves the board's cursor to `square` with the arrow keys, and presses Enter.
fn enter(player: &Tab, square: &str) {
    player.tab_to("[data-square]");
    let is_flipped = player.eval("document.querySelector('main').dataset.orientation") == "black";
    let at = player.eval("document.activeElement.dataset.square");
    let keys = [["ArrowLeft", "ArrowRight"], ["ArrowDown", "ArrowUp"]];
    for ((from, to), keys) in at.as_str().unwrap().bytes().zip(square.bytes()).zip(keys) {
        (0..from.abs_diff(to))
            .for_each(|_| player.key(keys[usize::from((to > from) != is_flipped)]));
    }
    player.key("Enter");
}

#[test]
#[ignore = "needs Chromium"]
fn a_game_is_played_by_keyboard_alone() {
    let (browser, mut site) = (Browser::start(), Site::in_real_time());
    site.start_game("");
    let [alice, bob] = ["alice", "bob"].map(|name| browser.open(Device::Desktop, &site.link(name)));
    let spoken = |player: &Tab| player.eval("document.getElementById('spoken').textContent");
    // A move is spoken only on a page that had the position before it.
    bob.until("document.querySelector('.clock.to-move')");
    for (white, black) in [("e2e4", "P-KB4"), ("e4f5", "pawn to g5")] {
        alice.until_own_turn();
        enter(&alice, &white[..2]);
        assert!(
            spoken(&alice)
                .as_str()
                .unwrap()
                .starts_with("The pawn on e")
        );
        enter(&alice, &white[2..]);
        bob.until("document.getElementById('spoken').textContent.startsWith('White pawn e')");
        bob.tab_to("input");
        bob.write(black);
        bob.key("Enter");
    }
    alice.until_own_turn();
    enter(&alice, "d1");
    assert_eq!(
        alice.eval("document.activeElement.ariaLabel"),
        "d1, white queen, selected"
    );
    enter(&alice, "h5");
    bob.until_it_says("White wins by checkmate");

    bob.tab_to("#moves");
    bob.key("ArrowLeft");
    bob.until_piece("d1", "wQ");
    bob.key("Home");
    bob.until_piece("e2", "wP");
    assert_eq!(spoken(&bob), "The starting position");
    bob.tab_to("[data-press^=rematch]");
    bob.key("Enter");
    alice.until_it_says("bob proposes a rematch.");
}

#[test]
#[ignore = "needs Chromium"]
fn a_restart_shows_as_such_and_a_move_made_meanwhile_is_played_once() {
    let (browser, mut site) = (Browser::start(), Site::in_real_time());
    let game = site.start_game("time:60+0");
    let alice = browser.open(Device::Phone, &site.link("alice"));
    let bob = browser.open(Device::Desktop, &site.link("bob"));
    let onlooker = browser.open(Device::Desktop, &format!("{}{game}", site.url));
    alice.play("e2e4");
    bob.play("e7e5");
    alice.until_piece("e5", "bP");

    site.chat.child.kill().unwrap();
    for tab in [&alice, &bob, &onlooker] {
        tab.until_it_says("Connection lost");
    }
    alice.play("g1f3");
    alice.until_piece("f3", "wN");
    site.chat.restart("0s");

    bob.play("b8c6");
    for tab in [&alice, &bob, &onlooker] {
        tab.until_piece("c6", "bN");
        tab.until("!document.body.innerText.includes('Connection lost')");
    }
    alice.until_own_turn();
    assert_eq!(site.plies(1), 4);
}
