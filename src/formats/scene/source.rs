//! `[[source]]` and `[[drain]]`.

use anyhow::Result;
use glam::DVec3;
use toml::Spanned;
use zandbak_compute::units::{CELL_A_TICK, FASTEST_THROW};

use super::reader::Reader;
use super::shapes::table_with_shape;
use super::transform::Transform;
use crate::text::Name;
use crate::{Flow, Source};

/// In cells a tick.
const MAX_RATE: f64 = 1e9;

table_with_shape! {
    /// A `[[source]]` or a `[[drain]]`.
    struct SourceTable {
        material: Option<Name>,
        rate: Option<Spanned<f64>>,
        #[serde(default)]
        from: u64,
        until: Option<Spanned<u64>>,
        spring: Option<Spanned<bool>>,
        velocity: Option<Spanned<DVec3>>,
    }
}

impl Reader<'_> {
    pub fn source(
        &self,
        table: &Spanned<SourceTable>,
        world_from_scene: &Transform,
    ) -> Result<Source> {
        let id = self.optional_id(&table.get_ref().material)?;
        let id = self.toml.blame(table, id.ok_or("the key `material` is missing"))?;
        self.flow(table, Flow::Emit(id), world_from_scene)
    }

    pub fn drain(
        &self,
        table: &Spanned<SourceTable>,
        world_from_scene: &Transform,
    ) -> Result<Source> {
        let id = self.optional_id(&table.get_ref().material)?;
        self.flow(table, Flow::Drain(id), world_from_scene)
    }

    fn flow(
        &self,
        table: &Spanned<SourceTable>,
        flow: Flow,
        world_from_scene: &Transform,
    ) -> Result<Source> {
        let SourceTable { line, rate, from, until, spring, velocity, .. } = table.get_ref();
        if line.is_some() {
            return Err(self.toml.error(table, "a source or a drain cannot be a `line`"));
        }
        if let Some(until) = until.as_ref().filter(|until| until.get_ref() < from) {
            return Err(self.toml.error(until, "`until` is before `from`"));
        }
        if let (Flow::Drain(_), Some(spring)) = (flow, spring) {
            return Err(self.toml.error(spring, "only a source can be a `spring`"));
        }
        if let Some(velocity) = velocity {
            if let Flow::Drain(_) = flow {
                return Err(self.toml.error(velocity, "only a source can have a `velocity`"));
            }
            let (speed, most) = (velocity.get_ref().length(), FASTEST_THROW * CELL_A_TICK);
            if !(..=most).contains(&speed) {
                let message =
                    format!("`velocity` must be at most {most} m/s in all, not {speed:.1}");
                return Err(self.toml.error(velocity, message));
            }
        }
        let (rate, scale) = (self.within("rate", rate, 0.0..=MAX_RATE)?, world_from_scene.scale);
        Ok(Source {
            flow,
            shape: world_from_scene.solid(self.toml.blame(table, table.get_ref().solid())?).shape,
            rate: rate.map(|rate| rate * scale.x * scale.z),
            from: *from,
            until: until.as_ref().map(|until| *until.get_ref()),
            spring: spring.as_ref().is_some_and(|spring| *spring.get_ref()),
            velocity: velocity
                .as_ref()
                .map(|velocity| world_from_scene.velocity(*velocity.get_ref())),
        })
    }
}
