//! Events as clients old and new send them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::*;

fn event(kind: &str, content: Value) -> Event {
    let event = json!({"type": kind, "event_id": "$e", "sender": "@a:x", "content": content});
    Event::parse(&event.to_string()).unwrap()
}

fn typed(content: Value) -> Option<String> {
    match event("m.room.message", content).content {
        Content::Line(line) => Some(line),
        _ => None,
    }
}

fn formatted(body: &str, html: &str) -> Option<String> {
    typed(json!({"msgtype": "m.text", "body": body, "formatted_body": html}))
}

#[test]
fn a_pill_becomes_a_full_id_however_it_is_linked() {
    for link in [
        r#"<a href="https://matrix.to/#/@bob:x.org">chess</a>"#,
        r#"<a href="https://matrix.to/#/%40bob%3Ax.org">chess</a>"#,
        r#"<A class="pill" href='https://matrix.to/#/@bob:x.org?via=x.org'><b>chess</b></A>"#,
        r#"<a href="matrix:u/bob:x.org?action=chat">chess</a>"#,
    ] {
        let html = format!("<p>!chess challenge {link}&nbsp;fen:&quot;8&#x2f;8&#34;</p>");
        assert_eq!(
            formatted("!chess challenge chess", &html).unwrap(),
            "!chess challenge @bob:x.org fen:\"8/8\"",
        );
    }
}

#[test]
fn without_a_pill_the_plain_body_counts() {
    let html = r#"!chess <em>x</em> <a href="https://matrix.to/#/#room:x.org">room</a>"#;
    let line = formatted("!chess *x* room", html).unwrap();
    assert_eq!(line, "!chess *x* room");
}

#[test]
fn a_quoted_command_is_not_a_command() {
    let html = r#"<blockquote>!chess block <a href="https://matrix.to/#/@b:x">B</a></blockquote>"#;
    let line = formatted("> !chess block B", html).unwrap();
    assert_eq!(without_prefix(&line, "!chess"), None);
}

#[test]
fn an_old_clients_quotation_of_the_parent_is_dropped_with_its_pills() {
    let line = typed(json!({
        "msgtype": "m.text",
        "body": "> <@bot:x> Ann played e4.\n> Bob to move.\n\ne5",
        "formatted_body":
            r#"<mx-reply><a href="https://matrix.to/#/@bot:x">bot</a> Ann played e4.</mx-reply>e5"#,
        "m.relates_to": {"m.in_reply_to": {"event_id": "$board"}},
    }));
    assert_eq!(line.unwrap(), "e5");
}

#[test]
fn a_line_in_a_thread_is_a_reply_only_if_it_says_so() {
    let in_thread = |falling_back| {
        let relation = json!({
            "rel_type": "m.thread", "event_id": "$root",
            "is_falling_back": falling_back, "m.in_reply_to": {"event_id": "$last"},
        });
        event("m.room.message", json!({"m.relates_to": relation}))
    };
    assert_eq!(in_thread(true).thread.unwrap(), "$root");
    assert_eq!(in_thread(true).reply_to, None);
    assert_eq!(in_thread(false).reply_to.unwrap(), "$last");
}

#[test]
fn notices_edits_emotes_and_bare_files_are_not_lines() {
    let edit = json!({"rel_type": "m.replace", "event_id": "$old"});
    for content in [
        json!({"msgtype": "m.notice", "body": "!chess e4"}),
        json!({"msgtype": "m.emote", "body": "!chess e4"}),
        json!({"msgtype": "m.text", "body": "!chess e4", "m.relates_to": edit}),
        json!({"msgtype": "m.file", "body": "!chess e4", "url": "mxc://x/y"}),
        json!({"msgtype": "m.text", "body": 4}),
        json!({}),
    ] {
        assert_eq!(typed(content.clone()), None, "{content}");
    }
}

#[test]
fn a_files_caption_is_a_line() {
    let content = json!({
        "msgtype": "m.file", "body": "!chess import", "filename": "old.pgn", "url": "mxc://x/y",
    });
    let event = event("m.room.message", content);
    assert_eq!(event.content, Content::Line("!chess import".into()));
    assert_eq!(event.attachment.unwrap().name, "old.pgn");
}

#[test]
fn only_a_tick_a_cross_or_a_thumb_counts_as_a_reaction() {
    let is_yes = |key| {
        let relation = json!({"rel_type": "m.annotation", "event_id": "$offer", "key": key});
        match event("m.reaction", json!({"m.relates_to": relation})).content {
            Content::Reaction { yes, .. } => Some(yes),
            _ => None,
        }
    };
    for key in ["✅", "✅\u{fe0f}", "👍", "👍\u{fe0f}", "👍🏻", "👍🏿\u{fe0f}"] {
        assert_eq!(is_yes(key), Some(true), "{key}");
    }
    assert_eq!(["❌", "👎", "👎🏽"].map(is_yes), [Some(false); 3]);
    assert_eq!(["🎉", "👍 nice", "🏽", ""].map(is_yes), [None; 4]);
}

#[test]
fn a_reply_from_neochat_is_read_from_its_html_and_never_from_its_quotation() {
    let reply = |parent: &str, own: &str| {
        typed(json!({
            "msgtype": "m.text",
            "body": format!("> <@bot:x> {parent}\n\ne5"),
            "formatted_body": format!("<mx-reply><blockquote>{parent}</blockquote></mx-reply>{own}"),
            "m.relates_to": {"m.in_reply_to": {"event_id": "$board"}},
        }))
    };
    for parent in ["Bob to move.\nGame 1", "Try this:\n\n!chess resign"] {
        for own in ["e5", "<p>e5</p>\n"] {
            assert_eq!(reply(parent, own).unwrap(), "e5");
        }
        for own in [
            "<del>e5</del>",
            "<blockquote>e5</blockquote>",
            "<span data-mx-spoiler>e5</span>",
        ] {
            assert_eq!(reply(parent, own), None, "{own}");
        }
    }
}

#[test]
fn an_edit_is_its_new_content_and_is_decrypted_like_any_event() {
    let relation = json!({"rel_type": "m.replace", "event_id": "$old"});
    let edit = |new: Value| {
        let content = json!({
            "msgtype": "m.text", "body": "* e3", "m.new_content": new, "m.relates_to": relation,
        });
        event("m.room.message", content).content
    };
    let expected = Content::Edit {
        of: "$old".try_into().unwrap(),
        line: "e4".into(),
    };
    for body in ["e4", "> <@bot:x> Ann to move.\nGame 1\n\ne4"] {
        assert_eq!(edit(json!({"msgtype": "m.text", "body": body})), expected);
    }
    let notice = json!({"msgtype": "m.notice", "body": "e4"});
    assert_eq!(
        [notice, Value::Null].map(edit),
        [Content::Other, Content::Other]
    );

    let sealed = json!({"session_id": "s", "m.relates_to": relation});
    let session = "s".to_owned();
    assert_eq!(
        event("m.room.encrypted", sealed).content,
        Content::Encrypted { session }
    );
}

#[test]
fn an_edit_from_neochat_has_only_html_and_may_keep_a_pill_from_its_quotation() {
    assert_eq!(formatted("", "!chess e3").unwrap(), "!chess e3");
    let html = r#"<a href="https://matrix.to/#/@bot:x">@bot:x</a>e3"#;
    assert_eq!(formatted("", html).unwrap(), "@bot:x e3");
}

#[test]
fn the_mentions_of_a_reply_do_not_count() {
    let mut content = json!({"m.mentions": {"user_ids": ["@bot:x"]}});
    assert_eq!(
        event("m.room.message", content.clone()).mentions,
        ["@bot:x"]
    );
    content["m.relates_to"] = json!({"m.in_reply_to": {"event_id": "$board"}});
    assert!(event("m.room.message", content).mentions.is_empty());
}

fn names() -> Names<'static> {
    Names {
        id: "@rook:x.org".try_into().unwrap(),
        shown: Some("Chess Bot"),
    }
}

#[test]
fn our_name_at_the_start_of_a_line_stands_for_the_prefix() {
    for (line, command) in [
        ("@rook:x.org e4", Some("e4")),
        ("@rook:x.org: hello", Some("hello")),
        ("@rook:x.org?", Some("")),
        ("@Rook, e4", Some("e4")),
        ("@chess bot e4", Some("e4")),
        ("Chess Bot: hello", Some("hello")),
        ("chess bot help", Some("help")),
        ("Chess Bot is slow", None),
        ("Chess Bots: help", None),
        ("rook e4", None),
        ("@rook:x.org.uk help", None),
        ("@rook:y.org help", None),
        ("@rook-2 help", None),
        ("ask @rook:x.org", None),
        ("@roo♞", None),
    ] {
        assert_eq!(names().command(line, |it| it == "help"), command, "{line}");
    }
}

#[test]
fn a_mention_is_our_whole_id_or_name_after_an_at_sign() {
    for line in ["ask @rook:x.org.", "(@rook)", "@ann or @Chess Bot?"] {
        assert!(names().are_in(line), "{line}");
    }
    for line in ["a chess bot", "ask @rook:y.org", "ann@rook", "@rookie", "@"] {
        assert!(!names().are_in(line), "{line}");
    }
}

#[test]
fn the_prefix_is_a_word_of_its_own_in_any_case() {
    for (line, prefix, command) in [
        ("!chess e4", "!chess", Some("e4")),
        ("!Chess:\u{a0} e4", "!chess", Some("e4")),
        ("!chess", "!chess", Some("")),
        ("!chessboard", "!chess", None),
        ("try !chess e4", "!chess", None),
        ("!ches♞", "!chess", None),
        ("!e4", "!", Some("e4")),
        ("!!!", "!", None),
    ] {
        assert_eq!(without_prefix(line, prefix), command, "{line}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_follows_a_pill_the_line_begins_with_its_id_or_is_the_body(
        rest in "(<a |href=|</a>|&#x?|[<>&;\"'1]|\\PC){0,20}",
    ) {
        let html = format!(r#"<a href="https://matrix.to/#/@b:x">B</a>{rest}"#);
        let line = formatted("body", &html).unwrap();
        prop_assert!(line.starts_with("@b:x") || line == "body");
    }
}
