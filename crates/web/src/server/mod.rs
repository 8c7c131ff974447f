//! Serves the page and answers its requests, for one person on this machine.

mod engines;
mod exchange;
mod guard;
mod page;

use std::{
    io,
    net::{Ipv4Addr, TcpListener, TcpStream},
    thread,
    time::Duration,
};

use anyhow::{Context, Result};
use base64::{Engine, prelude::BASE64_STANDARD};
use engines::Engines;
use exchange::Exchange;
use guard::Guard;
use pentad_core::engine::Control;
use pentad_service::{Handler, MAX_REQUEST_BYTES, Request, STACK_BYTES};
use serde_json::json;
use ureq_proto::http::{Method, StatusCode};

/// A browser keeps the page's saved work by port, so every launch tries the same one.
const USUAL_PORT: u16 = 7155;

/// The file that the page opens first.
pub struct GivenFile {
    /// Its name, without its folder.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl GivenFile {
    /// In base64, so much still fits in a request.
    pub const MAX_BYTES: usize = MAX_REQUEST_BYTES / 4 * 3 - (1 << 20);
}

/// The server of `pentad board`.
pub struct Server {
    listener: TcpListener,
    guard: Guard,
    engines: Engines,
    file_json: String,
}

impl Server {
    /// Listens on loopback: on this port, or else on the usual one or any that is free.
    pub fn new(
        port: Option<u16>,
        file: Option<GivenFile>,
        new_handler: impl Fn() -> Result<Handler> + Send + Sync + 'static,
    ) -> Result<Self> {
        let bind = |port| {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
            listener.with_context(|| format!("cannot listen on port {port}"))
        };
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
        let file = file.map(|GivenFile { name, bytes }| {
            json!({ "name": name, "base64": BASE64_STANDARD.encode(bytes) })
        });
        Ok(Self {
            guard: Guard::new(listener.local_addr()?.port())?,
            engines: Engines::new(Box::new(new_handler))?,
            file_json: json!(file).to_string(),
            listener,
        })
    }

    /// The page's address, with the token that lets a browser in.
    pub fn address(&self) -> String {
        self.guard.address()
    }

    /// Gives each connection a thread, until the process ends.
    pub fn run(&self) -> ! {
        thread::scope(|scope| {
            loop {
                let started = self.listener.accept().and_then(|(stream, _)| {
                    // A connection that fails concerns only the other end, which has seen it fail.
                    let attend = move || drop(self.attend(&stream));
                    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, attend)
                });
                if started.is_err() {
                    thread::sleep(Duration::from_millis(50)); // Others may soon free what is lacking.
                }
            }
        })
    }

    fn attend(&self, stream: &TcpStream) -> Result<()> {
        let (head, exchange) = Exchange::begin(stream)?;
        let path = match self.guard.admit(&head) {
            Ok(path) => path,
            Err(reason) => return exchange.refuse(StatusCode::FORBIDDEN, reason),
        };
        match (head.method().clone(), path) {
            (Method::POST, "/ask") => match exchange.read_body(MAX_REQUEST_BYTES)? {
                (Some(body), exchange) => self.answer(Request::parse(&body), exchange, stream),
                (None, exchange) => {
                    let reason = format!("over the limit of {} MiB", MAX_REQUEST_BYTES >> 20);
                    exchange.refuse(StatusCode::PAYLOAD_TOO_LARGE, &reason)
                }
            },
            (Method::GET, "/file") => exchange.send("application/json", self.file_json.as_bytes()),
            (Method::GET, "") => exchange.redirect(&format!("{}/", head.uri().path())),
            (method, path) => match page::file(path).filter(|_| method == Method::GET) {
                Some((kind, bytes)) => exchange.send(kind, bytes),
                None => exchange.refuse(StatusCode::NOT_FOUND, "there is no such page"),
            },
        }
    }

    /// Streams the answer's lines. Closing the connection cancels the request.
    fn answer(
        &self,
        request: Result<Request, String>,
        exchange: Exchange,
        stream: &TcpStream,
    ) -> Result<()> {
        let (control, mut body) = (Control::new(), exchange.stream("application/jsonl")?);
        let mut say = |line: String| {
            if body.write((line + "\n").as_bytes()).is_err() {
                control.stop();
            }
        };
        let request = match request {
            Ok(request) => request,
            Err(refusal) => {
                say(refusal);
                return body.finish();
            }
        };
        let (mut watched, stopper) = (stream.try_clone()?, control.clone());
        watched.set_read_timeout(None)?;
        thread::Builder::new().spawn(move || {
            drop(io::copy(&mut watched, &mut io::sink()));
            stopper.stop();
        })?;
        let answer = self.engines.answer(request, &control, &mut say);
        say(answer);
        body.finish()
    }
}
