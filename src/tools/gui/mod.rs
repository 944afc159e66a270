//! The server behind `sowflip gui`. It serves the board's files, and gives each WebSocket an engine of its own.
//!
//! Each connection has a thread and carries one request. That is enough for one user on the same machine.

mod assets;
mod bridge;
mod guard;
mod http;
mod launch;
mod slots;
mod websocket;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use crossbeam_channel::{Receiver, Sender};
use tungstenite::http::{Method, StatusCode};

use crate::engine::Engine;
use bridge::Engines;
use guard::Guard;
use http::{Request, Response};
use slots::Slots;

/// A browser stores the last game separately for each port, so the same port is tried first.
const DEFAULT_PORT: u16 = 7648;

/// This bounds the threads that anyone on the machine can make the server start.
const MAX_CONNECTIONS: usize = 1024;

/// `accept` fails again at once while the process has no file descriptor left.
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);

/// The file of games that the user named on the command line. The page can read no other file.
pub struct GameFile {
    pub name: String,
    pub bytes: Box<[u8]>,
}

pub struct Server {
    listener: TcpListener,
    guard: Guard,
    engines: Engines,
    game_file: Option<GameFile>,
    /// It tells [`Self::open_in_browser`] that a request has brought the secret.
    arrivals: (Sender<()>, Receiver<()>),
}

impl Server {
    pub fn listen(
        port: Option<u16>,
        game_file: Option<GameFile>,
        new_engine: impl Fn() -> Result<Engine> + Send + Sync + 'static,
    ) -> Result<Self> {
        let wanted = port.unwrap_or(DEFAULT_PORT);
        let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, wanted)) {
            Err(error)
                if port.is_none() && matches!(error.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied) =>
            {
                TcpListener::bind((Ipv4Addr::LOCALHOST, 0))
            }
            bound => bound,
        };
        let listener = listener.with_context(|| format!("cannot listen on port {wanted}"))?;
        let guard = Guard::new(listener.local_addr()?.port())?;
        Ok(Self {
            listener,
            guard,
            engines: Engines::new(new_engine),
            game_file,
            arrivals: crossbeam_channel::bounded(1),
        })
    }

    pub fn address(&self) -> String {
        self.guard.address() + if self.game_file.is_some() { "#file" } else { "" }
    }

    /// This waits for the browser, so call it on another thread than [`Self::run`].
    pub fn open_in_browser(&self) -> Result<()> {
        launch::open_in_browser(&self.address(), &self.arrivals.1)
    }

    /// Serves until the process is ended. The engines are threads, so they end with it.
    pub fn run(&self) -> Result<()> {
        let connections = Slots::new(MAX_CONNECTIONS);
        thread::scope(|scope| {
            loop {
                let Ok((stream, _)) = self.listener.accept() else {
                    thread::sleep(PAUSE_AFTER_FAILED_ACCEPT);
                    continue;
                };
                // A connection that gets no slot or no thread is closed.
                let Some(slot) = connections.acquire() else { continue };
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    if let Err(error) = self.handle(stream) {
                        log::debug!("a connection has failed: {error:#}");
                    }
                    drop(slot);
                });
            }
        })
    }

    fn handle(&self, stream: TcpStream) -> Result<()> {
        // Nagle's algorithm would hold a short reply back until the next one.
        stream.set_nodelay(true)?;
        let Ok(request) = http::parse_request(&http::read_head(&stream)?) else {
            return Response::empty(StatusCode::BAD_REQUEST).send(&stream, &Method::GET);
        };
        let response = self.respond(&request);
        response.send(&stream, request.method())?;
        if response.status == StatusCode::SWITCHING_PROTOCOLS {
            self.engines.serve(stream);
        }
        Ok(())
    }

    fn respond(&self, request: &Request) -> Response<'_> {
        if let Err(reason) = self.guard.check(request) {
            return Response::text(StatusCode::FORBIDDEN, reason);
        }
        let _ = self.arrivals.0.try_send(());
        let Some(name) = request.uri().path().strip_prefix(self.guard.root()) else {
            // The page's relative links need the slash after the secret.
            return Response::redirect(self.guard.root());
        };
        if !matches!(*request.method(), Method::GET | Method::HEAD) {
            return Response::empty(StatusCode::METHOD_NOT_ALLOWED);
        }
        match (name, &self.game_file) {
            ("", _) => assets::serve("board/index.html"),
            ("socket", _) => Response::upgrade_to_websocket(request),
            ("file", Some(file)) => Response::new(StatusCode::OK, "application/octet-stream", &file.bytes),
            ("file-name", Some(file)) => Response::text(StatusCode::OK, &file.name),
            _ => assets::serve(name),
        }
    }
}
