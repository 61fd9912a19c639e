//! Smooth seeded noise that is the same on every machine.

use glam::DVec2;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Value noise between -1 and 1, with features about one unit wide.
pub(crate) fn smooth_noise(seed: u64, at: DVec2) -> f64 {
    let low = at.floor();
    let corner = |dx: f64, dy: f64| {
        let key =
            u64::from((low.x + dx) as i32 as u32) << 32 | u64::from((low.y + dy) as i32 as u32);
        let bits = xxh3_64_with_seed(&key.to_le_bytes(), seed) >> 32;
        bits as f64 / f64::from(1u32 << 31) - 1.0
    };
    let blend = |from: f64, to: f64, t: f64| from + (to - from) * smoothstep(t);
    let t = at - low;
    let near = blend(corner(0.0, 0.0), corner(1.0, 0.0), t.x);
    let far = blend(corner(0.0, 1.0), corner(1.0, 1.0), t.x);
    blend(near, far, t.y)
}

/// Eases from 0 to 1 as `t` does, level at both ends.
pub(crate) fn smoothstep(t: f64) -> f64 {
    t * t * (3.0 - 2.0 * t)
}
