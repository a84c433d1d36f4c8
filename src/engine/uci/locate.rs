//! Finding an engine by its name.

use std::env;
use std::path::{Path, PathBuf};

/// Where packages put engines. A service's `PATH` often has none of these.
const USUAL_FOLDERS: [&str; 5] = [
    "/usr/games",
    "/usr/local/games",
    "/usr/local/bin",
    "/opt/homebrew/bin",
    "/home/linuxbrew/.linuxbrew/bin",
];

/// The program with this bare `name`, on the `PATH` or in one of the usual folders.
pub fn find(name: &Path) -> Option<PathBuf> {
    if name.components().count() != 1 {
        return None;
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let mut file = name.as_os_str().to_owned();
    if name.extension().is_none() {
        file.push(env::consts::EXE_SUFFIX);
    }
    env::split_paths(&path)
        .filter(|folder| folder.is_absolute())
        .chain(USUAL_FOLDERS.map(PathBuf::from))
        .map(|folder| folder.join(&file))
        .find(|candidate| is_program(candidate))
}

#[cfg(unix)]
fn is_program(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;

    (path.metadata()).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_program(path: &Path) -> bool {
    path.is_file()
}
