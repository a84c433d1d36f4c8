//! The operator's settings, from `config.toml` and the environment.

mod backup;
mod discord;
mod engine;
mod limits;
mod matrix;
mod monitoring;
mod secret;
mod web;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
pub use backup::Backup;
pub use discord::Discord;
pub use engine::Engine;
pub use limits::Limits;
#[cfg(feature = "matrix")]
pub use matrix::AcceptCommands;
pub use matrix::Matrix;
pub use monitoring::{Log, LogFormat, Monitor};
pub use secret::Secret;
use serde::Deserialize;
pub use web::Web;

use crate::decode;
use crate::protocol::Platform;

const BACKSLASH_ADVICE: &str = "Put a path with backslashes in single quotes";
const USUAL_FILE: &str = "config.toml";

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    data: Option<PathBuf>,
    pub board: Board,
    pub limits: Limits,
    pub engine: Engine,
    pub discord: Discord,
    pub matrix: Matrix,
    pub backup: Backup,
    pub log: Log,
    pub monitor: Monitor,
    pub web: Web,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Board {
    /// A folder of SVG pieces to draw instead of ours.
    pub pieces: Option<PathBuf>,
}

impl Config {
    /// Reads `file`, or else `config.toml` if there is one. The environment wins over either.
    pub fn load(file: Option<&Path>) -> Result<Self> {
        let mut config = Self::file(file).map_or_else(|| Ok(Self::default()), Self::read)?;
        let env = |name: &str| {
            let value = std::env::var(name).ok()?;
            (!value.trim().is_empty()).then_some(value)
        };
        config.discord.apply_env(env);
        config.matrix.apply_env(env);
        Ok(config)
    }

    /// The file that [`Self::load`] reads.
    pub fn file(chosen: Option<&Path>) -> Option<&Path> {
        chosen.or(Some(Path::new(USUAL_FILE)).filter(|usual| usual.exists()))
    }

    fn read(file: &Path) -> Result<Self> {
        let name = file.display();
        let bytes = std::fs::read(file).with_context(|| format!("cannot read {name}"))?;
        let mut config = Self::parse(&bytes).map_err(|error| anyhow!("{name}, {error}"))?;
        let beside = file.parent().unwrap_or(Path::new(""));
        config
            .resolve(beside, std::env::home_dir().as_deref())
            .map_err(|error| anyhow!("{name}: {error}"))?;
        Ok(config)
    }

    /// Takes each relative path from `folder`, and a leading `~` for `home`.
    fn resolve(&mut self, folder: &Path, home: Option<&Path>) -> Result<()> {
        let paths = [
            &mut self.data,
            &mut self.board.pieces,
            &mut self.backup.folder,
        ];
        for path in paths.into_iter().flatten() {
            // TOML reads the `\t` of "C:\temp" as a tab.
            if path.to_string_lossy().contains(char::is_control) {
                anyhow::bail!("the path {path:?} has a control character. {BACKSLASH_ADVICE}");
            }
            *path = folder.join(without_tilde(path, home));
        }
        self.engine.resolve(folder, home);
        Ok(())
    }

    /// The error names the line but never quotes it, since it may hold a token.
    fn parse(bytes: &[u8]) -> Result<Self> {
        let text = decode::text(bytes)
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let error = match toml::from_str(&text) {
            Ok(config) => return Ok(config),
            Err(error) => error,
        };
        // Curly quotes and no-break spaces are replaced only if the file fails to parse with them.
        let plain = text
            .replace(['“', '”'], "\"")
            .replace(['‘', '’'], "'")
            .replace('\u{a0}', " ");
        if plain != text {
            return Self::parse(plain.as_bytes());
        }
        let start = error.span().map_or(0, |span| span.start);
        let before = text.get(..start).unwrap_or_default();
        let number = before.matches('\n').count() + 1;
        let line = text.lines().nth(number - 1).unwrap_or_default();
        let (key, value) = line.split_once('=').unwrap_or_default();
        let (key, value) = (key.trim(), value.trim());
        // In a malformed line, what comes before `=` may be a token.
        let is_key = |c: char| c.is_ascii_lowercase() || "_-.".contains(c);
        let key = match !key.is_empty() && key.chars().all(is_key) {
            true => format!(" (`{key}`)"),
            false => String::new(),
        };
        let cause = in_plain_words(secret::without_values(error.message().trim_end()));
        let advice = match text.parse::<toml::Table>() {
            Err(_) if value.contains('\\') => BACKSLASH_ADVICE,
            Err(_) if value.starts_with(char::is_alphabetic) => "Put text in quotes",
            _ => "config.example.toml explains every key",
        };
        Err(anyhow!("line {number}{key}: {cause}. {advice}"))
    }

    /// The platforms that are set up.
    pub fn platforms(&self) -> Vec<Platform> {
        let discord = self.discord.is_set_up().then_some(Platform::Discord);
        let matrix = self.matrix.is_set_up().then_some(Platform::Matrix);
        discord.into_iter().chain(matrix).collect()
    }

    /// The data folder: `chosen` on the command line, or the configured one, or `data`.
    pub fn data_folder(&self, chosen: Option<PathBuf>) -> PathBuf {
        chosen.or(self.data.clone()).unwrap_or("data".into())
    }
}

/// Expands a leading `~`, as a shell would.
fn without_tilde(path: &Path, home: Option<&Path>) -> PathBuf {
    match home.zip(path.strip_prefix("~").ok()) {
        Some((home, rest)) => home.join(rest),
        None => path.to_owned(),
    }
}

/// Replaces the Rust type in serde's message with the range of numbers that it allows.
fn in_plain_words(cause: String) -> String {
    let Some((found, expected)) = cause.rsplit_once("expected ") else {
        return cause;
    };
    let (least, kind) = match expected.strip_prefix("a nonzero ") {
        Some(kind) => (1, kind),
        None => (0, expected),
    };
    let range = match kind {
        "u8" => format!("from {least} to {}", u8::MAX),
        "u16" => format!("from {least} to {}", u16::MAX),
        "u32" => format!("from {least} to {}", u32::MAX),
        "u64" | "usize" => format!("of {least} or more"),
        _ => return cause,
    };
    format!("{found}expected a whole number {range}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Program;

    fn error(text: &str) -> String {
        Config::parse(text.as_bytes()).unwrap_err().to_string()
    }

    #[test]
    fn an_unknown_key_or_a_bad_value_is_named_with_its_line() {
        assert!(
            error("\n[discord]\ntokn = 'x'").starts_with("line 3 (`tokn`): unknown field `tokn`")
        );
        assert!(error("[limits]\r\ngames = -1").starts_with("line 2 (`games`): invalid value"));
        assert!(error("[backup]\nkeep = 0").contains("expected a whole number of 1 or more"));
        assert!(error("[monitor]\nport = 70000").contains("a whole number from 0 to 65535"));
        assert!(error("[discrod]").starts_with("line 1: unknown field `discrod`"));
    }

    /// The example with every key in force.
    fn example() -> String {
        let lines = include_str!("../config.example.toml").lines();
        let keys = lines.filter(|line| !line.starts_with("# ") && *line != "#");
        keys.map(|line| format!("{}\n", line.trim_start_matches('#')))
            .collect()
    }

    #[test]
    fn the_example_is_valid_and_documents_every_key() {
        let Config { limits, engine, .. } = Config::parse(example().as_bytes()).unwrap();
        assert_eq!(limits, Limits::default());
        assert_eq!(engine.settings().nodes, Engine::default().settings().nodes);
        let example: toml::Table = example().parse().unwrap();
        // The error for an unknown key lists all the known ones.
        let keys_of = |heading: &str| {
            let error = error(&format!("{heading}\nunknown = 1"));
            let (_, expected) = error.split_once("expected").unwrap();
            let quoted = expected.split('`').skip(1).step_by(2);
            quoted.map(str::to_owned).collect::<Vec<_>>()
        };
        for name in keys_of("") {
            if let Some(table) = example[&name].as_table() {
                for key in keys_of(&format!("[{name}]")) {
                    assert!(table.contains_key(&key), "{name}.{key} is not documented");
                }
            }
        }
    }

    #[test]
    fn every_path_is_taken_from_the_files_folder_or_from_home() {
        for (written, meant) in [
            ("~/chess", "/home/ann/chess"),
            ("~", "/home/ann"),
            ("~old/chess", "/etc/bot/~old/chess"),
            ("my/~/chess", "/etc/bot/my/~/chess"),
            ("/srv/chess", "/srv/chess"),
        ] {
            let keys = ["data", "board.pieces", "backup.folder", "engine.uci"];
            let text = keys.map(|key| format!("{key} = '{written}'")).join("\n");
            let mut config = Config::parse(text.as_bytes()).unwrap();
            config
                .resolve("/etc/bot".as_ref(), Some("/home/ann".as_ref()))
                .unwrap();
            assert_eq!(config.engine.settings().program, Program::Uci(meant.into()));
            for path in [config.data, config.board.pieces, config.backup.folder] {
                assert_eq!(path, Some(meant.into()));
            }
        }
    }

    #[test]
    fn an_error_never_repeats_a_token() {
        for text in [
            "discord = 'hush.hush'",
            "[discord]\ntoken = hush.hush",
            "[matrix]\npassword = 91234",
        ] {
            let error = error(text);
            assert!(
                !error.contains("hush") && !error.contains("91234"),
                "{error}"
            );
        }
    }

    #[test]
    fn a_file_is_read_as_editors_save_it() {
        let clean = "data = \"café\"\n[limits]\ngames = 5\n";
        let expected = Config::parse(clean.as_bytes()).unwrap();
        let utf16: Vec<_> = format!("\u{feff}{clean}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let latin1 = encoding_rs::WINDOWS_1252.encode(clean).0;
        let typed = "\u{feff}data\u{a0}= “café”\r\n[limits]\r\ngames = 5";
        for bytes in [&utf16, &*latin1, typed.as_bytes()] {
            assert_eq!(Config::parse(bytes).unwrap(), expected);
        }
    }

    #[test]
    fn a_malformed_line_gets_advice_and_is_never_quoted() {
        for line in ["token: s3cret==", "S3cret==", "token = s3cret.x.y"] {
            let error = error(&format!("[discord]\n{line}"));
            assert!(!error.contains("3cret"), "{error}");
        }
        assert!(error("[discord]\ntoken = not.a.token").ends_with("Put text in quotes"));
        assert!(error(r#"data = "C:\Users\ann""#).ends_with(BACKSLASH_ADVICE));
        let mut tabbed = Config::parse(br#"data = "C:\temp""#).unwrap();
        assert!(tabbed.resolve(Path::new(""), None).is_err());
    }
}
