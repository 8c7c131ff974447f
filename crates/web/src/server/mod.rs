//! Serves the page and answers its requests, for one person on this machine.

mod documents;
mod engines;
mod guard;
mod lines;
mod page;

use std::{
    net::{self, Ipv4Addr},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result};
use base64::{Engine, prelude::BASE64_STANDARD};
use documents::{Documents, Id};
use engines::Engines;
use guard::{Guard, WRONG_TOKEN};
use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::{
    Method, StatusCode,
    body::{Body, Bytes, Incoming},
    header,
    http::response::Builder,
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use lines::AnswerLines;
use pentad_app::{
    Knowledge,
    service::{MAX_REQUEST_BYTES, Request},
};
use pentad_core::engine::Settings;
use serde_json::json;
use tokio::{
    io,
    net::{TcpListener, TcpStream},
    runtime,
    task::spawn_blocking,
    time::{sleep, timeout},
};

type Response = hyper::Response<Either<Full<Bytes>, AnswerLines>>;

/// How long a client may take to send a request's head, to send its body, or to read on.
const TIMEOUT: Duration = Duration::from_secs(30);
/// How long the rest of a refused request is read.
const LINGER: Duration = Duration::from_secs(2);
const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";

/// What a tab of an earlier launch gets when it is reloaded. It holds no secret, and loads nothing.
const RESTARTED: &str = include_str!("restarted.html");
const RESTARTED_POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; \
    style-src 'unsafe-inline'; frame-ancestors 'none'";

/// On the same port, the tabs of an earlier launch find the new one, and preferences stay.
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
    listener: net::TcpListener,
    guard: Guard,
    engines: Engines,
    documents: Documents,
    file_json: Bytes,
}

impl Server {
    /// Listens on loopback: on this port, or else on the usual one or any that is free. The page
    /// keeps its documents in `folder`.
    pub fn new(
        port: Option<u16>,
        file: Option<GivenFile>,
        folder: PathBuf,
        settings: Settings,
        knowledge: Knowledge,
    ) -> Result<Self> {
        let bind = |port| {
            let listener = net::TcpListener::bind((Ipv4Addr::LOCALHOST, port));
            listener.with_context(|| format!("cannot listen on port {port}"))
        };
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
        let file = file.map(|GivenFile { name, bytes }| {
            json!({ "name": name, "base64": BASE64_STANDARD.encode(bytes) })
        });
        Ok(Self {
            guard: Guard::new(listener.local_addr()?.port())?,
            engines: Engines::new(settings, knowledge),
            documents: Documents::new(folder),
            file_json: json!(file).to_string().into(),
            listener,
        })
    }

    /// The page's address, with the token that lets a browser in.
    pub fn address(&self) -> String {
        self.guard.address()
    }

    /// Serves until the process ends. It returns only if it cannot begin.
    pub fn run(self) -> Result<()> {
        let server = Arc::new(self);
        runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            server.listener.set_nonblocking(true)?;
            let listener = TcpListener::from_std(server.listener.try_clone()?)?;
            loop {
                match listener.accept().await {
                    Ok((stream, _)) => drop(tokio::spawn(server.clone().attend(stream))),
                    // Out of file handles, say. Other connections may soon free some.
                    Err(_) => sleep(Duration::from_millis(50)).await,
                }
            }
        })
    }

    /// Serves a connection. A failure concerns only the other end, which has seen it.
    async fn attend(self: Arc<Self>, mut stream: TcpStream) {
        drop(stream.set_nodelay(true));
        let service = service_fn(|request| self.clone().respond(request));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(TIMEOUT).keep_alive(false);
        drop(http.serve_connection(TokioIo::new(&mut stream), service).await);
        // Closing with bytes unread would reset the connection, and lose a refusal on its way.
        drop(timeout(LINGER, io::copy(&mut stream, &mut io::sink())).await);
    }

    async fn respond(self: Arc<Self>, request: hyper::Request<Incoming>) -> Result<Response> {
        let path = match self.guard.admit(&request) {
            Ok(path) => path,
            Err(WRONG_TOKEN) if wants_a_page(&request) => return restarted(),
            Err(reason) => return refuse(StatusCode::FORBIDDEN, reason),
        };
        if matches!(path, "/ask" | "/resources") || path.starts_with("/documents") {
            let path = path.to_owned();
            let (head, body) = request.into_parts();
            let Some(body) = read(body).await? else {
                let reason = format!("over the limit of {} MiB", MAX_REQUEST_BYTES >> 20);
                return refuse(StatusCode::PAYLOAD_TOO_LARGE, reason);
            };
            return match (head.method, &*path) {
                (Method::POST, "/ask") => self.answer(body),
                (Method::POST, "/resources") => self.set_resources(&body),
                (method, _) => spawn_blocking(move || self.keep(&method, &path, &body)).await?,
            };
        }
        match (request.method().clone(), path) {
            (Method::GET, "/file") => send(head("application/json"), self.file_json.clone()),
            (Method::GET, "") => {
                let found = head("text/plain").status(StatusCode::FOUND);
                send(found.header(header::LOCATION, format!("{}/", request.uri().path())), "")
            }
            (method, path) => match page::file(path).filter(|_| method == Method::GET) {
                Some((kind, bytes)) => send(head(kind), bytes),
                None => refuse(StatusCode::NOT_FOUND, "there is no such page"),
            },
        }
    }

    /// Streams the answer's lines. Closing the connection cancels the request.
    fn answer(self: Arc<Self>, bytes: Bytes) -> Result<Response> {
        let lines = AnswerLines::spawn(move |control, say| match Request::parse(&bytes) {
            Ok(request) => self.engines.answer(request, control, say),
            Err(refusal) => refusal,
        })?;
        Ok(head("application/jsonl").body(Either::Right(lines))?)
    }

    /// Takes `[threads, megabytes]`, of which either may be `null`, and gives what now holds.
    fn set_resources(&self, body: &[u8]) -> Result<Response> {
        let wanted = serde_json::from_slice(body).map_err(anyhow::Error::from);
        match wanted.and_then(|(threads, megabytes)| self.engines.resize(threads, megabytes)) {
            Ok(now) => send(head("application/json"), json!(now).to_string()),
            Err(error) => refuse(StatusCode::BAD_REQUEST, error.to_string()),
        }
    }

    /// Lists, loads, adds to or removes documents. It waits for the disk.
    fn keep(&self, method: &Method, path: &str, body: &[u8]) -> Result<Response> {
        let mut parts = path.split('/').skip(1);
        let (name, id) = (parts.next(), parts.next().map(Id::parse));
        let at = parts.next().map(|at| at.parse().ok());
        let documents = &self.documents;
        let done = match (method, name, id, at) {
            (&Method::GET, Some("documents"), None, None) => {
                documents.list().map(|list| send(head("application/json"), list.to_string()))
            }
            (&Method::GET, Some("documents"), Some(Some(id)), None) => documents
                .load(&id)
                .map(|bytes| send(head("application/jsonl"), bytes.unwrap_or_default())),
            (&Method::PUT, Some("documents"), Some(Some(id)), Some(Some(at))) => {
                let mut parts = body.splitn(2, |&byte| byte == b'\n');
                let [card, lines] = [(); 2].map(|()| parts.next().unwrap_or_default());
                let is_written = documents.append(&id, at, lines, card);
                is_written.map(|is_written| send(head("application/json"), is_written.to_string()))
            }
            (&Method::DELETE, Some("documents"), Some(Some(id)), None) => {
                documents.remove(&id).map(|()| send(head("text/plain"), ""))
            }
            _ => return refuse(StatusCode::NOT_FOUND, "there is no such request"),
        };
        done.unwrap_or_else(|error| {
            refuse(StatusCode::INSUFFICIENT_STORAGE, documents.explain(&error))
        })
    }
}

fn wants_a_page(request: &hyper::Request<Incoming>) -> bool {
    request
        .headers()
        .get(header::ACCEPT)
        .is_some_and(|types| types.as_bytes().starts_with(b"text/html"))
}

fn restarted() -> Result<Response> {
    let mut response =
        send(head("text/html; charset=utf-8").status(StatusCode::FORBIDDEN), RESTARTED)?;
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, RESTARTED_POLICY.parse()?);
    Ok(response)
}

/// A request's body, unless it is too long.
async fn read(body: Incoming) -> Result<Option<Bytes>> {
    if body.size_hint().lower() > MAX_REQUEST_BYTES as u64 {
        return Ok(None);
    }
    match timeout(TIMEOUT, Limited::new(body, MAX_REQUEST_BYTES).collect()).await? {
        Ok(body) => Ok(Some(body.to_bytes())),
        Err(error) if error.is::<LengthLimitError>() => Ok(None),
        Err(error) => Err(anyhow::Error::from_boxed(error)),
    }
}

/// The headers of every response.
fn head(media_type: &str) -> Builder {
    Builder::new()
        .header(header::CONTENT_TYPE, media_type)
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::CONTENT_SECURITY_POLICY, POLICY)
        .header(header::REFERRER_POLICY, "same-origin")
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
}

fn send(head: Builder, body: impl Into<Bytes>) -> Result<Response> {
    Ok(head.body(Either::Left(Full::new(body.into())))?)
}

fn refuse(status: StatusCode, reason: impl Into<Bytes>) -> Result<Response> {
    send(head("text/plain").status(status), reason)
}
