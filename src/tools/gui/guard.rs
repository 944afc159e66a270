//! Access control. Listening on loopback is not enough, because any site that the user visits can send
//! requests there, and so can the machine's other users.

use anyhow::{Context, Result};
use subtle::ConstantTimeEq;
use tungstenite::http::{Request, header};

/// Every response has these. They keep the page from loading anything from elsewhere, from being framed, and from
/// passing its secret address on.
pub const SECURITY_HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-cache"),
];

pub struct Guard {
    port: u16,
    /// `/SECRET/`, with which every path starts.
    root: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).context("the system gives no random numbers")?;
        Ok(Self { port, root: format!("/{:032x}/", u128::from_ne_bytes(secret)) })
    }

    pub fn root(&self) -> &str {
        &self.root
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}{}", self.port, self.root)
    }

    /// The error is the reason for the refusal, which the user is shown.
    pub fn check(&self, request: &Request<()>) -> Result<(), &'static str> {
        let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));

        // This stops DNS rebinding, in which a site points its own name at this machine.
        let host = header(header::HOST).unwrap_or_default();
        // Browsers leave out HTTP's default port.
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        if !["127.0.0.1", "localhost"].contains(&name) || port.parse() != Ok(self.port) {
            return Err("Sowflip answers only under the name of this machine.");
        }

        // Browsers let any page open a WebSocket to any server, but they say which page it is.
        if header(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Err("Sowflip answers only its own page.");
        }

        // The comparison takes constant time, so that its duration gives no part of the secret away.
        let given = request.uri().path().split('/').nth(1).unwrap_or_default();
        let secret = self.root.trim_matches('/');
        if !bool::from(given.as_bytes().ct_eq(secret.as_bytes())) {
            return Err(
                "Open the whole address that `sowflip gui` has printed. It is new at each start; your last game is kept.",
            );
        }
        Ok(())
    }
}
