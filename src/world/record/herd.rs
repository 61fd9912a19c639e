//! The records of beests, and of the ground that they feel.

use anyhow::Result;
use glam::{DQuat, DVec2, DVec3, IVec3, UVec3};
use zandbak_compute::Blast;
use zandbak_compute::ground::Stream;

use super::{Recorded, record, verbatim};
use crate::beest::parts::{Definition, Motion, Parts, State};
use crate::beest::{Bar, Beest, BeestSpec, Finish, Footprint, GroundBox, Joint, Linkage};
use crate::world::herd::{Foothold, Herd};

verbatim!(Finish);

record! {
    HerdRecord of Herd {
        "beests": Vec<BeestRecord> = beests,
        "footholds": Vec<Option<FootholdRecord>> = footholds,
        "prints": Vec<FootprintRecord> = prints,
        "wind": DVec3 = wind,
    }

    FootholdRecord of Foothold {
        "now": GroundRecord = now,
        "next": Option<GroundRecord> = next,
    }

    GroundRecord of GroundBox {
        "world_size": UVec3 = world_size,
        "min": UVec3 = min,
        "size": UVec3 = size,
        "words": Vec<u32> = words,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        "streams": Vec<StreamRecord> = streams,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        "blasts": Vec<BlastRecord> = blasts,
    }

    StreamRecord of Stream {
        "lump": UVec3 = lump,
        "cells": u32 = cells,
        "velocity": IVec3 = velocity,
    }

    BlastRecord of Blast {
        "at": IVec3 = at,
        "radius": f64 = radius,
    }

    FootprintRecord of Footprint {
        "cell": IVec3 = cell,
        "radius": u32 = radius,
    }

    BeestRecord of Parts {
        "spec": SpecRecord = spec,
        "linkage": LinkageRecord = linkage,
        "state": BeestStateRecord = state,
    }

    SpecRecord of BeestSpec {
        "at": [f64; 2] = at,
        "linkage": String = linkage,
        "legs": u32 = legs,
        "scale": f64 = scale,
        "heading": f64 = heading,
        "height": f64 = height,
        "finish": Finish = finish,
        "motor": Option<f64> = motor,
        "bearing_friction": f64 = bearing_friction,
    }

    BeestStateRecord of State {
        "motion": MotionRecord = motion,
        "forces": Vec<(usize, DVec3)> = forces,
        "crank_torque": f64 = crank_torque,
        "last_prints": Vec<(usize, DVec3)> = last_prints,
        "still_secs": f64 = still_secs,
    }

    MotionRecord of Motion {
        "position": DVec3 = position,
        "world_from_body": DQuat = world_from_body,
        "crank": f64 = crank,
        "velocity": DVec3 = velocity,
        "angular_momentum": DVec3 = angular_momentum,
        "crank_momentum": f64 = crank_momentum,
    }

    LinkageRecord of Definition {
        "name": String = name,
        "joints": Vec<JointRecord> = joints,
        "bars": Vec<BarRecord> = bars,
        "centre": usize = centre,
        "tip": usize = tip,
    }

    JointRecord of Joint {
        "name": String = name,
        "at": DVec2 = at,
        "fixed": bool = fixed,
        "foot": bool = foot,
    }

    BarRecord of Bar {
        "joints": [usize; 2] = joints,
        "length": f64 = length,
    }
}

impl Recorded<BeestRecord> for Beest {
    fn to_record(&self) -> BeestRecord {
        Parts::from(self).to_record()
    }

    fn from_record(record: BeestRecord) -> Result<Self> {
        Parts::from_record(record)?.try_into()
    }
}

impl Recorded<LinkageRecord> for Linkage {
    fn to_record(&self) -> LinkageRecord {
        self.definition().to_record()
    }

    fn from_record(record: LinkageRecord) -> Result<Self> {
        Definition::from_record(record)?.try_into()
    }
}
