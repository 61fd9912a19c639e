//! The panel on the right: the weather, the view, and what the world holds.

use glam::{DVec2, DVec3, Vec3Swizzles};
use imgui::{TreeNodeFlags, Ui};
use indicatif::HumanCount;

use super::room::Room;
use super::widgets::{choice, dropdown, reading, slider, title};
use crate::window::camera::Mode;
use crate::window::commands;
use crate::window::editor::Editor;
use crate::window::preferences::RENDER_SCALES;
use crate::window::slicing::{self, Layered};
use crate::window::tools::AIR;
use crate::{Action, DebugView, Quality, Sky, Wind, WorldState};

/// In m/s.
const STRONGEST_WIND: f64 = 20.0;
const DAY_SECS: f64 = 600.0;
/// In °C.
const AIR_TEMPERATURES: std::ops::RangeInclusive<i32> = -60..=60;
const SWING: f64 = 30.0;

type Controls = fn(&Ui, &mut Editor);
const SECTIONS: &[(&str, TreeNodeFlags, &[Controls])] = &[
    ("Weather", TreeNodeFlags::DEFAULT_OPEN, &[wind, sun, air]),
    ("View", TreeNodeFlags::DEFAULT_OPEN, &[camera, slice]),
    ("Picture", TreeNodeFlags::empty(), &[picture]),
    ("Counts", TreeNodeFlags::empty(), &[counts]),
];

pub fn show(ui: &Ui, editor: &mut Editor, room: Room) {
    room.column(ui, "world").build(|| {
        reading(ui, "Tick", &clock(editor));
        for &(name, flags, section) in SECTIONS {
            if ui.collapsing_header(name, flags) {
                section.iter().for_each(|controls| controls(ui, editor));
                ui.spacing();
            }
        }
    });
}

/// The tick, and how far time falls short of its speed.
fn clock(editor: &Editor) -> String {
    let tick = HumanCount(editor.session.sandbox().tick());
    match editor.pace.shortfall() {
        Some(speed) => format!("{tick}, slowed to {speed:.2}\u{d7}"),
        None => tick.to_string(),
    }
}

fn wind(ui: &Ui, editor: &mut Editor) {
    let wind = editor.session.sandbox().state().wind;
    let (mut speed, mut gusts) = (wind.velocity.xz().length(), wind.gusts);
    let mut heading =
        (-wind.velocity.z).atan2(wind.velocity.x).to_degrees().rem_euclid(360.0).abs();
    let mut is_changed = slider(ui, "Wind", 0.0..=STRONGEST_WIND, "%.1f m/s", &mut speed);
    ui.disabled(speed == 0.0, || {
        is_changed |= slider(ui, "Towards", 0.0..=359.0, "%.0f\u{b0}", &mut heading);
        is_changed |= slider(ui, "Gusts", 0.0..=1.0, "%.2f", &mut gusts);
    });
    if is_changed {
        let DVec2 { x, y } = DVec2::from_angle(heading.to_radians()) * speed;
        editor.act(Action::Wind(Wind { velocity: DVec3::new(x, 0.0, 0.0 - y), gusts, ..wind }));
    }
}

fn sun(ui: &Ui, editor: &mut Editor) {
    let WorldState { sky, tick, .. } = *editor.session.sandbox().state();
    let (mut hour, mut passes) = (sky.hour_at(tick), sky.day_secs > 0.0);
    let clock = format!("{:02}:{:02}", hour as u32, (hour.fract() * 60.0) as u32);
    if slider(ui, "Time", 0.0..=23.99, &clock, &mut hour)
        | ui.checkbox("The sun moves", &mut passes)
    {
        let day_secs = if !passes {
            0.0
        } else if sky.day_secs > 0.0 {
            sky.day_secs
        } else {
            DAY_SECS
        };
        // A sky is given by its hour at tick 0.
        let elapsed = Sky { hour: 0.0, day_secs, ..sky }.hour_at(tick);
        editor.act(Action::Sky(Sky { hour: (hour - elapsed).rem_euclid(24.0), day_secs, ..sky }));
    }
}

fn air(ui: &Ui, editor: &mut Editor) {
    let WorldState { sky, tick, .. } = *editor.session.sandbox().state();
    let (mut air, mut has_seasons) = (sky.air_at(tick), sky.swing != 0.0);
    if slider(ui, "Air", AIR_TEMPERATURES, "%d \u{b0}C", &mut air) {
        editor.act(Action::Sky(Sky { temperature: air.into(), swing: 0.0, ..sky }));
    }
    if ui.checkbox("Seasons pass", &mut has_seasons) {
        let (temperature, swing) = if has_seasons { (0.0, SWING) } else { (air.into(), 0.0) };
        editor.act(Action::Sky(Sky { temperature, swing, ..sky }));
    }
}

fn camera(ui: &Ui, editor: &mut Editor) {
    let mut mode = editor.camera.mode();
    let beests = editor.session.sandbox().beests().len();
    let followed = if let Mode::Follow(index) = mode { index } else { 0 };
    let modes = [
        ("Orbit", Mode::Orbit),
        ("Fly", Mode::Fly),
        ("Walk", Mode::Walk),
        ("Beest", Mode::Follow(followed)),
    ];
    if choice(ui, "camera", &modes[..3 + beests.min(1)], &mut mode) {
        let is_again = mode == editor.camera.mode() && mode == Mode::Follow(followed);
        let mode = if is_again { Mode::Follow((followed + 1) % beests) } else { mode };
        commands::set_camera(editor, mode);
    }
    if ui.button_with_size("Frame the world", [-f32::MIN_POSITIVE, 0.0]) {
        commands::frame(editor);
    }
}

fn slice(ui: &Ui, editor: &mut Editor) {
    let mut axis = editor.slice.map(|slice| slice.axis);
    let cuts = [("Whole", None), ("Cut x", Some(0)), ("Cut y", Some(1)), ("Cut z", Some(2))];
    if choice(ui, "slice", &cuts, &mut axis) {
        slicing::cut(editor, axis);
    }
    let size = editor.session.sandbox().size();
    if let Some(slice) = &mut editor.slice {
        let mut layer = slice.layer();
        slider(ui, "Layer", 0..=size[slice.axis] - 1, "%d", &mut layer);
        ui.checkbox("Show the other side", &mut slice.hides_low);
        slice.show_layer(layer);
    }
}

fn picture(ui: &Ui, editor: &mut Editor) {
    let (mut quality, mut render_scale) = editor.quality();
    let preferences = &mut editor.preferences;
    let mut is_settled = false;
    if dropdown(ui, "Quality", &Quality::ALL.map(|quality| (quality.name(), quality)), &mut quality)
    {
        (preferences.quality, is_settled) = (Some(quality), true);
    }
    if slider(ui, "Pixels", RENDER_SCALES, "%.2f in motion", &mut render_scale) {
        preferences.render_scale = Some(render_scale);
    }
    is_settled |= ui.is_item_deactivated_after_edit();
    let scales = [("75%", 0.75), ("100%", 1.0), ("125%", 1.25), ("150%", 1.5), ("200%", 2.0)];
    is_settled |= dropdown(ui, "Panels", &scales, &mut preferences.interface_scale);
    if is_settled {
        editor.attempt(|editor| editor.preferences.save());
    }
    dropdown(ui, "Show", &DebugView::ALL.map(|view| (view.name(), view)), &mut editor.debug);
}

fn counts(ui: &Ui, editor: &mut Editor) {
    let sandbox = editor.session.sandbox();
    let size = sandbox.size();
    reading(ui, "Size", &format!("{} \u{d7} {} \u{d7} {}", size.x, size.y, size.z));
    let chunks = sandbox.grid().chunk_count();
    reading(ui, "Awake chunks", &format!("{} of {chunks}", editor.probes.awake_chunks));
    for (&id, &count) in editor.probes.counts.iter().filter(|(id, _)| **id != AIR) {
        if let Some(material) = sandbox.materials().get(id) {
            reading(ui, &title(material), &HumanCount(count).to_string());
        }
    }
}
