//! The marker pass: the outlines of edits' shapes. Reads the scene's markers and the G-buffer'
//! distances, and blends over `toned`, so that they keep their colour by day and night.

use glam::{DVec3, Vec2, Vec3};
use zandbak_compute::{GpuError, Module, Shape, wgsl, wgsl_struct};

use crate::Marker;
use crate::common::CUBE_VERTICES;
use crate::instances::Instances;
use crate::pass::{Recorder, Setup};
use crate::pipeline::{Attachments, Descriptor, covered};
use crate::textures::SHOWN_FORMAT;

pub(super) const MODULE: Module = wgsl!("markers.wgsl").with(|_, out| {
    out.structure::<PackedMarker>().constant("MARKER_BOX", BOX).constant("MARKER_SPHERE", SPHERE);
});

const BOX: u32 = 0;
const SPHERE: u32 = 1;
const CONE: u32 = 2;

wgsl_struct! {
    struct PackedMarker {
        /// The corners of the box around it.
        low: Vec3,
        shape: u32,
        high: Vec3,
        color: u32,
        /// A cone's, at its base and its top.
        radii: Vec2,
        padding: Vec2,
    }
}

impl From<&Marker> for PackedMarker {
    fn from(marker: &Marker) -> Self {
        // A round shape is measured between the cells' middles, and its outline goes around them.
        let (shape, low, high, radii) = match marker.shape {
            Shape::Box { min, max } => (BOX, min.as_dvec3(), max.as_dvec3(), [0.0; 2]),
            Shape::Sphere { center, radius } => {
                (SPHERE, center - radius, center + radius + 1.0, [0.0; 2])
            }
            Shape::Cone { base, height, radius, top_radius } => {
                let widest = radius.max(top_radius);
                let low = base - DVec3::new(widest, 0.0, widest);
                let high = base + DVec3::new(widest + 1.0, height, widest + 1.0);
                (CONE, low, high, [radius + 0.5, top_radius + 0.5])
            }
        };
        let [r, g, b] = marker.color;
        Self {
            low: low.as_vec3(),
            shape,
            high: high.as_vec3(),
            color: u32::from_le_bytes([r, g, b, 0]),
            radii: radii.map(|radius| radius as f32).into(),
            padding: Vec2::ZERO,
        }
    }
}

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let descriptor =
        Descriptor::boxes("marker_hull").shaded_by("draw_markers").to(covered(SHOWN_FORMAT));
    let pipeline = setup.pipeline(&MODULE, descriptor)?;
    let mut markers = Instances::<PackedMarker>::new(&setup.context().gpu, "markers");
    Ok(Box::new(move |commands, frame| {
        markers.upload(
            &frame.setup.context().gpu,
            commands,
            frame.scene.markers.iter().map(Into::into),
        );
        let bindings = frame.bindings_with("markers", markers.buffer.clone().into());
        let attachments = Attachments::kept([frame.targets.toned.view()]);
        markers.draw(commands, &pipeline, &bindings, attachments, CUBE_VERTICES)
    }))
}
