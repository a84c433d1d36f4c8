//! Orders as people type them.

use super::*;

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
        let order = Order::of_words(typed).unwrap();
        let read = (order.format, order.time.as_deref(), order.name.as_deref());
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
        let order = Order::of_words(typed).unwrap();
        assert_eq!(
            (order.rated, order.name.as_deref()),
            (rated, name),
            "{typed}"
        );
    }
}

#[test]
fn another_action_takes_a_number_or_a_name() {
    let read = |typed| {
        let order = Order::of_words(typed).unwrap();
        (order.action, order.number, order.name)
    };
    assert_eq!(read(""), (Action::Show, None, None));
    assert_eq!(read("#3"), (Action::Show, Some(3), None));
    assert_eq!(read("export CSV 3"), (Action::Export, Some(3), None));
    let name = Some("Open 2026".into());
    assert_eq!(read("leave Open 2026"), (Action::Withdraw, None, name));
}
