//! One request and its response on a connection. `ureq-proto` speaks HTTP; this moves its bytes.

use std::{
    io::{self, Read, Write},
    net::{Shutdown, TcpStream},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use ureq_proto::{
    http::{Request, Response, StatusCode, header, response::Builder},
    server::{RecvRequestResult, Reply, SendResponseResult, state::SendBody},
};

const MAX_HEAD_BYTES: usize = 64 << 10;
const CHUNK: usize = 64 << 10;
const TIMEOUT: Duration = Duration::from_secs(30);
const LINGER: Duration = Duration::from_secs(2);

const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";

pub struct Exchange<'a> {
    stream: &'a TcpStream,
    /// Received, and not yet understood.
    input: Vec<u8>,
    state: RecvRequestResult,
}

impl<'a> Exchange<'a> {
    /// Reads a request up to its body.
    pub fn begin(stream: &'a TcpStream) -> Result<(Request<()>, Self)> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream.set_write_timeout(Some(TIMEOUT))?;
        let (mut reply, mut input) = (Reply::new()?, Vec::new());
        loop {
            receive(stream, &mut input)?;
            if let (used, Some(head)) = reply.try_request(&input)? {
                input.drain(..used);
                let state = reply.proceed().context("the request has no head")?;
                return Ok((head, Self { stream, input, state }));
            }
        }
    }

    /// The request's body, unless it is longer than `limit`.
    pub fn read_body(mut self, limit: usize) -> Result<(Option<Vec<u8>>, Self)> {
        let (mut body, mut piece) = (Vec::new(), vec![0; CHUNK]);
        if let RecvRequestResult::Send100(reply) = self.state {
            let (length, reply) = reply.accept(&mut piece)?;
            self.stream.write_all(&piece[..length])?;
            self.state = RecvRequestResult::RecvBody(reply);
        }
        while let RecvRequestResult::RecvBody(reply) = &mut self.state {
            if reply.remaining().unwrap_or(0).saturating_add(body.len() as u64) > limit as u64 {
                return Ok((None, self));
            } else if reply.is_ended() {
                break;
            }
            let (used, length) = reply.read(&self.input, &mut piece)?;
            self.input.drain(..used);
            body.extend(&piece[..length]);
            if used == 0 {
                receive(self.stream, &mut self.input)?;
            }
        }
        Ok((Some(body), self))
    }

    pub fn send(self, kind: &str, bytes: &[u8]) -> Result<()> {
        let mut body = self.stream(kind)?;
        body.write(bytes)?;
        body.finish()
    }

    /// Begins a response whose body follows piece by piece.
    pub fn stream(self, kind: &str) -> Result<Body<'a>> {
        self.respond(Response::builder().header(header::CONTENT_TYPE, kind))
    }

    pub fn redirect(self, path: &str) -> Result<()> {
        let head = Response::builder().status(StatusCode::FOUND).header(header::LOCATION, path);
        self.respond(head)?.finish()
    }

    pub fn refuse(self, status: StatusCode, reason: &str) -> Result<()> {
        let mut stream = self.stream;
        let head = Response::builder().status(status).header(header::CONTENT_TYPE, "text/plain");
        let mut body = self.respond(head)?;
        body.write(reason.as_bytes())?;
        body.end()?;
        // Closing with bytes unread would reset the connection, and lose the reason on its way.
        stream.shutdown(Shutdown::Write)?;
        stream.set_read_timeout(Some(LINGER))?;
        let began = Instant::now();
        while began.elapsed() < LINGER && stream.read(&mut body.output)? > 0 {}
        Ok(())
    }

    fn respond(mut self, head: Builder) -> Result<Body<'a>> {
        let head = head
            .header(header::CONNECTION, "close")
            .header(header::CACHE_CONTROL, "no-store")
            .header(header::CONTENT_SECURITY_POLICY, POLICY)
            .header(header::REFERRER_POLICY, "same-origin")
            .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
        let reply = match self.state {
            RecvRequestResult::Send100(reply) => reply.reject(),
            RecvRequestResult::RecvBody(reply) => reply.abandon(),
            RecvRequestResult::ProvideResponse(reply) => reply,
        };
        let (mut reply, mut output) = (reply.provide(head.body(())?)?, vec![0; CHUNK]);
        while !reply.is_finished() {
            let length = reply.write(&mut output)?;
            self.stream.write_all(&output[..length])?;
        }
        let reply = match reply.proceed() {
            SendResponseResult::SendBody(reply) => Some(reply),
            SendResponseResult::Cleanup(_) => None,
        };
        Ok(Body { stream: self.stream, reply, output })
    }
}

/// A response's body, on its way.
pub struct Body<'a> {
    stream: &'a TcpStream,
    /// The response to `HEAD` has none.
    reply: Option<Reply<SendBody>>,
    output: Vec<u8>,
}

impl Body<'_> {
    pub fn write(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            bytes = &bytes[self.write_some(bytes)?..];
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        let ended = self.end();
        self.stream.shutdown(Shutdown::Both)?;
        ended
    }

    fn end(&mut self) -> Result<()> {
        self.write_some(&[]).map(drop)
    }

    fn write_some(&mut self, bytes: &[u8]) -> Result<usize> {
        let Some(reply) = &mut self.reply else { return Ok(bytes.len()) };
        let (used, length) = reply.write(bytes, &mut self.output)?;
        self.stream.write_all(&self.output[..length])?;
        Ok(used)
    }
}

fn receive(mut stream: &TcpStream, input: &mut Vec<u8>) -> Result<()> {
    ensure!(input.len() < MAX_HEAD_BYTES, "the request's head has no end");
    let mut piece = [0; CHUNK];
    let length = stream.read(&mut piece)?;
    ensure!(length > 0, io::Error::from(io::ErrorKind::UnexpectedEof));
    input.extend(&piece[..length]);
    Ok(())
}
