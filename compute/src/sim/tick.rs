//! What differs from one tick to the next.
//!
//! It is in a storage buffer because lavapipe recompiles a shader that branches on a changing uniform.

use glam::{IVec3, UVec4};

use crate::random::{hash, salt};
use crate::wind::{FULL_LEAN, Wind, WindParams};
use crate::{Buffer, Commands, Gpu, Module, wgsl, wgsl_struct};

pub(super) const MODULE: Module = wgsl!("tick.wgsl").with(|_, out| {
    out.structure::<WindParams>().structure::<TickParams>();
});

/// The chance that a drifting gas takes a step in a calm.
const CALM_DRIFT: f32 = 0.4;

/// Everything that a tick depends on, besides the cells.
#[derive(Clone, Copy, Debug)]
pub struct Tick {
    /// Ticks since the world began.
    pub index: u64,
    /// The world's seed.
    pub seed: u64,
    /// The wind.
    pub wind: Wind,
    /// The air's temperature, in °C.
    pub air: i32,
    /// What work may be skipped.
    pub shortcuts: Shortcuts,
}

/// The ways in which a tick skips work. The result is the same with any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shortcuts {
    /// Every one.
    #[default]
    All,
    /// No chunk sleeps, but blocks whose row flags show that nothing can happen are passed over.
    NoSleep,
    /// Every pass is run, and every block is stepped. Tests hold the others against this.
    None,
}

wgsl_struct! {
    struct TickParams {
        /// How far the blocks are shifted towards the origin, by 0 or 1 along each axis.
        offset: IVec3,
        /// That offset's bit in `DirtyBit::Step`.
        offset_bit: u32,
        /// For +x, -x, +z and -z: random bits, set as often as a gas drifts that way.
        drift: UVec4,
        wind: WindParams,
        salt: u32,
        /// How many ticks this simulation has run, this one included.
        serial: u32,
        /// 1 if sleeping chunks are stepped too.
        wake_all: u32,
        /// The low bits of `Tick::index`.
        index: u32,
        /// 1 if nothing is passed over for what its row flags show.
        is_unfiltered: u32,
        /// See `react::live_batches`.
        live_batches: u32,
        /// In °C.
        air: i32,
        padding: u32,
    }
}

impl Tick {
    /// Random bits for this tick.
    pub fn salt(&self) -> u32 {
        salt(self.seed, self.index)
    }

    /// `y` alternates strictly, or things would sink at half the speed. `x` and `z` come in a random
    /// order, so that no diagonal is favoured, but all eight offsets come up in every eight ticks.
    fn offset(&self) -> IVec3 {
        let y = self.index % 2;
        let round = salt(!self.seed, self.index / 8 * 2 + y);
        let mut order = [0, 1, 2, 3];
        order.sort_by_key(|&corner| hash(round ^ corner as u32));
        let corner = order[(self.index % 8 / 2) as usize];
        IVec3::new(corner & 1, y as i32, corner >> 1)
    }

    fn drift(&self) -> UVec4 {
        let wind = self.wind.velocity;
        let tailwinds = [wind.x, -wind.x, wind.y, -wind.y];
        UVec4::from_array(std::array::from_fn(|way| {
            let lean = (tailwinds[way] / FULL_LEAN).clamp(-1.0, 1.0);
            let chance = CALM_DRIFT + lean * if lean > 0.0 { 1.0 - CALM_DRIFT } else { CALM_DRIFT };
            let stream = hash(self.salt() ^ way as u32);
            let is_set = |bit: &u32| (hash(stream ^ bit) >> 16) < (chance * 65_536.0) as u32;
            (0..32).filter(is_set).map(|bit| 1_u32 << bit).sum()
        }))
    }
}

pub(super) struct Clock {
    pub buffer: Buffer,
    pub live_batches: u32,
    ticks_run: u32,
}

impl Clock {
    pub fn new(gpu: &Gpu) -> Self {
        Self { buffer: gpu.storage::<TickParams>("tick params", 1), live_batches: 0, ticks_run: 0 }
    }

    pub fn ticks_run(&self) -> u32 {
        self.ticks_run
    }

    pub fn set(&mut self, commands: &mut Commands, tick: &Tick) {
        self.ticks_run = self.ticks_run.wrapping_add(1);
        self.show(commands, tick);
    }

    /// Tells the passes of a tick without counting it as run.
    pub fn show(&self, commands: &mut Commands, tick: &Tick) {
        let offset = tick.offset();
        let params = TickParams {
            offset,
            offset_bit: 1 << offset.dot(IVec3::new(1, 2, 4)),
            salt: tick.salt(),
            drift: tick.drift(),
            wind: tick.wind.params(tick.seed, tick.index),
            serial: self.ticks_run,
            wake_all: (tick.shortcuts != Shortcuts::All).into(),
            index: tick.index as u32,
            is_unfiltered: (tick.shortcuts == Shortcuts::None).into(),
            live_batches: self.live_batches,
            air: tick.air,
            padding: 0,
        };
        commands.upload(&self.buffer, 0, bytemuck::bytes_of(&params));
    }
}
