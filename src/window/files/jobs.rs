//! Slow work with files, done in order on another thread so that frames keep coming.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::{Context, Result};

use crate::window::Waker;
use crate::window::editor::Editor;

type Work = Box<dyn FnOnce() + Send>;
type Sequel = Box<dyn FnOnce(&mut Editor) -> Result<()>>;

pub struct Jobs {
    queue: Sender<Work>,
    /// Has a message for each job that has ended.
    ended: Receiver<()>,
    sequels: VecDeque<Sequel>,
}

impl Jobs {
    pub fn start(waker: Waker) -> Self {
        let ((queue, waiting), (end, ended)) = (channel::<Work>(), channel());
        std::thread::spawn(move || {
            for work in waiting {
                // Its sequel reports a job that panicked, and those after it must still run.
                catch_unwind(AssertUnwindSafe(work)).ok();
                end.send(()).ok();
                waker();
            }
        });
        Self { queue, ended, sequels: VecDeque::new() }
    }

    /// Runs `work` on the other thread, and then `sequel` on this one. An error from either is shown.
    pub fn add<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
        sequel: impl FnOnce(&mut Editor, T) -> Result<()> + 'static,
    ) {
        let (answer, answered) = channel();
        self.queue.send(Box::new(move || drop(answer.send(work())))).ok();
        self.sequels.push_back(Box::new(move |editor| {
            sequel(editor, answered.recv().context("work on a file stopped short")??)
        }));
    }

    pub fn is_busy(&self) -> bool {
        !self.sequels.is_empty()
    }
}

/// Runs the sequels of the jobs that have ended, and says whether there were any.
pub fn finish(editor: &mut Editor) -> bool {
    let ended = editor.jobs.ended.try_iter().count();
    for sequel in editor.jobs.sequels.drain(..ended).collect::<Vec<_>>() {
        editor.attempt(sequel);
    }
    ended > 0
}

/// The same, waiting for every job.
pub fn finish_all(editor: &mut Editor) {
    while let Some(sequel) = editor.jobs.sequels.pop_front() {
        editor.attempt(sequel);
    }
}
