//! Writing each part of a dump, from one read-back and one frame.

use std::path::Path;

use anyhow::Result;

use super::Part;
use crate::formats::{array, atomic, npy, picture};
use crate::{Frame, Sandbox, Stats, View, World};

/// A sandbox between two ticks. It is read back, and drawn, only if need be. Ask for the world before
/// the frame: drawing lets go of it, since a large one and its renderer would both take much memory.
pub struct Moment<'a> {
    pub(super) sandbox: &'a mut Sandbox,
    view: &'a View,
    world: Option<World>,
    stats: Option<Stats>,
    frame: Option<Frame>,
}

impl<'a> Moment<'a> {
    /// The sandbox as it is now.
    pub fn of(sandbox: &'a mut Sandbox, view: &'a View) -> Self {
        Self { sandbox, view, world: None, stats: None, frame: None }
    }

    /// The whole world.
    pub fn world(&mut self) -> Result<&World> {
        cached(&mut self.world, || self.sandbox.world())
    }

    /// Its summary, with the quads of the frame if that has been drawn.
    pub fn stats(&mut self) -> Result<Stats> {
        let stats = cached(&mut self.stats, || {
            self.sandbox.stats_of(cached(&mut self.world, || self.sandbox.world())?)
        })?;
        let quads_drawn = self.frame.as_ref().map(|frame| frame.quads_drawn);
        Ok(Stats { quads_drawn, gpu_bytes: self.sandbox.gpu().bytes_held(), ..stats.clone() })
    }

    /// Writes one part of a dump, atomically.
    pub fn write(&mut self, part: Part, path: &Path) -> Result<()> {
        match part {
            Part::Cells => atomic::write(path, |out| npy::write(self.world()?, out)),
            Part::Color => picture::write_png(path, &self.frame()?.color),
            Part::Depth => {
                let Frame { color, depth, .. } = self.frame()?;
                let shape = [color.height().into(), color.width().into()];
                atomic::write(path, |out| {
                    array::write_header::<f32>(out, &shape)?;
                    Ok(out.write_all(bytemuck::cast_slice(depth))?)
                })
            }
            Part::Stats => {
                atomic::write_bytes(path, serde_json::to_string_pretty(&self.stats()?)? + "\n")
            }
            Part::Draws => write_table(path, &self.sandbox.draws()?),
            Part::Faces => write_table(path, &self.sandbox.faces()?),
        }
    }

    fn frame(&mut self) -> Result<&Frame> {
        if self.world.is_some() {
            self.stats()?;
            self.world = None;
        }
        cached(&mut self.frame, || self.sandbox.render(self.view))
    }
}

fn cached<T>(slot: &mut Option<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    let value = slot.take().map_or_else(make, Ok)?;
    Ok(slot.insert(value))
}

/// As `int32`, in which NumPy can step to a neighbour without wrapping round.
fn write_table<T: Copy + Into<u32>, const N: usize>(path: &Path, rows: &[[T; N]]) -> Result<()> {
    atomic::write(path, |out| {
        array::write_header::<i32>(out, &[rows.len() as u64, N as u64])?;
        let mut rows = rows.iter().map(|row| row.map(|value| value.into() as i32));
        Ok(rows.try_for_each(|row| out.write_all(bytemuck::cast_slice(&row)))?)
    })
}
