//! A child process that is spoken to in lines, and can neither block us nor fill our memory.
//!
//! Pipes have no timeouts, so each has a thread. Both end when the child does.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::Instant;
use std::{env, thread};

use super::UciError;

/// In bytes.
const LONGEST_LINE: usize = 16 << 10;
/// The most bytes that it may print after any one command.
const LONGEST_ANSWER: usize = 4 << 20;
const MOST_LINES_WAITING: usize = 64;

/// All that it sees of our environment, where the bot's tokens may be.
pub const INHERITED: [&str; 6] = [
    "PATH",
    "HOME",
    "TMPDIR",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "SYSTEMROOT",
];

#[derive(Debug)]
pub struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<Vec<u8>>,
    /// The bytes received since the last command.
    received: usize,
}

impl Process {
    pub fn spawn(program: &Path) -> Result<Self, UciError> {
        Self::try_spawn(program).map_err(|cause| UciError::CannotStart {
            program: program.to_owned(),
            cause,
        })
    }

    fn try_spawn(program: &Path) -> io::Result<Self> {
        let inherited = INHERITED.map(|name| Some((name, env::var_os(name)?)));
        let mut child = Command::new(program)
            .env_clear()
            .envs(inherited.into_iter().flatten())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (stdin, stdout) = pipes.expect("both were piped");
        let (input, commands) = mpsc::channel();
        let (lines, output) = mpsc::sync_channel(MOST_LINES_WAITING);
        // Made before the threads, so that the child is reaped if they cannot start.
        let process = Self {
            child,
            input,
            output,
            received: 0,
        };
        let named = |name: &str| thread::Builder::new().name(name.to_owned());
        named("uci-input").spawn(move || write_lines(stdin, &commands))?;
        named("uci-output").spawn(move || read_lines(stdout, &lines))?;
        Ok(process)
    }

    /// Never waits. If the line cannot be delivered, that shows as the lack of an answer.
    pub fn send(&mut self, line: impl Into<String>) {
        self.received = 0;
        let _ = self.input.send(line.into());
    }

    pub fn receive(&mut self, deadline: Instant) -> Result<String, UciError> {
        let left = deadline.checked_duration_since(Instant::now());
        let line = match self.output.recv_timeout(left.ok_or(UciError::Timeout)?) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => return Err(UciError::Timeout),
            Err(RecvTimeoutError::Disconnected) => return Err(UciError::Exited),
        };
        self.received += line.len();
        if line.len() >= LONGEST_LINE || self.received > LONGEST_ANSWER {
            return Err(UciError::TooMuchOutput);
        }
        Ok(String::from_utf8_lossy(&line).into_owned())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Killing fails only if it is dead already, and then it still has to be reaped.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn write_lines(mut stdin: ChildStdin, commands: &Receiver<String>) -> io::Result<()> {
    (commands.iter()).try_for_each(|line| stdin.write_all(format!("{line}\n").as_bytes()))
}

fn read_lines(stdout: ChildStdout, lines: &SyncSender<Vec<u8>>) -> io::Result<()> {
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut line = Vec::new();
        let mut limited = (&mut stdout).take(LONGEST_LINE as u64);
        if limited.read_until(b'\n', &mut line)? == 0 || lines.send(line).is_err() {
            return Ok(());
        }
    }
}
