//! More materials and colours than a byte can tell apart.

use std::collections::BTreeSet;
use std::fmt::Write;

use glam::{IVec3, Vec3};
use zandbak::{Edit, Flow, OpenOptions, Sandbox, Source, View, World};
use zandbak_compute::census::Census;
use zandbak_compute::grid::{GridOptions, MOST_PLANES, NARROW_PLANES};
use zandbak_compute::pick::{Picker, Ray};
use zandbak_compute::{MODULES, Module, Simulation};

use crate::Folder;
use crate::common::{WorldExt, ball, cuboid, gpu, run, start};
use crate::models::rainbow;

/// A user's 64, and 40 more that stand for a library of 60. Each has a second state and a rule.
fn many_materials() -> String {
    let mut text = String::new();
    for at in 0..104 {
        let (phase, density) =
            (["powder", "liquid", "solid", "gas"][at % 4], 0.5 + 27.0 * at as f64);
        let next = (at + 1) % 8 + at / 8 * 8;
        _ = write!(
            text,
            "[materials.m{at}]\nphase = '{phase}'\ndensity = {density}\nopacity = 0.5\ncolors = ['#357']\n\
             states.used = {{}}\n[[reactions]]\nrule = 'm{at}.base + m{next} -> m{at}.used + _'\n"
        );
    }
    text
}

fn open(folder: &Folder, scene: &str) -> World {
    folder.put("many.toml", many_materials());
    folder.put("rainbow.vox", rainbow());
    folder.open("scene.toml", format!("materials = 'many.toml'\n{scene}")).unwrap()
}

/// The model's colours lie along the top, over a heap of every material that is not built in.
fn crowded(folder: &Folder) -> World {
    let model = "size = [255, 12, 1]\nmodel = [{ file = 'rainbow.vox', at = [0, 11, 0] }]";
    let mut world = open(folder, model);
    for at in 0..104 {
        world.fill(&format!("m{at}"), cuboid([2 * at, 2, 0], [2 * at + 3, 8, 1]));
    }
    world
}

fn top_colors(world: &World) -> Vec<[u8; 3]> {
    world.cells.line(11, 0).iter().map(|&code| world.materials.color(code)).collect()
}

#[test]
fn a_hundred_materials_load_beside_255_colours_and_every_colour_is_kept() {
    let folder = Folder::new();
    let world = run(crowded(&folder), 30);
    let expected: Vec<_> = (0..255).map(|at| [at, 255 - at, 40]).collect();
    assert_eq!(top_colors(&world), expected);
    assert_eq!(world.counts().len(), 106);
    assert!(world.cells != crowded(&folder).cells);

    folder.saved(&world, "wide.zbk");
    let saved = World::open(folder.path("wide.zbk"), &OpenOptions::default()).unwrap();
    assert_eq!((saved.hash().unwrap(), top_colors(&saved)), (world.hash().unwrap(), expected));
}

#[test]
fn a_model_of_255_colours_is_exported_with_all_of_them() {
    let folder = Folder::new();
    let world = folder.open("rainbow.vox", rainbow()).unwrap();
    let again = folder.open("again.vox", folder.saved(&world, "out.vox")).unwrap();
    let colors = |world: &World| -> Vec<_> {
        world.cells.codes().iter().map(|&code| world.materials.color(code)).collect()
    };
    assert_eq!(colors(&again), colors(&world));
    assert_eq!(BTreeSet::from_iter(colors(&again)).len(), 255);
}

#[test]
fn a_grid_keeps_its_materials_beside_a_model_that_takes_more_codes() {
    let folder = Folder::new();
    let mut block = open(&folder, "size = [2, 2, 1]");
    folder.saved(block.fill("m2", cuboid([0; 3], [2; 3])), "block.npy");
    let models =
        "[{ file = 'block.npy', at = [0, 0, 0] }, { file = 'rainbow.vox', at = [0, 5, 0] }]";
    assert_eq!(open(&folder, &format!("size = [255, 6, 1]\nmodel = {models}")).count("m2"), 4);
}

#[test]
fn a_wide_world_is_counted_picked_and_drawn_by_its_own_codes() {
    let world = crowded(&Folder::new());
    let mut sandbox = start(world.clone());
    assert!(sandbox.grid().palette().planes() > NARROW_PLANES);
    let (grid, materials) = (sandbox.grid(), sandbox.materials());
    let mut commands = gpu().commands("test");
    let counts = Census::new(gpu(), grid, materials).unwrap().count(&mut commands);
    let down = |x| Ray { origin: Vec3::new(x as f32 + 0.5, 20.0, 0.5), direction: Vec3::NEG_Y };
    let (rays, within): (Vec<_>, _) =
        ((0..255).map(down).collect(), [IVec3::ZERO, grid.size().as_ivec3()]);
    let picker = Picker::new(gpu(), grid, materials).unwrap();
    let hits = picker.cast(&mut commands, &rays, within);
    commands.submit().unwrap();
    let by_id = world.counts().into_iter().map(|(name, count)| (world.id(&name), count));
    assert_eq!(counts.take().unwrap(), by_id.collect());
    let codes: Vec<_> = hits.take().unwrap().iter().map(|it| it.hit.unwrap().code).collect();
    assert_eq!(codes, world.cells.line(11, 0));

    // The model runs from green to red. The frame of a pane that held the liquids would hide it.
    sandbox.edit(&Edit::fill(cuboid([0; 3], [255, 10, 1]), 0)).unwrap();
    let mut redness = |x: f32| {
        let target = Vec3::new(x, 11.5, 1.0);
        let viewpoint = Some(zandbak::Viewpoint { eye: target + Vec3::Z * 3.0, target });
        let frame = sandbox.render(&View { viewpoint, ..View::sized(16, 16) }).unwrap();
        let [red, green, ..] = frame.color.get_pixel(8, 8).0;
        i32::from(red) - i32::from(green)
    };
    let ends = [5.5, 250.5].map(&mut redness);
    assert!(ends[0] < -40 && ends[1] > 40, "{ends:?}");
}

#[test]
fn materials_that_a_world_does_not_use_change_none_of_its_shaders() {
    let shaders = |world: World| -> Vec<(&str, String)> {
        let sandbox = start(world);
        let context = Simulation::context(gpu(), sandbox.grid(), sandbox.materials()).unwrap();
        // The flow numbers every liquid that is loaded, but a world of sand never runs it.
        let is_run = |it: &&Module| {
            let is_flow = it.file().starts_with("compute/src/flow") || it.label() == "lift_liquid";
            it.text().contains("@compute") && !is_flow
        };
        let roots = MODULES.iter().copied().flatten().filter(is_run);
        roots.map(|root| (root.label(), root.link(&context).unwrap().text)).collect()
    };
    let sand = "size = [8, 8, 8]\nfill = [{ material = 'sand', box = { min = [0, 0, 0], max = [4, 4, 4] } }]";
    let pairs = shaders(open(&Folder::new(), sand)).into_iter().zip(shaders(crate::scene(sand)));
    let changed: Vec<_> = pairs.filter(|(a, b)| a != b).map(|(a, _)| a.0).collect();
    assert!(changed.is_empty(), "{changed:?}");
}

#[test]
fn a_running_world_takes_in_new_materials_and_can_be_taken_back() {
    let world = open(&Folder::new(), "size = [40, 40, 40]");
    let outcome = |options| {
        let mut sandbox = Sandbox::laid_out(gpu(), world.clone(), options).unwrap();
        sandbox.edit(&Edit::fill(ball([20, 30, 20], 6.0), world.id("sand"))).unwrap();
        sandbox.step(5).unwrap();
        let (before, hash_before) = (sandbox.checkpoint().unwrap(), sandbox.stats().unwrap().hash);
        sandbox.edit(&Edit::fill(ball([20, 10, 20], 6.0), world.id("m0"))).unwrap();
        let spout = Source::new(Flow::Emit(world.id("m9")), ball([10, 30, 20], 2.0));
        sandbox.state_mut().sources.push(spout);
        sandbox.step(20).unwrap();
        let (after, planes) = (sandbox.world().unwrap(), sandbox.grid().palette().planes());
        sandbox.return_to(&before).unwrap();
        assert_eq!(sandbox.stats().unwrap().hash, hash_before);
        assert!(["sand", "m0", "m9"].iter().all(|name| after.count(name) > 100));
        (after.hash().unwrap(), planes)
    };
    let (narrow, planes) = outcome(GridOptions::default());
    assert_eq!(planes, NARROW_PLANES);
    assert_eq!(narrow, outcome(GridOptions { least_planes: MOST_PLANES, ..Default::default() }).0);
}
