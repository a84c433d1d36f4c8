//! Which subcommand a line chooses, and where its words go.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::protocol::parse::tests::command;
use crate::protocol::words::item_number;
use crate::protocol::{Args, Directory, Extent, Opt, Source, parse};

const NAME: OptSpec = Opt::text("name", "").spec;
const NUMBER: OptSpec = Opt::number("number", "").recognised_by(is_number).spec;
const ROUND: OptSpec = Opt::number("round", "").cued_by(&["round"]).spec;

const CUP: Spec<()> = Spec::group("cup", "")
    .main(Opt::text("action", "").spec)
    .lead(NUMBER)
    .subcommands(&[
        command("cup show")
            .aliases(&["", "round"])
            .main(NAME)
            .options(&[ROUND, NUMBER]),
        command("cup cancel")
            .aliases(&["call off"])
            .options(&[NUMBER])
            .fillers(&["please"]),
    ]);
const NOTE: Spec<()> = command("note")
    .main(Opt::text("text", "").extent(Extent::Prose).spec)
    .subcommands(&[
        command("note clear"),
        command("note remove")
            .aliases(&["clear"])
            .options(&[Opt::number("item", "").hidden().found_by(item_number).spec]),
    ]);

fn read(spec: &Spec<()>, line: &str) -> Result<String, Refusal> {
    let (chosen, values) = select(spec, parse(spec, line, Source::Typed)?)?;
    let args = Args::check(spec, chosen, values, &Directory::Anyone)?;
    let shown = |it: &OptSpec| Some(format!(" [{}={}]", it.key, args.as_typed(it)?));
    let values: String = chosen.all_options().filter_map(shown).collect();
    Ok(format!("{}{values}", chosen.verb()))
}

#[test]
fn a_group_places_every_word_or_refuses_it_by_name() {
    for (line, expected) in [
        ("", "show"),
        ("Call Off, #3 please", "cancel [number=3]"),
        ("3 cancel", "cancel [number=3]"),
        ("number:3 action:cancel", "cancel [number=3]"),
        ("round 2 Winter Cup", "show [name=Winter Cup] [round=2]"),
        ("cancel 3 now", "I don't know what to do with `now`."),
        ("cancel 3 number:4", "I don't know what to do with `3`."),
        (
            "cancel round:2",
            "`round:` is not for `cup cancel`. It goes with `cup show`.",
        ),
        (
            "show Winter colour:blue",
            "`cup show` has no option `colour`.",
        ),
        (
            "show name:Winter colour:blue",
            "`cup` has no option `colour`.",
        ),
        (
            "cancle",
            "`cancle` is not something that `cup` does. Did you mean `cup cancel`?",
        ),
    ] {
        let read = read(&CUP, line).unwrap_or_else(|refusal| refusal.message.text.plain());
        assert!(
            read == expected || read.starts_with(expected) && expected.ends_with('.'),
            "{line}: {read}"
        );
    }
}

#[test]
fn a_command_with_a_handler_keeps_what_fits_no_subcommand() {
    for (line, expected) in [
        ("Clear.", "clear"),
        ("clear line 2", "remove [item=2]"),
        ("clear?", "note [text=clear?]"),
        ("clear the h-file", "note [text=clear the h-file]"),
        ("remove item:2", "note [text=remove item:2]"),
    ] {
        assert_eq!(read(&NOTE, line).unwrap(), expected);
    }
}

#[test]
fn too_many_words_are_refused_before_any_is_placed() {
    let words = "x ".repeat(MOST_WORDS);
    assert_eq!(
        read(&CUP, &format!("show {words}")).unwrap_err().code,
        Code::Limit
    );
    assert!(
        read(&NOTE, &format!("clear {words}"))
            .unwrap()
            .starts_with("note")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 2000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_line_chooses_a_handler_or_is_refused(
        line in "(show |round |cancel |clear |call |3 |name:|[.!\" ]|\\PC){0,12}",
    ) {
        for spec in [&CUP, &NOTE] {
            match read(spec, &line) {
                Ok(read) => prop_assert!(!read.starts_with("cup")),
                Err(refusal) => prop_assert_eq!(refusal.code, Code::BadArgument),
            }
        }
    }
}
