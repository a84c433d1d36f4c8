//! Reading lines, with editing at a terminal, on a thread of their own.

use std::cell::LazyCell;
use std::io::{IsTerminal, StdinLock};
use std::sync::mpsc;

use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use crate::decode::{Line, Lines};

pub const PROMPT: &str = "> ";

/// The rest of a longer line is dropped. What is kept is still too long to be taken as a command.
const LONGEST: usize = 64 * 1024;

pub struct LineReader {
    prompts: mpsc::Sender<()>,
    lines: UnboundedReceiver<String>,
    terminal: bool,
}

impl LineReader {
    pub fn open(may_edit: bool) -> Self {
        let interactive =
            may_edit && std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
        let mut editor = interactive
            .then(rustyline::DefaultEditor::new)
            .and_then(Result::ok);
        let terminal = editor.is_some();
        let ((prompts, wanted), (sender, lines)) = (mpsc::channel(), unbounded_channel());
        std::thread::spawn(move || {
            let mut pipe = LazyCell::new(|| Lines::new(std::io::stdin().lock(), LONGEST).ok());
            while wanted.recv().is_ok() {
                let line = match &mut editor {
                    Some(editor) => read_with_editor(editor),
                    None => pipe.as_mut().and_then(read_from_pipe),
                };
                if line.is_none_or(|line| sender.send(line).is_err()) {
                    break;
                }
            }
        });
        Self {
            prompts,
            lines,
            terminal,
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.terminal
    }

    /// Asks for one more line. It is not read ahead, so that a prompt follows the last answer.
    pub fn prompt(&self) {
        // If the input has ended, `next` says so.
        let _ = self.prompts.send(());
    }

    pub async fn next(&mut self) -> Option<String> {
        self.lines.recv().await
    }
}

fn read_with_editor(editor: &mut rustyline::DefaultEditor) -> Option<String> {
    let line = editor.readline(PROMPT).ok()?;
    editor.add_history_entry(&line).ok()?;
    Some(line)
}

fn read_from_pipe(lines: &mut Lines<StdinLock>) -> Option<String> {
    match lines.next_line().ok()?? {
        Line::Text { text, .. } => Some(text.into_owned()),
        Line::TooLong => Some(lines.start_of_line().into_owned()),
    }
}
