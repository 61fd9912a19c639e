//! Every command, with its key. The menus and the list of keys are made from this table.

use anyhow::Result;

use super::camera::Mode;
use super::dialogs::{Browser, NewWorld};
use super::exports::{dump, film, replay, screenshot};
use super::files::{self, Intent};
use super::hand::Hand;
use super::session::Session;
use super::slicing;
use super::studio::Studio;
use super::tools::{self, AIR, TOOLS, stamp};
use crate::profile::require_renderdoc;
use crate::{Action, DebugView, Edit, Shape};

pub struct Command {
    pub name: &'static str,
    /// The first is the one that is shown.
    pub keys: &'static [&'static str],
    /// Whether holding its key does it again.
    repeats: bool,
    pub run: Run,
}

type Run = fn(&mut Studio) -> Result<()>;

const fn once(name: &'static str, keys: &'static [&'static str], run: Run) -> Command {
    Command { name, keys, repeats: false, run }
}

const fn again(name: &'static str, keys: &'static [&'static str], run: Run) -> Command {
    Command { name, keys, repeats: true, run }
}

/// For a command that cannot fail.
macro_rules! surely {
    (|$studio:ident| $work:expr) => {
        |$studio| {
            $work;
            Ok(())
        }
    };
}

/// The commands of each menu.
#[rustfmt::skip]
pub const MENUS: &[(&str, &[Command])] = &[
    ("File", &[
        once("New...", &["Ctrl+N"], surely!(|studio| NewWorld::ask(studio))),
        once("Open...", &["Ctrl+O"], surely!(|studio| Browser::to_open(studio))),
        once("Save", &["Ctrl+S"], |studio| files::save(studio, None)),
        once("Save as...", &["Ctrl+Shift+S"], surely!(|studio| Browser::to_save(studio, None))),
        once("Stamp a model...", &["Ctrl+I"], surely!(|studio| Browser::to_import(studio))),
        once("Screenshot", &["F2"], screenshot::write),
        once("Start or stop recording", &["F7"], surely!(|studio| film::toggle(studio))),
        once("Quit", &["Ctrl+Q"], surely!(|studio| files::request(studio, Intent::Quit))),
    ]),
    ("Edit", &[
        again("Undo", &["Ctrl+Z"], undo),
        again("Redo", &["Ctrl+Y", "Ctrl+Shift+Z"], redo),
        once("Clear the world", &["Ctrl+Delete"], clear),
        again("Smaller brush", &["["], surely!(|studio| studio.kit.resize(-1))),
        again("Larger brush", &["]"], surely!(|studio| studio.kit.resize(1))),
        once("Brush in the air, or on surfaces", &["H"], surely!(|studio| tools::toggle_reach(studio))),
        once("Turn the stamp", &["T"], surely!(|studio| stamp::turn(studio, 1))),
    ]),
    ("Time", &[
        once("Play or pause", &["P"], surely!(|studio| studio.pace.set_running(!studio.pace.is_running()))),
        again("One tick", &["N", "."], step_once),
        once("Slower", &["-"], surely!(|studio| studio.pace.shift_speed(-1))),
        once("Faster", &["=", "+"], surely!(|studio| studio.pace.shift_speed(1))),
    ]),
    ("View", &[
        once("Frame the world", &["F", "Home"], surely!(|studio| frame(studio))),
        once("Next camera", &["M"], surely!(|studio| next_camera(studio))),
        once("Next slice", &["Y"], surely!(|studio| slicing::cycle(studio))),
        again("Slice forward", &["PageUp"], surely!(|studio| slicing::shift(studio, 1))),
        again("Slice back", &["PageDown"], surely!(|studio| slicing::shift(studio, -1))),
        once("Hide or show the panels", &["Tab"], surely!(|studio| toggle_panels(studio))),
        once("Full screen", &["F11"], surely!(|studio| studio.is_fullscreen ^= true)),
        once("List of keys", &["F1", "?"], surely!(|studio| studio.shows_keys ^= true)),
    ]),
    ("Debug", &[
        once("Pass times", &["F3"], surely!(|studio| toggle_timings(studio))),
        once("Next debug view", &["F4"], surely!(|studio| next_debug_view(studio))),
        once("Dump the buffers", &["F6"], dump::write),
        once("Save the edits for replay", &["F8"], replay::write),
        once("Capture in RenderDoc", &["F9"], |studio| require_renderdoc().map(|()| studio.wants_capture = true)),
    ]),
];

/// The rest of the controls, for the list of keys.
pub const GESTURES: &[(&str, &str)] = &[
    ("Left drag", "Use the tool; on the sky, turn the view"),
    ("Shift + left drag", "Keep the tool level"),
    ("Right drag, Alt + left drag", "Turn the view"),
    ("Middle drag, Shift + right drag", "Pan"),
    ("Wheel, pinch", "Zoom to the cursor"),
    ("Two fingers", "Turn the view; with Shift, pan"),
    ("Shift + wheel", "Size of the brush"),
    ("Alt + wheel", "Distance of a brush in the air"),
    ("W A S D, arrows", "Move; with Shift, faster"),
    ("Q, E", "Move down, up"),
    ("Space", "Jump or swim"),
    ("1 to 9, 0", "The first ten materials"),
    ("Esc", "Cancel, or close a message"),
];

/// Does what a key stands for.
pub fn press(chord: &str, is_repeat: bool, studio: &mut Studio, hand: &mut Hand) {
    let mut all = MENUS.iter().flat_map(|(_, commands)| *commands);
    if let Some(command) = all.find(|command| command.keys.contains(&chord)) {
        if chord.starts_with("Ctrl+") {
            // These may take the world away from under a stroke.
            hand.cancel();
        }
        if command.repeats || !is_repeat {
            studio.attempt(command.run);
        }
    } else if let Some(tool) = TOOLS.iter().position(|tool| tool.keys.contains(&chord)) {
        studio.kit.take_tool(tool);
    } else if let Ok(digit) = chord.parse::<usize>() {
        let listed = tools::palette(studio.session.sandbox().materials());
        listed.get((digit + 9) % 10).inspect(|material| studio.kit.take_material(material.id));
    } else if chord == "Esc" && !hand.cancel() && studio.notices.errors.pop().is_none() {
        studio.shows_keys = false;
    }
}

pub fn undo(studio: &mut Studio) -> Result<()> {
    travel(studio, Session::undo, "There is nothing to undo")
}

pub fn redo(studio: &mut Studio) -> Result<()> {
    travel(studio, Session::redo, "There is nothing to redo")
}

/// Takes a step through the history, and pauses there.
fn travel(studio: &mut Studio, step: fn(&mut Session) -> Result<bool>, excuse: &str) -> Result<()> {
    let which_world =
        |session: &Session| (session.document().source.clone(), session.sandbox().size());
    let before = which_world(&studio.session);
    if !step(&mut studio.session)? {
        studio.notices.tell(excuse);
        return Ok(());
    }
    studio.pace.set_running(false);
    if which_world(&studio.session) != before {
        studio.meet_new_world();
    }
    Ok(())
}

pub fn step_once(studio: &mut Studio) -> Result<()> {
    studio.pace.set_running(false);
    studio.session.step_once()
}

fn clear(studio: &mut Studio) -> Result<()> {
    let sandbox = studio.session.sandbox();
    let everything = Shape::Box { min: glam::IVec3::ZERO, max: sandbox.size().as_ivec3() };
    let sources = (0..sandbox.setting().sources.len()).rev().map(Action::RemoveSource);
    let beests = (0..sandbox.beests().len()).rev().map(Action::RemoveBeest);
    let mut actions = sources.chain(beests).chain([Action::Paint(Edit::fill(everything, AIR))]);
    actions.try_for_each(|action| studio.session.act(action))?;
    studio.notices.tell("Cleared. Ctrl+Z brings it back");
    Ok(())
}

pub fn frame(studio: &mut Studio) {
    studio.camera.frame(studio.session.sandbox(), studio.window_size);
}

fn next_camera(studio: &mut Studio) {
    let mode = studio.camera.mode().next(studio.session.sandbox().beests().len());
    set_camera(studio, mode);
}

pub fn set_camera(studio: &mut Studio, mode: Mode) {
    let landing = studio.hovered().map(|aim| aim.point());
    studio.camera.set_mode(mode, studio.session.sandbox(), landing);
    studio.notices.tell(mode.hint());
}

fn toggle_panels(studio: &mut Studio) {
    studio.shows_panels ^= true;
    if studio.shows_panels {
        studio.notices.hush();
    } else {
        studio.notices.tell("Tab brings the panels back");
    }
}

fn toggle_timings(studio: &mut Studio) {
    studio.timings.toggle(studio.session.gpu());
    studio.wants_picture = true;
}

fn next_debug_view(studio: &mut Studio) {
    let after = DebugView::ALL.iter().skip_while(|&&view| view != studio.debug).nth(1);
    studio.debug = after.copied().unwrap_or_default();
    studio.notices.tell(format!("View: {}", studio.debug));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn every_control() -> Vec<(&'static str, &'static str)> {
        let commands = MENUS.iter().flat_map(|(_, commands)| *commands);
        let named = commands.map(|command| (command.name, command.keys));
        let named = named.chain(TOOLS.iter().map(|tool| (tool.name, tool.keys)));
        named.flat_map(|(name, keys)| keys.iter().map(move |&key| (key, name))).collect()
    }

    #[test]
    fn no_key_does_two_things() {
        let mut keys: Vec<&str> = every_control().into_iter().map(|(key, _)| key).collect();
        keys.extend(["W", "A", "S", "D", "Q", "E", "Space", "Esc"]);
        keys.sort_unstable();
        assert_eq!(keys.windows(2).find(|pair| pair[0] == pair[1]), None);
    }

    #[test]
    fn the_manual_lists_every_control() {
        let manual = include_str!("../../docs/controls.md");
        let has_row = |key: &str, name: &str| {
            manual.lines().any(|row| row.contains(key) && row.contains(name.trim_end_matches('.')))
        };
        for (key, name) in every_control() {
            assert!(has_row(&format!("`{key}`"), name), "no row for {key}: {name}");
        }
        for (gesture, effect) in GESTURES {
            assert!(has_row(gesture, effect), "no row for {gesture}: {effect}");
        }
    }
}
