//! Events that a virtual display cannot send, given to the handler that a real one reaches.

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
    hand: Hand,
    studio: Studio,
    folder: TempDir,
}

impl Desk {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let yard = folder.path().join("yard.toml");
        std::fs::write(&yard, YARD).unwrap();
        let (gpu, size) = (Gpu::new().unwrap(), UVec2::new(800, 600));
        let studio = Studio::open(&gpu, yard, OpenOptions::default(), size, Arc::new(|| ()));
        let (input, hand) = Default::default();
        let mut desk = Self { input, hand, studio: studio.unwrap(), folder };
        let position = PhysicalPosition::new(450.0, 330.0);
        desk.send(WindowEvent::CursorMoved { device_id: DEVICE, position });
        desk
    }

    fn send(&mut self, event: WindowEvent) {
        self.input.hear(&event, Claims::default(), &mut self.hand, &mut self.studio);
        files::finish_jobs(&mut self.studio);
    }

    /// Says where the camera is afterwards.
    fn scroll(&mut self, modifiers: ModifiersState, delta: MouseScrollDelta) -> Viewpoint {
        self.send(WindowEvent::ModifiersChanged(modifiers.into()));
        self.send(WindowEvent::MouseWheel { device_id: DEVICE, delta, phase: TouchPhase::Moved });
        self.studio.camera.viewpoint()
    }

    fn click(&mut self) {
        for state in [ElementState::Pressed, ElementState::Released] {
            let button = MouseButton::Left;
            self.send(WindowEvent::MouseInput { device_id: DEVICE, state, button });
        }
    }

    fn drop_file(&mut self, name: &str) {
        self.send(WindowEvent::DroppedFile(self.folder.path().join(name)));
    }

    fn press(&mut self, chord: &str) {
        commands::press(chord, false, &mut self.studio, &mut self.hand);
    }

    fn pointed_at(&mut self) -> Vec3 {
        self.studio.aim_at(self.input.pixel).unwrap().point()
    }
}

#[test]
fn a_trackpad_turns_pans_and_zooms_and_never_paints() {
    let mut desk = Desk::new();
    let swipe = |x, y| MouseScrollDelta::PixelDelta(PhysicalPosition::new(x, y));
    let start = desk.studio.camera.viewpoint();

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
    let pinched = desk.studio.camera.viewpoint();
    assert!(pinched.eye.distance(spot) < 0.8 * turned.eye.distance(spot));
    let backed = desk.scroll(ModifiersState::CONTROL, swipe(0.0, -80.0));
    assert!(backed.eye.distance(spot) > 1.2 * pinched.eye.distance(spot));
    assert!(desk.pointed_at().distance(spot) < 0.1);
    assert!(!desk.studio.session.is_unsaved());
}

#[test]
fn a_wheel_that_turns_smoothly_sizes_the_brush_by_whole_notches() {
    let mut desk = Desk::new();
    let radius = desk.studio.kit.radius;
    for notches in [0.25, 0.25, 0.25, 0.25, 0.25, 0.0] {
        desk.scroll(ModifiersState::SHIFT, MouseScrollDelta::LineDelta(0.0, notches));
    }
    assert_eq!(desk.studio.kit.radius, radius + 1);
}

#[test]
fn a_dropped_file_is_opened_or_stamped_and_drops_no_work() {
    let mut desk = Desk::new();
    let world = desk.studio.session.sandbox().world().unwrap();
    world.save(desk.folder.path().join("Slab.VOX")).unwrap();
    std::fs::write(desk.folder.path().join("notes.txt"), "mine").unwrap();

    desk.drop_file("notes.txt");
    assert!(desk.studio.notices.errors.pop().unwrap().1.contains("notes.txt"));
    assert_eq!(desk.studio.notices.news(), None);
    desk.drop_file("Slab.VOX");
    assert_eq!(desk.studio.session.document().name(), "Slab.VOX");
    desk.drop_file("yard.toml");

    desk.press("V");
    desk.drop_file("Slab.VOX");
    desk.click();
    assert!(desk.studio.session.sandbox().world().unwrap().counts()["paint"] > 0);
    desk.press("B");
    desk.drop_file("Slab.VOX");
    assert_eq!(desk.studio.dialog.as_ref().unwrap().title(), "Unsaved work");
    assert_eq!(desk.studio.session.document().name(), "yard.toml");
}

#[test]
fn a_material_can_be_picked_while_the_brush_is_in_the_air() {
    let mut desk = Desk::new();
    ["B", "H", "I"].into_iter().for_each(|chord| desk.press(chord));
    desk.click();
    let Studio { kit, session, .. } = &desk.studio;
    assert_eq!(kit.material, session.sandbox().materials().find("stone").unwrap().id);
    assert_eq!((kit.tool().name, kit.reach().is_some()), ("Brush", true));
}
