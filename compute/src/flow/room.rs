//! The room for strata, which [grows](crate::growth) with what flows at once.

use glam::UVec3;

use super::auction::LARGE;
use super::bodies::{Bid, FEW_BIDDERS, Node};
use super::link_strata::{LAYERED, LIPS};
use super::pour::COVERED;
use super::strata::{STATE, STEP_TICKS, Stratum, StratumState};
use super::tiles::column_count;
use crate::gpu::Output;
use crate::growth::{GROWTH_TICKS, Requests, enlarge, saved_request};
use crate::{Field, Fields, GpuError, Module, PassContext, Schedule, WorkList, wgsl, wgsl_struct};

/// A buffer of so many is as large as every adapter can bind.
pub(super) const MOST_STRATA: u32 = (1 << 21) - 1;

pub(super) const REQUEST: Field = Field::of::<Request>("flow_room", |_| 1);

wgsl_struct! {
    /// All zero in a world that has never needed more than it starts with.
    struct Request {
        granted: u32,
        /// What is granted after `wait` steps.
        asked: u32,
        wait: u32,
    }
}

pub(super) const MODULE: Module = wgsl!("room.wgsl").with(|_, out| {
    out.structure::<Request>().constant("MOST_STRATA", MOST_STRATA);
    out.constant("GROWTH_STEPS", GROWTH_TICKS / STEP_TICKS);
});

/// What a world starts with: two strata a column, and more for a small world's caves.
fn least_room(size: UVec3) -> u32 {
    let columns = column_count(size);
    (2 * columns + (columns * size.y as usize / 2).min(1 << 17) - 1).min(MOST_STRATA as usize)
        as u32
}

/// The request, and every buffer whose size follows the room.
pub(super) fn outputs(context: &PassContext) -> Vec<Output> {
    let least = least_room(context.grid.size());
    let mut outputs = growing(context, least);
    outputs.push(REQUEST.output(context));
    outputs.push(Output::Kept("least_strata", context.gpu.uniform("least strata", &least)));
    outputs
}

fn growing(context: &PassContext, room: u32) -> Vec<Output> {
    let (gpu, strata) = (&context.gpu, room as usize);
    let list = |shape, length| Output::List(WorkList::new::<u32>(gpu, shape, length));
    vec![
        STATE.output_of(context, strata),
        Output::Kept("strata", gpu.storage::<Stratum>("strata", strata)),
        Output::Kept("next_state", gpu.storage::<StratumState>("next state", strata)),
        Output::Kept("nodes", gpu.storage::<Node>("nodes", strata)),
        Output::Kept("bids", gpu.storage::<Bid>("bids", strata)),
        list(LAYERED, strata / 2),
        list(LIPS, strata),
        list(LARGE, strata / FEW_BIDDERS as usize),
        list(COVERED, strata),
    ]
}

/// Keeps a schedule's buffers as large as the room that its world has.
#[derive(Default)]
pub(crate) struct Room(Requests);

impl Room {
    /// Call it before a world's fields are uploaded.
    pub fn restore(&mut self, schedule: &mut Schedule, fields: &Fields) -> Result<(), GpuError> {
        *self = Self::default();
        grow(schedule, saved_request(fields, &REQUEST))
    }

    /// Call it before each batch of ticks is recorded, once all earlier work is submitted.
    pub fn make(&mut self, schedule: &mut Schedule, ticks: u64) -> Result<(), GpuError> {
        if schedule.buffer(REQUEST.name).is_err() {
            return Ok(());
        }
        self.0.poll(schedule, &REQUEST, ticks)?.into_iter().try_for_each(|it| grow(schedule, it))
    }
}

fn grow(schedule: &mut Schedule, request: Request) -> Result<(), GpuError> {
    let room = request.granted.max(request.asked).min(MOST_STRATA);
    let bytes = u64::from(room) * size_of::<StratumState>() as u64;
    if schedule.buffer(STATE.name).is_ok_and(|state| state.size() < bytes) {
        enlarge(schedule, |context| growing(context, room))?;
    }
    Ok(())
}
