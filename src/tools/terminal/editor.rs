//! Reading lines from a person, with editing, history and completion.

use anyhow::Result;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{Behavior, CompletionType, Config, Context, Helper, Highlighter, Hinter, Validator};

/// Given the words before the one at the cursor, lists the words that may come next.
pub type CompletionFn = Box<dyn Fn(&[&str]) -> Vec<String>>;

#[derive(Helper, Highlighter, Hinter, Validator)]
struct WordCompleter {
    next_words: CompletionFn,
}

impl Completer for WordCompleter {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let word_start = line[..cursor].rfind(' ').map_or(0, |space| space + 1);
        let earlier_words: Vec<&str> = line[..word_start].split_whitespace().collect();
        let prefix = line[word_start..cursor].to_lowercase();
        let mut candidates = (self.next_words)(&earlier_words);
        candidates.retain(|word| word.to_lowercase().starts_with(&prefix));
        Ok((word_start, candidates))
    }
}

pub struct Editor(rustyline::Editor<WordCompleter, MemHistory>);

impl Editor {
    pub fn new(next_words: CompletionFn) -> Result<Self> {
        // Editing goes to the terminal itself, so that a redirected stdout gets only replies.
        let config = Config::builder()
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            .behavior(Behavior::PreferTerm);
        let mut editor = rustyline::Editor::with_history(config.build(), MemHistory::new())?;
        editor.set_helper(Some(WordCompleter { next_words }));
        Ok(Self(editor))
    }

    /// The next line, or `None` at the end of input. Ctrl-C only drops what has been typed.
    pub fn read(&mut self, prompt: &str) -> Result<Option<String>> {
        loop {
            match self.0.readline(prompt) {
                Ok(line) => return Ok(Some(line)),
                Err(ReadlineError::Interrupted) => {}
                Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                    eprintln!("{}", crate::support::lines::LineError::NotUtf8);
                }
                Err(ReadlineError::Eof) => return Ok(None),
                Err(error) => return Err(error.into()),
            }
        }
    }
}
