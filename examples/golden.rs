//! A golden test: build a world, edit it, run it, and check its cells and its picture.
//!
//! The first run fails, since there is nothing to compare with. Look at what it wrote in
//! `target/golden`, and accept it with `ZANDBAK_BLESS=1 cargo run --release --example golden`.

use anyhow::{Result, ensure};
use zandbak::glam::{DVec3, UVec2};
use zandbak::{Edit, Golden, Gpu, OpenOptions, Sandbox, Shape, View, World};

const TANK: &str = r#"
size = [64, 64, 64]

[[fill]]
material = "water"
box = { min = [0, 0, 0], max = [64, 8, 64] }
"#;

fn main() -> Result<()> {
    let gpu = Gpu::new()?;
    let mut sandbox = Sandbox::new(&gpu, World::from_scene(TANK, &OpenOptions::default())?)?;

    let sand = sandbox.materials().find("sand").map_err(anyhow::Error::msg)?.id;
    let ball = Shape::Sphere { center: DVec3::new(32.0, 44.0, 32.0), radius: 14.0 };
    sandbox.edit(&Edit::fill(ball, sand))?;
    ensure!(sandbox.step_until_rest(20_000)?, "the sand never came to rest");

    let world = sandbox.world()?;
    println!("at rest on tick {}: {:?}", sandbox.tick(), world.counts());
    let frame = sandbox.render(&View { resolution: UVec2::new(320, 180), ..View::default() })?;

    let golden = Golden::new("target/golden");
    let checks =
        [golden.check_world("island.zbk", &world), golden.check_image("island.png", &frame.color)];
    checks.into_iter().collect()
}
