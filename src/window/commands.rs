//! Every command, with its key. The menus and the list of keys are made from this table.

use anyhow::Result;

use super::camera::Mode;
use super::dialogs::{FileDialog, NewWorld, Picker, Worlds};
use super::editor::Editor;
use super::exports::{dump, film, replay, screenshot};
use super::files::{self, Intent};
use super::session::Session;
use super::tool_controller::ToolController;
use super::tools::{self, AIR, TOOLS, stamp};
use super::{favourites, rewind, slicing};
use crate::profile::require_renderdoc;
use crate::{Action, DebugView, Edit, Shape, TICKS_PER_SEC};

pub struct Command {
    pub name: &'static str,
    /// The first is the one that is shown.
    pub keys: &'static [&'static str],
    /// Whether holding its key does it again.
    repeats: bool,
    pub run: Run,
}

type Run = fn(&mut Editor) -> Result<()>;

const fn once(name: &'static str, keys: &'static [&'static str], run: Run) -> Command {
    Command { name, keys, repeats: false, run }
}

const fn again(name: &'static str, keys: &'static [&'static str], run: Run) -> Command {
    Command { name, keys, repeats: true, run }
}

/// For a command that cannot fail.
macro_rules! surely {
    (|$editor:ident| $work:expr) => {
        |$editor| {
            $work;
            Ok(())
        }
    };
}

/// The commands of each menu.
#[rustfmt::skip]
pub const MENUS: &[(&str, &[Command])] = &[
    ("File", &[
        once("New...", &["Ctrl+N"], surely!(|editor| NewWorld::ask(editor))),
        once("Open...", &["Ctrl+O"], surely!(|editor| FileDialog::to_open(editor))),
        once("Save", &["Ctrl+S"], |editor| files::save(editor, None)),
        once("Save as...", &["Ctrl+Shift+S"], surely!(|editor| FileDialog::to_save(editor, None))),
        once("Stamp a model...", &["Ctrl+I"], surely!(|editor| FileDialog::to_import(editor))),
        once("Built-in worlds...", &["Ctrl+B"], surely!(|editor| Worlds::ask(editor))),
        once("Screenshot", &["F2"], screenshot::write),
        once("Start or stop recording", &["F7"], surely!(|editor| film::toggle(editor))),
        once("Quit", &["Ctrl+Q"], surely!(|editor| files::request(editor, Intent::Quit))),
    ]),
    ("Edit", &[
        again("Undo", &["Ctrl+Z"], undo),
        again("Redo", &["Ctrl+Y", "Ctrl+Shift+Z"], redo),
        once("Clear the world", &["Ctrl+Delete"], clear),
        once("Find a material...", &["/", "Ctrl+F"], surely!(|editor| Picker::ask(editor))),
        again("Smaller brush", &["["], surely!(|editor| editor.kit.resize(-1))),
        again("Larger brush", &["]"], surely!(|editor| editor.kit.resize(1))),
        once("Brush in the air, or on surfaces", &["H"], surely!(|editor| tools::toggle_reach(editor))),
        once("Turn the stamp", &["T"], surely!(|editor| stamp::turn(editor, 1))),
    ]),
    ("Time", &[
        once("Play or pause", &["P"], surely!(|editor| editor.pace.set_running(!editor.pace.is_running()))),
        again("One tick", &["N", "."], step_once),
        again("One tick back", &[","], |editor| rewind::go_back(editor, 1)),
        again("One second back", &["Z", "Backspace"], |editor| rewind::go_back(editor, TICKS_PER_SEC.into())),
        once("To the latest tick", &["End"], |editor| rewind::go_to(editor, u64::MAX)),
        once("Slower", &["-"], surely!(|editor| editor.pace.shift_speed(-1))),
        once("Faster", &["=", "+"], surely!(|editor| editor.pace.shift_speed(1))),
        once("Start the range here", &["Ctrl+["], surely!(|editor| rewind::mark_start(editor))),
        once("End the range here", &["Ctrl+]"], surely!(|editor| rewind::mark_end(editor))),
        once("Record the range...", &["Ctrl+R"], surely!(|editor| FileDialog::to_record_range(editor))),
        once("Save the range as a test", &["F8"], replay::write),
    ]),
    ("View", &[
        once("Frame the world", &["F", "Home"], surely!(|editor| frame(editor))),
        once("Next camera", &["M"], surely!(|editor| next_camera(editor))),
        once("Next slice", &["Y"], surely!(|editor| slicing::cycle(editor))),
        again("Slice forward", &["PageUp"], surely!(|editor| slicing::shift(editor, 1))),
        again("Slice back", &["PageDown"], surely!(|editor| slicing::shift(editor, -1))),
        once("Hide or show the panels", &["Tab"], surely!(|editor| toggle_panels(editor))),
        once("Full screen", &["F11"], surely!(|editor| editor.is_fullscreen ^= true)),
        once("List of keys", &["F1", "?"], surely!(|editor| editor.shows_keys ^= true)),
    ]),
    ("Debug", &[
        once("Pass times", &["F3"], surely!(|editor| toggle_timings(editor))),
        once("Next debug view", &["F4"], surely!(|editor| next_debug_view(editor))),
        once("Dump the buffers", &["F6"], dump::write),
        once("Capture in RenderDoc", &["F9"], |editor| require_renderdoc().map(|()| editor.wants_capture = true)),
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
    ("1 to 9, 0", "Favourite materials"),
    ("Esc", "Cancel, or close a menu, message or view"),
];

fn command_of(chord: &str) -> Option<&'static Command> {
    MENUS.iter().flat_map(|(_, commands)| *commands).find(|command| command.keys.contains(&chord))
}

fn tool_of(chord: &str) -> Option<usize> {
    TOOLS.iter().position(|tool| tool.keys.contains(&chord))
}

/// Whether a key stands for a command or a tool.
pub fn is_bound(chord: &str) -> bool {
    command_of(chord).is_some() || tool_of(chord).is_some()
}

/// Does what a key stands for.
pub fn press(chord: &str, is_repeat: bool, editor: &mut Editor, controller: &mut ToolController) {
    if let Some(command) = command_of(chord) {
        if chord.starts_with("Ctrl+") {
            // These may take the world away from under a stroke.
            controller.cancel();
        }
        if command.repeats || !is_repeat {
            editor.attempt(command.run);
        }
    } else if let Some(tool) = tool_of(chord) {
        editor.kit.take_tool(tool);
    } else if let Some(place) = favourites::KEYS.iter().position(|key| *key == chord) {
        let held =
            favourites::of(editor.session.sandbox().materials(), &editor.preferences.favourites);
        let id = held.get(place).map(|material| material.id);
        id.inspect(|&id| editor.take_material(id));
    } else if chord == "Esc" && !controller.cancel() && editor.notices.errors.pop().is_none() {
        (editor.shows_keys, editor.debug) = Default::default();
    }
}

pub fn undo(editor: &mut Editor) -> Result<()> {
    travel(editor, Session::undo, "There is nothing to undo")
}

pub fn redo(editor: &mut Editor) -> Result<()> {
    travel(editor, Session::redo, "There is nothing to redo")
}

/// Takes a step through the edits, and pauses there.
fn travel(editor: &mut Editor, step: fn(&mut Session) -> Result<bool>, excuse: &str) -> Result<()> {
    let which_world =
        |session: &Session| (session.document().source.clone(), session.sandbox().size());
    let before = which_world(&editor.session);
    if !step(&mut editor.session)? {
        editor.notices.tell(excuse);
        return Ok(());
    }
    editor.pace.set_running(false);
    if which_world(&editor.session) != before {
        editor.meet_new_world();
    }
    Ok(())
}

pub fn step_once(editor: &mut Editor) -> Result<()> {
    editor.pace.set_running(false);
    editor.session.step_once()
}

fn clear(editor: &mut Editor) -> Result<()> {
    let sandbox = editor.session.sandbox();
    let everything = Shape::Box { min: glam::IVec3::ZERO, max: sandbox.size().as_ivec3() };
    let sources = (0..sandbox.state().sources.len()).rev().map(Action::RemoveSource);
    let beests = (0..sandbox.beests().len()).rev().map(Action::RemoveBeest);
    let mut actions = sources.chain(beests).chain([Action::Paint(Edit::fill(everything, AIR))]);
    actions.try_for_each(|action| editor.session.act(action))?;
    editor.notices.tell("Cleared. Ctrl+Z brings it back");
    Ok(())
}

pub fn frame(editor: &mut Editor) {
    editor.camera.frame(editor.session.sandbox(), editor.window_size);
}

fn next_camera(editor: &mut Editor) {
    let mode = editor.camera.mode().next(editor.session.sandbox().beests().len());
    set_camera(editor, mode);
}

pub fn set_camera(editor: &mut Editor, mode: Mode) {
    let landing = editor.hovered().map(|aim| aim.point());
    editor.camera.set_mode(mode, editor.session.sandbox(), landing);
    editor.notices.tell(mode.hint());
}

fn toggle_panels(editor: &mut Editor) {
    editor.shows_panels ^= true;
    if editor.shows_panels {
        editor.notices.hush();
    } else {
        editor.notices.tell("Tab brings the panels back");
    }
}

fn toggle_timings(editor: &mut Editor) {
    editor.timings.toggle(editor.session.gpu());
    editor.wants_picture = true;
}

fn next_debug_view(editor: &mut Editor) {
    let after = DebugView::ALL.iter().skip_while(|&&view| view != editor.debug).nth(1);
    set_view(editor, after.copied().unwrap_or_default());
}

pub fn set_view(editor: &mut Editor, view: DebugView) {
    const HEAT_LEGEND: &str =
        ". Blue is below 0 \u{b0}C, grey is 0, green 30, yellow 100, red 500 and white 1400";
    editor.debug = view;
    editor
        .notices
        .tell(format!("View: {view}{}", if view == DebugView::Heat { HEAT_LEGEND } else { "" }));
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
