//! What the passes over a world are built from.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::UVec4;

use crate::gpu::{self, ListShape, Output, Resource, Resources, Tuning, WgslType};
use crate::grid::tile_count;
use crate::materials::{CODES, CodeSet, MaterialState, ReactionTable, TriggerTable};
use crate::{Buffer, Code, Field, Gpu, GpuError, Grid, Materials, Phase, WorkList};

/// A WGSL file whose generated part may depend on the world: see [`wgsl!`](crate::wgsl).
pub type Module = gpu::Module<PassContext>;
/// A compute pass over a world.
pub type Pass = gpu::Pass<PassContext>;
/// An entry in a list of such passes.
pub type Task = gpu::Task<PassContext>;
/// Such a list, compiled.
pub type Schedule = gpu::Schedule<PassContext>;

/// A world, and the modules and resources that several passes over it share.
#[derive(Clone)]
pub struct PassContext {
    /// The device.
    pub gpu: Gpu,
    /// The cells.
    pub grid: Grid,
    /// What they mean.
    pub materials: Materials,
    /// Empty but in a simulation, which is all that reacts.
    pub(crate) reactions: Arc<ReactionTable>,
    pub(crate) triggers: Arc<TriggerTable>,
    /// The names of the fields that have been set from the host.
    pub(crate) given_fields: BTreeSet<&'static str>,
    /// The fastest mean wind that the world has had since it was opened, in m/s.
    pub(crate) strongest_wind: f32,
    /// What shaders are shaped for: the device's own, but for a test.
    pub tuning: Tuning,
    /// What shaders can import: this crate's [`MODULES`](crate::MODULES), and any that are added.
    pub modules: Vec<&'static [Module]>,
    /// What shaders can bind: the grid's buffers, and any that are added.
    pub resources: Resources,
}

impl PassContext {
    /// A context with the grid's resources and this crate's modules.
    pub fn new(gpu: &Gpu, grid: &Grid, materials: &Materials) -> Self {
        Self {
            gpu: gpu.clone(),
            grid: grid.clone(),
            materials: materials.clone(),
            reactions: Arc::default(),
            triggers: Arc::default(),
            given_fields: BTreeSet::new(),
            strongest_wind: 0.0,
            tuning: gpu.tuning(),
            modules: crate::MODULES.to_vec(),
            resources: grid.resources().clone(),
        }
    }

    /// The same with more resources, by the names of their WGSL variables.
    pub fn with<R: Into<Resource>>(
        mut self,
        resources: impl IntoIterator<Item = (&'static str, R)>,
    ) -> Result<Self, GpuError> {
        resources.into_iter().try_for_each(|(name, it)| self.resources.add(name, it))?;
        Ok(self)
    }

    /// A list with room for an item a chunk.
    pub fn chunk_list<T: WgslType>(&self, shape: ListShape) -> Output {
        Output::List(WorkList::new::<T>(&self.gpu, shape, self.grid.chunk_count()))
    }

    /// The length of a [`PassContext::code_table`], in vectors of four words.
    pub(crate) const TABLE_VECTORS: usize = CODES / 4;

    /// A uniform with a word for each stored code, and 0 for those that are not in use.
    pub(crate) fn code_table(
        &self,
        label: &str,
        word: impl Fn(Code, &MaterialState) -> u32,
    ) -> Buffer {
        let mut vectors = [UVec4::ZERO; Self::TABLE_VECTORS];
        let slots = bytemuck::cast_slice_mut::<_, u32>(&mut vectors).iter_mut();
        for (slot, code) in slots.zip(self.grid.palette().by_stored_code()) {
            *slot = code.and_then(|code| Some(word(code, self.materials.form(code)?))).unwrap_or(0);
        }
        self.gpu.uniform(label, &vectors)
    }

    /// Workgroups of `group_size` threads, enough for `threads` in each chunk.
    pub fn groups_for_chunks(&self, threads: u32, group_size: u32) -> [u32; 3] {
        [(self.grid.chunk_count() as u32 * threads).div_ceil(group_size), 1, 1]
    }

    /// The same for a thread for each *tile*, which is a column of chunks.
    pub(crate) fn groups_for_tiles(&self, group_size: u32) -> [u32; 3] {
        [(tile_count(self.grid.size()) as u32).div_ceil(group_size), 1, 1]
    }

    /// The states that the grid's palette has, in the order of their codes.
    pub(crate) fn states_in_palette(&self) -> impl Iterator<Item = &MaterialState> {
        let codes = self.grid.palette().codes();
        self.materials.forms().iter().filter(move |state| codes.contains(state.codes.start))
    }

    /// Whether a cell whose state passes `test` can be in the world, for a [`Task::If`]. A
    /// [`crate::Simulation`] asks again whenever the world is given a new material.
    pub fn may_hold(&self, test: impl Fn(&MaterialState) -> bool) -> bool {
        !(self.grid.contents() & self.materials.codes_where(test)).is_empty()
    }

    /// The same for any liquid.
    pub(crate) fn may_hold_liquid(&self) -> bool {
        self.may_hold(|state| state.traits.phase == Phase::Liquid)
    }

    /// Whether the world was given any of these fields, which then need their passes whatever its
    /// cells are.
    pub fn came_with(&self, fields: &[Field]) -> bool {
        fields.iter().any(|field| self.given_fields.contains(field.name))
    }

    /// WGSL for `fn NAME(row: Row) -> u32`: the mask of the cells whose state passes `test`. It is
    /// false past the world's edge.
    pub fn predicate(&self, name: &str, test: impl Fn(&MaterialState) -> bool) -> String {
        self.predicate_of(name, self.materials.codes_where(test))
    }

    /// The same for any set of codes.
    pub fn predicate_of(&self, name: &str, codes: CodeSet) -> String {
        let mask = self.grid.palette().mask("row", codes);
        format!("fn {name}(row: {ROW}) -> u32 {{ return {mask}; }}\n")
    }
}

/// `Row`, for generated code in any module.
pub(crate) const ROW: &str = "zandbak_compute::grid::row::Row";

impl gpu::Context for PassContext {
    fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    fn tuning(&self) -> Tuning {
        self.tuning
    }

    fn modules(&self) -> impl Iterator<Item = &Module> {
        self.modules.iter().copied().flatten()
    }

    fn flags(&self) -> impl Iterator<Item = &'static str> {
        self.grid.palette().is_wide().then_some("wide").into_iter()
    }

    fn resources(&self) -> &Resources {
        &self.resources
    }

    fn resources_mut(&mut self) -> &mut Resources {
        &mut self.resources
    }
}
