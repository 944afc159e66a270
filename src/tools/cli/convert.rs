//! `sowflip convert`: the games of any files, in one format.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::CANNOT_WRITE_STDOUT;
use super::inputs::{FilterArguments, GameFiles};
use crate::engine::Variant;
use crate::record::Format;
use crate::support::text::pluralise;
use crate::tools::files;
use crate::tools::terminal::progress::note;

/// Every game may have tags of its own, so once the list of omissions is this long, new tags share one item.
const MAX_LISTED_OMISSIONS: usize = 30;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files in any format, or folders of them; - reads stdin
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// The format to write, on stdout
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_parser())]
    to: Format,
    /// The variant, where a file does not say [default: the first that fits]
    #[arg(long, value_name = "NAME", value_parser = Variant::named)]
    variant: Option<&'static Variant>,
    #[command(flatten)]
    filter: FilterArguments,
}

pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    let named = |name: String| Format::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(Format::ALL.map(Format::name)).try_map(move |name| named(name).ok_or("no such format"))
}

/// Each kind of data that the format could not hold, with the number of games that had it.
#[derive(Default)]
struct Omissions(Vec<(String, usize)>);

impl Omissions {
    fn add(&mut self, mut kind: String) {
        // Only a tag's description ends in a quoted name.
        let is_tag = kind.ends_with('\'');
        let is_listed = self.0.iter().any(|(listed, _)| *listed == kind);
        if is_tag && !is_listed && self.0.len() >= MAX_LISTED_OMISSIONS {
            kind = "further tags".to_owned();
        }
        match self.0.iter_mut().find(|(listed, _)| *listed == kind) {
            Some((_, games)) => *games += 1,
            None => self.0.push((kind, 1)),
        }
    }

    fn report(&self, format: Format) {
        let items: Vec<_> =
            self.0.iter().map(|(kind, games)| format!("{kind} ({})", pluralise(*games, "game"))).collect();
        if !items.is_empty() {
            note(&format!("left out what {} cannot hold: {}; jsonl keeps all", format.name(), items.join(", ")));
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    for path in &arguments.files {
        files::ensure_not_stdout(path)?;
    }
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut text = String::new();
    let mut omissions = Omissions::default();
    let mut written = 0;
    let mut unwritable = 0;
    let mut files = GameFiles::new(&arguments.files, arguments.variant, arguments.filter.filter()?);
    for (record, origin) in files.by_ref() {
        text.clear();
        match arguments.to.write(&record, written as u64, &mut text) {
            Ok(()) => {
                written += 1;
                for kind in arguments.to.left_out(&record) {
                    omissions.add(kind);
                }
            }
            Err(error) => {
                unwritable += 1;
                note(&format!("{}: {error:#} (game {})", origin.place, origin.number));
            }
        }
        out.write_all(text.as_bytes()).context(CANNOT_WRITE_STDOUT)?;
    }
    let failures = files.failures + unwritable;
    out.flush().context(CANNOT_WRITE_STDOUT)?;
    omissions.report(arguments.to);
    ensure!(failures == 0, "converted {}, with {}", pluralise(written, "game"), pluralise(failures, "failure"));
    ensure!(written > 0, "there are no games to convert");
    Ok(())
}
