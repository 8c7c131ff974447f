//! The terminal: results, notes, colour, progress and Ctrl-C.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    process,
    sync::Mutex,
    time::{Duration, Instant},
};

use anyhow::{Error, Result};
use indicatif::{ProgressBar, ProgressStyle};
use pentad::engine::Control;
use pentad_app::{Fault, Knowledge, NoteSink};

use crate::signals::on_signal;

pub const NOTES: NoteSink = NoteSink(Some(|text| note(text)));

/// Prints a line. Unlike `println!`, it returns the error of a closed pipe.
pub fn say(line: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// Prints text that has its own line breaks.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    Ok(io::stdout().write_all(text.as_ref())?)
}

/// Prints a line on standard error. If that is closed, the work still goes on.
pub fn log(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn note(text: impl Display) {
    log(format_args!("note: {text}"));
}

/// An error and its causes, with a request's field named as its option is.
pub fn explain(error: &Error) -> String {
    let causes = error.chain().map(|cause| match cause.downcast_ref() {
        Some(Fault { field: Some(field), .. }) if field == "position" => {
            cause.to_string().replacen("position: ", "", 1)
        }
        Some(Fault { field: Some(field), .. }) => {
            format!("--{cause}").replacen(field, &field.replace('_', "-"), 1)
        }
        _ => cause.to_string(),
    });
    causes.collect::<Vec<_>>().join(": ")
}

/// A control that Ctrl-C stops.
pub fn interruptible() -> Result<Control> {
    let control = Control::new();
    let handle = control.clone();
    on_signal(move || handle.stop()).map(|()| control)
}

/// Lets Ctrl-C end the program only after `tidy` has run, and a `.db` has been saved.
pub fn exit_in_order(knowledge: &Knowledge, tidy: fn()) -> Result<()> {
    // A book that the handler held would never be closed.
    let unsaved = knowledge.needs_saving().then(|| knowledge.clone());
    on_signal(move || {
        tidy();
        if let Some(Err(error)) = unsaved.as_ref().map(Knowledge::save) {
            log(format_args!("error: {error:#}"));
        }
        process::exit(130);
    })
}

/// Whether stdout is a terminal whose user has not turned colour off.
pub fn wants_colour() -> bool {
    io::stdout().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|value| value != "dumb")
}

/// A bar on stderr that counts `total` of `unit`. It is hidden when stderr is no terminal.
pub fn progress_bar(total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{pos}}/{{len}} {unit}, {{eta}} left {{msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is valid");
    ProgressBar::new(total).with_style(style)
}

/// One line that is kept up to date on a terminal, and otherwise a line now and then.
pub struct Meter {
    pub bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl Meter {
    pub fn new(bar: ProgressBar) -> Self {
        Self { bar, last_line: Instant::now().into() }
    }

    pub fn show(&self, status: impl FnOnce() -> String) {
        const INTERVAL: Duration = Duration::from_secs(10);
        if io::stderr().is_terminal() {
            self.bar.set_message(status());
        } else if let Ok(mut last_line) = self.last_line.lock()
            && last_line.elapsed() >= INTERVAL
        {
            *last_line = Instant::now();
            log(status());
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
