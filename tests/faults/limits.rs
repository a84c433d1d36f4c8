//! The caps of `docs/limits.md`: the last that fits is taken, and the next is refused by name.
//! Those on rates, games, codes and imports are tested beside their features.

use rookery::chess::{Line, Position};

use crate::support::console::{Console, text_of};

fn game() -> Console {
    let mut console = Console::new();
    console.ok("alice: challenge bob color:black");
    console.ok("bob: accept");
    console
}

fn assert_refused(console: &mut Console, line: &str, most: usize) {
    let reply = console.say(line);
    assert_eq!(reply["error"], "limit", "{reply}");
    assert!(text_of(&reply).contains(&most.to_string()), "{reply}");
}

fn assert_cap(console: &mut Console, most: usize, line: impl Fn(usize) -> String) {
    for number in 0..most {
        console.ok(&line(number));
    }
    assert_refused(console, &line(most), most);
}

#[test]
fn challenges_and_blocks() {
    let console = &mut Console::new();
    assert_cap(console, 10, |n| {
        format!("alice: challenge bob time:{}d", n + 1)
    });
    assert_cap(console, 50, |n| format!("carol: challenge p{n}"));
    assert_cap(console, 500, |n| format!("alice: block p{n}"));
}

#[test]
fn the_computer() {
    let challenge = |_| "alice: challenge computer color:white".to_owned();
    assert_cap(&mut Console::new(), 25, challenge);
    let mut busy = Console::with("[limits]\nengine_queue = 0", None);
    assert_eq!(busy.say(&challenge(0))["error"], "limit");
}

#[test]
fn notes() {
    let console = &mut game();
    let note = |length| format!("bob: note {}", "é".repeat(length));
    console.ok(&note(500));
    assert_refused(console, &note(501), 500);
    assert_cap(console, 50, |n| format!("alice: note idea {n}"));
}

/// So many plies from the start, with no repetition and no ending.
fn quiet_moves(plies: usize) -> String {
    let (mut line, mut typed) = (Line::new(Position::start()), Vec::new());
    while typed.len() < plies {
        let position = *line.position();
        let is_fresh = |next| {
            let after = position.after(next);
            !after.is_check() && line.steps().all(|(seen, _)| seen.board() != after.board())
        };
        let mut moves = position.legal_moves().into_iter();
        let next = moves.find(|&next| is_fresh(next)).unwrap();
        typed.push(position.uci(next).to_string());
        line.push(next);
    }
    typed.join(", ")
}

#[test]
fn plans_and_private_boards() {
    let console = &mut game();
    console.ok(&format!("alice: plan {}", quiet_moves(30)));
    assert_refused(console, &format!("alice: plan {}", quiet_moves(32)), 30);
    assert_refused(console, &format!("alice: explore {}", quiet_moves(61)), 60);
    console.ok(&format!("alice: explore {}", quiet_moves(60)));

    console.ok("alice: plan clear");
    let pawn = |n: usize| format!("{}{}", &"abcdefgh"[n % 8..][..1], 3 + n / 8 % 2);
    let knight = |n: usize| ["Nf3", "Nc3"][n / 16];
    assert_cap(console, 30, |n| {
        format!("alice: plan {}, Nf6, {}, Nc6", knight(n), pawn(n))
            .replace("Nf3, Nf6, f", "Nh3, Nf6, f")
            .replace("Nc3, Nf6, c", "Na3, Nf6, c")
    });
}

#[test]
fn tournaments() {
    let console = &mut Console::new();
    assert_cap(console, 3, |_| "alice: tournament create swiss".into());
    assert_cap(console, 128, |n| format!("p{n}: tournament join number:1"));
    assert_cap(console, 25, |n| {
        format!("p{n}@pub: tournament create swiss")
    });
}

#[test]
fn lines_and_files() {
    let console = &mut Console::new();
    assert_refused(
        console,
        &format!("alice: import {}", "e4 ".repeat(6000)),
        16,
    );
    let file = console.folder.path().join("large.pgn");
    std::fs::write(file, vec![b' '; (1 << 20) + 1]).unwrap();
    assert_refused(console, "alice: import < large.pgn", 1);
}
