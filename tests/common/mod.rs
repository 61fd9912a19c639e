//! What the tests share: devices, and short ways to build a world and look at it.

#![allow(
    dead_code,
    clippy::unwrap_used,
    reason = "each test file uses some of this, and fails by panicking"
)]

pub mod visible;

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use glam::{DVec3, IVec3, UVec3};
use zandbak::{Edit, Gpu, Sandbox, Shape, World};

/// Devices that no test is using, with the shaders that they have compiled.
static IDLE: Mutex<Vec<&'static Gpu>> = Mutex::new(Vec::new());

struct Lease(&'static Gpu);

impl Drop for Lease {
    fn drop(&mut self) {
        IDLE.lock().unwrap().push(self.0);
    }
}

/// This test's own, since tests that shared a queue would wait for each other.
pub fn gpu() -> &'static Gpu {
    thread_local!(static OWN: Lease = {
        let idle = IDLE.lock().unwrap().pop();
        Lease(idle.unwrap_or_else(|| Box::leak(Box::new(Gpu::new().unwrap()))))
    });
    OWN.with(|lease| lease.0)
}

pub fn empty(size: [u32; 3]) -> World {
    World::empty(size.into(), zandbak::internal::world::materials::built_in().unwrap()).unwrap()
}

pub fn cuboid(min: [i32; 3], max: [i32; 3]) -> Shape {
    Shape::Box { min: IVec3::from(min), max: IVec3::from(max) }
}

pub fn ball(center: [i32; 3], radius: f64) -> Shape {
    Shape::Sphere { center: DVec3::from(center.map(f64::from)), radius }
}

pub fn start(world: World) -> Sandbox {
    Sandbox::new(gpu(), world).unwrap()
}

/// Runs `world` until it rests, which it must within `limit` ticks.
pub fn settle(world: World, limit: u64) -> World {
    let mut sandbox = start(world);
    assert!(
        sandbox.step_until_rest(limit).unwrap(),
        "still awake after {limit} ticks: {:?}",
        sandbox.stats().unwrap()
    );
    sandbox.world().unwrap()
}

pub fn run(world: World, ticks: u64) -> World {
    let mut sandbox = start(world);
    sandbox.step(ticks).unwrap();
    sandbox.world().unwrap()
}

pub trait WorldExt {
    fn id(&self, material: &str) -> u8;
    fn fill(&mut self, material: &str, shape: Shape) -> &mut Self;
    fn sprinkle(&mut self, material: &str, shape: Shape, density: f64) -> &mut Self;
    fn count(&self, material: &str) -> u64;
    fn places(&self, material: &str) -> Vec<UVec3>;
    /// One more than the highest `y` of `material` in each column, by `z` and then `x`.
    fn heights(&self, material: &str) -> Vec<Vec<u32>>;
}

impl WorldExt for World {
    fn id(&self, material: &str) -> u8 {
        self.materials.find(material).unwrap().id
    }

    fn fill(&mut self, material: &str, shape: Shape) -> &mut Self {
        self.sprinkle(material, shape, 1.0)
    }

    fn sprinkle(&mut self, material: &str, shape: Shape, density: f64) -> &mut Self {
        let id = self.id(material);
        self.paint(
            &Edit { density, ..Edit::fill(shape, id) },
            u32::from(id) << 16 ^ self.state.seed as u32,
        );
        self
    }

    fn count(&self, material: &str) -> u64 {
        self.counts().get(material).copied().unwrap_or(0)
    }

    fn places(&self, material: &str) -> Vec<UVec3> {
        let (id, ids) = (self.id(material), self.materials.ids());
        self.cells
            .iter()
            .filter(|&(_, code)| ids[usize::from(code)] == id)
            .map(|(place, _)| place)
            .collect()
    }

    fn heights(&self, material: &str) -> Vec<Vec<u32>> {
        let size = self.cells.size();
        let mut heights = vec![vec![0; size.x as usize]; size.z as usize];
        for place in self.places(material) {
            heights[place.z as usize][place.x as usize] = place.y + 1;
        }
        heights
    }
}

/// Wall in every other cell: the most faces that a world can have.
pub fn checkerboard(size: [u32; 3]) -> World {
    let mut world = empty(size);
    let wall = world.materials.base(world.id("wall")).unwrap().new_cell(0);
    for (y, z) in (0..size[1]).flat_map(|y| (0..size[2]).map(move |z| (y, z))) {
        let line = world.cells.line_mut(y, z).iter_mut();
        line.skip((y + z) as usize % 2).step_by(2).for_each(|cell| *cell = wall);
    }
    world
}

/// Solid blocks, balls and specks of opaque, see-through and gaseous materials.
pub fn jumble(size: [u32; 3], seed: u64) -> World {
    let mut world = empty(size);
    world.state.seed = seed;
    let [x, y, z] = size.map(|side| side as i32);
    world.fill("stone", cuboid([0; 3], [x, y / 2, z]));
    world.fill("water", ball([x / 2, y / 2, z / 2], f64::from(x.min(z)) / 3.0));
    world.fill("glass", cuboid([x / 2, 0, z / 3], [x / 2 + 2, y, z]));
    for material in ["sand", "water", "oil", "ice", "smoke", "fire", "wood", "air"] {
        world.sprinkle(material, cuboid([0, y / 3, 0], [x * 2 / 3 + 1, y, z * 2 / 3 + 1]), 0.12);
    }
    world
}

/// Copies the folders that hold WGSL, to make a checkout that a test can edit.
pub fn copy_shaders(checkout: &Path) {
    for folder in ["compute/src", "render/src"] {
        copy_tree(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &checkout.join(folder));
    }
}

fn copy_tree(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_tree(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// Sand, water and a fire, in a world whose sides are not whole chunks.
pub fn lively() -> World {
    let mut world = empty([97, 70, 66]);
    world.fill("sand", cuboid([0, 0, 0], [97, 6, 66]));
    world.sprinkle("water", ball([30, 40, 30], 12.0), 0.5);
    world.fill("wood", cuboid([60, 6, 20], [70, 20, 40])).fill("fire", ball([65, 22, 30], 4.0));
    world
}

/// What passes over the sandbox's world are built from.
pub fn context(sandbox: &Sandbox) -> zandbak_compute::PassContext {
    zandbak_render::context(gpu(), sandbox.grid(), sandbox.materials())
}
