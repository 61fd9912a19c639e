//! Whatever a person does to a running world, as data that can be recorded and replayed.

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{DVec3, IVec3};
use zandbak_compute::{Blast, Cells, Edit, HeatEdit, Over};

use crate::beest::{BeestSpec, Linkage};
use crate::{Sandbox, Sky, Source, Wind};

/// Something that is done to a world between two ticks. An index counts from 0, in the order in
/// which the world's sources or beests were added.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Paints a shape.
    Paint(Edit),
    /// Copies in the cells that are not air.
    Stamp {
        /// Codes of the world's materials.
        cells: Arc<Cells>,
        /// Their low corner.
        at: IVec3,
        /// The cells that may be replaced.
        over: Over,
    },
    /// Throws and breaks.
    Blast(Blast),
    /// Heats or cools the matter in a shape.
    Heat(HeatEdit),
    /// Adds a source or a drain.
    AddSource(Source),
    /// Removes a source or a drain.
    RemoveSource(usize),
    /// Changes the wind.
    Wind(Wind),
    /// Changes the time of day, and the air's temperature.
    Sky(Sky),
    /// Stands a new beest on the ground.
    AddBeest(BeestSpec),
    /// Takes a beest out.
    RemoveBeest(usize),
    /// Adds to a beest's velocity, in m/s.
    PushBeest(usize, DVec3),
    /// Puts a beest, still, with its centre of mass there.
    LiftBeest(usize, DVec3),
    /// Stands a beest upright.
    RightBeest(usize),
}

impl Action {
    /// Does it.
    pub fn apply(&self, sandbox: &mut Sandbox) -> Result<()> {
        match *self {
            Self::Paint(ref edit) => sandbox.edit(edit)?,
            Self::Stamp { ref cells, at, over } => sandbox.stamp(cells, at, over)?,
            Self::Blast(ref blast) => sandbox.blast(blast)?,
            Self::Heat(ref edit) => sandbox.heat(edit)?,
            Self::AddSource(source) => {
                let all = sandbox.state().sources.iter().chain([&source]);
                let live = all.filter(|other| other.until.is_none_or(|end| end > sandbox.tick()));
                zandbak_compute::check_sources(live.map(|live| live.shape), sandbox.size())?;
                sandbox.state_mut().sources.push(source);
            }
            Self::RemoveSource(index) => {
                let sources = &mut sandbox.state_mut().sources;
                sources.get(index).with_context(|| format!("there is no source {index}"))?;
                sources.remove(index);
            }
            Self::Wind(wind) => sandbox.state_mut().wind = wind,
            Self::Sky(sky) => sandbox.state_mut().sky = sky,
            Self::AddBeest(ref spec) => {
                sandbox.add_beest(spec, Linkage::load(&spec.linkage, "")?)?;
            }
            Self::RemoveBeest(index) => {
                sandbox
                    .remove_beest(index)
                    .with_context(|| format!("there is no beest {index}"))?;
            }
            Self::PushBeest(index, by) => sandbox.change_beest(index, |beest, _| beest.push(by))?,
            Self::LiftBeest(index, to) => {
                sandbox.change_beest(index, |beest, ground| beest.lift_to(to, ground))?;
            }
            Self::RightBeest(index) => {
                sandbox.change_beest(index, |beest, ground| beest.right(ground))?;
            }
        }
        Ok(())
    }
}
