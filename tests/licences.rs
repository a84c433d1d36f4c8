//! The licences of the crates that are built into the binary.

use std::process::Command;

/// None of these asks more of a program than its notices. MPL-2.0 also asks that changes to the
/// crate's own files be shared, and we make none.
const ALLOWED: &[&str] = &[
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CDLA-Permissive-2.0",
    "ISC",
    "MIT",
    "MPL-2.0",
    "Unicode-3.0",
    "Zlib",
];

/// Whether an SPDX expression can be met with allowed licences alone.
fn is_allowed(expression: &str) -> bool {
    let expression = expression.replace('/', " OR ");
    if let Some((inner, after)) = expression.split_once(')') {
        let (before, inner) = inner.rsplit_once('(').unwrap();
        let verdict = if is_allowed(inner) { ALLOWED[0] } else { "no" };
        return is_allowed(&format!("{before}{verdict}{after}"));
    }
    let is_listed = |name: &str| ALLOWED.contains(&name.trim().trim_end_matches('+'));
    (expression.split(" OR ")).any(|choice| choice.split(" AND ").all(is_listed))
}

/// Each crate on these kinds of edge whose licence is not allowed.
fn refused(edges: &str) -> Vec<String> {
    let mut tree = Command::new(env!("CARGO"));
    tree.current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["tree", "--locked", "--all-features", "--edges", edges])
        .args(["--prefix", "none", "--format", "{l}|{p}"]);
    let output = tree.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let crates = String::from_utf8(output.stdout).unwrap();
    let is_refused = |line: &&str| !is_allowed(line.split_once('|').unwrap().0);
    crates.lines().filter(is_refused).map(Into::into).collect()
}

#[test]
fn every_crate_in_the_binary_has_an_allowed_licence() {
    assert_eq!(refused("normal,build"), [""; 0]);
    // The tests' oracle is under the GPL, which shows that the check can fail.
    assert!(refused("dev").iter().any(|line| line.contains("shakmaty")));
}

#[test]
fn a_choice_needs_one_allowed_licence_and_a_combination_needs_all() {
    for (expression, expected) in [
        ("GPL-3.0 OR MIT", true),
        ("Unlicense/MIT", true),
        ("MIT AND GPL-3.0", false),
        ("(MIT OR Apache-2.0) AND LGPL-2.1", false),
        ("ISC AND (GPL-2.0 OR MIT)", true),
        ("", false),
    ] {
        assert_eq!(is_allowed(expression), expected, "{expression}");
    }
}
