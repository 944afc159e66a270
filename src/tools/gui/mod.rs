//! The server behind `sowflip gui`. It hands out the page, and gives each WebSocket an engine of its own.

mod assets;
mod bridge;
mod guard;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};

use crate::engine::Engine;
use bridge::Engines;
use guard::Guard;

/// A browser keeps the last game by the port, so the same one is tried first.
const USUAL_PORT: u16 = 7648;

/// The one file that the page may have: that which the user named.
pub struct Offered {
    pub name: String,
    pub bytes: axum::body::Bytes,
}

struct Site {
    engines: Engines,
    offered: Option<Offered>,
}

pub struct Server {
    listener: TcpListener,
    guard: Arc<Guard>,
    site: Arc<Site>,
}

impl Server {
    pub fn listen(
        port: Option<u16>,
        offered: Option<Offered>,
        new_engine: impl Fn() -> Result<Engine> + Send + Sync + 'static,
    ) -> Result<Self> {
        let wanted = port.unwrap_or(USUAL_PORT);
        let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, wanted)) {
            Err(error)
                if port.is_none() && matches!(error.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied) =>
            {
                TcpListener::bind((Ipv4Addr::LOCALHOST, 0))
            }
            bound => bound,
        };
        let listener = listener.with_context(|| format!("cannot listen on port {wanted}"))?;
        listener.set_nonblocking(true)?;
        let guard = Arc::new(Guard::new(listener.local_addr()?.port())?);
        Ok(Self { listener, guard, site: Arc::new(Site { engines: Engines::new(new_engine), offered }) })
    }

    pub fn address(&self) -> String {
        self.guard.address() + if self.site.offered.is_some() { "#file" } else { "" }
    }

    /// Serves until the process is ended. The engines are threads, so they end with it.
    pub fn run(self) -> Result<()> {
        let router = Router::new()
            .route("/{secret}/", get(|| async { assets::serve("board/index.html") }))
            .route("/{secret}/socket", get(socket))
            .route("/{secret}/file", get(file))
            .route("/{secret}/file-name", get(file_name))
            .route(
                "/{secret}/{*name}",
                get(|Path((_, name)): Path<(String, String)>| async move { assets::serve(&name) }),
            )
            .with_state(self.site)
            .layer(middleware::from_fn_with_state(self.guard, guard::admit));
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            // Otherwise a short reply may wait for the next.
            let listener =
                tokio::net::TcpListener::from_std(self.listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
            Ok(axum::serve(listener, router).await?)
        })
    }
}

async fn socket(State(site): State<Arc<Site>>, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(bridge::LARGEST_MESSAGE).max_frame_size(bridge::LARGEST_MESSAGE);
    upgrade.on_upgrade(|socket| async move { site.engines.converse(socket).await })
}

async fn file(State(site): State<Arc<Site>>) -> Result<Response, StatusCode> {
    Ok(site.offered.as_ref().ok_or(StatusCode::NOT_FOUND)?.bytes.clone().into_response())
}

async fn file_name(State(site): State<Arc<Site>>) -> Result<Response, StatusCode> {
    let name = site.offered.as_ref().ok_or(StatusCode::NOT_FOUND)?.name.clone();
    Ok(name.into_response())
}
