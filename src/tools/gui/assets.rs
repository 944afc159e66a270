//! Serving the files of the page.

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};

use crate::tools::web;

pub fn serve(name: &str) -> Response {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    match web::DRAWING.iter().chain(web::BOARD).find(|file| file.name == name) {
        Some(file) => ([(CONTENT_TYPE, kind)], file.text).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
