//! The random numbers of a scene, drawn in the order that it is built in.

use zandbak_compute::random::{hash, salt};

pub struct Rng {
    seed: u64,
    draws: u64,
}

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self { seed, draws: 0 }
    }

    /// A random word.
    pub fn next_u32(&mut self) -> u32 {
        self.draws += 1;
        hash(salt(self.seed, self.draws))
    }

    /// A random number from 0 to 1.
    pub fn next_f64(&mut self) -> f64 {
        f64::from(self.next_u32()) / f64::from(u32::MAX)
    }
}
