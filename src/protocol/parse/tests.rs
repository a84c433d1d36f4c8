//! Lines as people type them, and as nobody would.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::protocol::{Args, Directory, Opt};

const CHALLENGE: Spec<()> = command("challenge")
    .main(Opt::person("opponent", "").spec)
    .options(&[
        Opt::choice("color", &["white", "black"], "").spec,
        Opt::text("fen", "").spec,
    ]);
const MOVE: Spec<()> = command("move").main(Opt::text("move", "").spec).options(&[
    Opt::number("game", "").spec,
    Opt::number("at", "").hidden().spec,
]);

pub const fn command(name: &'static str) -> Spec<()> {
    Spec {
        handler: Some(()),
        ..Spec::group(name, "Does it")
    }
}

fn read(spec: &Spec<()>, rest: &str, source: Source) -> String {
    match parse(spec, rest, source) {
        Ok(values) => (values.0.iter())
            .map(|(key, value)| match value {
                Value::Text(text) => format!("[{key}={text}]"),
                other => panic!("{other:?} is not text"),
            })
            .collect(),
        Err(refusal) => refusal.message.text.plain(),
    }
}

#[test]
fn lines_are_split_as_people_type_them() {
    for (spec, rest, expected) in [
        (&CHALLENGE, "bob color:white", "[opponent=bob][color=white]"),
        (
            &CHALLENGE,
            "Colour: White  bob",
            "[opponent=bob][color=White]",
        ),
        (
            &CHALLENGE,
            "\"Bob Ray\" color=b",
            "[opponent=Bob Ray][color=b]",
        ),
        (
            &CHALLENGE,
            "@bob:example.org",
            "[opponent=@bob:example.org]",
        ),
        (
            &CHALLENGE,
            "fen:“8/8 w - -” bob",
            "[opponent=bob][fen=8/8 w - -]",
        ),
        (
            &CHALLENGE,
            "bob fen:8/8 w - - color:white",
            "[opponent=bob][fen=8/8 w - -][color=white]",
        ),
        (
            &CHALLENGE,
            "bob colr:white",
            "`challenge` has no option `colr`. Did you mean `color:`?",
        ),
        (
            &CHALLENGE,
            "Ann White black",
            "[opponent=Ann White][color=black]",
        ),
        (
            &CHALLENGE,
            "fen:8/8 w colr:white",
            "`challenge` has no option `colr`. Did you mean `color:`?",
        ),
        (
            &CHALLENGE,
            "fen:a N:e5 https://x.org 18:00",
            "[fen=a N:e5 https://x.org 18:00]",
        ),
        (&MOVE, "e4:d5", "[move=e4:d5]"),
        (
            &MOVE,
            "game:3 P. to K's 4th",
            "[move=P. to K's 4th][game=3]",
        ),
        (
            &MOVE,
            "knight to f3\u{a0}game:#3",
            "[move=knight to f3][game=#3]",
        ),
        (&MOVE, "e4 at:2", "[move=e4 at:2]"),
    ] {
        assert_eq!(read(spec, rest, Source::Typed), expected, "{rest}");
    }
    assert_eq!(read(&MOVE, "e4 at:2", Source::Button), "[move=e4][at=2]");
}

#[test]
fn a_verbatim_argument_keeps_its_quotes_and_colons() {
    const IMPORT: Spec<()> = command("import")
        .main(Opt::text("pgn", "").extent(Extent::Line).spec)
        .options(&[Opt::file("file", "").spec]);
    let game = r#""Open" [Site "x"] 1. e4 { file: e, pgn: no }"#;
    for line in [game.to_owned(), format!("PGN: {game}")] {
        assert_eq!(read(&IMPORT, &line, Source::Typed), format!("[pgn={game}]"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 2000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_line_gives_declared_options_or_a_refusal(
        rest in "(color|fen|game|opponent|[:=\"“”' \u{a0}\n]|\\PC){0,24}",
    ) {
        for spec in [&CHALLENGE, &MOVE] {
            match parse(spec, &rest, Source::Typed) {
                Ok(values) => {
                    let declared = |key: &str| spec.public_options().any(|option| option.key == key);
                    prop_assert!(values.keys().all(declared));
                    let refusal = Args::check(spec, spec, values, &Directory::Anyone).err();
                    prop_assert!(refusal.is_none_or(|refusal| refusal.code == Code::BadArgument));
                }
                Err(refusal) => prop_assert_eq!(refusal.code, Code::BadArgument),
            }
        }
    }
}
