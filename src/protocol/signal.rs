//! Input that matters to a search while it is still running.

use nom::Parser;
use nom::combinator::opt;

use super::tokens::{end, id, word};
use crate::support::lines::Line;

/// The reading thread tells these apart in every dialect; each dialect heeds its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Stop,
    Quit,
    Ping,
    IsReady,
    PonderHit,
    /// Some other line has come.
    Line,
    /// No more can come: the input has ended, or too much of it is waiting.
    Silence,
    /// Ctrl-C at a terminal.
    Interrupt,
}

/// What a running search makes of a signal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Response {
    /// Its line waits its turn.
    Ignore,
    /// The search stops, and the line waits its turn.
    Stop,
    /// Its line has been dealt with, perhaps by this reply, and is dropped.
    Answered(Option<&'static str>),
}

impl Signal {
    pub fn of(line: &Line) -> Self {
        let Ok((arguments, (_, name))) = (opt(id), word).parse(&line.text) else { return Self::Line };
        let named =
            [("stop", Self::Stop), ("quit", Self::Quit), ("isready", Self::IsReady), ("ponderhit", Self::PonderHit)];
        match named.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            _ if line.flaw.is_some() => Self::Line,
            Some((_, signal)) if end(arguments).is_ok() => signal,
            _ if name.eq_ignore_ascii_case("ping") => Self::Ping,
            _ => Self::Line,
        }
    }

    /// Whether it cuts short a search that would end by itself.
    pub fn stops(self) -> bool {
        matches!(self, Self::Stop | Self::Interrupt)
    }

    /// Whether it ends a search that would not.
    pub fn stops_endless(self) -> bool {
        self.stops() || matches!(self, Self::Quit | Self::Silence)
    }
}
