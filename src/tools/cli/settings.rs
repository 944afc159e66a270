//! `--set NAME=VALUE`, for every subcommand that runs the engine.

use anyhow::{Context, Result};

use super::usage_error;
use crate::engine::{Engine, Variant};
use crate::search::MAX_THREADS;
use crate::support::text::quote;
use crate::support::threads::cores;
use crate::tools::machine;

#[derive(clap::Args)]
pub struct Settings {
    /// Set an option, such as threads=2 or movetime=500; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = split_pair)]
    pairs: Vec<(String, String)>,
}

pub fn split_pair(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').with_context(|| format!("{} is not NAME=VALUE", quote(text)))?;
    Ok((name.to_owned(), value.to_owned()))
}

impl Settings {
    /// A new engine with these options set.
    pub fn engine(&self, variant: &'static Variant) -> Result<Engine> {
        let mut engine = machine::engine(variant)?;
        self.apply(&mut engine)?;
        Ok(engine)
    }

    /// The same, but the option `threads` is one for each core unless these settings give it.
    pub fn engine_on_all_cores(&self, variant: &'static Variant) -> Result<Engine> {
        let mut engine = machine::engine(variant)?;
        engine.set_option("threads", &cores().min(MAX_THREADS).to_string())?;
        self.apply(&mut engine)?;
        Ok(engine)
    }

    pub fn apply(&self, engine: &mut Engine) -> Result<()> {
        for (name, value) in &self.pairs {
            engine.set_option(name, value).map_err(usage_error)?;
        }
        Ok(())
    }
}
