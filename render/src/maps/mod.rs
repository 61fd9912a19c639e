//! Coarse maps of the world, which let a pixel learn of its surroundings in a few lookups.
//!
//! Reads the chunks that have changed. Each map is a function of the cells alone, so a frame does
//! not depend on those before it.

mod ground;
mod volumes;

use glam::{IVec2, UVec3, Vec3};
use zandbak_compute::faces::Layer;
use zandbak_compute::gpu::{ListShape, WgslStruct};
use zandbak_compute::grid::{CHANGES, CHUNK_ROWS, CHUNK_SIDE, READ_CELLS};
use zandbak_compute::materials::Finish;
use zandbak_compute::{
    Buffer, Commands, Gpu, GpuError, Grid, Kernel, Materials, Part, Phase, Shader, WorkList, wgsl,
    wgsl_constants, wgsl_struct,
};

use ground::Ground;
use volumes::{COARSE_BLOCK, FINE_BLOCK, Volumes};
pub(crate) use volumes::{gas_block, lamp_block};

use crate::common::{Common, LOOKS, SCENE};

const THREADS: u32 = 64;

const fn list(name: &'static str, binding: u32, groups_y: u32) -> ListShape {
    ListShape { name, binding, items_per_group: 1, groups_y }
}

const STALE_CHUNKS: ListShape = list("stale_chunks", 50, 1);
const STALE_COLUMNS: ListShape = list("stale_columns", 51, CHUNK_SIDE);
const GASSY_CHUNKS: ListShape = list("gassy_chunks", 52, 1);
const LAMPS: ListShape = list("lamps", 53, 1);

wgsl_struct! {
    /// A bit for each cell of a row.
    struct RowMasks {
        /// Cells that block the light.
        massive: u32,
        /// Cells of see-through liquid.
        liquid: u32,
    }
}

wgsl_struct! {
    /// What the survey found in a chunk.
    struct ChunkNotes {
        /// The `x`, `y` and `z` that hold gas, as masks.
        gas: UVec3,
        had_gas: u32,
        /// Everything that glows in the chunk shines as one soft lamp.
        lamp_color: Vec3,
        is_surveyed: u32,
        lamp_place: Vec3,
        lamp_radius: f32,
    }
}

/// The grid, the scene, the looks, and the maps' types.
const BASE: Part = Part::All(&[
    READ_CELLS,
    SCENE,
    LOOKS,
    Part::Struct(RowMasks::layout),
    Part::Struct(ChunkNotes::layout),
    wgsl_constants!(FINE_BLOCK: f32 = FINE_BLOCK as f32, COARSE_BLOCK: f32 = COARSE_BLOCK as f32),
    wgsl!("atlas.wgsl"),
]);

/// The grid, the scene, the looks and `read.wgsl`. The maps take bindings 24 to 33.
pub(crate) const MAPS: Part = Part::All(&[BASE, wgsl!("read.wgsl")]);
/// `gassy_chunks`, for a pass that reads it.
pub(crate) const GASSY: Part = Part::Generated(|| GASSY_CHUNKS.reader::<u32>());

const KINDS: Part = Part::ForMaterials(|materials| {
    [
        materials.predicate("is_massive", |form| {
            !form.traits.is_see_through() && form.traits.finish != Finish::Blades
        }),
        materials.predicate("is_clear_liquid", |form| {
            form.traits.phase == Phase::Liquid && Layer::of(form, materials) == Some(Layer::Clear)
        }),
        materials.predicate("is_visible_gas", |form| {
            form.traits.phase == Phase::Gas && form.traits.opacity + form.traits.glow > 0.0
        }),
        materials.predicate("is_glowing", |form| form.traits.glow > 0.0),
    ]
    .concat()
});

const LISTS: Shader = Shader {
    label: "list for maps",
    parts: &[
        BASE,
        CHANGES,
        Part::Generated(|| {
            let of_chunks = [STALE_CHUNKS, GASSY_CHUNKS, LAMPS].map(|list| list.writer::<u32>());
            of_chunks.concat() + &STALE_COLUMNS.writer::<IVec2>()
        }),
        wgsl!("lists.wgsl"),
    ],
};

/// Sums each stale chunk up into masks, two volumes of matter, and its notes.
const SURVEY: Shader = Shader {
    label: "survey chunks",
    parts: &[BASE, KINDS, Part::Generated(|| STALE_CHUNKS.reader::<u32>()), wgsl!("survey.wgsl")],
};

/// Averages the gases of each block, for the march.
const GASES: Shader =
    Shader { label: "map gases", parts: &[BASE, KINDS, GASSY, wgsl!("gases.wgsl")] };

/// Adds up the light of every lamp, so that a pixel pays the same for one fire as for a hundred.
const LAMPLIGHT: Shader = Shader {
    label: "map lamplight",
    parts: &[BASE, Part::Generated(|| LAMPS.reader::<u32>()), wgsl!("lamps.wgsl")],
};

pub(crate) const SHADERS: &[&Shader] = &[&LISTS, &SURVEY, &GASES, &LAMPLIGHT, &ground::SHADER];

pub(crate) struct Maps {
    /// The chunks that hold gas, or did a frame ago.
    pub gassy_chunks: WorkList,
    stale_chunks: WorkList,
    stale_columns: WorkList,
    lamps: WorkList,
    listed_columns: Buffer,
    masks: Buffer,
    notes: Buffer,
    volumes: Volumes,
    ground: Ground,
    list_stale: Kernel,
    survey: Kernel,
    list_found: Kernel,
    map_gases: Kernel,
    map_lamplight: Kernel,
    chunk_groups: u32,
    lamp_groups: u32,
}

impl Maps {
    pub fn new(
        gpu: &Gpu,
        grid: &Grid,
        materials: &Materials,
        common: &Common,
    ) -> Result<Self, GpuError> {
        let chunks = grid.chunk_count();
        let columns = (grid.chunks().x * grid.chunks().z) as usize;
        let blocks_in_chunk = |block: u32| (CHUNK_SIDE / block).pow(3);
        let groups_y = blocks_in_chunk(gas_block(grid)) / THREADS;
        let gassy_chunks =
            WorkList::new::<u32>(gpu, ListShape { groups_y, ..GASSY_CHUNKS }, chunks);
        let stale_chunks = WorkList::new::<u32>(gpu, STALE_CHUNKS, chunks);
        let stale_columns = WorkList::new::<IVec2>(gpu, STALE_COLUMNS, columns);
        let lamps = WorkList::new::<u32>(gpu, LAMPS, chunks);
        let listed_columns = gpu.storage::<u32>("listed columns", columns);
        let masks = gpu.storage::<RowMasks>("light masks", chunks * CHUNK_ROWS);
        let notes = gpu.storage::<ChunkNotes>("chunk notes", chunks);
        let volumes = Volumes::new(gpu, grid);

        let own = [
            gassy_chunks.binding(),
            stale_chunks.binding(),
            stale_columns.binding(),
            lamps.binding(),
            ("listed_columns", listed_columns.binding()),
            ("masks", masks.binding()),
            ("notes", notes.binding()),
        ];
        let bindings = common.bindings(&[own.as_slice(), &volumes.bindings()].concat());
        let lists = gpu.program(&LISTS, materials)?;
        Ok(Self {
            ground: Ground::new(gpu, grid, materials, &bindings)?,
            list_stale: lists.kernel("list_stale_chunks", &bindings)?,
            survey: gpu.kernel(&SURVEY, materials, &bindings)?,
            list_found: lists.kernel("list_gases_and_lamps", &bindings)?,
            map_gases: gpu.kernel(&GASES, materials, &bindings)?,
            map_lamplight: gpu.kernel(&LAMPLIGHT, materials, &bindings)?,
            chunk_groups: (chunks as u32).div_ceil(THREADS),
            lamp_groups: (chunks as u32 * blocks_in_chunk(lamp_block(grid))).div_ceil(THREADS),
            gassy_chunks,
            stale_chunks,
            stale_columns,
            lamps,
            listed_columns,
            masks,
            notes,
            volumes,
        })
    }

    /// Catches up with the cells.
    pub fn update(&self, commands: &mut Commands) {
        for list in [&self.stale_chunks, &self.stale_columns, &self.gassy_chunks, &self.lamps] {
            list.clear(commands);
        }
        commands.encoder.clear_buffer(&self.listed_columns, 0, None);
        self.list_stale.dispatch(commands, [self.chunk_groups, 1, 1]);
        self.survey.dispatch_over(commands, &self.stale_chunks);
        self.ground.update(commands, &self.stale_columns);
        self.list_found.dispatch(commands, [self.chunk_groups, 1, 1]);
        self.map_gases.dispatch_over(commands, &self.gassy_chunks);
        self.map_lamplight.dispatch(commands, [self.lamp_groups, 1, 1]);
    }

    /// What [`MAPS`] and the march of the gases read.
    pub fn bindings(&self) -> Vec<(&str, wgpu::BindingResource<'_>)> {
        let own = [
            self.gassy_chunks.binding(),
            ("masks", self.masks.binding()),
            ("notes", self.notes.binding()),
        ];
        [own.as_slice(), &self.ground.bindings(), &self.volumes.bindings()].concat()
    }
}
