//! What a literal cannot do, and how long texts are split.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::protocol::{Address, Mention, Text, text};
use crate::time::Moment;

/// With `°` for each character that cannot be seen.
fn shown(text: impl Into<Text>) -> String {
    let [message] = &render(text.into().spans(), &CommandIds::default())[..] else {
        panic!("not one message")
    };
    message.text.replace(ZERO_WIDTH, "°")
}

#[test]
fn a_literal_cannot_format_link_or_mention() {
    for (literal, expected) in [
        (
            "**a** _b_ ~~c~~ ||d|| `e` \\",
            r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\",
        ),
        ("# a\n > b\n-# c\n12. d", "\\# a\n \\> b\n\\-# c\n12\\. d"),
        (
            "[a](https://b.example) discord.gg/c",
            r"\[a\](https\://b.example) discord.°gg/c",
        ),
        (
            "@everyone <@1> <#2> <t:3> :x:",
            r"@°everyone \<@°1> \<#2> \<t\:3> \:x\:",
        ),
        (
            "Ann won 1-0 (game #3): well played.",
            "Ann won 1-0 (game #3): well played.",
        ),
    ] {
        assert_eq!(shown(literal), expected);
    }
}

#[test]
fn code_cannot_be_closed_from_inside() {
    assert_eq!(shown(text!("`/move {}`", "e4")), "`/move e4`");
    assert_eq!(shown(text!("`{}`", "a``\nb")), "`` a`°`° b ``");
    assert_eq!(shown(text!("`a``b`")), "`a`°`b`");
    assert_eq!(shown(Span::Block("```".into())), "\n```\n`°`°`°\n```\n");
}

#[test]
fn only_an_account_on_discord_is_pinged() {
    let ping = |platform, id: &str| {
        Span::Ping(Mention {
            name: "_a_".into(),
            accounts: vec![(platform, id.into())],
        })
    };
    let spans = [
        ping(Platform::Discord, "7"),
        ping(Platform::Matrix, "8"),
        ping(Platform::Discord, "7"),
    ];
    let expected = Content {
        text: r"<@7>\_a\_<@7>".into(),
        pings: vec!["7".parse().unwrap()],
    };
    assert_eq!(render(&spans, &CommandIds::default()), [expected]);
}

#[test]
fn times_and_places_take_discords_own_forms() {
    let time = Span::Time {
        at: Moment(5999),
        shown: String::new(),
    };
    assert_eq!(shown(time), "<t:5:R>");
    let link = |thread: Option<&str>| {
        let address = Address {
            community: Some("1".into()),
            channel: "2".into(),
            thread: thread.map(Into::into),
        };
        shown(Span::Link(Link {
            platform: Platform::Discord,
            address,
        }))
    };
    assert_eq!(link(None), "<#2>");
    assert_eq!(link(Some("3")), "<https://discord.com/channels/1/3>");
}

#[test]
fn a_long_list_breaks_between_its_lines() {
    let lines = (0..200_usize).map(|number| text!("game *{}* waits for you", number));
    let messages = render(Text::join(lines, "\n").spans(), &CommandIds::default());
    assert_eq!(messages.len(), 3);
    assert!(messages.iter().all(|it| it.text.starts_with("game **")));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_message_fits_and_no_letter_is_lost(literals in prop::collection::vec(("[a*`@😀 \n]{1,3}", 0..1500_usize, 0..4), 0..5)) {
        let (mut spans, mut letters) = (Vec::new(), 0);
        for (unit, times, kind) in literals {
            let literal = unit.repeat(times);
            letters += literal.matches('a').count();
            spans.push([Span::Plain, Span::Strong, Span::Code, Span::Block][kind as usize](literal));
        }
        let messages = render(&spans, &CommandIds::default());
        prop_assert!(messages.iter().all(|message| width(&message.text) <= LONGEST_MESSAGE));
        prop_assert_eq!(messages.iter().map(|message| message.text.matches('a').count()).sum::<usize>(), letters);
    }
}

#[test]
fn a_command_can_be_clicked_and_what_follows_its_name_stays_visible() {
    let ids = CommandIds::new(&[
        serde_json::json!({ "type": 1, "id": "7", "name": "move" }),
        serde_json::json!({ "type": 1, "id": "8", "name": "club", "options": [{ "type": 1, "name": "join" }] }),
    ]);
    for (line, shown) in [
        ("move", "</move:7>"),
        ("move e4 game:3", "</move:7> `e4 game:3`"),
        ("club join 2", "</club join:8> `2`"),
        ("club", "`/club`"),
        ("moves", "`/moves`"),
    ] {
        assert_eq!(render(&[Span::Command(line.into())], &ids)[0].text, shown);
    }
}
