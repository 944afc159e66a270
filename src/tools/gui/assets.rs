//! Serving the board's files, which are built into the program.

use tungstenite::http::StatusCode;

use super::http::Response;
use crate::tools::web;

pub fn serve(name: &str) -> Response<'static> {
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    match web::DRAWING.iter().chain(web::BOARD).find(|file| file.name == name) {
        Some(file) => Response::new(StatusCode::OK, content_type, file.text.as_bytes()),
        None => Response::empty(StatusCode::NOT_FOUND),
    }
}
