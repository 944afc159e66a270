//! An engine behind a WebSocket. Each message, either way, is whole lines of the protocol.

use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result, ensure};
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use futures_util::stream::SplitStream;
use futures_util::{SinkExt, StreamExt};
use tokio::sync::{Semaphore, mpsc, oneshot};

use crate::engine::{Engine, ResourceLimits};
use crate::protocol::{Conversation, Headless, Inbox, Output, Source};
use crate::support::lines::LONGEST_LINE;
use crate::tools::os;

/// A line that is a little too long should get the protocol's own answer.
pub const LARGEST_MESSAGE: usize = 2 * LONGEST_LINE;

/// A tab takes two to four.
const MOST_ENGINES: usize = 24;

/// An engine waits while so many of its messages are unsent.
const BACKLOG: usize = 16;

/// Where the system does not tell its memory, in MiB.
const MODEST_HASH: u64 = 64;

/// A WebSocket's last words have room for so many bytes.
const LONGEST_REASON: usize = 123;

pub struct Engines {
    make: Box<dyn Fn() -> Result<Engine> + Send + Sync>,
    seats: Arc<Semaphore>,
    allowance: ResourceLimits,
}

/// Stops the engine when its page has gone.
struct Visit(Source);

impl Drop for Visit {
    fn drop(&mut self) {
        self.0.inbox().abandon();
    }
}

impl Engines {
    pub fn new(make: impl Fn() -> Result<Engine> + Send + Sync + 'static) -> Self {
        let threads = thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
        // All engines together stay within half of the memory.
        let hash = os::memory_size().map_or(MODEST_HASH, |bytes| (bytes >> 20) / 2 / MOST_ENGINES as u64);
        Self {
            make: Box::new(make),
            seats: Arc::new(Semaphore::new(MOST_ENGINES)),
            allowance: ResourceLimits { threads, hash },
        }
    }

    pub async fn converse(&self, socket: WebSocket) {
        let ((mut outgoing, incoming), (answers, mut unsent)) = (socket.split(), mpsc::channel(BACKLOG));
        let outcome = async {
            let (visit, mut ended) = self.start(answers)?;
            let speak = async {
                loop {
                    let text = tokio::select! { biased; Some(text) = unsent.recv() => text, _ = &mut ended => break };
                    outgoing.send(Message::text(text)).await?;
                }
                anyhow::Ok(())
            };
            tokio::select! { spoken = speak => spoken, heard = hear(incoming, visit.0.inbox()) => heard }
        };
        let (code, reason) = match outcome.await {
            Ok(()) => (close_code::NORMAL, String::new()),
            Err(error) => (close_code::POLICY, format!("{error:#}")),
        };
        // An engine that waits to be heard must not wait for this.
        drop(unsent);
        let reason = reason[..reason.floor_char_boundary(LONGEST_REASON)].into();
        let _ = outgoing.send(Message::Close(Some(CloseFrame { code, reason }))).await;
    }

    /// The receiver wakes when the engine has ended.
    fn start(&self, answers: mpsc::Sender<String>) -> Result<(Visit, oneshot::Receiver<()>)> {
        let seat = Arc::clone(&self.seats).try_acquire_owned().ok();
        let seat = seat.with_context(|| format!("{MOST_ENGINES} engines are running already; close some tabs"))?;
        let mut engine = (self.make)()?;
        engine.restrict_resources(self.allowance);
        let output = Output::new(move |text| _ = answers.blocking_send(format!("{text}\n")));
        let mut conversation = Conversation::new(engine, false, Headless, output);
        let (visit, (alive, ended)) = (Visit(Source::of(conversation.inbox())), oneshot::channel());
        thread::Builder::new().spawn(move || {
            let _held = (seat, alive);
            conversation.run();
        })?;
        Ok((visit, ended))
    }
}

async fn hear(mut incoming: SplitStream<WebSocket>, inbox: &Arc<Inbox>) -> Result<()> {
    while let Some(message) = incoming.next().await.transpose()? {
        let Message::Text(lines) = message else { continue };
        ensure!(inbox.has_room(), "too many commands are waiting");
        // A search may answer a line at once, and so wait for the backlog.
        let inbox = Arc::clone(inbox);
        tokio::task::spawn_blocking(move || inbox.put_all(&lines)).await?;
    }
    Ok(())
}
