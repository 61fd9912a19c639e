//! How many ticks to run, and when: at the chosen rate whatever the frame rate, but never so many
//! that frames stop coming.

use std::time::{Duration, Instant};

use super::backlog::Work;
use crate::TICKS_PER_SEC;

/// The speeds that can be chosen, as multiples of real time.
pub const SPEEDS: [f64; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const REAL_TIME: usize = 3;
/// Between two frames, ticks may take this long, or as long as drawing does.
const LEAST_ALLOWANCE_SECS: f64 = 0.03;
/// Time that is lost beyond this, as when the machine sleeps, is not made up.
const MOST_OWED_SECS: f64 = 1.0;
const RATE_WINDOW: Duration = Duration::from_secs(1);

pub struct Pace {
    is_running: bool,
    /// Whether time has been neither started nor stopped since the world was opened.
    is_untouched: bool,
    speed: usize,
    /// Ticks that are due, as of `counted_at`.
    owed: f64,
    counted_at: Instant,
    secs_per_tick: f64,
    /// What the ticks of one frame may take.
    allowance_secs: f64,
    /// The start of a stretch of running, and the ticks in it.
    stretch: (Instant, u64),
    reached_speed: Option<f64>,
}

impl Pace {
    /// Paused, at real time.
    pub fn new(now: Instant) -> Self {
        Self {
            is_running: false,
            is_untouched: true,
            speed: REAL_TIME,
            owed: 0.0,
            counted_at: now,
            secs_per_tick: LEAST_ALLOWANCE_SECS,
            allowance_secs: LEAST_ALLOWANCE_SECS,
            stretch: (now, 0),
            reached_speed: None,
        }
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn set_running(&mut self, is_running: bool) {
        self.reset();
        (self.is_running, self.is_untouched) = (is_running, false);
        self.carry_on_from_the_last_tick();
    }

    pub fn is_untouched(&self) -> bool {
        self.is_untouched
    }

    /// Makes it as for a world that has just been opened, but for its speed.
    pub fn reset(&mut self) {
        *self = Self { speed: self.speed, ..Self::new(Instant::now()) };
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    /// Moves up or down [`SPEEDS`].
    pub fn shift_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
        (self.stretch, self.reached_speed) = ((self.counted_at, 0), None);
        self.carry_on_from_the_last_tick();
    }

    /// The share of a tick by which the picture is behind. In slow motion it moves on as often as at real time.
    pub fn lag(&self) -> f32 {
        let passed = (self.owed / self.speed()).floor() * self.speed();
        if self.is_slow() { (1.0 - passed).max(0.0) as f32 } else { 0.0 }
    }

    /// The speed of the last second, if the GPU fell well short of the chosen one.
    pub fn shortfall(&self) -> Option<f64> {
        self.reached_speed.filter(|&reached| reached < 0.75 * self.speed())
    }

    /// Makes sure that the next frame has a tick before it, if time is running.
    pub fn owe_a_tick(&mut self) {
        self.owed = self.owed.max(self.is_running.into());
    }

    /// How many ticks to run before the next frame.
    pub fn next_batch(&mut self, now: Instant) -> u64 {
        let elapsed_secs = (now - std::mem::replace(&mut self.counted_at, now)).as_secs_f64();
        if !self.is_running {
            return 0;
        }
        self.measure_speed(now);
        let affordable = self.affordable();
        // If the GPU cannot keep up, time slows down rather than a debt building up.
        let most_owed = (affordable + 1.0).min(MOST_OWED_SECS * self.rate());
        self.owed = (self.owed + elapsed_secs * self.rate()).min(most_owed);
        self.owed.min(affordable) as u64
    }

    /// The most ticks that leave time for frames.
    pub fn affordable(&self) -> f64 {
        (self.allowance_secs / self.secs_per_tick).max(1.0)
    }

    /// Notes how many of that batch were submitted.
    pub fn ran(&mut self, ticks: u64) {
        self.owed = (self.owed - ticks as f64).max(0.0);
        self.stretch.1 += ticks;
    }

    /// Notes how long the GPU took over some work.
    pub fn took(&mut self, work: Work, time: Duration) {
        match work {
            Work::Ticks(ticks) => self.secs_per_tick = time.as_secs_f64() / ticks as f64,
            Work::Frame => self.allowance_secs = time.as_secs_f64().max(LEAST_ALLOWANCE_SECS),
        }
    }

    /// When the next tick is due or, in slow motion, the next picture between two.
    pub fn next_tick(&self) -> Option<Instant> {
        let step = self.speed().min(1.0);
        let wait_secs = (1.0 - self.owed).clamp(0.0, step - self.owed % step) / self.rate();
        self.is_running.then(|| self.counted_at + Duration::from_secs_f64(wait_secs))
    }

    fn is_slow(&self) -> bool {
        self.is_running && self.speed < REAL_TIME
    }

    /// A picture that begins to lag must not step back.
    fn carry_on_from_the_last_tick(&mut self) {
        self.owed = self.owed.max(self.is_slow().into());
    }

    fn rate(&self) -> f64 {
        self.speed() * f64::from(TICKS_PER_SEC)
    }

    fn measure_speed(&mut self, now: Instant) {
        let (since, ticks) = self.stretch;
        if now - since >= RATE_WINDOW {
            let secs = (now - since).as_secs_f64();
            self.reached_speed = Some(ticks as f64 / f64::from(TICKS_PER_SEC) / secs);
            self.stretch = (now, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ticks and the frames of ten seconds, on a make-believe GPU.
    fn play(tick_ms: f64, frame_ms: f64) -> (u64, u64) {
        let millis = |ms: f64| Duration::from_secs_f64(ms / 1e3);
        let start = Instant::now();
        let mut pace = Pace { is_running: true, ..Pace::new(start) };
        let (mut now, mut ticks, mut frames) = (start, 0, 0);
        while now < start + Duration::from_secs(10) {
            let batch = pace.next_batch(now);
            pace.ran(batch);
            let ticking = millis(tick_ms * batch as f64);
            if batch > 0 {
                pace.took(Work::Ticks(batch), ticking);
            }
            pace.took(Work::Frame, millis(frame_ms));
            (ticks, frames, now) = (ticks + batch, frames + 1, now + ticking + millis(frame_ms));
        }
        (ticks, frames)
    }

    #[test]
    fn ticks_keep_their_rate_at_any_frame_rate() {
        for frame_ms in [2.0, 7.0, 16.0, 45.0, 300.0] {
            let (ticks, _) = play(1.0, frame_ms);
            // The first frame has yet to learn what a tick costs, and the last one's ticks are owed.
            let least = 599 - (2.0 * frame_ms * 0.06) as u64;
            assert!((least..=600).contains(&ticks), "{ticks} ticks with frames of {frame_ms} ms");
        }
    }

    #[test]
    fn slow_motion_shows_times_between_ticks_and_never_steps_back() {
        let mut pace = Pace::new(Instant::now());
        pace.shift_speed(-2);
        pace.set_running(true);
        let (mut ticks, mut times) = (0, vec![0.0]);
        while ticks < 4 {
            let batch = pace.next_batch(pace.next_tick().unwrap() + Duration::from_micros(100));
            pace.ran(batch);
            ticks += batch;
            times.push(ticks as f32 - pace.lag());
        }
        times.dedup();
        assert_eq!(times, Vec::from_iter((0..=12).map(|quarters| quarters as f32 / 4.0)));
    }

    #[test]
    fn ticks_that_are_too_slow_leave_time_for_frames() {
        let (ticks, frames) = play(25.0, 5.0);
        assert!(ticks > 250 && frames > 250, "{ticks} ticks and {frames} frames");
    }
}
