//! The signals that ask a run to stop, so that it can write what it has.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Whether the process has been asked to stop.
pub struct Signals {
    /// The number of the latest, or 0.
    received: Arc<AtomicUsize>,
}

impl Signals {
    /// From here on they only ask. A second Ctrl-C ends the process, but the others do not, since
    /// `timeout` and a closing terminal each send theirs twice.
    pub fn catch() -> Result<Self> {
        let (received, is_second) = (Arc::default(), Arc::new(AtomicBool::new(false)));
        flag::register_conditional_shutdown(SIGINT, exit_status(SIGINT).into(), is_second.clone())?;
        flag::register(SIGINT, is_second)?;
        for signal in stopping() {
            flag::register_usize(signal, Arc::clone(&received), signal as usize)?;
        }
        Ok(Self { received })
    }

    /// The status to exit with, once one has come.
    pub fn received(&self) -> Option<u8> {
        let signal = self.received.load(Ordering::Relaxed);
        (signal != 0).then(|| exit_status(signal as c_int))
    }
}

/// Has another thread call `wake` when one comes, for a program that may be asleep.
pub fn notify(wake: impl Fn() + Send + Sync + 'static) -> Result<()> {
    #[cfg(unix)]
    {
        let mut signals = signal_hook::iterator::Signals::new(stopping())?;
        std::thread::spawn(move || signals.forever().for_each(|_| wake()));
    }
    // SAFETY: Windows handles Ctrl-C, which is all that it sends, on a thread of its own.
    #[cfg(windows)]
    unsafe {
        signal_hook::low_level::register(SIGINT, wake)?;
    }
    Ok(())
}

/// Ctrl-C, a request to end, and the loss of the terminal.
fn stopping() -> impl Iterator<Item = c_int> {
    [SIGINT, SIGTERM].into_iter().chain(hang_up())
}

/// What shells report for a process that a signal ended.
fn exit_status(signal: c_int) -> u8 {
    128 + signal as u8
}

/// SIGHUP, unless `nohup` has asked that it be ignored.
#[cfg(unix)]
fn hang_up() -> Option<c_int> {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads the old.
    let action = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action
    };
    (action.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}
