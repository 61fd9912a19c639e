//! The time that each pass takes on the GPU, and each span on the CPU.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Instant;

use wgpu_profiler::{GpuProfiler, GpuProfilerSettings};

use super::{GpuError, lock};

/// Times the passes of one submission.
pub(super) type Timer = GpuProfiler;

/// Whose time a span is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timeline {
    /// A pass.
    Gpu,
    /// A [`Profiler::span`].
    Cpu,
}

/// A stretch of work.
#[derive(Clone, Debug)]
pub struct Span {
    /// Where it ran.
    pub timeline: Timeline,
    /// The pass's or the span's label.
    pub label: String,
    /// Seconds since the profiler was made. The GPU's clock is set by its first submission.
    pub start_secs: f64,
    /// How long it took.
    pub duration_secs: f64,
}

/// Collects spans while it is on. It costs nothing while it is off.
pub struct Profiler {
    device: wgpu::Device,
    nanos_per_timestamp: f32,
    epoch: Instant,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    is_on: bool,
    idle: Vec<Timer>,
    /// Timers in the order of their submissions, each with the time of that submission.
    waiting: VecDeque<(Timer, f64)>,
    gpu_clock_lead_secs: Option<f64>,
    spans: Vec<Span>,
}

/// Times the CPU until it is dropped.
pub struct CpuSpan {
    profiler: std::sync::Arc<Profiler>,
    label: &'static str,
    start_secs: f64,
}

impl Profiler {
    pub(super) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let nanos_per_timestamp = queue.get_timestamp_period();
        Self {
            device: device.clone(),
            nanos_per_timestamp,
            epoch: Instant::now(),
            state: Mutex::default(),
        }
    }

    /// Starts collecting, if the adapter has timestamps.
    pub fn start(&self) -> Result<(), GpuError> {
        if !self.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return Err(GpuError::NoTimestamps(self.device.adapter_info().name));
        }
        lock(&self.state).is_on = true;
        Ok(())
    }

    /// Stops collecting, and forgets what was not taken.
    pub fn stop(&self) {
        *lock(&self.state) = State::default();
    }

    /// Whether it is collecting.
    pub fn is_on(&self) -> bool {
        lock(&self.state).is_on
    }

    /// Seconds on the clock that spans use.
    pub fn now_secs(&self) -> f64 {
        self.epoch.elapsed().as_secs_f64()
    }

    /// Starts a span on the CPU.
    pub fn span(self: &std::sync::Arc<Self>, label: &'static str) -> CpuSpan {
        CpuSpan { profiler: self.clone(), label, start_secs: self.now_secs() }
    }

    /// The spans that have ended since the last call, as of the last poll of the device.
    pub fn take(&self) -> Vec<Span> {
        let mut state = lock(&self.state);
        self.collect(&mut state);
        std::mem::take(&mut state.spans)
    }

    /// Whether the next submission should wait for a timer to come free. Metal allows 32 live query
    /// sets, wgpu takes one more for a lost device, and a new timer may grow through eight.
    pub(super) fn is_short_of_timers(&self) -> bool {
        let mut state = lock(&self.state);
        self.collect(&mut state);
        state.waiting.len() >= 2 && self.device.adapter_info().backend == wgpu::Backend::Metal
    }

    pub(super) fn timer(&self) -> Option<Timer> {
        let mut state = lock(&self.state);
        if !state.is_on {
            return None;
        }
        self.collect(&mut state);
        state
            .idle
            .pop()
            .or_else(|| GpuProfiler::new(&self.device, GpuProfilerSettings::default()).ok())
    }

    pub(super) fn submitted(&self, mut timer: Timer) {
        if timer.end_frame().is_ok() {
            lock(&self.state).waiting.push_back((timer, self.now_secs()));
        }
    }

    fn collect(&self, state: &mut State) {
        while let Some((timer, submitted_secs)) = state.waiting.front_mut()
            && let Some(passes) = timer.process_finished_frame(self.nanos_per_timestamp)
        {
            let timed = passes.into_iter().filter_map(|pass| Some((pass.label, pass.time?)));
            for (label, time) in timed.filter(|(_, time)| is_real(time)) {
                let lead_secs =
                    *state.gpu_clock_lead_secs.get_or_insert(time.start - *submitted_secs);
                let (start_secs, duration_secs) = (time.start - lead_secs, time.end - time.start);
                state.spans.push(Span {
                    timeline: Timeline::Gpu,
                    label,
                    start_secs,
                    duration_secs,
                });
            }
            state.idle.extend(state.waiting.pop_front().map(|(timer, _)| timer));
        }
    }
}

/// Metal gives zero for a timestamp that it did not take.
fn is_real(time: &std::ops::Range<f64>) -> bool {
    time.start > 0.0 && time.end >= time.start
}

impl Drop for CpuSpan {
    fn drop(&mut self) {
        let mut state = lock(&self.profiler.state);
        if state.is_on {
            let (label, start_secs) = (self.label.into(), self.start_secs);
            let duration_secs = self.profiler.now_secs() - start_secs;
            state.spans.push(Span { timeline: Timeline::Cpu, label, start_secs, duration_secs });
        }
    }
}
