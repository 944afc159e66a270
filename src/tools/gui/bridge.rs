//! An engine behind a WebSocket. Each message, in either direction, holds whole lines of the protocol.

use std::net::TcpStream;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use anyhow::{Context, Result, ensure};

use super::slots::Slots;
use super::websocket::{self, Reader, Writer};
use crate::engine::{Engine, ResourceLimits};
use crate::protocol::{Inbox, InboxWriter, NoFrontend, Output, Session};
use crate::support::lines::MAX_LINE_BYTES;
use crate::support::threads::cores;
use crate::tools::os;

/// This is more than a line may have, so that a line that is a little too long gets the protocol's own error.
const MAX_MESSAGE_BYTES: usize = 2 * MAX_LINE_BYTES;

/// A browser tab uses two to four engines.
const MAX_ENGINES: usize = 24;

/// The limit on `hash` where the system does not tell how much memory it has.
const FALLBACK_HASH_MIB: u64 = 64;

pub struct Engines {
    new_engine: Box<dyn Fn() -> Result<Engine> + Send + Sync>,
    slots: Slots,
    limits: ResourceLimits,
}

impl Engines {
    pub fn new(new_engine: impl Fn() -> Result<Engine> + Send + Sync + 'static) -> Self {
        let threads = cores() as u64;
        // All engines together stay within half of the memory.
        let hash = os::memory_size().map_or(FALLBACK_HASH_MIB, |bytes| (bytes >> 20) / 2 / MAX_ENGINES as u64);
        Self {
            new_engine: Box::new(new_engine),
            slots: Slots::new(MAX_ENGINES),
            limits: ResourceLimits { threads, hash },
        }
    }

    /// Runs an engine on this thread until it quits or the page closes the WebSocket.
    pub fn serve(&self, stream: TcpStream) {
        let (reader, writer) = websocket::split(stream, MAX_MESSAGE_BYTES);
        // The socket is closed after a panic too, or the page would wait for a reply for ever.
        let outcome = catch_unwind(AssertUnwindSafe(|| self.run_engine(reader, &writer)));
        writer.close(outcome.unwrap_or(Ok(())));
    }

    fn run_engine(&self, reader: Reader, writer: &Writer) -> Result<()> {
        let slot = self.slots.acquire();
        let _slot = slot.with_context(|| format!("{MAX_ENGINES} engines are running already; close some tabs"))?;
        let mut engine = (self.new_engine)()?;
        engine.restrict_resources(self.limits);

        let replies = writer.clone();
        let output = Output::new(move |text| replies.send(format!("{text}\n")));
        let mut session = Session::new(engine, false, NoFrontend, output);

        // Commands are read on a second thread, so that `stop` can reach a running search.
        let source = InboxWriter::of(session.inbox());
        let writer = writer.clone();
        thread::Builder::new().spawn(move || {
            writer.close(read_commands(reader, source.inbox()));
            source.inbox().abandon();
        })?;
        session.run();
        Ok(())
    }
}

fn read_commands(mut reader: Reader, inbox: &Inbox) -> Result<()> {
    while let Some(lines) = reader.next_text()? {
        ensure!(inbox.has_room(), "too many commands are waiting");
        inbox.put_all(&lines);
    }
    Ok(())
}
