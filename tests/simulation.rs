//! A year in a club of fifty, played through the real console beside a model of every clock.
//!
//! `ROOKERY_SEED` chooses another year. The host's clock is wrong now and then.

mod actions;
mod club;
mod live;
mod model;

use club::Club;
use model::DAY;

#[test]
fn a_year_in_a_club_of_fifty() {
    let seed = std::env::var("ROOKERY_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut club = Club::new(seed, 50);
    while club.now < 365 * DAY {
        club.act_at_random();
        club.let_time_pass();
    }
    for game in 0..club.games.len() {
        club.check_board(game);
    }
    assert!(club.console.finish().success());

    println!("{:#?}", club.tally);
    for (event, least) in [
        ("game", 60),
        ("move", 1000),
        ("move in the last minute", 10),
        ("move by a plan", 50),
        ("plans answering each other", 3),
        ("takeback", 20),
        ("draw declined", 10),
        ("gift", 30),
        ("vacation", 30),
        ("vacation refused", 1),
        ("vacation ended by a move", 3),
        ("vacation ended by hand", 3),
        ("outage", 15),
        ("outage during a vacation", 5),
        ("kill during a move", 10),
        ("clock ahead at a start", 2),
        ("clock ahead while running", 2),
        ("clock behind at a start", 2),
        ("clock behind while running", 2),
        ("live game", 8),
        ("live game paused", 2),
        ("live game with a wrong clock", 3),
        ("claim refused", 5),
        ("timeout claimed", 2),
        ("timeout", 15),
        ("aborted", 2),
        ("agreement", 2),
        ("resignation", 2),
        ("reminder", 60),
        ("reminder by direct message", 5),
        ("reminder with quiet hours", 5),
        ("reminders together", 2),
        ("digest", 30),
    ] {
        let count = club.tally.get(event).copied().unwrap_or(0);
        assert!(count >= least, "too tame a year: {count} of {event:?}");
    }
}
