//! Sun, sky, shadows, glow, water and smoke.

use glam::vec3;
use zandbak::{Edit, Frame, Quality, Rod, RodFinish, Sandbox, View, World};

use crate::common::*;
use crate::{brightness, color_at, color_in, draw, floored, mean_color, view};

#[test]
fn cells_and_rods_cast_shadows_away_from_the_sun() {
    let bare = floored("sand");
    let mut pillared = bare.clone();
    pillared.fill("wall", cuboid([30, 4, 24], [34, 30, 40]));
    let rod = Rod {
        from: vec3(32.0, 8.0, 32.0),
        to: vec3(32.0, 26.0, 32.0),
        radius: 5.0,
        color: [200; 3],
        finish: RodFinish::Matt,
    };
    // At 16 the sun is towards -x, and a little towards +z.
    let above = view([32.0, 110.0, 33.0], [32.0, 0.0, 32.0]);
    let with_rod = View { rods: vec![rod], ..above.clone() };
    for (world, view) in [(&pillared, &above), (&bare, &with_rod)] {
        let change =
            |at| brightness(color_at(world, view, at)) / brightness(color_at(&bare, &above, at));
        let (behind, before) = (change([50.0, 4.0, 26.0]), change([12.0, 4.0, 38.0]));
        assert!(behind < 0.8 && before > 0.95, "{behind} behind and {before} before");
    }
    assert!((draw(&bare, &with_rod).depth_at(64, 48) - 79.0).abs() < 0.2);
}

#[test]
fn smoke_shades_what_is_behind_it_by_its_thickness_and_nothing_before_it() {
    // At 12 the sun is over +z, and its ray through the roof and the smoke meets the floor at z = 20.
    let above = View { hour: Some(12.0), ..view([32.0, 110.0, 10.0], [32.0, 0.0, 32.0]) };
    let lit_share = |clear: &World, density, at| {
        let mut smoky = clear.clone();
        smoky.sprinkle("smoke", ball([32, 28, 38], 8.0), density);
        brightness(color_at(&smoky, &above, at)) / brightness(color_at(clear, &above, at))
    };
    let mut world = floored("snow");
    let [thin, thick] = [0.1, 1.0].map(|density| lit_share(&world, density, [32.0, 4.0, 20.0]));
    assert!(thick < 0.85 && thick + 0.05 < thin && thin < 0.99, "{thin} and {thick}");
    assert!(lit_share(&world, 1.0, [8.0, 4.0, 20.0]) > 0.99);
    world.fill("snow", cuboid([24, 43, 42], [40, 44, 58]));
    assert!(lit_share(&world, 1.0, [32.0, 44.0, 50.0]) > 0.99);
}

#[test]
fn water_darkens_with_depth_from_above_from_within_and_behind_glass() {
    let red_through = |depth: i32, pane: bool, eye_height: f32| {
        let mut world = floored("snow");
        world.fill("water", cuboid([0, 4, 0], [64, 4 + depth, 64]));
        if pane {
            world.fill("glass", cuboid([0, 40, 0], [64, 41, 64]));
        }
        color_at(&world, &view([32.0, eye_height, 33.0], [32.0, 0.0, 32.0]), [32.0, 4.0, 32.0]).x
    };
    for pane in [false, true] {
        let [dry, shallow, deep] = [0, 2, 20].map(|depth| red_through(depth, pane, 70.0));
        assert!(dry > shallow + 5.0 && shallow > deep + 60.0, "{dry}, {shallow}, {deep}");
    }
    assert!(red_through(30, false, 6.0) > red_through(30, false, 28.0) + 60.0);
}

#[test]
fn what_glows_lights_the_ground_at_night_and_less_so_further_off() {
    let night = View { hour: Some(23.0), ..view([32.0, 110.0, 33.0], [32.0, 0.0, 32.0]) };
    let dark = floored("sand");
    for material in ["fire", "lava"] {
        let mut lit = dark.clone();
        lit.fill(material, ball([8, 12, 32], 4.0));
        let gain = |x| {
            (color_at(&lit, &night, [x, 4.0, 32.0]) - color_at(&dark, &night, [x, 4.0, 32.0])).x
        };
        let (near, far) = (gain(22.0), gain(60.0));
        assert!(near > 30.0 && near > 3.0 * far && far >= 0.0, "{material}: {near}, then {far}");
    }
}

#[test]
fn what_is_sealed_in_lights_nothing_outside_however_thin_the_wall() {
    // Off the probes' grid, with a wall of one cell, round or square, full or with room inside.
    let room = |grown: i32| {
        cuboid([19 - grown, 5 - grown, 22 - grown], [42 + grown, 21 + grown, 37 + grown])
    };
    let vessels = [
        (ball([29, 13, 35], 14.0), ball([29, 13, 35], 13.0), ball([27, 10, 38], 6.0), "fire"),
        (ball([35, 16, 30], 11.0), ball([35, 16, 30], 10.0), ball([35, 16, 30], 10.0), "lava"),
        (room(1), room(0), cuboid([19, 5, 22], [42, 9, 37]), "lava"),
        (room(1), room(0), ball([21, 7, 34], 2.0), "fire"),
    ];
    for (outer, inner, glow, material) in vessels {
        let [lit, dark] = [material, if material == "lava" { "stone" } else { "air" }].map(|it| {
            let mut world = floored("stone");
            world.fill("wall", outer).fill("air", inner).fill(it, glow);
            world
        });
        for (eye, quality) in
            [([70.0, 45.0, 90.0], Quality::High), ([-20.0, 30.0, 0.0], Quality::Low)]
        {
            let night = View { hour: Some(0.0), quality, ..view(eye, [32.0, 8.0, 32.0]) };
            let [lit, dark] = [&lit, &dark].map(|world| draw(world, &night).color);
            let most = lit.iter().zip(dark.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
            assert!(most <= 2, "{material} in {outer:?} changes a pixel by {most}");
        }
    }
}

#[test]
fn a_wall_shades_the_ground_from_a_glow_and_a_pane_does_not() {
    let night = View { hour: Some(23.0), ..view([32.0, 110.0, 33.0], [32.0, 0.0, 32.0]) };
    let gain_behind = |screen| {
        let mut dark = floored("sand");
        dark.fill(screen, cuboid([27, 4, 6], [28, 34, 58]));
        let mut lit = dark.clone();
        lit.fill("lava", ball([17, 9, 32], 5.0));
        let [lit, dark] = [&lit, &dark].map(|world| color_at(world, &night, [35.0, 4.0, 32.0]).x);
        lit - dark
    };
    let [open, pane, wall] = ["air", "glass", "wall"].map(gain_behind);
    assert!(open > 20.0 && pane > 0.9 * open && wall < 0.2 * open, "{open}, {pane}, {wall}");
}

#[test]
fn a_fire_lights_the_narrow_tunnel_that_it_is_in() {
    let mut dark = empty([64, 32, 32]);
    dark.fill("snow", cuboid([0; 3], [64, 32, 32])).fill("air", cuboid([2, 14, 15], [62, 17, 18]));
    let mut lit = dark.clone();
    lit.fill("fire", cuboid([8, 14, 15], [12, 17, 18]));
    let night = View { hour: Some(0.0), ..view([16.0, 16.5, 16.5], [30.0, 14.0, 16.5]) };
    let [lit, dark] = [&lit, &dark].map(|world| color_at(world, &night, [22.0, 14.0, 16.5]).x);
    assert!(lit > dark + 30.0, "{lit} and {dark}");
}

#[test]
fn smoke_is_soft_and_a_wall_hides_it() {
    let front = view([32.0, 24.0, 110.0], [32.0, 24.0, 32.0]);
    let mut clear = empty([64, 48, 64]);
    clear.fill("snow", cuboid([0, 0, 0], [64, 48, 2]));
    let darkening = |world: &World| {
        let mut smoky = world.clone();
        smoky.fill("smoke", cuboid([24, 16, 24], [40, 32, 40]));
        let [before, after] = [world, &smoky].map(|world| draw(world, &front));
        assert!(before.depth == after.depth);
        let column = |frame: &Frame, x| brightness(mean_color(frame, x..x + 1, 44..52));
        (40..64).map(|x| column(&before, x) - column(&after, x)).collect::<Vec<_>>()
    };
    let edge = darkening(&clear);
    let full = edge[23];
    assert!(full > 60.0 && edge[0].abs() < 5.0, "{edge:?}");
    assert!(
        edge.iter().filter(|&&part| part > 0.1 * full && part < 0.9 * full).count() >= 3,
        "{edge:?}"
    );
    clear.fill("wall", cuboid([0, 0, 56], [64, 48, 58]));
    assert!(darkening(&clear).iter().all(|part| *part == 0.0));
}

#[test]
fn the_sky_follows_the_hour_and_its_clouds_the_tick() {
    let mut sandbox = start(empty([8; 3]));
    let west = view([4.0, 60.0, 4.0], [-96.0, 85.0, 4.0]);
    let low_sky = |sandbox: &mut Sandbox, hour| {
        mean_color(
            &sandbox.render(&View { hour: Some(hour), ..west.clone() }).unwrap(),
            0..128,
            45..65,
        )
    };
    let [noon, sunset, night] = [12.0, 17.9, 0.0].map(|hour| low_sky(&mut sandbox, hour));
    assert!(noon.z > noon.x + 20.0 && sunset.x > sunset.z + 40.0, "{noon} and {sunset}");
    assert!(brightness(night) < brightness(noon) / 3.0, "{night}");
    let before = sandbox.render(&west).unwrap();
    sandbox.state_mut().tick = 600;
    assert!(sandbox.render(&west).unwrap() != before);
}

#[test]
fn the_first_glow_in_a_running_world_lights_it() {
    let night = View { hour: Some(23.0), ..view([32.0, 110.0, 33.0], [32.0, 0.0, 32.0]) };
    let world = floored("sand");
    let lava = world.id("lava");
    let mut sandbox = start(world);
    let dark = color_in(&mut sandbox, &night, [22.0, 4.0, 32.0]);
    sandbox.edit(&Edit::fill(ball([8, 12, 32], 4.0), lava)).unwrap();
    let lit = color_in(&mut sandbox, &night, [22.0, 4.0, 32.0]);
    assert!(lit.x > dark.x + 30.0, "{dark}, then {lit}");
}

#[test]
fn smoke_billows_over_the_top_of_the_world_but_not_through_a_roof() {
    let front = View { hour: Some(12.0), ..view([32.0, 48.0, 130.0], [32.0, 48.0, 32.0]) };
    let over = |world: &World| brightness(color_at(world, &front, [32.0, 52.0, 32.0]));
    let mut world = floored("wall");
    let clear = over(&world);
    world.fill("smoke", cuboid([12, 42, 12], [52, 48, 52]));
    assert!(over(&world) < clear - 30.0, "{} against {clear}", over(&world));
    world.fill("wall", cuboid([0, 47, 0], [64, 48, 64]));
    assert!((over(&world) - clear).abs() < 3.0, "{} against {clear}", over(&world));
}
