//! What the window writes besides saves: screenshots, recordings, dumps and replays.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::film::Film;
use crate::formats::dump::Dump;
use crate::formats::{atomic, picture};
use crate::window::dialogs::Browser;
use crate::window::studio::Studio;

#[derive(Default)]
pub struct Exports {
    pub film: Option<Film>,
    /// Names that were handed out may not be on disk yet.
    last_number: u32,
}

impl Exports {
    /// A name in the current folder that nothing has yet, such as `zandbak-003.png`.
    pub fn fresh_name(&mut self, ending: &str) -> PathBuf {
        loop {
            self.last_number += 1;
            let name = PathBuf::from(format!("zandbak-{:03}{ending}", self.last_number));
            if !name.exists() {
                return std::path::absolute(&name).unwrap_or(name);
            }
        }
    }

    pub fn screenshot(studio: &mut Studio) -> Result<()> {
        let (view, path) = (studio.plain_view(), studio.exports.fresh_name(".png"));
        let frame = studio.session.observe().render(&view)?;
        let news = format!("Saved {}", path.display());
        write_then_tell(studio, news, move || picture::write_png(&path, &frame.color));
        Ok(())
    }

    pub fn toggle_recording(studio: &mut Studio) -> Result<()> {
        if studio.exports.film.is_none() {
            Browser::to_record(studio);
        }
        Self::stop_recording(studio)
    }

    pub fn start_recording(studio: &mut Studio, path: PathBuf) -> Result<()> {
        studio.exports.film =
            Some(Film::start(path, studio.window_size, studio.session.sandbox().tick())?);
        studio.notices.tell("Recording whenever the picture changes. F7 stops");
        Ok(())
    }

    pub fn stop_recording(studio: &mut Studio) -> Result<()> {
        if let Some(film) = studio.exports.film.take() {
            write_then_tell(studio, format!("Saved {}", film.path.display()), || film.finish());
        }
        Ok(())
    }

    /// Writes what `run --dump` does.
    pub fn dump(studio: &mut Studio) -> Result<()> {
        let (view, folder) = (studio.plain_view(), studio.exports.fresh_name("-dump"));
        Dump { view, ..Dump::default() }.write(studio.session.observe(), &folder)?;
        studio.notices.tell(format!("Dumped to {}", folder.display()));
        Ok(())
    }

    /// Writes the world as it was opened, the edits since, and the hash that they lead to.
    pub fn replay(studio: &mut Studio) -> Result<()> {
        let folder = studio.exports.fresh_name("-replay");
        let ((start, edits), end) =
            (studio.session.replay(), studio.session.observe().checkpoint()?);
        write_then_tell(studio, format!("Saved the edits in {}", folder.display()), move || {
            fs::create_dir(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
            let start = start.world()?;
            start.save(folder.join("start.zbk"))?;
            edits.write(&folder.join("edits.toml"), &start.materials)?;
            let first_tick = start.setting.tick;
            drop(start);
            let end = end.world()?;
            let (ticks, hash) = (end.setting.tick - first_tick, end.hash()?);
            let command =
                format!("zandbak run start.zbk --edits edits.toml --ticks {ticks} --stats");
            atomic::write_bytes(&folder.join("replay.txt"), format!("{command}\nhash: {hash}\n"))
        });
        Ok(())
    }
}

fn write_then_tell(
    studio: &mut Studio,
    news: String,
    write: impl FnOnce() -> Result<()> + Send + 'static,
) {
    studio.jobs.add(write, |studio, ()| {
        studio.notices.tell(news);
        Ok(())
    });
}
