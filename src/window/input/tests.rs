//! Input with no window, which can be given events that a virtual display cannot send.

use std::sync::Arc;

use glam::UVec2;
use tempfile::TempDir;
use winit::dpi::PhysicalPosition;
use winit::event::{DeviceId, ElementState, TouchPhase};

use super::*;
use crate::{Gpu, OpenOptions, Viewpoint};

const YARD: &str = "size = [64, 32, 64]\ncamera = { eye = [32, 60, 120], target = [32, 8, 32] }\n\
    [[fill]]\nmaterial = 'stone'\nbox = { min = [0, 0, 0], max = [64, 8, 64] }";
const DEVICE: DeviceId = DeviceId::dummy();

/// A window's state with no window, and the pointer on a stone floor.
struct Desk {
    input: Input,
    controller: ToolController,
    editor: Editor,
    folder: TempDir,
}

impl Desk {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let yard = folder.path().join("yard.toml");
        std::fs::write(&yard, YARD).unwrap();
        let (gpu, size) = (Gpu::new().unwrap(), UVec2::new(800, 600));
        let editor = Editor::open(&gpu, yard, OpenOptions::default(), size, Arc::new(|| ()));
        let (input, controller) = Default::default();
        let mut desk = Self { input, controller, editor: editor.unwrap(), folder };
        desk.move_to(450.0, 330.0);
        desk
    }

    fn move_to(&mut self, x: f64, y: f64) {
        let position = PhysicalPosition::new(x, y);
        self.send(WindowEvent::CursorMoved { device_id: DEVICE, position });
    }

    fn send(&mut self, event: WindowEvent) {
        self.input.hear(&event, Claims::default(), &mut self.controller, &mut self.editor);
        files::finish_jobs(&mut self.editor);
    }

    /// Says where the camera is afterwards.
    fn scroll(&mut self, modifiers: ModifiersState, delta: MouseScrollDelta) -> Viewpoint {
        self.send(WindowEvent::ModifiersChanged(modifiers.into()));
        self.send(WindowEvent::MouseWheel { device_id: DEVICE, delta, phase: TouchPhase::Moved });
        self.editor.camera.viewpoint()
    }

    fn button(&mut self, state: ElementState) {
        self.send(WindowEvent::MouseInput { device_id: DEVICE, state, button: MouseButton::Left });
    }

    fn click(&mut self) {
        self.button(ElementState::Pressed);
        self.button(ElementState::Released);
    }

    fn drop_file(&mut self, name: &str) {
        self.send(WindowEvent::DroppedFile(self.folder.path().join(name)));
    }

    fn press(&mut self, chord: &str) {
        commands::press(chord, false, &mut self.editor, &mut self.controller);
    }

    /// What a frame does besides taking events and drawing.
    fn pass_a_frame(&mut self) {
        self.editor.move_camera(&self.input.steering());
        self.controller.follow(&mut self.editor, self.input.pointer());
    }

    fn pointed_at(&mut self) -> Vec3 {
        self.editor.aim_at(self.input.pixel, self.editor.kit.reach()).unwrap().point()
    }
}

#[test]
fn a_trackpad_turns_pans_and_zooms_and_never_paints() {
    let mut desk = Desk::new();
    let swipe = |x, y| MouseScrollDelta::PixelDelta(PhysicalPosition::new(x, y));
    let start = desk.editor.camera.viewpoint();

    // The world goes with the fingers, so the eye goes the other way.
    let panned = desk.scroll(ModifiersState::SHIFT, swipe(30.0, 0.0));
    let shift = panned.eye - start.eye;
    assert!(shift.x < -1.0 && shift.distance(panned.target - start.target) < 0.01, "{shift}");
    let turned = desk.scroll(ModifiersState::empty(), swipe(30.0, 0.0));
    assert!(turned.eye.x < panned.eye.x - 1.0 && turned.target.distance(panned.target) < 0.01);

    let spot = desk.pointed_at();
    desk.send(WindowEvent::PinchGesture {
        device_id: DEVICE,
        delta: 0.3,
        phase: TouchPhase::Moved,
    });
    let pinched = desk.editor.camera.viewpoint();
    assert!(pinched.eye.distance(spot) < 0.8 * turned.eye.distance(spot));
    let backed = desk.scroll(ModifiersState::CONTROL, swipe(0.0, -80.0));
    assert!(backed.eye.distance(spot) > 1.2 * pinched.eye.distance(spot));
    assert!(desk.pointed_at().distance(spot) < 0.1);
    assert!(!desk.editor.session.is_unsaved());
}

#[test]
fn a_wheel_that_turns_smoothly_sizes_the_brush_by_whole_notches() {
    let mut desk = Desk::new();
    let radius = desk.editor.kit.radius;
    for notches in [0.25, 0.25, 0.25, 0.25, 0.25, 0.0] {
        desk.scroll(ModifiersState::SHIFT, MouseScrollDelta::LineDelta(0.0, notches));
    }
    assert_eq!(desk.editor.kit.radius, radius + 1);
}

#[test]
fn a_dropped_file_is_opened_or_stamped_and_drops_no_work() {
    let mut desk = Desk::new();
    let world = desk.editor.session.sandbox().world().unwrap();
    world.save(desk.folder.path().join("Slab.VOX")).unwrap();
    std::fs::write(desk.folder.path().join("notes.txt"), "mine").unwrap();

    desk.drop_file("notes.txt");
    assert!(desk.editor.notices.errors.pop().unwrap().1.contains("notes.txt"));
    assert_eq!(desk.editor.notices.news(), None);
    desk.drop_file("Slab.VOX");
    assert_eq!(desk.editor.session.document().name(), "Slab.VOX");
    desk.press("Ctrl+Z");
    assert!(desk.editor.camera.viewpoint().eye.distance(Vec3::new(32.0, 60.0, 120.0)) < 0.01);

    desk.press("V");
    desk.drop_file("Slab.VOX");
    desk.click();
    assert!(desk.editor.session.sandbox().world().unwrap().counts()["paint"] > 0);
    desk.press("B");
    desk.drop_file("Slab.VOX");
    assert_eq!(desk.editor.dialog.as_ref().unwrap().title(), "Unsaved work");
    assert_eq!(desk.editor.session.document().name(), "yard.toml");
}

#[test]
fn a_material_can_be_picked_while_the_brush_is_in_the_air() {
    let mut desk = Desk::new();
    ["B", "H", "I"].into_iter().for_each(|chord| desk.press(chord));
    desk.click();
    let Editor { kit, session, .. } = &desk.editor;
    assert_eq!(kit.material, session.sandbox().materials().find("stone").unwrap().id);
    assert_eq!((kit.tool().name, kit.reach().is_some()), ("Brush", true));
}

#[test]
fn a_beest_that_is_followed_stays_where_it_is_lifted_to() {
    let mut desk = Desk::new();
    desk.press("J");
    desk.click();
    ["M", "M", "M"].into_iter().for_each(|chord| desk.press(chord));
    desk.pass_a_frame();
    let position = |desk: &Desk| desk.editor.session.sandbox().beests()[0].position();
    let standing = position(&desk);
    desk.move_to(400.0, 300.0);
    desk.button(ElementState::Pressed);
    desk.move_to(400.0, 270.0);
    let lifted = position(&desk);
    (0..5).for_each(|_| desk.pass_a_frame());
    assert!(lifted.y > standing.y && position(&desk) == lifted);
}
