//! The selected tool, and the gesture that is being made with it.

use glam::{IVec3, Vec2};
use imgui::Ui;

use super::aim::Aim;
use super::depth_grid::DepthGrid;
use super::editor::Editor;
use super::tools::{Gesture, NEUTRAL, TOOLS, Tool, Tracking, options};
use crate::{Marker, Rod, Shape};

/// A press becomes a drag once the pointer has moved this many pixels.
const SLOP_PIXELS: f32 = 3.0;
/// A stroke touches the ground at least this often, however far the pointer jumps.
const STRIDE_PIXELS: f32 = 14.0;

#[derive(Clone, Copy)]
pub struct Pointer {
    pub pixel: Vec2,
    /// Whether a drag stays at the height where it began.
    pub keeps_level: bool,
}

pub struct ToolController {
    /// One for each of [`TOOLS`], with its own options.
    tools: Vec<Box<dyn Tool>>,
    grip: Option<Grip>,
}

struct Grip {
    tool: usize,
    gesture: Gesture,
    pointer: Pointer,
    has_moved: bool,
    depth_grid: Option<DepthGrid>,
}

impl Default for ToolController {
    fn default() -> Self {
        Self { tools: TOOLS.iter().map(|entry| (entry.make)()).collect(), grip: None }
    }
}

impl ToolController {
    /// Begins a gesture, unless there is nothing at the pointer to use a tool on.
    pub fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> bool {
        let (tool, ray) = (editor.kit.tool_index(), editor.ray(pointer.pixel));
        let on_cells = editor.aim_at(pointer.pixel, editor.kit.reach());
        let Some(aim) = self.tools[tool].aim(editor, ray, on_cells) else { return false };
        let follows_first_depths = TOOLS[tool].tracking == Tracking::Frozen && aim.is_on_surface();
        let depth_grid = follows_first_depths.then(|| editor.attempt(DepthGrid::take)).flatten();
        let gesture = Gesture { start: aim, previous: aim, now: aim };
        editor.attempt(|editor| self.tools[tool].press(editor, &gesture));
        self.grip = Some(Grip { tool, gesture, pointer, has_moved: false, depth_grid });
        true
    }

    /// Carries the gesture on to where the pointer is, which a moving camera changes too.
    pub fn follow(&mut self, editor: &mut Editor, pointer: Pointer) {
        let Some(grip) = &mut self.grip else { return };
        let (from, to) = (grip.pointer.pixel, pointer.pixel);
        let is_still = editor.ray(from) == grip.gesture.now.ray
            && from.distance(to) <= if grip.has_moved { 0.0 } else { SLOP_PIXELS };
        if is_still {
            return;
        }
        (grip.pointer, grip.has_moved) = (pointer, true);
        let strides = (from.distance(to) / STRIDE_PIXELS).ceil().clamp(1.0, 1000.0);
        for stride in 1..=strides as u32 {
            let pixel =
                if stride == strides as u32 { to } else { from.lerp(to, stride as f32 / strides) };
            let aim = grip.aim_at(editor, pixel);
            grip.gesture = Gesture { previous: grip.gesture.now, now: aim, ..grip.gesture };
            editor.attempt(|editor| self.tools[grip.tool].drag(editor, &grip.gesture));
        }
    }

    /// Lets a tool that is held act before a tick, and says whether one is.
    pub fn hold(&mut self, editor: &mut Editor) -> bool {
        let Some(grip) = &self.grip else { return false };
        editor.attempt(|editor| self.tools[grip.tool].hold(editor, &grip.gesture));
        true
    }

    pub fn release(&mut self, editor: &mut Editor) {
        let Some(mut grip) = self.grip.take() else { return };
        if grip.has_moved && grip.follows_live_cells() {
            let live = editor.aim_at(grip.pointer.pixel, editor.kit.reach());
            grip.gesture.now = live.unwrap_or(grip.gesture.now);
        }
        editor.attempt(|editor| self.tools[grip.tool].release(editor, &grip.gesture));
    }

    /// Ends the gesture without finishing it, and says whether there was one.
    pub fn cancel(&mut self) -> bool {
        self.grip.take().is_some()
    }

    pub fn show_options(&mut self, ui: &Ui, editor: &mut Editor) {
        self.tools[editor.kit.tool_index()].options(ui, editor);
        if editor.kit.tool().works_in_air {
            options::reach(ui, editor);
        }
    }

    /// How to use the tool, as its options stand.
    pub fn hint(&self, editor: &Editor) -> &'static str {
        self.tools[editor.kit.tool_index()].hint().unwrap_or(editor.kit.tool().hint)
    }

    /// The 3D cursor and whatever else the tool outlines, and its preview.
    pub fn guides(&self, editor: &Editor) -> (Vec<Marker>, Vec<Rod>) {
        let (tool, gesture) = match &self.grip {
            Some(grip) => {
                let live = editor.hovered().filter(|_| grip.has_moved && grip.follows_live_cells());
                (grip.tool, Some(Gesture { now: live.unwrap_or(grip.gesture.now), ..grip.gesture }))
            }
            None => {
                let tool = &self.tools[editor.kit.tool_index()];
                let aim = editor
                    .probes
                    .hovered
                    .and_then(|(ray, _)| tool.aim(editor, ray, editor.hovered()));
                (
                    editor.kit.tool_index(),
                    aim.map(|aim| Gesture { start: aim, previous: aim, now: aim }),
                )
            }
        };
        let cursor = gesture.map(|gesture| self.tools[tool].cursor(editor, &gesture));
        let cursor = cursor.or_else(|| editor.is_pointing_outside().then(|| vec![bounds(editor)]));
        let markers = cursor.into_iter().flatten().chain(self.tools[tool].overlay(editor));
        let preview = gesture.map(|gesture| self.tools[tool].preview(editor, &gesture));
        (markers.collect(), preview.unwrap_or_default())
    }
}

/// The landscape goes on past the world's edge, where no tool works.
fn bounds(editor: &Editor) -> Marker {
    let max = editor.session.sandbox().size().as_ivec3();
    Marker { shape: Shape::Box { min: IVec3::ZERO, max }, color: NEUTRAL }
}

impl Grip {
    fn follows_live_cells(&self) -> bool {
        TOOLS[self.tool].tracking == Tracking::Live && !self.is_level()
    }

    fn is_level(&self) -> bool {
        self.pointer.keeps_level || self.gesture.start.slice_axis.is_some()
    }

    fn aim_at(&self, editor: &Editor, pixel: Vec2) -> Aim {
        let (ray, Gesture { start, now, .. }) = (editor.ray(pixel), &self.gesture);
        if self.is_level() {
            let across_world = editor.session.sandbox().size().as_vec3().length();
            return start.level_with(ray, start.distance + across_world);
        }
        let remembered =
            self.depth_grid.as_ref().and_then(|depth_grid| depth_grid.aim_at(editor, pixel));
        let distance = editor.kit.reach().unwrap_or(now.distance);
        remembered.unwrap_or(Aim { normal: now.normal, ..Aim::in_air(ray, distance) })
    }
}
