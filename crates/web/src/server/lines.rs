//! A response's body that a thread writes line by line, and that stops the thread when it is dropped.

use std::{
    convert::Infallible,
    io,
    pin::Pin,
    task::{Context, Poll},
    thread,
};

use hyper::body::{Body, Bytes, Frame};
use pentad_app::service::STACK_BYTES;
use pentad_core::engine::Control;
use tokio::{runtime::Handle, sync::mpsc};

use super::TIMEOUT;

pub struct AnswerLines {
    receiver: mpsc::Receiver<String>,
    control: Control,
}

impl AnswerLines {
    /// Runs `work`, which may send lines as it goes and returns the last one.
    pub fn spawn(
        work: impl FnOnce(&Control, &mut dyn FnMut(String)) -> String + Send + 'static,
    ) -> io::Result<Self> {
        let ((sender, receiver), runtime) = (mpsc::channel(64), Handle::current());
        let control = Control::new();
        let lines = Self { receiver, control: control.clone() };
        thread::Builder::new().name("answer".into()).stack_size(STACK_BYTES).spawn(move || {
            let mut send = |line: String| {
                // A client that no longer reads is as good as gone.
                if runtime.block_on(sender.send_timeout(line + "\n", TIMEOUT)).is_err() {
                    control.stop();
                }
            };
            let last = work(&control, &mut send);
            send(last);
        })?;
        Ok(lines)
    }
}

impl Body for AnswerLines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.receiver.poll_recv(context).map(|line| Some(Ok(Frame::data(line?.into()))))
    }
}

/// hyper drops the body as soon as the client closes the connection.
impl Drop for AnswerLines {
    fn drop(&mut self) {
        self.control.stop();
    }
}
