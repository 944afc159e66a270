//! A folder in which a test runs command lines, with the mock engine on the `PATH`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{BINARY, Output, Process, WAIT_LIMIT, is_match, run_command, sowflip};

/// The mock engine is compiled on first use. As a `[[bin]]` it would be installed for users, and as an example it would
/// not be built by `cargo test --test arena`.
pub static MOCK_ENGINE: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    [include_str!("mock_engine.rs"), include_str!("mock_peers.rs"), include_str!("mock_bots.rs")].hash(&mut hasher);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mock-{:x}", hasher.finish()));
    let program = folder.join("mock_engine").with_extension(env::consts::EXE_EXTENSION);
    if !program.exists() {
        fs::create_dir_all(&folder).unwrap();
        let draft = TempDir::new_in(&folder).unwrap();
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["--edition=2024", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/arena/mock_engine.rs"), "--out-dir"]);
        assert!(rustc.arg(draft.path()).status().unwrap().success());
        fs::rename(draft.path().join(program.file_name().unwrap()), &program).unwrap();
    }
    program
});

/// The words of a command line. `␣` stands for a space inside a word.
pub fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(|word| word.replace('␣', " ")).collect()
}

pub fn case(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)).unwrap()
}

/// Asserts that `text` contains `pattern`. Runs of spaces in `text` count as one, and `…` is a wildcard.
#[track_caller]
pub fn assert_has(text: &str, pattern: &str) {
    let mut letters: Vec<char> = text.chars().collect();
    letters.dedup_by(|next, last| [*next, *last] == [' '; 2]);
    let squeezed = String::from_iter(letters);
    assert!(is_match(&format!("…{pattern}…"), &squeezed), "no {pattern:?} in:\n{text}");
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < WAIT_LIMIT, "waited in vain until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

/// A temporary folder.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn append(&self, name: &str, text: &str) {
        self.write(name, self.read(name) + text);
    }

    fn command(&self, line: &str) -> Command {
        self.command_of(sowflip(&[]), line)
    }

    /// Gives `command` the arguments of `line`, this folder and the mock engine. `command` is the binary or a wrapper
    /// for it.
    pub fn command_of(&self, mut command: Command, line: &str) -> Command {
        let path = env::var_os("PATH").unwrap_or_default();
        let path = [MOCK_ENGINE.parent().unwrap().to_owned()].into_iter().chain(env::split_paths(&path));
        command.args(words(line)).current_dir(&self.0);
        command.env("PATH", env::join_paths(path).unwrap()).env("REAL_ENGINE", BINARY);
        command
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Output {
        run_command(&mut self.command(line), "")
    }

    /// Runs a script in which `$0` is the binary, and `$1` the mock engine.
    #[cfg(unix)]
    #[track_caller]
    pub fn shell(&self, script: &str) -> Output {
        run_command(Command::new("sh").args(["-c", script, BINARY]).arg(&*MOCK_ENGINE).current_dir(&self.0), "")
    }

    /// Starts a runner, and waits until its mock engine has begun to misbehave.
    pub fn start_until_fault(&self, line: &str) -> Process {
        let runner = Process::piped(&mut self.command(line));
        wait_until("the mock engine misbehaves", || self.path("struck").exists());
        runner
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Output {
        let output = self.run(line);
        assert_eq!(output.code, Some(0), "{line}: {}", output.stderr);
        output
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json")).stdout).unwrap()
    }

    /// Asserts an exit code, a message, and that no result is given.
    #[track_caller]
    pub fn fails(&self, line: &str, code: i32, message: &str) {
        let output = self.run(line);
        assert_eq!((output.code, &*output.stdout), (Some(code), ""), "{line}: {}", output.stderr);
        assert_has(&output.stderr, message);
    }

    /// The games of these folders by `id`, without their times.
    #[track_caller]
    pub fn games(&self, folders: &str) -> Vec<Value> {
        let text: String = words(folders).iter().map(|folder| self.read(&format!("{folder}/games.jsonl"))).collect();
        let mut games: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        for game in &mut games {
            (game["seconds"], game["thinking"]["seconds"]) = (Value::Null, Value::Null);
        }
        games.sort_by_key(|game| game["id"].as_u64());
        games
    }
}

pub fn moves(game: &Value) -> Vec<&str> {
    game["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect()
}
