use std::sync::Arc;

use glam::{DVec3, IVec3};
use zandbak::internal::beest::BeestSpec;
use zandbak::{Action, Blast, Edit, Edits, Flow, Over, Shape, Sky, Source, Wind};

use crate::Folder;
use crate::common::{WorldExt, ball, cuboid, empty, start};

fn one_of_each() -> Edits {
    let mut stamp = empty([3, 4, 5]);
    stamp.sprinkle("snow", cuboid([0; 3], [9; 3]), 0.5);
    let cells = Arc::new(stamp.cells);
    let cone = Shape::Cone {
        base: DVec3::new(50.1, 3.0, 1.0 / 3.0),
        height: 9.0,
        radius: 4.0,
        top_radius: 1.0,
    };
    let actions = [
        Action::Paint(Edit::fill(cuboid([0; 3], [64, 4, 48]), 2)),
        Action::Paint(Edit {
            sweep: IVec3::new(9, -2, 0),
            density: 0.3,
            over: Over::Gas,
            ..Edit::fill(ball([9, 30, 5], 3.5), 3)
        }),
        Action::Paint(Edit { over: Over::Except(2), ..Edit::fill(cone, 10) }),
        Action::Stamp { cells: cells.clone(), at: IVec3::new(-1, 20, 7), over: Over::Only(0) },
        Action::Stamp { cells, at: IVec3::new(40, 20, 7), over: Over::Anything },
        Action::AddSource(Source {
            rate: Some(1.5),
            from: 16,
            until: Some(30),
            velocity: Some(DVec3::new(2.5, 1.0, -3.0)),
            ..Source::new(Flow::Emit(2), ball([5, 35, 40], 2.0))
        }),
        Action::AddSource(Source::new(Flow::Drain(None), cuboid([0; 3], [3; 3]))),
        Action::RemoveSource(1),
        Action::Wind(Wind { velocity: DVec3::new(6.0, 0.0, 0.1), gusts: 0.2, speedup: 40.0 }),
        Action::Sky(Sky {
            hour: 7.25,
            day_secs: 100.0,
            temperature: -5.5,
            swing: 20.0,
            year_secs: 90.0,
        }),
        Action::Heat(zandbak::HeatEdit {
            shape: ball([9, 4, 9], 3.0),
            sweep: glam::IVec3::new(5, 0, -2),
            heating: zandbak::Heating::By(-12.5),
        }),
        Action::Heat(zandbak::HeatEdit {
            shape: cuboid([0; 3], [9; 3]),
            sweep: glam::IVec3::ZERO,
            heating: zandbak::Heating::To(640.0),
        }),
        Action::AddBeest(BeestSpec { scale: 0.3, ..BeestSpec::at(20.0, 24.0) }),
        Action::AddBeest(BeestSpec { scale: 0.3, motor: Some(0.5), ..BeestSpec::at(48.0, 30.0) }),
        Action::PushBeest(0, DVec3::X * 0.7),
        Action::LiftBeest(1, DVec3::new(44.0, 25.0, 30.0)),
        Action::RightBeest(0),
        Action::Blast(Blast { at: IVec3::new(30, 4, 20), radius: 7.5 }),
        Action::RemoveBeest(1),
    ];
    (0..).step_by(3).zip(actions).collect()
}

#[test]
fn every_action_is_written_read_and_replayed_to_the_same_hash() {
    let (folder, world, edits) = (Folder::new(), empty([64, 40, 48]), one_of_each());
    let mut by_hand = start(world.clone());
    for (tick, action) in edits.all() {
        by_hand.step(tick - by_hand.tick()).unwrap();
        action.apply(&mut by_hand).unwrap();
    }
    edits.write(&folder.path("edits.toml"), &world.materials).unwrap();
    let read = Edits::read(&folder.path("edits.toml"), &world.materials).unwrap();
    assert_eq!(read, edits);
    let mut replayed = start(world);
    read.replay(&mut replayed, by_hand.tick()).unwrap();
    assert_eq!(replayed.stats().unwrap().hash, by_hand.stats().unwrap().hash);
    assert_eq!((replayed.beests().len(), replayed.state().sources.len()), (1, 1));
}

#[test]
fn a_wrong_edit_gives_its_line() {
    let (folder, materials) = (Folder::new(), empty([1; 3]).materials);
    for (keys, cause) in [
        (
            "blast = { at = [1, 2, 3], radius = 500 }",
            "line 3: `radius` must be from 1 to 128, not 500",
        ),
        (
            "source = { material = 'sand', at = [1, 2, 3], velocity = [0, 40, 0] }",
            "at most 30 m/s in all, not 40.0",
        ),
        ("drain = { at = [1, 2, 3], velocity = [0, 4, 0] }", "only a source can have a `velocity`"),
        (
            "material = 'snad'\nat = [1, 2, 3]",
            "line 3: there is no material `snad`; the nearest is `sand`",
        ),
        ("material = 'sand'", "line 1: give exactly one of"),
        ("at = [1, 2, 3]", "line 1: this edit does nothing"),
        ("remove_beest = 0\nright_beest = 0", "line 1: this edit does two things"),
        ("remove_beest = 0\nat = [1, 2, 3]", "line 1: a shape, `sweep` and `density` go only"),
        (
            "drain = { at = [1, 2, 3] }\nradius = 4",
            "line 1: a shape, `sweep` and `density` go only",
        ),
        ("drain = { at = [1, 2, 3] }\ndensity = 0.5", "line 1: a shape, `sweep` and `density`"),
        ("drain = { at = [1, 2, 3] }\nover = 'water'", "line 1: `over`, `except` and `only` go"),
        (
            "stamp = { file = 'edits.toml', at = [0, 0, 0] }",
            "a stamp is one of .vox, .npy, .zbk, .obj",
        ),
        ("beest = { at = [1, 2], legs = 5 }", "line 3: `legs` come in pairs"),
        ("stamp = { file = 'no.npy', at = [0, 0, 0] }", "line 3: cannot read"),
    ] {
        let path = folder.put("edits.toml", format!("[[edit]]\ntick = 0\n{keys}"));
        let message = Edits::read(&path, &materials).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_edit_that_fails_at_its_tick_gives_its_line() {
    let (folder, world) = (Folder::new(), empty([4; 3]));
    let text = "[[edit]]\ntick = 2\nremove_source = 0\n[[edit]]\ntick = 1\nright_beest = 3";
    let edits = Edits::read(&folder.put("edits.toml", text), &world.materials).unwrap();
    let message = edits.replay(&mut start(world), 9).unwrap_err().to_string();
    let expected = "edits.toml, line 4: an edit at tick 1 failed: there is no beest 3";
    assert!(message.contains(expected), "{message}");
}

#[test]
fn written_edits_take_a_beests_linkage_with_them() {
    let (folder, materials) = (Folder::new(), empty([1; 3]).materials);
    let file = folder.put("legs.toml", include_str!("../../worlds/linkages/klann.toml"));
    let linkage = file.to_str().unwrap().into();
    let beest = Action::AddBeest(BeestSpec { linkage, ..BeestSpec::at(1.0, 1.0) });
    Edits::from_iter([(0, beest)]).write(&folder.path("edits.toml"), &materials).unwrap();
    std::fs::remove_file(file).unwrap();
    assert_eq!(Edits::read(&folder.path("edits.toml"), &materials).unwrap().all().len(), 1);
}

#[test]
fn a_stamp_never_turns_into_another_material_that_has_its_id() {
    let with_own = |name: &str| {
        let mut world = empty([2; 3]);
        let text = format!("materials.{name} = {{ phase = 'solid', colors = ['#fff'] }}");
        let materials =
            zandbak::internal::world::materials::with_text(&world.materials, "test", &text)
                .unwrap();
        world.set_materials(materials).unwrap();
        world.fill(name, cuboid([0; 3], [1; 3])).clone()
    };
    let (folder, chalk) = (Folder::new(), with_own("chalk"));
    folder.saved(&chalk, "a.zbk");
    let edits =
        folder.put("e.toml", "edit = [{ tick = 0, stamp = { file = 'a.zbk', at = [0, 0, 0] } }]");
    Edits::read(&edits, &chalk.materials).unwrap();
    let message = Edits::read(&edits, &with_own("brick").materials).unwrap_err().to_string();
    assert!(message.contains("it holds `chalk`"), "{message}");
}
