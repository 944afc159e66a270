//! Reading an HTTP request and writing its response.

use std::io::{BufRead, BufReader, BufWriter, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tungstenite::handshake::server::create_response;
use tungstenite::http::header::{self, HeaderMap, HeaderValue};
use tungstenite::http::{Method, StatusCode};

use super::guard::SECURITY_HEADERS;

pub type Request = tungstenite::http::Request<()>;

/// A browser also sends the cookies of every other server on this machine, so a head can be long.
const MAX_HEAD_BYTES: u64 = 512 << 10;

const MAX_HEADERS: usize = 100;

/// A client that sends no request must not keep its thread.
const READ_TIMEOUT: Duration = Duration::from_secs(30);

/// Reads the request line and the headers, up to the empty line. No request to this server has a body.
pub fn read_head(stream: &TcpStream) -> Result<Vec<u8>> {
    stream.set_read_timeout(Some(READ_TIMEOUT))?;
    let mut reader = BufReader::new(stream.take(MAX_HEAD_BYTES));
    let mut head = Vec::new();
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        ensure!(reader.read_until(b'\n', &mut head)? > 0, "the request is incomplete or too long");
    }
    // A WebSocket may be silent for any length of time.
    stream.set_read_timeout(None)?;
    Ok(head)
}

pub fn parse_request(head: &[u8]) -> Result<Request> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut parsed = httparse::Request::new(&mut headers);
    parsed.parse(head)?;
    let mut request =
        Request::builder().method(parsed.method.context("no method")?).uri(parsed.path.context("no path")?);
    for header in parsed.headers {
        request = request.header(header.name, header.value);
    }
    Ok(request.body(())?)
}

pub struct Response<'a> {
    pub status: StatusCode,
    headers: HeaderMap,
    body: &'a [u8],
}

impl<'a> Response<'a> {
    pub fn new(status: StatusCode, content_type: &'static str, body: &'a [u8]) -> Self {
        let mut headers = HeaderMap::new();
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
        headers.insert(header::CONTENT_LENGTH, body.len().into());
        headers.insert(header::CONNECTION, HeaderValue::from_static("close"));
        Self { status, headers, body }
    }

    pub fn text(status: StatusCode, text: &'a str) -> Self {
        Self::new(status, "text/plain; charset=utf-8", text.as_bytes())
    }

    pub fn empty(status: StatusCode) -> Self {
        Self::text(status, "")
    }

    pub fn redirect(path: &str) -> Self {
        let mut response = Self::empty(StatusCode::TEMPORARY_REDIRECT);
        response.headers.insert(header::LOCATION, path.parse().expect("the server's own paths are ASCII"));
        response
    }

    /// Accepts the opening handshake of a WebSocket, or refuses a request that is not one.
    pub fn upgrade_to_websocket(request: &Request) -> Self {
        match create_response(request) {
            Ok(accepted) => Self { status: accepted.status(), headers: accepted.headers().clone(), body: &[] },
            Err(_) => Self::empty(StatusCode::BAD_REQUEST),
        }
    }

    pub fn send(&self, stream: &TcpStream, request_method: &Method) -> Result<()> {
        let mut out = BufWriter::new(stream);
        write!(out, "HTTP/1.1 {}\r\n", self.status)?;
        for (name, value) in &self.headers {
            write!(out, "{name}: {}\r\n", value.to_str()?)?;
        }
        for (name, value) in SECURITY_HEADERS {
            write!(out, "{name}: {value}\r\n")?;
        }
        write!(out, "\r\n")?;
        if request_method != Method::HEAD {
            out.write_all(self.body)?;
        }
        Ok(out.flush()?)
    }
}
