//! The random numbers of a scene, drawn in the order that it is built in.

use zandbak_compute::random::{hash, salt};

pub struct Dice {
    seed: u64,
    rolls: u64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { seed, rolls: 0 }
    }

    /// A random word.
    pub fn roll(&mut self) -> u32 {
        self.rolls += 1;
        hash(salt(self.seed, self.rolls))
    }

    /// A random number from 0 to 1.
    pub fn share(&mut self) -> f64 {
        f64::from(self.roll()) / f64::from(u32::MAX)
    }
}
