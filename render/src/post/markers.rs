//! The marker pass: the outlines of edits' shapes. Reads the scene's markers and the coats'
//! distances, and blends over `toned`, so that they keep their colour by day and night.

use glam::{DVec3, Vec2, Vec3};
use zandbak_compute::gpu::WgslStruct;
use zandbak_compute::{GpuError, Part, Shader, Shape, part, wgsl_constants, wgsl_struct};

use crate::Marker;
use crate::coats::COATS;
use crate::common::CUBE_VERTICES;
use crate::instances::Instances;
use crate::painter::{Onto, Style, covered};
use crate::pass::{Pass, Recorder, Setup};
use crate::textures::SHOWN_FORMAT;

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader {
    label: "markers",
    parts: &[
        COATS,
        Part::Struct(PackedMarker::layout),
        wgsl_constants!(MARKER_BOX: u32 = BOX, MARKER_SPHERE: u32 = SPHERE),
        part!("markers.wgsl"),
    ],
};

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

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let style = Style::boxes("marker_hull").shaded_by("draw_markers").to(covered(SHOWN_FORMAT));
    let painter = setup.painter(&SHADER, style)?;
    let mut markers = Instances::<PackedMarker>::new(&setup.shop.gpu, "markers");
    Ok(Box::new(move |commands, frame| {
        markers.upload(&frame.setup.shop.gpu, commands, frame.scene.markers.iter().map(Into::into));
        let bindings = frame.bindings_with("markers", markers.buffer.binding());
        let onto = Onto::kept([frame.targets.toned.view()]);
        markers.draw(commands, &painter, &bindings, onto, CUBE_VERTICES)
    }))
}
