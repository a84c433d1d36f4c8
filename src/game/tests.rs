//! The rules on offers, takebacks, clocks and forfeits.

use super::*;
use crate::chess::Color::{Black, White};
use crate::chess::testing::{line, line_from};
use crate::time::{DAY, HOUR, MINUTE, SECOND};

const START: Moment = Moment(0);

fn game(control: &str) -> Game {
    Game::new(line(""), Control::parse(control).unwrap(), false, START)
}

fn play(game: &mut Game, moves: &str, now: Moment) {
    for text in moves.split_whitespace() {
        let played = game.line.position().parse_uci(text).unwrap();
        assert_eq!(game.play(played, now), None);
    }
}

#[test]
fn a_game_can_be_aborted_until_both_have_moved_whatever_is_taken_back() {
    let mut game = game("none");
    play(&mut game, "e2e4", START);
    assert_eq!(game.abort(), Ok(Ending::ABORTED));
    play(&mut game, "e7e5", START);
    game.take_back(White, START);
    assert_eq!(
        (game.line.moves().len(), game.abort()),
        (0, Err(Denied::TooLateToAbort))
    );
}

#[test]
fn inherited_moves_are_nobodys_to_take_back() {
    let mut game = Game::new(line("e2e4 e7e5"), None, false, START);
    assert_eq!(
        game.offer(OfferKind::Takeback, Black),
        Err(Denied::NothingToTakeBack)
    );
    assert!(game.abort().is_ok());
}

#[test]
fn a_draw_offer_outlives_its_makers_move_but_not_the_opponents() {
    let mut game = game("none");
    let offer = game.offer(OfferKind::Draw, White).unwrap();
    play(&mut game, "e2e4", START);
    assert_eq!(game.offers.pending(), [offer]);
    play(&mut game, "e7e5", START);
    assert_eq!(game.offers.pending(), []);
}

#[test]
fn each_declined_offer_makes_the_next_wait_longer() {
    let mut game = game("none");
    let mut allowed_at = Vec::new();
    for ply in 0..60 {
        if let Ok(offer) = game.offer(OfferKind::Draw, White) {
            game.offers.remove(offer);
            allowed_at.push(ply);
        }
        game.revision += 1;
    }
    assert_eq!(allowed_at, [0, 1, 5, 15, 35, 55]);
}

#[test]
fn live_clocks_start_once_both_have_moved() {
    let mut game = game("10+5");
    play(&mut game, "e2e4", START + 20 * MINUTE);
    play(&mut game, "e7e5", START + 40 * MINUTE);
    play(&mut game, "g1f3", START + 41 * MINUTE);
    let clocks = [White, Black].map(|side| game.time_left(side, START + 43 * MINUTE).unwrap());
    assert_eq!(clocks, [9 * MINUTE + 5 * SECOND, 8 * MINUTE]);
}

#[test]
fn days_for_each_move_do_not_add_up() {
    let mut game = game("3d");
    play(&mut game, "e2e4 e7e5", START + HOUR);
    assert_eq!(game.flag(START + 3 * DAY), None);
    assert_eq!(
        game.flag(START + HOUR + 3 * DAY),
        Some(Ending::win(Black, Reason::Timeout))
    );
}

#[test]
fn a_missing_first_move_is_an_abort_and_a_bare_king_cannot_win_on_time() {
    let mut game = Game::new(
        line_from("4k3/8/8/8/8/8/8/R3K3 w", ""),
        Some(Control::USUAL),
        false,
        START,
    );
    play(&mut game, "a1a2", START);
    assert_eq!(game.flag(START + 3 * DAY), Some(Ending::ABORTED));
    play(&mut game, "e8e7", START);
    assert_eq!(
        game.flag(START + 3 * DAY),
        Some(Ending::without_winner(Reason::Timeout))
    );
}

#[test]
fn time_that_is_excused_twice_is_given_back_once() {
    let mut clock = game("3d").clock.unwrap();
    for (from, until) in [(1, 5), (1, 5), (3, 8), (4, 6)] {
        clock.credit(START + from * HOUR, START + until * HOUR);
    }
    assert_eq!(clock.deadline(), Some(START + 3 * DAY + 7 * HOUR));
}

#[test]
fn a_paused_clock_waits_for_both() {
    let mut game = game("5+0");
    play(&mut game, "e2e4 e7e5", START);
    let clock = game.clock.as_mut().unwrap();
    clock.pause(START + MINUTE);
    clock.resume(White, START + HOUR);
    assert_eq!(clock.deadline(), None);
    clock.resume(Black, START + 2 * HOUR);
    assert_eq!(clock.deadline(), Some(START + 2 * HOUR + 4 * MINUTE));
}

fn with_tournament_rules(control: &str) -> Game {
    Game::with_tournament_rules(line(""), Control::parse(control).unwrap(), START)
}

#[test]
fn a_tournament_game_has_no_abort_and_no_takeback() {
    let mut game = with_tournament_rules("3d");
    play(&mut game, "e2e4", START);
    assert_eq!(game.abort(), Err(Denied::TournamentRules));
    assert_eq!(
        game.offer(OfferKind::Takeback, White),
        Err(Denied::TournamentRules)
    );
    assert!(game.offer(OfferKind::Draw, White).is_ok());
}

#[test]
fn a_missed_first_move_forfeits_a_tournament_game() {
    let (mut game, late) = (with_tournament_rules("3d"), START + 3 * DAY);
    assert_eq!(game.flag(late), Some(Ending::win(Black, Reason::Timeout)));
    play(&mut game, "e2e4", START);
    assert_eq!(game.flag(late), Some(Ending::win(White, Reason::Timeout)));
}

#[test]
fn a_tournament_game_that_is_never_resumed_goes_to_whoever_came_back() {
    let mut game = with_tournament_rules("10+5");
    game.clock.as_mut().unwrap().pause(START);
    assert_eq!(game.never_resumed().result(), "1/2-1/2");
    game.clock.as_mut().unwrap().resume(Black, START);
    assert_eq!(game.never_resumed().result(), "0-1");
    game.tournament_rules = false;
    assert_eq!(game.never_resumed(), Ending::ABORTED);
}

#[test]
fn time_given_for_a_move_outlasts_a_takeback_but_not_the_move() {
    let mut game = game("3d");
    play(&mut game, "e2e4 e7e5", START);
    game.clock
        .as_mut()
        .unwrap()
        .give(White, true, 10 * DAY, START);
    game.take_back(Black, START);
    play(&mut game, "e7e6", START);
    assert_eq!(game.time_left(White, START), Some(13 * DAY));
    play(&mut game, "d2d4 d7d5", START);
    assert_eq!(game.time_left(White, START), Some(3 * DAY));
}
