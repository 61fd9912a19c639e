//! The ground: a smooth surface through the tops of the columns that stand on the floor.
//!
//! Reads the masks of stale columns, and writes a height and a slope for each place. A plain blur
//! would round the crests off as it removed the steps, so each pass of this one keeps the surface
//! within a cell of the true tops.

use glam::{IVec2, UVec2, Vec3Swizzles};
use zandbak_compute::gpu::{Bindings, Texture};
use zandbak_compute::{
    Buffer, Commands, Gpu, GpuError, Grid, Kernel, Materials, Part, Shader, WorkList, wgsl,
};

use super::{BASE, STALE_COLUMNS};
use crate::targets::texture;

pub(super) const SHADER: Shader = Shader {
    label: "ground",
    parts: &[BASE, Part::Generated(|| STALE_COLUMNS.reader::<IVec2>()), wgsl!("ground.wgsl")],
};

/// Together they must reach less than a chunk, which is how far around a change is redone.
const STRIDES: [i32; 6] = [7, 4, 3, 2, 1, 1];

pub(super) struct Ground {
    map: Texture,
    /// Pits in red, and bumps in green.
    marks: Texture,
    kernels: Vec<Kernel>,
    /// Only the kernels use them, but the ledger counts what is held.
    _heights: Vec<Buffer>,
}

impl Ground {
    pub fn new(
        gpu: &Gpu,
        grid: &Grid,
        materials: &Materials,
        shared: &Bindings,
    ) -> Result<Self, GpuError> {
        let places = grid.size().xz();
        let size = places.min(UVec2::splat(gpu.device.limits().max_texture_dimension_2d));
        let usage = wgpu::TextureUsages::STORAGE_BINDING;
        let map = texture(gpu, "ground", size, wgpu::TextureFormat::Rgba16Float, usage);
        let marks = texture(gpu, "ground marks", size, wgpu::TextureFormat::Rgba8Unorm, usage);
        // Each pass has its own, so that a column can be redone beside ones that are not.
        let heights: Vec<_> = (0..STRIDES.len() + 2)
            .map(|pass| format!("ground heights {pass}"))
            .map(|label| gpu.storage::<f32>(&label, places.element_product() as usize))
            .collect();

        let program = gpu.program(&SHADER, materials)?;
        let steps = [("steps", heights[0].binding())];
        let kernel = |entry, own: &Bindings| program.kernel(entry, &[shared, &steps, own].concat());
        let mut kernels = vec![kernel("find_ground", &[("smoother", heights[0].binding())])?];
        for (stride, pair) in STRIDES.iter().zip(heights.windows(2)) {
            let stride = gpu.uniform("ground stride", stride);
            let own = [
                ("stride", stride.binding()),
                ("rougher", pair[0].binding()),
                ("smoother", pair[1].binding()),
            ];
            kernels.push(kernel("smooth_ground", &own)?);
        }
        let (smooth, dented) = (&heights[STRIDES.len()], &heights[STRIDES.len() + 1]);
        let own = [
            ("rougher", smooth.binding()),
            ("smoother", dented.binding()),
            ("ground_marks", marks.binding()),
        ];
        kernels.push(kernel("dent_ground", &own)?);
        let own = [("rougher", dented.binding()), ("ground", map.binding())];
        kernels.push(kernel("map_ground", &own)?);
        Ok(Self { map, marks, kernels, _heights: heights })
    }

    pub fn bindings(&self) -> [(&str, wgpu::BindingResource<'_>); 2] {
        [("ground", self.map.binding()), ("ground_marks", self.marks.binding())]
    }

    pub fn update(&self, commands: &mut Commands, stale_columns: &WorkList) {
        self.kernels.iter().for_each(|kernel| kernel.dispatch_over(commands, stale_columns));
    }
}
