//! The benchmark's row for the beest alone, which runs on the CPU.

use anyhow::Result;
use glam::{DVec3, UVec3};

use super::{Bench, worlds};
use crate::TICKS_PER_SEC;
use crate::beest::{Beest, BeestSpec, GroundBox, Linkage, Surroundings, advance};
use crate::world::ground::CellGround;

const SECS: u32 = 10;

pub(super) fn walk(bench: &mut Bench) -> Result<()> {
    let stand = || {
        let world = worlds::bed(UVec3::new(512, 96, 128))?;
        let ground = CellGround::new(&world.cells, &world.materials);
        let beest = Beest::new(&BeestSpec::at(60.0, 64.0), Linkage::load("jansen", "")?, &ground)?;
        Ok((GroundBox::copy_of(&ground, UVec3::ZERO, world.cells.size()), [beest]))
    };
    bench.job("beest, a second of walking at 6 m/s", SECS.into(), stand, |(ground, beests)| {
        for _ in 0..SECS * TICKS_PER_SEC {
            advance(
                beests,
                &[&*ground],
                &Surroundings::earth(DVec3::X * 6.0),
                1.0 / f64::from(TICKS_PER_SEC),
            );
        }
        Ok(())
    })
}
