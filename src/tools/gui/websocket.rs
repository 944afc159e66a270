//! A WebSocket that one thread reads while others write to it.
//!
//! A `tungstenite::WebSocket` cannot be written to while it waits in a read. So the reader and the writer have one
//! each, over the same TCP stream.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Error, Message, Utf8Bytes, WebSocket};

/// A close frame has room for a reason of this many bytes.
const MAX_REASON_BYTES: usize = 123;

pub struct Reader(WebSocket<SharedStream>);

#[derive(Clone)]
pub struct Writer(Arc<Mutex<WebSocket<SharedStream>>>);

/// Splits a stream on which the opening handshake is done.
pub fn split(stream: TcpStream, max_message_bytes: usize) -> (Reader, Writer) {
    let stream = SharedStream { stream: Arc::new(stream), write_lock: Arc::default() };
    let limit = Some(max_message_bytes);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let reader = WebSocket::from_raw_socket(stream.clone(), Role::Server, Some(config));
    let writer = WebSocket::from_raw_socket(stream, Role::Server, None);
    (Reader(reader), Writer(Arc::new(Mutex::new(writer))))
}

impl Reader {
    /// Waits for the next text message. Gives `None` when the client has closed the socket.
    pub fn next_text(&mut self) -> Result<Option<Utf8Bytes>> {
        loop {
            match self.0.read() {
                Ok(Message::Text(text)) => return Ok(Some(text)),
                // The next read answers a ping or a close frame.
                Ok(_) => {}
                Err(Error::ConnectionClosed) => {
                    // The close frame has been answered, and a second one from the writer would be a protocol error.
                    let _ = self.0.get_ref().stream.shutdown(Shutdown::Both);
                    return Ok(None);
                }
                Err(error) => return Err(error.into()),
            }
        }
    }
}

/// Failed writes are ignored, because the reader notices a lost connection too.
impl Writer {
    /// Waits while the client is not reading, so unsent messages cannot pile up.
    pub fn send(&self, text: String) {
        let _ = self.lock().send(Message::text(text));
    }

    /// Tells the client why the connection ends, and ends it.
    pub fn close(&self, outcome: Result<()>) {
        let (code, reason) = match outcome {
            Ok(()) => (CloseCode::Normal, String::new()),
            Err(error) => (CloseCode::Policy, format!("{error:#}")),
        };
        let reason = reason[..reason.floor_char_boundary(MAX_REASON_BYTES)].into();
        let mut socket = self.lock();
        let _ = socket.close(Some(CloseFrame { code, reason }));
        // This also ends the reader's wait.
        let _ = socket.get_ref().stream.shutdown(Shutdown::Both);
    }

    fn lock(&self) -> MutexGuard<'_, WebSocket<SharedStream>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone)]
struct SharedStream {
    stream: Arc<TcpStream>,
    write_lock: Arc<Mutex<()>>,
}

impl Read for SharedStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.as_ref().read(buffer)
    }
}

impl Write for SharedStream {
    /// The reader writes too, when it answers a ping. Writing whole frames under a lock keeps its answer out of the
    /// middle of a message.
    fn write(&mut self, frames: &[u8]) -> io::Result<usize> {
        let _lock = self.write_lock.lock().unwrap_or_else(PoisonError::into_inner);
        self.stream.as_ref().write_all(frames)?;
        Ok(frames.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
