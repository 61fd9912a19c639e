//! Sources and drains. Each changes exactly its quota of the cells that it could, picked evenly.
//!
//! A *visit* is one source in one chunk. Its count of the cells that could change is kept until the
//! chunk is dirty, so a tick costs by what moves and by the quotas, and not by the shapes.
//!
//! | pass | reads | writes |
//! |---|---|---|
//! | `list_sites` | Dirty bits | The chunks to count again |
//! | `count_cells` | Their cells | Their visits' counts |
//! | `share_quotas` | The counts | Each visit's share of its source's quota, and the chunks that have any |
//! | `apply_sources` | The shares | Those chunks' cells, a source at a time, and the columns to lift |
//! | `lift_liquid` | Those columns | A cell under the liquid in each |
//! | `propel` | The shares, and those chunks' cells | Their speeds, or their launches |

mod layout;

use glam::{DVec3, IVec3, UVec2, UVec3, UVec4};

use super::over;
use super::speeds::WRITES_SPEEDS;
use crate::flight::in_speed_units;
use crate::gpu::{ListShape, Output, Share, Work};
use crate::grid::{CHUNK_SIDE, WRITES_CELLS, WRITES_ROWS};
use crate::random::hash;
use crate::{
    Commands, GpuError, Grid, Module, Over, Pass, PassContext, Schedule, Shape, Task, wgsl,
    wgsl_struct,
};
use layout::Layout;
pub use layout::check_sources;

/// What a source or a drain does on one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SourceEdit {
    /// Where.
    pub shape: Shape,
    /// The public id of what cells become.
    pub material: u8,
    /// The cells that may be replaced.
    pub over: Over,
    /// The liquids that it lifts out of its way, if any.
    pub displaces: Option<Over>,
    /// How many cells it changes, if there are that many. With none, all.
    pub quota: Option<u32>,
    /// What it throws its cells with, in m/s. With none, they drop.
    pub velocity: Option<DVec3>,
}

pub(crate) const MODULES: &[Module] =
    &[SOURCE, wgsl!("picks.wgsl"), LIST, COUNT, SHARE, APPLY, LIFT, PROPEL];

const SOURCE: Module = wgsl!("source.wgsl").with(|_, out| {
    out.structure::<SourceParams>()
        .constant("UNLIMITED", UNLIMITED)
        .constant("GROUP_SIZE", GROUP_SIZE);
});
const LIST: Module = wgsl!("list_sites.wgsl").with(|_, out| {
    out.list_writer::<UVec4>(STALE).constant("UNCOUNTED", UNCOUNTED);
});
const COUNT: Module = wgsl!("count_cells.wgsl").with(|_, out| {
    out.list_reader::<UVec4>(STALE);
});
const SHARE: Module = wgsl!("share_quotas.wgsl").with(|_, out| {
    out.list_writer::<UVec4>(ACTIVE);
});
const APPLY: Module = wgsl!("apply_sources.wgsl").enabling(&[WRITES_ROWS]).with(|_, out| {
    out.list_reader::<UVec4>(ACTIVE);
});
const LIFT: Module = wgsl!("lift_liquid.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
    out.list_reader::<UVec4>(ACTIVE);
});
const PROPEL: Module = wgsl!("propel.wgsl").enabling(&[WRITES_SPEEDS]).with(|_, out| {
    out.list_reader::<UVec4>(ACTIVE);
});

/// Lists of sites. A site is the first and the end of a chunk's visits, and then the chunk's index.
const STALE: ListShape = ListShape { name: "stale_sites", share: Share::Groups(1) };
const ACTIVE: ListShape = ListShape { name: "active_sites", ..STALE };

const TASKS: &[Task] = &[
    Task::Run(&Pass {
        outputs: |context| vec![context.chunk_list::<UVec4>(STALE)],
        ..Pass::new(&LIST, Work::Groups(|context| context.groups_for_chunks(1, GROUP_SIZE)))
    }),
    Task::Run(&Pass::new(&COUNT, Work::List(STALE))),
    Task::Run(&Pass {
        outputs: |context| {
            let is_listed = context.gpu.storage::<u32>("listed sites", context.grid.chunk_count());
            vec![context.chunk_list::<UVec4>(ACTIVE), Output::Scratch("is_listed", is_listed)]
        },
        ..Pass::new(&SHARE, Work::Asked)
    }),
    Task::Run(&Pass {
        outputs: |PassContext { gpu, grid, .. }| {
            let columns = grid.column_count();
            vec![Output::Kept("lifts", gpu.storage::<u32>("lifts", columns))]
        },
        ..Pass::new(&APPLY, Work::List(ACTIVE))
    }),
    Task::If(PassContext::may_hold_liquid, &[Task::Run(&Pass::new(&LIFT, Work::List(ACTIVE)))]),
    Task::Run(&Pass::new(&PROPEL, Work::List(ACTIVE))),
];

/// In a chunk, a thread has every other row at one `z`.
const GROUP_SIZE: u32 = 2 * CHUNK_SIDE;
const UNLIMITED: u32 = u32::MAX;
const UNCOUNTED: u32 = u32::MAX;

wgsl_struct! {
    #[derive(Default)]
    struct SourceParams {
        /// The box around its cells in the world, and where that box's lines start in `spans`.
        low: IVec3,
        first_span: u32,
        end: IVec3,
        quota: u32,
        /// See [`over::test_for`].
        over: UVec3,
        salt: u32,
        displaces: UVec3,
        spare: u32,
        /// The stored code of a new cell of each shade.
        codes: UVec4,
        /// Its part of `source_visits`.
        visits: UVec2,
        padding: UVec2,
        velocity: IVec3,
        /// The most cells that all sources can launch, or 0 if this one launches none.
        most_launches: u32,
    }
}

/// The passes, which are compiled when the first source acts.
pub(super) struct Sources {
    context: PassContext,
    schedule: Option<Schedule>,
    /// What the buffers are laid out for, without the quotas.
    laid_out: Vec<SourceEdit>,
    params: Vec<SourceParams>,
}

impl Sources {
    pub fn new(context: &PassContext) -> Self {
        Self { context: context.clone(), schedule: None, laid_out: Vec::new(), params: Vec::new() }
    }

    /// See [`super::Simulation::follow`].
    pub fn follow(&mut self, grid: &Grid) -> Result<(), GpuError> {
        self.context.grid = grid.clone();
        let Some(schedule) = &mut self.schedule else { return Ok(()) };
        schedule.context.grid = grid.clone();
        schedule.refresh().map(drop)
    }

    pub fn apply(
        &mut self,
        commands: &mut Commands,
        edits: &[SourceEdit],
        salt: u32,
    ) -> Result<(), GpuError> {
        if edits.is_empty() {
            return Ok(());
        }
        let without_quotas = || edits.iter().map(|edit| SourceEdit { quota: None, ..*edit });
        if !without_quotas().eq(self.laid_out.iter().copied()) {
            self.lay_out(edits)?;
            self.laid_out = without_quotas().collect();
        }
        for ((at, params), edit) in (0..).zip(&mut self.params).zip(edits) {
            (params.quota, params.salt) = (edit.quota.unwrap_or(UNLIMITED), hash(salt ^ at));
        }
        let Some(schedule) = &self.schedule else { return Ok(()) };
        commands.upload(
            &schedule.buffer("sources")?.clone(),
            0,
            bytemuck::cast_slice(&self.params),
        );
        schedule.clear(commands);
        commands
            .fused("sources", |commands| schedule.dispatch(commands, [edits.len() as u32, 1, 1]));
        Ok(())
    }

    fn lay_out(&mut self, edits: &[SourceEdit]) -> Result<(), GpuError> {
        let PassContext { gpu, grid, materials, .. } = &self.context;
        let mut layout = Layout::of(edits.iter().map(|edit| edit.shape), grid.format().shape)?;
        let throwers = layout.params.iter().zip(edits).filter(|(_, edit)| edit.velocity.is_some());
        let volumes =
            throwers.map(|(params, _)| (params.end - params.low).element_product() as u32);
        let most_launches = volumes.fold(0, u32::saturating_add);
        for (params, edit) in layout.params.iter_mut().zip(edits) {
            if let Some(velocity) = edit.velocity {
                (params.velocity, params.most_launches) = (in_speed_units(velocity), most_launches);
            }
            // An id that the materials lack changes nothing.
            let Some(form) = materials.base(edit.material) else {
                params.visits = UVec2::ZERO;
                continue;
            };
            params.over = over::test_for(edit.over);
            params.displaces = edit.displaces.map_or(over::NOTHING, over::test_for);
            params.codes =
                [0, 1, 2, 3].map(|shade| grid.palette().stored(form.new_cell(shade))).into();
        }
        let visits = layout.visitors.len();
        let buffers = [
            ("sources", gpu.storage::<SourceParams>("sources", edits.len())),
            ("spans", gpu.storage_from("source spans", &layout.spans)),
            ("chunk_visits", gpu.storage_from("chunk visits", &layout.chunk_visits)),
            ("source_visits", gpu.storage_from("source visits", &layout.source_visits)),
            ("visitors", gpu.storage_from("visitors", &layout.visitors)),
            ("counts", gpu.storage_from("visit counts", &vec![UNCOUNTED; visits])),
            ("shares", gpu.storage::<UVec2>("visit shares", visits)),
        ];
        match &mut self.schedule {
            Some(schedule) => {
                for (name, buffer) in buffers {
                    schedule.context.resources.replace(name, buffer)?;
                }
                schedule.refresh()?;
            }
            None => {
                self.schedule = Some(Schedule::new(self.context.clone().with(buffers)?, TASKS)?)
            }
        }
        self.params = layout.params;
        Ok(())
    }
}
