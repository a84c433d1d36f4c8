//! The `[engine]` table: which engine analyses, and how hard.

use std::num::{NonZeroU8, NonZeroU32};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::without_tilde;
use crate::engine::{Program, Settings, USUAL_NODES};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Engine {
    uci: Option<PathBuf>,
    nodes: NonZeroU32,
    workers: NonZeroU8,
}

impl Engine {
    pub fn settings(&self) -> Settings {
        Settings {
            program: self.program(),
            nodes: self.nodes.get().into(),
        }
    }

    /// How many background tasks may run at once.
    pub fn workers(&self) -> usize {
        self.workers.get().into()
    }

    fn program(&self) -> Program {
        let written = self.uci.as_deref().and_then(Path::to_str);
        match written.unwrap_or_default().trim() {
            "" => Program::StockfishIfFound,
            word if word.eq_ignore_ascii_case("none") => Program::BuiltIn,
            path => Program::Uci(path.into()),
        }
    }

    /// Resolves a relative path against `folder`. A bare name that is not there is left unchanged,
    /// to be searched for.
    pub(super) fn resolve(&mut self, folder: &Path, home: Option<&Path>) {
        if let Program::Uci(path) = self.program() {
            let path = without_tilde(&path, home);
            let beside = Path::new(".").join(folder).join(&path);
            if path.components().count() > 1 || beside.is_file() {
                self.uci = Some(beside);
            }
        }
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            uci: None,
            nodes: const { NonZeroU32::new(USUAL_NODES).unwrap() },
            workers: NonZeroU8::MIN,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uci_is_a_path_a_name_or_none() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("mine"), "").unwrap();
        let beside = |path| Program::Uci(folder.path().join(path));
        for (text, expected) in [
            ("", Program::StockfishIfFound),
            ("uci = ''", Program::StockfishIfFound),
            ("uci = ' None '", Program::BuiltIn),
            ("uci = 'lc0'", Program::Uci("lc0".into())),
            ("uci = 'mine'", beside("mine")),
            ("uci = 'bin/lc0'", beside("bin/lc0")),
        ] {
            let mut engine: Engine = toml::from_str(text).unwrap();
            engine.resolve(folder.path(), None);
            assert_eq!(engine.settings().program, expected, "{text}");
        }
    }

    #[test]
    fn no_effort_and_no_workers_are_refused() {
        assert!(toml::from_str::<Engine>("nodes = 0").is_err());
        assert!(toml::from_str::<Engine>("workers = 0").is_err());
    }
}
