//! Keeps out other sites that the browser shows, and other users of this machine.

use anyhow::{Result, anyhow};
use hyper::{
    Request,
    body::Incoming,
    header::{HOST, ORIGIN},
};

pub const WRONG_TOKEN: &str = "wrong token: use the address that `pentad board` printed this time";

pub struct Guard {
    port: u16,
    /// The first part of every path. There it needs no cookie, and survives a reload.
    token: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot make a token: {error}"))?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// The path after the token, or why the request is refused.
    pub fn admit<'a>(&self, request: &'a Request<Incoming>) -> Result<&'a str, &'static str> {
        let values = |name| request.headers().get_all(name).iter().map(|it| it.to_str().ok());
        // Another site's name may have been made to resolve to this machine.
        let host = match Vec::from_iter(values(HOST))[..] {
            [Some(host)] if self.is_our_host(host) => host,
            _ => return Err("wrong Host: use the address that `pentad board` printed"),
        };
        if !values(ORIGIN)
            .all(|origin| origin.and_then(|it| it.strip_prefix("http://")) == Some(host))
        {
            return Err("wrong Origin: only the board's own page may ask");
        }
        let path = request.uri().path().trim_start_matches('/');
        let (token, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
        if !self.is_our_token(token) {
            return Err(WRONG_TOKEN);
        }
        Ok(rest)
    }

    fn is_our_host(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
    }

    /// Looks at every byte, so that the time taken tells nothing.
    fn is_our_token(&self, token: &str) -> bool {
        let pairs = token.bytes().zip(self.token.bytes());
        token.len() == self.token.len() && pairs.fold(0, |bits, (a, b)| bits | (a ^ b)) == 0
    }
}
