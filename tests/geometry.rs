//! The visibility buffer.

mod common;

use common::*;
use glam::{UVec2, Vec3};
use zandbak_render::{Camera, Geometry, Surfaces};

#[test]
fn a_floor_is_seen_from_above() {
    let mut world = empty([40, 40, 40]);
    world.fill("wall", cuboid([0, 0, 0], [40, 3, 40]));
    let sandbox = start(world);
    let geometry = Geometry::new(gpu(), sandbox.grid(), sandbox.materials()).unwrap();
    let camera =
        Camera::new(Vec3::new(20.5, 60.0, 50.0), Vec3::new(20.5, 3.0, 10.5), UVec2::splat(33));
    let surfaces = Surfaces::new(gpu(), camera.resolution);
    let mut commands = gpu().commands("test");
    geometry.update(&mut commands);
    geometry.draw(&mut commands, &camera, &surfaces).unwrap();
    let texels = commands.read_texture(&surfaces.solid);
    commands.submit().unwrap();
    let [x, y] = texels.take::<[u32; 2]>().unwrap()[33 * 16 + 16];
    assert_eq!((x & 0x3fff, y & 0x3fff, x >> 14 & 0x3fff, x >> 28 & 7), (20, 2, 10, 2));
}
