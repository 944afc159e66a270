//! `sowflip completions`: a script that teaches a shell the subcommands and their options.

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Command, CommandFactory};
use clap_complete::Shell;

use super::print_line;
use crate::engine::VARIANTS;

#[derive(clap::Args)]
pub struct Arguments {
    shell: Shell,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut with_variants(super::Arguments::command()), "sowflip", &mut script);
    print_line(String::from_utf8_lossy(&script).trim_end())
}

/// Lists the plain variant names for every `variant` argument. The real parser also takes house rules, so clap has no
/// list of its own to complete from.
fn with_variants(command: Command) -> Command {
    let names = || PossibleValuesParser::new(VARIANTS.iter().map(|variant| variant.name));
    command
        .mut_args(|argument| if argument.get_id() == "variant" { argument.value_parser(names()) } else { argument })
        .mut_subcommands(with_variants)
}
