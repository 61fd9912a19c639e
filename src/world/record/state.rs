//! The records of a world's clock, sources, weather and camera.

use anyhow::Result;
use glam::{DVec3, IVec3, Vec3};
use serde::{Deserialize, Serialize};
use zandbak_compute::Shape;

use super::herd::HerdRecord;
use super::{Recorded, record};
use crate::{Flow, Sky, Source, Viewpoint, Wind, WorldState};

fn usual_year() -> f64 {
    Sky::default().year_secs
}

fn usual_speedup() -> f64 {
    Wind::USUAL_SPEEDUP
}

fn is_usual_speedup(speedup: &f64) -> bool {
    *speedup == usual_speedup()
}

record! {
    StateRecord of WorldState {
        "tick": u64 = tick,
        "seed": u64 = seed,
        "sources": Vec<SourceRecord> = sources,
        "herd": HerdRecord = herd,
        "wind": WindRecord = wind,
        "sky": SkyRecord = sky,
        "camera": Option<ViewpointRecord> = camera,
    }

    SourceRecord of Source {
        "flow": FlowRecord = flow,
        "shape": ShapeRecord = shape,
        "rate": Option<f64> = rate,
        "from": u64 = from,
        "until": Option<u64> = until,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        "spring": bool = spring,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        "velocity": Option<DVec3> = velocity,
    }

    WindRecord of Wind {
        "velocity": DVec3 = velocity,
        "gusts": f64 = gusts,
        #[serde(default = "usual_speedup", skip_serializing_if = "is_usual_speedup")]
        "speedup": f64 = speedup,
    }

    SkyRecord of Sky {
        "hour": f64 = hour,
        "day_secs": f64 = day_secs,
        #[serde(default)]
        "temperature": f64 = temperature,
        #[serde(default)]
        "swing": f64 = swing,
        #[serde(default = "usual_year")]
        "year_secs": f64 = year_secs,
    }

    ViewpointRecord of Viewpoint {
        "eye": Vec3 = eye,
        "target": Vec3 = target,
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FlowRecord {
    Emit(u8),
    Drain(Option<u8>),
}

impl Recorded<FlowRecord> for Flow {
    fn to_record(&self) -> FlowRecord {
        match self {
            Self::Emit(id) => FlowRecord::Emit(id.to_record()),
            Self::Drain(id) => FlowRecord::Drain(id.to_record()),
        }
    }

    fn from_record(record: FlowRecord) -> Result<Self> {
        match record {
            FlowRecord::Emit(id) => Recorded::from_record(id).map(Self::Emit),
            FlowRecord::Drain(id) => Recorded::from_record(id).map(Self::Drain),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum ShapeRecord {
    Box { min: IVec3, max: IVec3 },
    Sphere { center: DVec3, radius: f64 },
    Cone { base: DVec3, height: f64, radius: f64, top_radius: f64 },
}

impl Recorded<ShapeRecord> for Shape {
    fn to_record(&self) -> ShapeRecord {
        match *self {
            Self::Box { min, max } => ShapeRecord::Box { min, max },
            Self::Sphere { center, radius } => ShapeRecord::Sphere { center, radius },
            Self::Cone { base, height, radius, top_radius } => {
                ShapeRecord::Cone { base, height, radius, top_radius }
            }
        }
    }

    fn from_record(record: ShapeRecord) -> Result<Self> {
        Ok(match record {
            ShapeRecord::Box { min, max } => Self::Box { min, max },
            ShapeRecord::Sphere { center, radius } => Self::Sphere { center, radius },
            ShapeRecord::Cone { base, height, radius, top_radius } => {
                Self::Cone { base, height, radius, top_radius }
            }
        })
    }
}
