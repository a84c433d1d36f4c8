//! The caps on bodies, rates and streams, and what an idle stream costs.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use super::Site;
use crate::support::console::START;
use crate::support::operator::{sample, wait_until};
use crate::support::web::{Visitor, free_port};

#[test]
fn a_large_or_unreadable_body_is_refused() {
    let mut site = Site::new();
    let alice = site.sign_in("alice");
    let large = json!({"button": "puzzle", "text": "x".repeat(4096), "key": "k"});
    assert_eq!(alice.post("/act", &large).status, 413);
    assert_eq!(alice.request("POST", "/act", "{").status, 400);
    assert_eq!(alice.press("\0 game:", Some("\u{202e}"))["ok"], false);
}

#[test]
fn a_flood_is_cut_off_for_its_own_address_alone() {
    let site = Site::with("requests_per_minute = 2", Some(START));
    let from = |address| Visitor {
        forwarded_for: Some(address),
        ..site.stranger()
    };
    let statuses = [(); 3].map(|()| from("203.0.113.1").get("/").status);
    assert_eq!(statuses, [200, 200, 429]);
    from("203.0.113.2").page("/");
}

#[test]
fn streams_are_capped_for_each_address_and_in_all_and_a_closed_one_makes_room() {
    let mut site = Site::with("streams = 3\nstreams_per_address = 2", Some(START));
    let game = site.start_game("");
    let [one, other] = ["203.0.113.1", "203.0.113.2"].map(|address| Visitor {
        forwarded_for: Some(address),
        ..site.stranger()
    });
    let status = |visitor: &Visitor| visitor.get(&format!("{game}/events")).status;
    let mut open = vec![one.follow(&game), one.follow(&game)];
    assert_eq!(status(&one), 429);
    open.push(other.follow(&game));
    assert_eq!(status(&other), 429);
    open.clear();
    wait_until("a stream is allowed again", || status(&one) == 200);
}

#[test]
fn onlookers_share_one_read_and_an_idle_stream_costs_none() {
    let port = free_port();
    let mut site = Site::with(&format!("[monitor]\nport = {port}"), Some(START));
    let metrics = Visitor::at(&format!("http://127.0.0.1:{port}"));
    let reads = || sample(&metrics.page("/metrics"), "rookery_web_reads_total ");
    let game = site.start_game("");
    site.play("carol: challenge dave color:white\n dave: accept");
    let mut onlookers = [(); 20].map(|()| site.stranger().follow(&game));
    onlookers
        .iter_mut()
        .for_each(|events| drop(events.game_at(0)));

    let before = reads();
    site.chat.ok("carol: e4");
    assert_eq!(onlookers[0].next().0, "ping");
    assert_eq!(reads(), before);
    site.chat.ok("alice: e4");
    onlookers
        .iter_mut()
        .for_each(|events| drop(events.game_at(1)));
    assert!((1.0..4.0).contains(&(reads() - before)));
}

#[test]
fn a_connection_that_stalls_is_dropped() {
    let port = free_port();
    let mut site = Site::with(&format!("[monitor]\nport = {port}"), Some(START));
    let connect = |site: &Site| TcpStream::connect(&site.url["http://".len()..]).unwrap();
    let mut slow_writer = connect(&site);
    slow_writer.write_all(b"GET / HTTP/1.1\r\n").unwrap();

    // Each update of a long game is large, so a few hundred fill the buffers of a slow reader.
    let moves = "Nf3 Nf6 Ng1 Ng8 ".repeat(100);
    site.chat.ok(&format!("alice: import {moves} *"));
    let (game, alice) = (site.path_of("alice", 1), site.sign_in("alice"));
    let _slow_reader = alice.follow(&game);
    let metrics = Visitor::at(&format!("http://127.0.0.1:{port}"));
    let streams = || sample(&metrics.page("/metrics"), "rookery_web_streams ");
    assert_eq!(streams(), 1.0);
    wait_until("the slow reader is dropped", || {
        site.chat.ok("alice: settings");
        streams() == 0.0
    });
    slow_writer.read_to_end(&mut Vec::new()).unwrap();
}
