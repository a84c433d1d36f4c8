//! What the board does besides plain moves, in Chromium.

use super::Site;
use crate::support::browser::{Browser, Device};
use crate::support::console::text_of;
use crate::support::operator::wait_until;

const ARROWS: &str = "document.querySelectorAll('.arrows polygon').length";

#[test]
#[ignore = "needs Chromium"]
fn a_refused_piece_goes_back_with_the_reason() {
    let (browser, mut site) = (Browser::start(), Site::new());
    site.start_game("");
    site.play("alice: d4\n bob: e6\n alice: Nc3\n bob: Bb4");
    let alice = browser.open(Device::Phone, &site.link("alice"));
    alice.play("c3e4");
    alice.until_it_says("Your knight on c3 is pinned to your king");
    alice.until(ARROWS);
    alice.check_accessibility();

    // With `confirm`, a piece that has landed is put back until the player agrees.
    site.chat.ok("alice: settings confirm:yes");
    alice.play("a2a3");
    alice.until_it_says("Nothing is sent until you confirm");
    alice.until_piece("a2", "wP");
    alice.press("Confirm");
    alice.until_piece("a3", "wP");
    assert_eq!(site.plies(1), 5);
}

#[test]
#[ignore = "needs Chromium"]
fn arrows_flip_ticking_clocks_and_motion() {
    let (browser, mut site) = (Browser::start(), Site::in_real_time());
    site.start_game("time:60+0");
    site.play("alice: e4\n bob: e5");
    let alice = browser.open(Device::Desktop, &site.link("alice"));
    alice.until_own_turn();
    let clock = "document.getElementById('clock-white').textContent";
    alice.until(&format!(
        "{clock}.startsWith('59:') && {clock} != {}",
        alice.eval(clock)
    ));

    for count in [1, 0] {
        alice.drag("g1f3", "right", || ());
        assert_eq!(alice.eval(ARROWS), count);
    }
    alice.press("Flip the board");
    assert_eq!(
        alice.eval("document.querySelector('[data-square]').dataset.square"),
        "h1"
    );

    alice.eval(
        "window.slides = 0;
         const animate = Element.prototype.animate;
         Element.prototype.animate = function (...given) { slides++; return animate.apply(this, given) }; 0",
    );
    alice.play("g1f3");
    alice.until_it_says("bob to move");
    assert_eq!(alice.eval("slides"), 1);
    alice.prefer("prefers-reduced-motion", "reduce");
    site.chat.ok("bob: Nc6");
    alice.until_piece("c6", "bN");
    assert_eq!(alice.eval("slides"), 1);
}

#[test]
#[ignore = "needs Chromium"]
fn a_line_on_the_private_board_is_kept_as_a_plan_and_played() {
    let (browser, mut site) = (Browser::start(), Site::new());
    site.start_game("");
    site.chat.ok("alice: e4");
    let alice = browser.open(Device::Phone, &site.link("alice"));
    alice.until("document.querySelector('[aria-current]')");
    alice.press("Analyse");
    for (uci, written) in [("e7e5", "1... e5"), ("b1c3", "e5 2. Nc3")] {
        alice.drag(uci, "left", || ());
        alice.until_it_says(written);
    }
    alice.press("Keep as plan");
    alice.until_it_says("Your plan");
    alice.check_accessibility();
    alice.press("Dismiss");
    alice.press("Close");
    alice.until_piece("c3", "");
    assert_eq!(site.plies(1), 1);
    site.chat.ok("bob: e5");
    alice.until_piece("c3", "wN");
}

#[test]
#[ignore = "needs Chromium"]
fn a_finished_game_is_analysed_from_the_position_being_looked_at_and_can_be_saved() {
    let (browser, mut site) = (Browser::start(), Site::new());
    site.start_game("");
    site.play("alice: f3\n bob: e5\n alice: g4");
    let alice = browser.open(Device::Phone, &site.link("alice"));
    alice.until("document.querySelector('[aria-current]')");
    site.chat.ok("bob: Qh4");
    alice.until_it_says("Rematch");
    alice.eval("document.querySelector('#back').click(), document.querySelector('#back').click()");
    alice.press("Analyse");
    alice.until_it_says("Private board");
    alice.until_piece("g2", "wP");
    alice.drag("e2e4", "left", || ());
    alice.until_it_says("2. e4");
    alice.check_accessibility();
    assert!(text_of(&site.chat.ok("alice@dm: explore")).contains("1. f3 e5 2. e4"));

    alice.press("Close");
    alice.until_piece("e2", "wP");
    alice.until_piece("g2", "wP");
    assert_eq!(site.plies(1), 4);
    let pgn =
        alice.eval("fetch(document.querySelector('a[download]').href).then((it) => it.text())");
    assert!(pgn.as_str().unwrap().contains("2. g4 Qh4# 0-1"), "{pgn}");
}

#[test]
#[ignore = "needs Chromium"]
fn a_newcomer_lands_in_a_game_against_the_computer_and_can_ask_for_a_hint() {
    let (browser, mut site) = (Browser::start(), Site::in_real_time());
    let guest = browser.open(Device::Phone, &format!("{}.play", site.link("guest")));
    guest.play("e2e4");
    wait_until("the computer has replied", || site.plies(1) == 2);
    guest.until_own_turn();
    guest.press("Hint");
    guest.until(ARROWS);
    guest.until("document.querySelector('#spoken').textContent.startsWith('Hint: ')");
    guest.press("Resign");
    guest.check_accessibility();
    guest.press("Yes");
    guest.press("Review");
    guest.until_it_says("Accuracy");
}

#[test]
#[ignore = "needs Chromium"]
fn a_puzzle_is_solved_on_the_board() {
    let (browser, mut site) = (Browser::start(), Site::new());
    let alice = browser.open(Device::Phone, &site.link("alice"));
    alice.press("Solve one");
    alice.until_it_says("Give up");
    alice.check_accessibility();
    let sql = "SELECT moves FROM puzzles JOIN puzzle_attempts ON puzzle = puzzles.id";
    let moves: String = site
        .chat
        .database()
        .query_row(sql, [], |row| row.get(0))
        .unwrap();
    for uci in moves.split(' ').skip(1).step_by(2) {
        alice.until("document.querySelector('.movable')");
        alice.drag(uci, "left", || ());
    }
    alice.until_it_says("solves it");
    alice.press("Next puzzle");
    alice.until_it_says("Give up");
}

#[test]
#[ignore = "needs Chromium"]
fn a_piece_that_was_picked_up_on_the_private_board_is_never_played() {
    let (browser, mut site) = (Browser::start(), Site::new());
    site.start_game("time:5+0 rated:no");
    site.play("alice: e4\n alice: explore e5");
    let alice = browser.open(Device::Desktop, &site.link("alice"));
    alice.until("document.querySelector('[aria-current]')");
    alice.press("Analyse");
    alice.drag("d1h5", "left", || {
        site.chat.ok("bob: Nf6");
        alice.until_own_turn();
    });
    alice.until_piece("d1", "wQ");
    alice.play("e4e5");
    alice.until_it_says("bob to move");
    assert_eq!(alice.marked("moved"), "e4 e5");
}

#[test]
#[ignore = "needs Chromium"]
fn the_private_board_says_when_it_is_the_players_move_and_can_play_it() {
    let (browser, mut site) = (Browser::start(), Site::new());
    site.start_game("");
    site.chat.ok("alice: e4");
    let alice = browser.open(Device::Phone, &site.link("alice"));
    alice.until("document.querySelector('[aria-current]')");
    alice.press("Analyse");
    site.chat.ok("bob: e5");
    alice.until_it_says("Private board · your move in the game");
    alice.drag("b1c3", "left", || ());
    alice.press("Play Nc3");
    assert_eq!(site.plies(1), 2);
    alice.press("Yes");
    alice.until_it_says("bob to move");
    assert_eq!(site.plies(1), 3);
}

#[test]
#[ignore = "needs Chromium"]
fn an_offer_moves_no_button_and_a_declined_one_is_reported() {
    let (browser, mut site) = (Browser::start(), Site::new());
    site.start_game("");
    site.play("alice: e4\n bob: e5");
    let alice = browser.open(Device::Phone, &site.link("alice"));
    alice.until("document.querySelector('[aria-current]')");
    let row = || alice.eval("document.querySelector('#actions .buttons').offsetTop");
    let before = row();
    site.chat.ok("bob: draw");
    alice.until_it_says("bob proposes a draw.");
    assert_eq!(row(), before);
    alice.press("Decline");
    alice.until_it_says("Your move");
    assert_eq!(
        alice.eval("document.querySelector('#message').innerText"),
        ""
    );

    site.chat.ok("alice: draw");
    alice.until_it_says("You proposed a draw.");
    site.chat.ok("bob: decline");
    alice.until_it_says("bob did not agree to a draw.");
}

#[test]
#[ignore = "needs Chromium"]
fn the_private_board_steps_both_ways_and_hides_no_offer() {
    let (browser, mut site) = (Browser::start(), Site::new());
    site.start_game("");
    site.play("alice: e4\n bob: e5\n alice: explore Nf3 Nf6 Be2 Be7 O-O");
    let alice = browser.open(Device::Phone, &site.link("alice"));
    alice.until("document.querySelector('[aria-current]')");
    alice.press("Analyse");
    alice.until_piece("g1", "wK");
    alice.press("Previous move");
    alice.until_piece("e1", "wK");
    alice.press("Next move");
    alice.until("document.querySelector('#analysis').innerText.includes('O-O')");
    alice.until("document.querySelector('#spoken').textContent.includes('castles kingside')");

    site.chat.ok("bob: draw");
    alice.until_it_says("bob proposes a draw.");
    alice.until_it_says("Private board");
}

#[test]
#[ignore = "needs Chromium"]
fn a_message_and_a_question_go_when_the_game_ends() {
    let (browser, mut site) = (Browser::start(), Site::new());
    site.start_game("");
    site.play("alice: d4\n bob: e6\n alice: Nc3\n bob: Bb4");
    let alice = browser.open(Device::Desktop, &site.link("alice"));
    alice.play("c3e4");
    alice.until_it_says("is pinned");
    alice.press("Resign");
    alice.until("document.querySelector('dialog').open");
    site.chat.ok("bob: resign confirm:yes");
    alice.until("!document.querySelector('dialog').open");
    assert_eq!(
        alice.eval("document.querySelector('#message').innerText"),
        ""
    );
}
