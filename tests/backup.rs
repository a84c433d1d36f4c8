//! `rookery backup`, `rookery restore` and the schedule, by playing on from what they make.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::console::{Console, START, strings};
use crate::support::operator::{contents, operate, wait_until};

/// A game at a day for each move, after 1. e4 e5.
fn playing() -> Console {
    let mut console = Console::new();
    console.ok("alice: challenge bob color:white time:1d");
    for line in ["bob: accept", "alice: e4", "bob: e5"] {
        console.ok(line);
    }
    console
}

fn backups(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten();
    let paths = entries.map(|entry| entry.unwrap().path());
    let mut found: Vec<_> =
        (paths.filter(|path| path.extension() == Some("zst".as_ref()))).collect();
    found.sort();
    found
}

#[test]
fn a_game_goes_on_from_a_backup_made_while_it_ran_and_nobody_loses_on_time() {
    let mut console = playing();
    let folder = &console.folder.path().to_owned();
    let made = operate(folder, &["backup"]).ends(0, "1 game");
    let file = made.out.trim_end();
    assert!(Path::new(file).starts_with("data/backups"));
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(folder.join(file).metadata().unwrap().mode() & 0o777, 0o600);
    }
    console.ok("alice: Nf3");
    operate(folder, &["restore", file]).ends(1, "another Rookery is using");
    operate(folder, &["restore", "--check", file]).ends(0, "is sound");

    // The kill leaves 2. Nf3 in the log, which must go aside with its database.
    console.child.kill().unwrap();
    console.child.wait().unwrap();
    let restored = operate(folder, &["restore", file]).ends(0, "Restored");
    console.restart("30d");
    console.ok("/wait 23h");
    let game = &console.ok("alice: Bc4")["game"];
    assert_eq!(strings(&game["moves"]), ["e2e4", "e7e5", "f1c4"]);

    let (_, aside) = restored.out.split_once("is now in ").unwrap();
    let aside = aside.split_once(".\n").unwrap().0;
    let mut earlier = Console::new();
    earlier.finish();
    let data = earlier.folder.path().join("data");
    fs::remove_dir_all(&data).unwrap();
    fs::rename(folder.join(aside), data).unwrap();
    earlier.restart("1h");
    assert_eq!(earlier.ok("bob: board")["game"]["moves"][2], "g1f3");
}

#[test]
fn a_stopped_bot_is_backed_up_untouched_and_restored_to_a_new_folder() {
    let mut console = playing();
    console.finish();
    let (folder, data) = (console.folder.path(), console.folder.path().join("data"));
    fs::create_dir(data.join("matrix")).unwrap();
    fs::write(data.join("matrix/recovery-key"), "key").unwrap();
    let before = contents(&data);
    let [first, second] = [0; 2].map(|_| operate(folder, &["backup", "far/away/"]).ends(0, "keys"));
    assert_ne!(first.out, second.out);
    assert!(contents(&data) == before);

    operate(folder, &["restore", first.out.trim(), "--data", "new/data"]).ends(0, "Restored");
    fs::remove_dir_all(&data).unwrap();
    fs::rename(folder.join("new/data"), &data).unwrap();
    assert_eq!(fs::read(data.join("matrix/recovery-key")).unwrap(), b"key");
    console.restart("1h");
    console.ok("alice: Nf3");
}

#[test]
fn a_mistake_is_named_and_changes_nothing() {
    let mut console = playing();
    console.finish();
    let folder = console.folder.path();
    operate(folder, &["backup", "good"]).ends(0, "good");
    operate(folder, &["backup", "good"]).ends(0, "good");
    let good = fs::read(folder.join("good")).unwrap();
    fs::write(folder.join("half"), &good[..good.len() / 2]).unwrap();
    let before = contents(folder);
    for (args, cause) in [
        (&["backup", "--data", "dta"][..], "nothing to back up"),
        (&["backup", "data/rookery.db"], "was left alone"),
        (&["backup", "data/rookery.lock"], "was left alone"),
        (&["backup", "data/rookery.db-journal"], "was left alone"),
        (&["restore", "half"], "nothing was changed"),
        (&["restore", "data/rookery.db"], "not a Rookery backup"),
        (&["restore", "data"], "is a folder"),
        (&["restore", "missing"], "cannot read missing"),
    ] {
        operate(folder, args).ends(1, cause);
        assert!(contents(folder) == before, "{args:?}");
    }
}

#[test]
fn a_schedule_keeps_its_newest_backups() {
    let config = "[backup]\nevery = '1s'\nkeep = 2\nfolder = 'shelf'";
    let mut console = Console::with(config, START.parse().ok());
    console.ok("alice: challenge bob");
    console.ok("bob: accept");
    let shelf = console.folder.path().join("shelf");
    let mut seen = std::collections::BTreeSet::new();
    wait_until("four backups", || {
        seen.extend(backups(&shelf));
        seen.len() >= 4
    });
    assert!(console.finish().success());
    let kept = backups(&shelf);
    assert_eq!((kept.len(), shelf.read_dir().unwrap().count()), (2, 2));
    let check = ["restore", "--check", kept[1].to_str().unwrap()];
    operate(console.folder.path(), &check).ends(0, "1 game");
}

#[test]
fn a_restart_neither_repeats_a_scheduled_backup_nor_misses_one() {
    let mut console = Console::with("[backup]\nevery = '1d'", None);
    let shelf = console.folder.path().join("data/backups");
    let mut run_again = || {
        console.finish();
        let before = backups(&shelf);
        console.restart("0s");
        console.finish();
        (before, backups(&shelf))
    };
    let (before, after) = run_again();
    assert_eq!((before.len(), &before), (1, &after));
    let overdue = shelf.join("rookery-auto-20200101T000000Z.tar.zst");
    fs::rename(&after[0], overdue).unwrap();
    assert_eq!(run_again().1.len(), 2);
}

#[cfg(unix)]
#[test]
#[ignore = "needs root"]
fn what_is_made_as_root_in_the_data_folder_goes_to_its_owner() {
    use std::os::unix::fs::{MetadataExt, chown};
    const BOT: u32 = 4321;

    let mut console = playing();
    console.finish();
    let (folder, data) = (console.folder.path(), console.folder.path().join("data"));
    fs::create_dir_all(data.join("matrix/device")).unwrap();
    fs::write(data.join("matrix/device/key"), "key").unwrap();
    let everything = || contents(&data).into_keys().chain([data.clone()]);
    for path in everything() {
        chown(path, Some(BOT), Some(BOT)).expect("only root may give files away");
    }
    let is_bots = |path: &Path| {
        let file = path.metadata().unwrap();
        (file.uid(), file.gid()) == (BOT, BOT)
    };

    operate(folder, &["backup", "outside"]).ends(0, "1 game");
    operate(&data, &["backup", "--data", ".", "old/shelf/"]).ends(0, "1 game");
    operate(folder, &["backup", "data/old/named"]).ends(0, "1 game");
    fs::write(data.join("rookery.db"), "rubbish ".repeat(64)).unwrap();
    operate(folder, &["backup"]).ends(1, "cannot copy");
    fs::remove_file(data.join("rookery.lock")).unwrap();
    operate(folder, &["restore", "outside"]).ends(0, "is now in");

    let roots: Vec<_> = everything().filter(|path| !is_bots(path)).collect();
    assert!(roots.is_empty(), "{roots:#?}");
    assert!(!is_bots(&folder.join("outside")));
}
