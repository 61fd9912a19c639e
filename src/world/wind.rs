//! The wind, which drives beests, moves dunes and blows smoke along.

use anyhow::{Result, ensure};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::text::check_range;
use crate::world::noise::smooth_noise;

/// A gust builds and dies away over about this many ticks.
const GUST_TICKS: f64 = 180.0;

/// A scene's `[wind]` table. The default is a calm.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wind {
    /// The mean velocity, in m/s.
    pub velocity: DVec3,
    /// How far the speed strays from the mean, as a share of it: 0 is steady and 1 the most.
    pub gusts: f64,
    /// How many times as fast as real ones it moves dunes. At 0 it lifts no powder.
    pub speedup: f64,
}

impl Default for Wind {
    fn default() -> Self {
        Self::steady(DVec3::ZERO)
    }
}

impl Wind {
    /// The fastest wind that a world may have, in m/s.
    pub const MAX_SPEED: f64 = 100.0;

    /// The `speedup` of a wind that does not say.
    pub const USUAL_SPEEDUP: f64 = 300.0;
    /// The most that it may be.
    pub const MAX_SPEEDUP: f64 = 3_000.0;

    /// A wind without gusts.
    pub fn steady(velocity: DVec3) -> Self {
        Self { velocity, gusts: 0.0, speedup: Self::USUAL_SPEEDUP }
    }

    /// Refuses a speed, gusts or a speed-up that are out of range or not numbers.
    pub fn validate(&self) -> Result<()> {
        let (speed, most) = (self.velocity.length(), Self::MAX_SPEED);
        ensure!(speed <= most, "the wind's `velocity` must be at most {most} m/s, not {speed}");
        check_range("speedup", self.speedup, 0.0..=Self::MAX_SPEEDUP)?;
        check_range("gusts", self.gusts, 0.0..=1.0)
    }

    /// Whether the velocity is the same on every tick.
    pub fn is_steady(&self) -> bool {
        self.gusts == 0.0 || self.velocity == DVec3::ZERO
    }

    /// The velocity in m/s on a tick. Gusts change the speed, and veer a little.
    pub fn velocity_at(&self, tick: u64, seed: u64) -> DVec3 {
        let time = tick as f64 / GUST_TICKS;
        let noise = |rate: f64, row: f64| smooth_noise(seed, DVec2::new(time * rate, row));
        let surge = 0.75 * noise(1.0, 0.0) + 0.25 * noise(3.1, 1.0);
        let veer = 0.25 * noise(0.7, 2.0);
        self.velocity + self.gusts * (self.velocity * surge + self.velocity.cross(DVec3::Y) * veer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gusts_stray_around_the_mean_and_a_steady_wind_does_not() {
        let steady = Wind::steady(DVec3::X * 6.0);
        assert_eq!(steady.velocity_at(1234, 7), steady.velocity);
        let gusty = Wind { gusts: 0.5, ..steady };
        let speeds: Vec<f64> = (0..5000).map(|i| gusty.velocity_at(i * 30, 7).x).collect();
        assert!(speeds.iter().all(|speed| (3.0..=9.0).contains(speed)));
        assert!(speeds.iter().any(|speed| *speed < 4.0) && speeds.iter().any(|speed| *speed > 8.0));
        assert!((speeds.iter().sum::<f64>() / 5000.0 - 6.0).abs() < 0.2);
    }
}
