//! The desktop's own dialog for files, which is waited for on another thread.

use std::future::Future;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::window::Waker;

/// Where rfd says that neither a portal nor zenity could show a dialog. To its caller, that is a cancel.
const GIVING_UP: &str = "rfd::backend::xdg_desktop_portal";

static FAILURE: Mutex<Option<String>> = Mutex::new(None);

#[derive(Clone)]
pub enum Reply {
    Chosen(PathBuf),
    Cancelled,
    /// No dialog could be shown, for this reason.
    Failed(String),
}

/// Gives the place where the reply will be when the window is woken.
pub fn wait_for(
    choice: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static,
    waker: Waker,
) -> Arc<OnceLock<Reply>> {
    let reply = Arc::new(OnceLock::new());
    let place = reply.clone();
    std::thread::spawn(move || {
        let chosen = pollster::block_on(choice).map(|file| Reply::Chosen(file.into()));
        let failure = FAILURE.lock().unwrap_or_else(PoisonError::into_inner).take();
        place.get_or_init(|| chosen.or(failure.map(Reply::Failed)).unwrap_or(Reply::Cancelled));
        waker();
    });
    reply
}

/// Makes `logger` the program's, and listens in for dialogs that could not be shown.
pub fn install_logger(logger: env_logger::Logger) {
    log::set_max_level(logger.filter().max(log::LevelFilter::Error));
    log::set_boxed_logger(Box::new(Listener(logger))).ok();
}

struct Listener(env_logger::Logger);

impl log::Log for Listener {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        self.0.enabled(metadata)
    }

    fn log(&self, record: &log::Record) {
        if (record.target(), record.level()) == (GIVING_UP, log::Level::Error) {
            *FAILURE.lock().unwrap_or_else(PoisonError::into_inner) =
                Some(record.args().to_string());
        }
        self.0.log(record);
    }

    fn flush(&self) {
        self.0.flush();
    }
}
