//! The room that a survey has for runs, seams and bodies, which [grows](crate::growth) with the world's content.
//!
//! Before the first tick, and after a large edit, the host waits for a count, and there is room at once.

use std::mem::offset_of;

use bytemuck::Zeroable;
use glam::{UVec2, UVec3};

use super::records::{self, BODY_BITS, SIGNATURES};
use super::{SURVEY_PERIOD, list_runs};
use crate::grid::{CHUNK_ROWS, chunks_in};
use crate::growth::{GROWTH_TICKS, Requests, enlarge, read_request, saved_request};
use crate::{Commands, Edit, Fields, GpuError, Module, Schedule, Task, wgsl, wgsl_struct};

wgsl_struct! {
    /// When the next survey is, and its room for runs, seams and bodies. A turn is a survey's period.
    pub struct Agenda {
        room: UVec3,
        /// Whether the host has counted the runs since the last large edit.
        is_counted: u32,
        /// The room after `growth_wait` turns.
        next_room: UVec3,
        growth_wait: u32,
        most_room: UVec3,
        /// The turns for which the next survey is put off.
        wait: u32,
        /// A survey that is short of room starts at this tile, and the next one further on.
        first_tile: u32,
        /// How many tiles have yet to be surveyed since the last change.
        tiles_owed: u32,
        padding: UVec2,
    }
}

pub(super) const MODULE: Module = wgsl!("room.wgsl").with(|_, out| {
    out.structure::<Agenda>().constant("GROWTH_TURNS", GROWTH_TICKS / SURVEY_PERIOD);
});

fn rows_in(size: UVec3) -> u32 {
    chunks_in(size).element_product() * CHUNK_ROWS as u32
}

/// What every world starts with.
pub(super) fn least_room(size: UVec3) -> UVec3 {
    let runs = rows_in(size).min(1 << 15) * 4;
    UVec3::new(runs, runs / 2, runs / 32)
}

/// What any adapter that can bind the world's cells can bind.
pub(super) fn most_room(size: UVec3) -> UVec3 {
    let rows = rows_in(size);
    // A record of runs is as large as a row of cells.
    let bindable = rows.clamp(1 << 22, 1 << 25) - records::run_records(size, UVec3::ZERO) as u32;
    let runs = bindable.min(rows.saturating_mul(32) + 1);
    UVec3::new(runs, runs / 2, (runs / 8).min(1 << BODY_BITS))
}

/// About how many runs an edit might add.
pub(crate) fn runs_in(edit: &Edit) -> f64 {
    let (low, high) = edit.shape.bounds();
    let cells = (high - low + edit.sweep.as_dvec3().abs()).element_product();
    cells / if edit.density < 1.0 { 4.0 } else { 16.0 }
}

impl Agenda {
    /// With room for a survey of the cells as they are now, and half as many runs again. It waits for the GPU.
    pub(super) fn counted(self, schedule: &mut Schedule) -> Result<Self, GpuError> {
        let (gpu, size) = (schedule.context.gpu.clone(), schedule.context.grid.size());
        let mut commands = gpu.commands("count runs");
        schedule.run_aside(&mut commands, &[Task::Run(&list_runs::ESTIMATE)], |_, _| Ok(()))?;
        commands.submit()?;
        let tile_runs = schedule.buffer("tile_runs")?;
        let count: u32 = gpu.read::<u32>(&tile_runs)?.iter().sum();
        let (runs, most_room) = (count + count / 2, most_room(size));
        let room = UVec3::new(runs, runs / 2, 0).max(self.room).clamp(least_room(size), most_room);
        Ok(Self { room, next_room: self.next_room.max(room), most_room, is_counted: 1, ..self })
    }

    /// One that has a survey of the whole world made at once, in at least this room.
    pub(super) fn urgent(room: UVec3) -> Self {
        Self { room, tiles_owed: u32::MAX, ..Self::zeroed() }
    }

    /// The room that it has or has asked for.
    pub(super) fn needs(&self) -> UVec3 {
        self.room.max(self.next_room)
    }

    pub(super) fn upload(&self, schedule: &Schedule, commands: &mut Commands) {
        if let Ok(signatures) = schedule.buffer(SIGNATURES.name) {
            commands.upload(&signatures, 0, bytemuck::bytes_of(self));
        }
    }
}

/// Keeps a schedule's buffers as large as the room that its world has.
#[derive(Default)]
pub(crate) struct Room {
    /// What they have grown to hold, if they have.
    pub(super) held: UVec3,
    is_counted: bool,
    requests: Requests,
}

impl Room {
    /// Call it before a world's fields are uploaded.
    pub fn restore(&mut self, schedule: &mut Schedule, fields: &Fields) -> Result<(), GpuError> {
        let agenda: Agenda = saved_request(fields, &SIGNATURES);
        *self = Self { held: self.held, is_counted: agenda.is_counted != 0, ..Self::default() };
        records::stir(schedule);
        self.grow(schedule, agenda.needs())
    }

    /// Call it with each edit, and about how many runs that might add. The next survey is not put off.
    pub fn note_edit(&mut self, schedule: &Schedule, commands: &mut Commands, runs: f64) {
        let Ok(signatures) = schedule.buffer(SIGNATURES.name) else { return };
        let mut clear = |offset| commands.encoder.clear_buffer(&signatures, offset as u64, Some(4));
        clear(offset_of!(Agenda, wait));
        if runs > f64::from(least_room(schedule.context.grid.size()).x / 2) {
            clear(offset_of!(Agenda, is_counted));
            self.is_counted = false;
        }
    }

    /// Call it before each batch of ticks is recorded, once all earlier work is submitted.
    pub fn make(&mut self, schedule: &mut Schedule, ticks: u64) -> Result<(), GpuError> {
        if schedule.buffer(SIGNATURES.name).is_err() {
            return Ok(());
        }
        if !self.is_counted {
            let agenda = read_request::<Agenda>(schedule, &SIGNATURES)?.take::<Agenda>()?[0];
            let agenda = agenda.counted(schedule)?;
            self.grow(schedule, agenda.needs())?;
            let mut commands = schedule.context.gpu.commands("make room");
            agenda.upload(schedule, &mut commands);
            commands.submit()?;
            self.is_counted = true;
        }
        let agendas = self.requests.poll::<Agenda>(schedule, &SIGNATURES, ticks)?;
        agendas.iter().try_for_each(|agenda| self.grow(schedule, agenda.needs()))
    }

    /// Gives it buffers with at least this room, and the same fields in them.
    pub(super) fn grow(&mut self, schedule: &mut Schedule, room: UVec3) -> Result<(), GpuError> {
        let size = schedule.context.grid.size();
        let held = self.held.max(least_room(size));
        let room = room.clamp(held, most_room(size));
        if room != held {
            enlarge(schedule, |context| records::growing(context, room))?;
            self.held = room;
        }
        Ok(())
    }
}
