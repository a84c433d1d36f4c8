//! Secrets where answers are public, which the console cannot show.

use crate::testing::Room;

#[test]
fn every_answer_and_refusal_is_secret() {
    let room = Room::new();
    for line in [
        "plan",
        "plan e5 Nf3",
        "plan e5 f4",
        "plan e5 Ke3",
        "plan e5",
        "plan remove 9",
        "plan game:9 e5 Nf3",
        "plan clear",
        "explore",
        "explore e5 Nf3",
        "explore Ke3",
        "explore keep",
        "note",
        "note watch f7",
        "note remove 9",
        "note clear",
    ] {
        assert!(room.say("alice", line).unwrap().secret, "{line}");
    }
    assert!(!room.say("alice", "board").unwrap().secret);
}

#[test]
fn what_became_of_a_plan_is_never_added_to_a_public_answer() {
    let room = Room::new();
    room.say("alice", "plan e5 Nf3");
    assert_eq!(room.say("bob", "e5"), None);
    assert!(!room.text("alice", "board").contains("plan"));
    let answer = room.text("alice", "plan");
    assert!(answer.contains("answered 1... e5 with 2. Nf3"));
}

#[test]
fn whoever_types_a_secret_in_a_room_is_warned() {
    let room = Room::new();
    for line in ["plan e5 Nf3", "explore e5", "note watch f7"] {
        let answer = room.text("alice", line);
        assert!(answer.contains("can read what you typed"), "{line}");
    }
}

#[test]
fn a_line_break_parts_the_lines_of_a_plan() {
    let answer = Room::new().text("alice", "plan 1... e5 2. Nf3\r\n1... c5 2. c3\n");
    assert!(
        answer.contains("(1) 1... e5 2. Nf3\n(2) 1... c5 2. c3"),
        "{answer}"
    );
}

#[test]
fn an_invitation_is_never_mentioned_in_front_of_the_room() {
    let room = Room::new();
    let invitation = room.say("alice", "challenge carol invite:yes");
    assert!(invitation.unwrap().secret);
    assert!(room.say("alice", "games").unwrap().secret);
    let public = room.say("carol", "help move").unwrap();
    assert!(!public.text.plain().contains("challenged"));
}
