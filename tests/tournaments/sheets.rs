//! The files that an organiser takes away.

use super::{entered, export};

#[test]
fn a_name_is_only_text_in_both_files() {
    let mut console = entered(r#"name:'"][\'"#, &["=1+1,\"x\"", "b"]);
    console.ok("host: [Start]");
    assert!(export(&mut console, "csv").contains(r#"1,1,1,"'=1+1,""x""",1500"#));
    assert!(export(&mut console, "pgn").contains(r#"[Event "\"][\\"]"#));
}

#[test]
fn a_csv_has_only_the_figures_that_its_format_goes_by() {
    for (format, figures, winners) in [
        ("swiss", "Points,Buchholz,Sonneborn-Berger", "1,0,0"),
        ("round robin", "Points,Sonneborn-Berger", "1,0"),
        ("knockout", "Result", "first"),
    ] {
        let mut console = entered(format, &["a", "b"]);
        for line in ["host: [Start]", "a: e4", "b: e5", "b: resign confirm:yes"] {
            console.ok(line);
        }
        let csv = export(&mut console, "csv").replace(['"', '\u{feff}'], "");
        assert_eq!(
            Vec::from_iter(csv.lines().take(2)),
            [
                format!("Group,Rank,Seed,Name,Rating,{figures},Withdrawn,Round 1"),
                format!("1,1,1,a,1500,{winners},no,2w1"),
            ]
        );
    }
}
