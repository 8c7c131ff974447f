//! Ctrl-C, a closed terminal and `kill`, for both programs.

/// Has a thread of its own call `handler`, in place of ending the program. It can be set once.
pub fn on_signal(handler: impl FnMut() + Send + 'static) -> anyhow::Result<()> {
    // Whoever starts a program under `nohup` wants it to outlive the terminal.
    #[cfg(unix)]
    // SAFETY: ignoring a signal runs no code of ours.
    let ignore_hangups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN };
    #[cfg(not(unix))]
    let ignore_hangups = || false;
    let were_ignored = ignore_hangups();
    ctrlc::set_handler(handler)?;
    if were_ignored {
        ignore_hangups();
    }
    Ok(())
}
