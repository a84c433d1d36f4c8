//! Every kind of page in Chromium: accessible, steady as it loads, and small.

use serde_json::json;

use super::Site;
use super::club::{SEASON, add_ladder_and_match};
use crate::support::browser::{Browser, Device};

#[test]
#[ignore = "needs Chromium"]
fn an_accessibility_checker_finds_nothing_on_any_page() {
    let (browser, mut site) = (Browser::start(), Site::new());
    site.play(SEASON);
    site.play(
        "olga: tournament create knockout name:Spring
         ann: tournament join 2
         cy: tournament join 2
         olga: tournament start 2
         ann: f3 game:7
         ben: e5 game:7
         ann: g4 game:7
         ben: Qh4 game:7
         ben: review game:7
         cy: draw game:8",
    );
    add_ladder_and_match(&mut site);
    let (club, running, reviewed) = (
        site.open_club(),
        site.path_of("ann", 8),
        site.path_of("ann", 7),
    );
    let of_club = [
        "",
        "/player/2",
        "/tournament/1",
        "/tournament/2",
        "/match/1",
    ]
    .map(|it| format!("{club}{it}"));
    let either = ["/".to_owned(), running];

    for device in [Device::Phone, Device::Desktop] {
        let tab = browser.open(device, &format!("{}/sign-in#spent", site.url));
        tab.until_it_says("has been used");
        tab.check_accessibility();
        let others = [&reviewed, &"/game/1-0".to_owned()].map(Clone::clone);
        for path in either.iter().chain(&of_club).chain(&others) {
            tab.visit(&format!("{}{path}", site.url));
            tab.check_accessibility();
        }
        tab.visit(&site.link("ann"));
        tab.until_it_says("Your games");
        for path in &either {
            tab.visit(&format!("{}{path}", site.url));
            tab.check_accessibility();
        }
        tab.visit(&site.link("ben"));
        tab.until_it_says("Sign in as ben instead?");
        tab.check_accessibility();
    }
}

/// The elements that have moved since the page was first drawn.
const SHIFTS: &str = "
    const observer = new PerformanceObserver(() => {});
    observer.observe({type: 'layout-shift', buffered: true});
    observer.takeRecords().flatMap(it => it.sources.map(it => it.node.cloneNode().outerHTML))";

#[test]
#[ignore = "needs Chromium"]
fn an_onlooker_steps_through_a_review_on_a_page_that_is_steady_and_under_150_kb() {
    let (browser, mut site) = (Browser::start(), Site::new());
    let game = site.start_game("");
    site.play("alice: f3\n bob: e5\n alice: g4\n bob: Qh4\n bob: review");
    for device in [Device::Phone, Device::Desktop] {
        let onlooker = browser.open(device, &format!("{}{game}", site.url));
        onlooker.until("document.querySelector('[aria-current]')");
        assert_eq!(onlooker.eval(SHIFTS), json!([]));
        let bytes = onlooker
            .eval("performance.getEntries().reduce((sum, it) => sum + (it.transferSize ?? 0), 0)");
        assert!(
            (50_000..150_000).contains(&bytes.as_u64().unwrap()),
            "{bytes}"
        );

        onlooker.press("Previous move");
        onlooker.until_it_says("Blunder: 2. g4?? Better was");
        onlooker.until_piece("d8", "bQ");
        assert_eq!(
            onlooker.eval("document.querySelectorAll('.arrows .good').length"),
            1
        );

        // With its styles cached, a browser could draw the page as each part of it arrives.
        let slow = json!({
            "offline": false, "latency": 0, "downloadThroughput": 6000, "uploadThroughput": -1,
        });
        onlooker.call("Network.enable", json!({}));
        onlooker.call("Network.emulateNetworkConditions", slow);
        onlooker.visit(&format!("{}{game}", site.url));
        assert_eq!(onlooker.eval(SHIFTS), json!([]));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_notes_of_a_shared_import_are_shown_as_text_while_stepping() {
    let (browser, mut site) = (Browser::start(), Site::new());
    site.play(
        "ann: import 1. e4 e5 2. Nf3 {Attacks <b>e5</b>.} Nc6 (2... f6 3. Nxe5) *\n ann: share",
    );
    let path = site.path_of("ann", 1);
    let onlooker = browser.open(Device::Phone, &format!("{}{path}", site.url));
    onlooker.until_it_says("(2... f6 3. Nxe5)");
    onlooker.press("Previous move");
    onlooker.until_it_says("Attacks <b>e5</b>.");
    onlooker.check_accessibility();
}
