//! Lines as people type them.

use super::*;
use crate::features::tournament::format::Format;
use crate::protocol::{Args, Directory, Source, parse, select};

/// The subcommand that `tournament {typed}` asks for, and its arguments.
fn read(typed: &str) -> (&'static str, Args) {
    let command = &super::super::COMMAND;
    let (chosen, values) = select(command, parse(command, typed, Source::Typed).unwrap()).unwrap();
    (
        chosen.verb(),
        Args::check(command, chosen, values, &Directory::Anyone).unwrap(),
    )
}

#[test]
fn a_new_tournament_is_read_as_people_type_it() {
    use Format::*;
    for (typed, format, time, name) in [
        ("create", None, None, None),
        ("Create SWISS", Some(Swiss), None, None),
        ("new swis", Some(Swiss), None, None),
        ("create knock-out 3d", Some(Knockout), Some("3d"), None),
        ("create round robin", Some(RoundRobin), None, None),
        (
            "create double round robin",
            Some(DoubleRoundRobin),
            None,
            None,
        ),
        (
            "create 10+5 rr “Cup”",
            Some(RoundRobin),
            Some("10+5"),
            Some("Cup"),
        ),
        (
            "create Winter Swiss",
            Some(Swiss),
            None,
            Some("Winter Swiss"),
        ),
        (
            "create Swiss Open 2026",
            Some(Swiss),
            None,
            Some("Open 2026"),
        ),
        ("create 2nd Open", None, None, Some("2nd Open")),
    ] {
        let (_, args) = read(typed);
        let named = args.text(FORMAT).map(|typed| Format::read(typed).unwrap());
        let read = (named, args.text(TIME), args.text(NAME));
        assert_eq!(read, (format, time, name), "{typed}");
    }
}

#[test]
fn whether_it_is_rated_is_read_in_any_letter_case() {
    for (typed, rated, name) in [
        ("create swiss unrated Cup", Some(false), Some("Cup")),
        ("Create Swiss Unrated", Some(false), None),
        ("CREATE RATED", Some(true), None),
        ("create Casual Cup", Some(false), Some("Casual Cup")),
        ("create rated Casual Cup", Some(true), Some("Casual Cup")),
        ("create Underrated Cup", None, Some("Underrated Cup")),
    ] {
        let (_, args) = read(typed);
        assert_eq!(
            (args.yes_no(RATED), args.text(NAME)),
            (rated, name),
            "{typed}"
        );
    }
}

#[test]
fn another_action_takes_a_number_or_a_name() {
    for (typed, expected) in [
        ("", ("show", None, None)),
        ("#3", ("show", Some(3), None)),
        ("export CSV 3", ("export", Some(3), None)),
        ("enter Open 2026", ("join", None, Some("Open 2026"))),
        ("2026 Open", ("show", None, Some("2026 Open"))),
        ("1 cancel", ("cancel", Some(1), None)),
        ("extend 2 weeks", ("extend", None, None)),
        ("extend 1 7d", ("extend", Some(1), None)),
        ("round 2", ("pairings", None, None)),
        ("action:list", ("list", None, None)),
    ] {
        let (verb, args) = read(typed);
        assert_eq!(
            (verb, args.number(NUMBER), args.text(NAME)),
            expected,
            "{typed}"
        );
    }
}
