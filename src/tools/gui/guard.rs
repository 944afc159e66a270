//! Who may talk to the server. Any site that the user visits can send requests to loopback, and so can
//! the machine's other users.

use std::sync::Arc;

use anyhow::{Context, Result};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use subtle::ConstantTimeEq;

const PROTECTIONS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-cache"),
];

pub struct Guard {
    port: u16,
    /// The first part of every path.
    secret: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).context("the system gives no random numbers")?;
        Ok(Self { port, secret: format!("{:032x}", u128::from_ne_bytes(bytes)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    fn objection(&self, request: &Request) -> Option<&'static str> {
        let named = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
        let host = named(header::HOST).unwrap_or_default();
        // Browsers leave out the port that is HTTP's own.
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let secret = request.uri().path().split('/').nth(1).unwrap_or_default();
        if !["127.0.0.1", "localhost"].contains(&name) || port.parse() != Ok(self.port) {
            Some("Sowflip answers only under the name of this machine.")
        } else if named(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            Some("Sowflip answers only its own page.")
        } else if !bool::from(secret.as_bytes().ct_eq(self.secret.as_bytes())) {
            Some(
                "Open the whole address that `sowflip gui` has printed. It is new at each start; your last game is kept.",
            )
        } else {
            None
        }
    }
}

pub async fn admit(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.objection(&request) {
        Some(objection) => (StatusCode::FORBIDDEN, objection).into_response(),
        None if request.uri().path().ends_with(&guard.secret) => {
            Redirect::temporary(&format!("/{}/", guard.secret)).into_response()
        }
        None => next.run(request).await,
    };
    response.headers_mut().extend(PROTECTIONS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
