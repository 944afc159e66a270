//! `sowflip convert`: the games of any files, in one format.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::engine::Variant;
use crate::record::{Entry, Format, Reader};
use crate::support::text::counted;
use crate::tools::files::{self, shown};
use crate::tools::terminal::progress::note;

const UNWRITABLE: &str = "cannot write to stdout";
const MOST_LOSSES_NAMED: usize = 30;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files in any format; - reads stdin
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// The format to write, on stdout
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = formats())]
    to: Format,
    /// The variant, where a file does not say [default: the first that fits]
    #[arg(long, value_name = "NAME", value_parser = Variant::named)]
    variant: Option<&'static Variant>,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let named = |name: String| Format::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(Format::ALL.map(Format::name)).try_map(move |name| named(name).ok_or("no such format"))
}

/// What the format could not hold, and of how many games.
#[derive(Default)]
struct Losses(Vec<(String, usize)>);

impl Losses {
    fn add(&mut self, part: String) {
        // Every game may have tags of its own, whose names stand in quotes.
        let is_named = self.0.len() < MOST_LOSSES_NAMED || self.0.iter().any(|(known, _)| *known == part);
        let part = if is_named || !part.ends_with('\'') { part } else { "further tags".to_owned() };
        match self.0.iter_mut().find(|(known, _)| *known == part) {
            Some((_, games)) => *games += 1,
            None => self.0.push((part, 1)),
        }
    }

    fn tell(&self, format: Format) {
        let parts: Vec<_> =
            self.0.iter().map(|(part, games)| format!("{part} ({})", counted(*games, "game"))).collect();
        if !parts.is_empty() {
            note(&format!("left out what {} cannot hold: {}; jsonl keeps all", format.name(), parts.join(", ")));
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    for path in &arguments.files {
        // It would be read back as it is written, until the disk is full.
        ensure!(!files::is_stdout(path), "{} is both read and written; send the output to another file", shown(path));
    }
    let (mut out, mut text) = (BufWriter::with_capacity(1 << 16, io::stdout().lock()), String::new());
    let (mut written, mut failures, mut losses) = (0, 0, Losses::default());
    let mut fail = |error: anyhow::Error| {
        failures += 1;
        note(&format!("{error:#}"));
    };
    for path in &arguments.files {
        let Ok(mut file) = Reader::open(path, "game", arguments.variant.into()).map_err(&mut fail) else { continue };
        while let Some(entry) = file.next() {
            text.clear();
            match entry {
                Entry::Note(text) => note(&text),
                Entry::Bad(error) => fail(error),
                Entry::Game(record) => match arguments.to.write(&record, written as u64, &mut text) {
                    Ok(()) => {
                        written += 1;
                        arguments.to.left_out(&record).into_iter().for_each(|part| losses.add(part));
                    }
                    Err(error) => fail(anyhow::anyhow!("{}: {error:#} (game {})", file.place(), file.number)),
                },
            }
            out.write_all(text.as_bytes()).context(UNWRITABLE)?;
        }
    }
    out.flush().context(UNWRITABLE)?;
    losses.tell(arguments.to);
    ensure!(failures == 0, "converted {}, with {}", counted(written, "game"), counted(failures, "failure"));
    ensure!(written > 0, "there are no games to convert");
    Ok(())
}
