//! A host whose clock is wrong when the bot starts.

use crate::support::console::{Console, rookery, text_of};

fn begin(console: &mut Console, white: &str, black: &str) {
    console.ok(&format!("{white}: challenge {black} color:white time:1d"));
    console.ok(&format!("{black}: accept"));
    console.ok(&format!("{white}: e4"));
    console.ok(&format!("{black}: e5"));
}

fn assert_flag_falls_after(console: &mut Console, player: &str, hours: u32) {
    console.ok(&format!("/wait {}m", hours * 60 - 1));
    assert!(console.ok(&format!("{player}: board"))["game"]["reason"].is_null());
    assert_eq!(console.ok("/wait 1m")["game"]["reason"], "timeout");
}

#[test]
fn a_start_far_ahead_or_far_behind_costs_no_clock_anything() {
    for (wrong, corrected) in [("365d", "-364d"), ("-9000d", "9001d"), ("-2s", "0s")] {
        let mut console = Console::new();
        begin(&mut console, "ann", "bob");
        console.ok("/wait 10h");
        console.restart(wrong);
        console.ok("/wait 1h");
        begin(&mut console, "cat", "dan");
        console.restart(corrected);
        assert_flag_falls_after(&mut console, "ann", 13);
        assert_flag_falls_after(&mut console, "cat", 11);
    }
}

/// As a release left it that was started once with the date ahead, and then ran on.
#[test]
fn an_outage_that_ends_in_the_future_is_found_by_the_doctor_and_repaired_at_the_start() {
    let mut console = Console::with("", Some(jiff::Timestamp::now()));
    begin(&mut console, "ann", "bob");
    console.ok("cat: challenge dan");
    assert!(console.finish().success());
    let sql = "INSERT INTO outages SELECT platform, alive + 365 * 86400000, alive FROM platforms";
    console.database().execute(sql, []).unwrap();
    let doctor = |console: &Console| {
        let output = rookery(console.folder.path())
            .arg("doctor")
            .output()
            .unwrap();
        (
            output.status.success(),
            String::from_utf8(output.stdout).unwrap(),
        )
    };
    let (passed, report) = doctor(&console);
    assert!(
        !passed && report.contains("but the bot has run at"),
        "{report}"
    );

    console.restart("0s");
    assert!(text_of(&console.ok("dan: games")).contains("cat's challenge"));
    assert!(doctor(&console).0);
    assert_flag_falls_after(&mut console, "ann", 24);
}
