//! The mouse, the trackpad and the keys: whether each event is for the panels, the camera or the tool.

pub mod chord;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use glam::{Vec2, Vec3};
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

use super::camera::{Mode, Steering};
use super::commands;
use super::editor::Editor;
use super::files::{self, Intent};
use super::gui::Claims;
use super::tool_controller::{Pointer, ToolController};

/// Keys that move the camera, by their place on the keyboard: to the right, up and forward.
const MOVES: [(KeyCode, Vec3); 11] = [
    (KeyCode::KeyW, Vec3::Z),
    (KeyCode::KeyA, Vec3::NEG_X),
    (KeyCode::KeyS, Vec3::NEG_Z),
    (KeyCode::KeyD, Vec3::X),
    (KeyCode::ArrowUp, Vec3::Z),
    (KeyCode::ArrowLeft, Vec3::NEG_X),
    (KeyCode::ArrowDown, Vec3::NEG_Z),
    (KeyCode::ArrowRight, Vec3::X),
    (KeyCode::KeyQ, Vec3::NEG_Y),
    (KeyCode::KeyE, Vec3::Y),
    (KeyCode::Space, Vec3::Y),
];
/// How far a trackpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;
const ZOOM_PER_NOTCH: f32 = 0.15;

#[derive(Default)]
pub struct Input {
    pixel: Vec2,
    is_inside: bool,
    modifiers: ModifiersState,
    held: HashSet<KeyCode>,
    /// The first button to go down has the pointer until it comes up.
    drag: Option<(MouseButton, Drag)>,
    is_over_panel: bool,
    /// The part of a notch that the brush has yet to grow by.
    spare_notch: f32,
    /// A click that brings the window to the front must not paint.
    was_just_focused: bool,
}

#[derive(Clone, Copy)]
enum Drag {
    Panel,
    Tool,
    /// About this point.
    Turn(Vec3),
    /// Keeping this point under the pointer.
    Pan(Vec3),
    /// Keeping this point in view.
    PanBackground(Vec3),
}

impl Input {
    /// Whether an event can move or change the panels, so that they must settle before the next.
    pub fn is_step(event: &WindowEvent) -> bool {
        use WindowEvent::{KeyboardInput, MouseInput, MouseWheel, Resized, ScaleFactorChanged};
        matches!(
            event,
            KeyboardInput { .. }
                | MouseInput { .. }
                | MouseWheel { .. }
                | Resized(_)
                | ScaleFactorChanged { .. }
        )
    }

    pub fn note_claims(&mut self, claims: Claims) {
        self.is_over_panel = claims.mouse;
    }

    pub fn is_pressing(&self) -> bool {
        self.drag.is_some()
    }

    pub fn pointer(&self) -> Pointer {
        Pointer { pixel: self.pixel, keeps_level: self.modifiers.shift_key() }
    }

    /// Where the pointer is, if a tool could be used there.
    pub fn hovering(&self) -> Option<Vec2> {
        let is_free = match self.drag {
            None => self.is_inside && !self.is_over_panel,
            Some((_, drag)) => matches!(drag, Drag::Tool),
        };
        is_free.then_some(self.pixel)
    }

    pub fn steering(&self) -> Steering {
        let held = MOVES.iter().filter(|(key, _)| self.held.contains(key));
        Steering { heading: held.map(|(_, way)| way).sum(), is_fast: self.modifiers.shift_key() }
    }

    pub fn hear(
        &mut self,
        event: &WindowEvent,
        claims: Claims,
        controller: &mut ToolController,
        editor: &mut Editor,
    ) {
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.move_to(Vec2::new(position.x as f32, position.y as f32), controller, editor);
            }
            WindowEvent::CursorLeft { .. } => self.is_inside = false,
            WindowEvent::MouseInput { state, button, .. } if state.is_pressed() => {
                self.press(button, claims, controller, editor);
            }
            WindowEvent::MouseInput { button, .. }
                if self.drag.is_some_and(|(first, _)| first == button) =>
            {
                self.drag = None;
                controller.release(editor);
            }
            WindowEvent::MouseWheel { delta, .. } if !claims.mouse => self.scroll(delta, editor),
            WindowEvent::PinchGesture { delta, .. } if !claims.mouse && delta.is_finite() => {
                self.zoom(delta as f32, editor);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                self.key(event, claims, controller, editor);
            }
            WindowEvent::Focused(true) => self.was_just_focused = true,
            WindowEvent::Focused(false) => {
                // The release of whatever is held now goes to another window.
                controller.cancel();
                *self = Self { pixel: self.pixel, is_inside: self.is_inside, ..Self::default() };
            }
            WindowEvent::DroppedFile(ref path) => files::receive(editor, path),
            WindowEvent::CloseRequested => files::request(editor, Intent::Quit),
            _ => {}
        }
    }

    fn move_to(&mut self, pixel: Vec2, controller: &mut ToolController, editor: &mut Editor) {
        let moved = pixel - std::mem::replace(&mut self.pixel, pixel);
        self.was_just_focused &= moved == Vec2::ZERO;
        self.is_inside = true;
        let lens = editor.lens();
        match self.drag.map(|(_, drag)| drag) {
            Some(Drag::Tool) => controller.follow(editor, self.pointer()),
            Some(Drag::Turn(pivot)) => editor.camera.turn(moved, pivot, &lens),
            Some(Drag::Pan(grip)) => editor.camera.pan(moved, grip, &lens),
            Some(Drag::PanBackground(anchor)) => editor.camera.pan_in_view(moved, anchor, &lens),
            Some(Drag::Panel) | None => {}
        }
    }

    fn press(
        &mut self,
        button: MouseButton,
        claims: Claims,
        controller: &mut ToolController,
        editor: &mut Editor,
    ) {
        let is_focusing = std::mem::take(&mut self.was_just_focused);
        if self.drag.is_some() {
            return;
        }
        let is_for_tool = button == MouseButton::Left && !self.modifiers.alt_key() && !is_focusing;
        let drag = if claims.mouse || editor.dialog.is_some() {
            Drag::Panel
        } else if is_for_tool && controller.press(editor, self.pointer()) {
            Drag::Tool
        } else if button == MouseButton::Middle || self.modifiers.shift_key() {
            match editor.aim_at(self.pixel, None) {
                Some(aim) => Drag::Pan(aim.point()),
                None => Drag::PanBackground(editor.anchor()),
            }
        } else {
            Drag::Turn(self.grip(editor))
        };
        self.drag = Some((button, drag));
    }

    fn scroll(&mut self, delta: MouseScrollDelta, editor: &mut Editor) {
        let (pixels, is_trackpad) = match delta {
            MouseScrollDelta::LineDelta(x, y) => (Vec2::new(x, y) * PIXELS_PER_NOTCH, false),
            MouseScrollDelta::PixelDelta(by) => (Vec2::new(by.x as f32, by.y as f32), true),
        };
        // Some systems turn the wheel sideways while Shift is down.
        let notches = (pixels.element_sum() / PIXELS_PER_NOTCH).clamp(-10.0, 10.0);
        let (lens, target) = (editor.lens(), editor.camera.viewpoint().target);
        match (is_trackpad && !self.modifiers.control_key(), self.modifiers.shift_key()) {
            _ if self.modifiers.alt_key() => editor.kit.scale_reach(ZOOM_PER_NOTCH / 3.0 * notches),
            (true, true) => {
                let anchor = editor.anchor();
                editor.camera.pan_in_view(pixels, anchor, &lens);
            }
            (true, false) => editor.camera.turn(pixels, target, &lens),
            (false, true) => {
                let notches = notches + self.spare_notch;
                self.spare_notch = notches.fract();
                editor.kit.resize(notches as i32);
            }
            (false, false) => self.zoom(pixels.y / PIXELS_PER_NOTCH * ZOOM_PER_NOTCH, editor),
        }
    }

    fn zoom(&self, amount: f32, editor: &mut Editor) {
        let towards = self.grip(editor);
        editor.camera.zoom(amount.clamp(-1.0, 1.0), towards);
    }

    /// The point under the pointer or, on the background, the anchor. A camera that flies needs none.
    fn grip(&self, editor: &mut Editor) -> Vec3 {
        match (editor.aim_at(self.pixel, None), editor.camera.mode()) {
            (Some(aim), _) => aim.point(),
            (None, Mode::Fly) => editor.ray(self.pixel).at(editor.camera.distance()),
            (None, _) => editor.anchor(),
        }
    }

    fn key(
        &mut self,
        event: &KeyEvent,
        claims: Claims,
        controller: &mut ToolController,
        editor: &mut Editor,
    ) {
        self.was_just_focused = false;
        let PhysicalKey::Code(code) = event.physical_key else { return };
        if !event.state.is_pressed() || claims.keys || editor.dialog.is_some() {
            self.held.remove(&code);
            return;
        }
        let chord = chord::of_event(event, self.modifiers);
        if self.is_move(code, chord.as_deref(), editor.camera.mode()) {
            self.held.insert(code);
        } else if let Some(chord) = chord {
            commands::press(&chord, event.repeat, editor, controller);
        }
    }

    /// On layouts such as Colemak and Bépo, some keys that move have the letters of commands. Those
    /// move only a camera that is steered by keys, and with Alt are commands even then.
    fn is_move(&self, code: KeyCode, chord: Option<&str>, camera: Mode) -> bool {
        let steers = matches!(camera, Mode::Fly | Mode::Walk) && !self.modifiers.alt_key();
        MOVES.iter().any(|(key, _)| *key == code)
            && !chord::has_control(self.modifiers)
            && (steers || !chord.is_some_and(commands::is_bound))
    }
}
