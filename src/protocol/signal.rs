//! Input that matters to a search while it is still running.

use nom::Parser;
use nom::combinator::opt;

use super::tokens::{end, id, word};
use crate::support::lines::InputLine;

/// The reading thread recognises all of these, whatever the dialect. Each dialect reacts only to its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Stop,
    Quit,
    Ping,
    IsReady,
    PonderHit,
    /// Any other command.
    OtherLine,
    /// No further line can come: the input has ended, or the inbox is full.
    EndOfInput,
    /// Ctrl-C at a terminal.
    Interrupt,
}

/// How a running search responds to a signal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Response {
    /// The line stays in the inbox.
    Ignore,
    /// The search stops, and the line stays in the inbox.
    Stop,
    /// The line has been dealt with, perhaps by this reply, and is dropped.
    Answered(Option<&'static str>),
}

impl Signal {
    pub fn of(line: &InputLine) -> Self {
        let Ok((arguments, (_, name))) = (opt(id), word).parse(&line.text) else { return Self::OtherLine };
        let named =
            [("stop", Self::Stop), ("quit", Self::Quit), ("isready", Self::IsReady), ("ponderhit", Self::PonderHit)];
        match named.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            _ if line.error.is_some() => Self::OtherLine,
            Some((_, signal)) if end(arguments).is_ok() => signal,
            _ if name.eq_ignore_ascii_case("ping") => Self::Ping,
            _ => Self::OtherLine,
        }
    }

    /// Whether it stops a search that has a limit.
    pub fn stops(self) -> bool {
        matches!(self, Self::Stop | Self::Interrupt)
    }

    /// Whether it stops a search without a limit, which would otherwise run for ever.
    pub fn stops_infinite(self) -> bool {
        self.stops() || matches!(self, Self::Quit | Self::EndOfInput)
    }
}
