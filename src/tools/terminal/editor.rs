//! Reading lines from a person, with editing, history and completion.

use anyhow::Result;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{Behavior, CompletionType, Config, Context, Helper, Highlighter, Hinter, Validator};

/// Gives the words that may follow the words before the cursor.
pub type Vocabulary = Box<dyn Fn(&[&str]) -> Vec<String>>;

#[derive(Helper, Highlighter, Hinter, Validator)]
struct Completion(Vocabulary);

impl Completer for Completion {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..cursor].rfind(' ').map_or(0, |space| space + 1);
        let (before, begun) =
            (line[..start].split_whitespace().collect::<Vec<_>>(), line[start..cursor].to_lowercase());
        let fitting = self.0(&before).into_iter().filter(|word| word.to_lowercase().starts_with(&begun));
        Ok((start, fitting.collect()))
    }
}

pub struct Editor(rustyline::Editor<Completion, MemHistory>);

impl Editor {
    pub fn new(vocabulary: Vocabulary) -> Result<Self> {
        // Editing goes to the terminal itself, so that a redirected stdout gets only replies.
        let config = Config::builder()
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            .behavior(Behavior::PreferTerm);
        let mut editor = rustyline::Editor::with_history(config.build(), MemHistory::new())?;
        editor.set_helper(Some(Completion(vocabulary)));
        Ok(Self(editor))
    }

    /// The next line, or `None` at the end of input. Ctrl-C only drops what has been typed.
    pub fn read(&mut self, prompt: &str) -> Result<Option<String>> {
        loop {
            match self.0.readline(prompt) {
                Ok(line) => return Ok(Some(line)),
                Err(ReadlineError::Interrupted) => {}
                Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                    eprintln!("{}", crate::support::lines::Flaw::NotUtf8);
                }
                Err(ReadlineError::Eof) => return Ok(None),
                Err(error) => return Err(error.into()),
            }
        }
    }
}
