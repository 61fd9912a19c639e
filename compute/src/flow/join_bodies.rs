//! Reads which windows join, and makes a tree of each body, by union-find with no locks.
//!
//! A tree's shape depends on the order of threads, but its root is always the body's first stratum.

use super::admit_tiles::{STRATA, reads};
use super::bodies::BODIES;
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const SEED: Pass = Pass { entry: "seed_bodies", aliases: BODIES, ..PASS };
pub(super) const PASS: Pass = Pass::new(&MODULE, Work::List(STRATA));

pub(super) const MODULE: Module = wgsl!("join_bodies.wgsl").with(|_, out| {
    reads(out);
});
