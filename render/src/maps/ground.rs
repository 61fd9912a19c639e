//! The ground pass: a smooth surface through the tops of the columns that stand on the floor.
//!
//! Reads the masks of stale columns, and writes a height and a slope for each place. A plain blur
//! would round the crests off as it removed the steps, so each step of this one keeps the surface
//! within a cell of the true tops.

use glam::{IVec2, UVec2, Vec3Swizzles};
use wgpu::TextureFormat::{Rgba8Unorm, Rgba16Float};
use zandbak_compute::gpu::{Bindings, Texture};
use zandbak_compute::{Buffer, Gpu, GpuError, Grid, Part, Shader, part};

use super::{BASE, STALE_COLUMNS};
use crate::pass::{Pass, Recorder, Setup};
use crate::textures::storage;

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader {
    label: "ground",
    parts: &[BASE, Part::Generated(|| STALE_COLUMNS.reader::<IVec2>()), part!("ground.wgsl")],
};

/// Together they must reach less than a chunk, which is how far around a change is redone.
const STRIDES: [i32; 6] = [7, 4, 3, 2, 1, 1];

pub(super) struct Ground {
    map: Texture,
    /// Pits in red, and bumps in green.
    marks: Texture,
    /// The true tops, the surface after each stride, and that with its dents. Each step has its
    /// own, so that a column can be redone beside ones that are not.
    heights: [Buffer; STRIDES.len() + 2],
}

impl Ground {
    pub fn new(gpu: &Gpu, grid: &Grid) -> Self {
        let places = grid.size().xz();
        let size = places.min(UVec2::splat(gpu.device.limits().max_texture_dimension_2d));
        let count = places.element_product() as usize;
        Self {
            map: storage(gpu, "ground", size, Rgba16Float),
            marks: storage(gpu, "ground marks", size, Rgba8Unorm),
            heights: std::array::from_fn(|step| {
                gpu.storage::<f32>(&format!("ground heights {step}"), count)
            }),
        }
    }

    pub fn bindings(&self) -> [(&str, wgpu::BindingResource<'_>); 2] {
        [("ground", self.map.binding()), ("ground_marks", self.marks.binding())]
    }
}

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let heights = &setup.maps.ground.heights;
    let [tops, .., smooth, dented] = heights;
    let kernel = |entry, own: &Bindings| {
        setup.kernel(&SHADER, entry, &[own, &[("tops", tops.binding())]].concat())
    };
    let mut kernels = vec![kernel("find_ground", &[("smoother", tops.binding())])?];
    for (stride, pair) in STRIDES.iter().zip(heights.windows(2)) {
        let stride = setup.shop.gpu.uniform("ground stride", stride);
        let own = [
            ("stride", stride.binding()),
            ("rougher", pair[0].binding()),
            ("smoother", pair[1].binding()),
        ];
        kernels.push(kernel("smooth_ground", &own)?);
    }
    let own = [("rougher", smooth.binding()), ("smoother", dented.binding())];
    kernels.push(kernel("dent_ground", &own)?);
    kernels.push(kernel("map_ground", &[("rougher", dented.binding())])?);
    Ok(Box::new(move |commands, frame| {
        let columns = &frame.setup.maps.stale_columns;
        kernels.iter().for_each(|kernel| kernel.dispatch_over(commands, columns));
        Ok(())
    }))
}
