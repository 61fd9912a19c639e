//! The slice, as the layer of cells that it lays open.

use zandbak_render::Slice;

use super::editor::Editor;

pub trait Layered {
    /// The layer next to the cut, on the side that is shown.
    fn layer(&self) -> u32;

    fn show_layer(&mut self, layer: u32);
}

impl Layered for Slice {
    fn layer(&self) -> u32 {
        if self.hides_low { self.at } else { self.at.saturating_sub(1) }
    }

    fn show_layer(&mut self, layer: u32) {
        self.at = if self.hides_low { layer } else { layer + 1 };
    }
}

/// Cuts across `axis` through what the camera looks at, and hides the side that the camera is on.
pub fn cut(editor: &mut Editor, axis: Option<usize>) {
    let (viewpoint, size) = (editor.camera.viewpoint(), editor.session.sandbox().size());
    let through = editor.hovered().map_or(viewpoint.target, |aim| aim.cell.as_vec3());
    editor.slice = axis.map(|axis| {
        let layer = (through[axis] as u32).min(size[axis] - 1);
        let mut slice = Slice { axis, at: 0, hides_low: viewpoint.eye[axis] < layer as f32 };
        slice.show_layer(layer);
        slice
    });
}

/// Goes from none to `z`, `x`, `y` and none again.
pub fn cycle(editor: &mut Editor) {
    let next = match editor.slice.map(|slice| slice.axis) {
        None => Some(2),
        Some(2) => Some(0),
        Some(0) => Some(1),
        Some(_) => None,
    };
    cut(editor, next);
}

pub fn shift(editor: &mut Editor, by: i32) {
    let size = editor.session.sandbox().size();
    if let Some(slice) = &mut editor.slice {
        slice.show_layer(slice.layer().saturating_add_signed(by).min(size[slice.axis] - 1));
    }
}
