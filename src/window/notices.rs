//! What the window has to say: news that fades, and errors that stay until they are dealt with.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;

const NEWS_LASTS: Duration = Duration::from_secs(5);
const MOST_ERRORS: usize = 3;

#[derive(Default)]
pub struct Notices {
    news: Option<(String, Instant)>,
    /// Each with its topic, if it has one. The newest is last.
    pub errors: Vec<(Option<&'static str>, String)>,
}

impl Notices {
    pub fn tell(&mut self, news: impl Into<String>) {
        self.tell_for(NEWS_LASTS, news);
    }

    pub fn tell_for(&mut self, time: Duration, news: impl Into<String>) {
        self.news = Some((news.into(), Instant::now() + time));
    }

    /// Takes back news that is no longer true.
    pub fn hush(&mut self) {
        self.news = None;
    }

    pub fn news(&self) -> Option<&str> {
        self.news.as_ref().map(|(news, _)| news.as_str())
    }

    /// Shows the error, if it is one.
    pub fn report<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|error| self.add(None, &error)).ok()
    }

    /// The same, in place of the last error on this topic. A success clears that.
    pub fn report_on<T>(&mut self, topic: &'static str, outcome: Result<T>) -> Option<T> {
        self.errors.retain(|(about, _)| *about != Some(topic));
        outcome.map_err(|error| self.add(Some(topic), &error)).ok()
    }

    /// Shows a file's warnings, in place of the last ones.
    pub fn warn(&mut self, warnings: &[String]) {
        const TOPIC: Option<&str> = Some("warnings");
        const MOST_SHOWN: usize = 3;
        self.errors.retain(|(about, _)| *about != TOPIC);
        let mut lines: Vec<_> = warnings.iter().map(|it| format!("warning: {it}")).collect();
        lines.iter().for_each(|line| drop(writeln!(io::stderr(), "{line}")));
        if lines.len() > MOST_SHOWN {
            lines.splice(MOST_SHOWN.., ["The terminal has more.".into()]);
        }
        self.errors.extend((!lines.is_empty()).then(|| (TOPIC, lines.join("\n"))));
    }

    /// Drops old news, and says whether there was any.
    pub fn expire(&mut self) -> bool {
        self.news.take_if(|(_, until)| Instant::now() >= *until).is_some()
    }

    pub fn next_expiry(&self) -> Option<Instant> {
        self.news.as_ref().map(|(_, until)| *until)
    }

    fn add(&mut self, topic: Option<&'static str>, error: &anyhow::Error) {
        let error = (topic, format!("{error:#}"));
        if !self.errors.contains(&error) {
            // The terminal is where it can be copied from. If that is closed, the window still has it.
            writeln!(io::stderr(), "error: {}", error.1).ok();
            self.errors.push(error);
            self.errors.drain(..self.errors.len().saturating_sub(MOST_ERRORS));
        }
    }
}
