//! A world boiled down: its hash, and its counts.

use std::collections::BTreeMap;

use anyhow::Result;
use xxhash_rust::xxh3::Xxh3;
use zandbak_compute::Code;
use zandbak_compute::materials::CODES;

use super::record::{Recorded, StateRecord};
use crate::World;

impl World {
    /// Covers every cell with its hidden state, the fields, and all else that the next tick depends on but for
    /// the materials' definitions. It is the same on every GPU and CPU.
    pub fn hash(&self) -> Result<String> {
        let StateRecord { tick, seed, sources, herd, wind, sky, camera: _ } =
            self.state.to_record();
        let herd = (!self.state.herd.is_empty()).then_some(herd);
        let mut hasher = Xxh3::new();
        hasher.update(&serde_json::to_vec(&(self.cells.size(), tick, seed, sources, wind, herd))?);
        if self.state.sky.has_weather() {
            hasher.update(&serde_json::to_vec(&(sky.temperature, sky.swing, sky.year_secs))?);
        }
        let identities: [[u8; 2]; CODES] =
            std::array::from_fn(|code| self.materials.identity(code as Code).into());
        let mut public = Vec::new();
        for codes in self.cells.codes().chunks(16_384) {
            public.clear();
            public.extend(codes.iter().map(|&code| identities[usize::from(code)]));
            hasher.update(public.as_flattened());
        }
        for (field, bytes) in self.fields.iter().filter(|(field, _)| field.is_hashed) {
            hasher.update(field.name.as_bytes());
            hasher.update(bytes);
        }
        Ok(format!("{:032x}", hasher.digest128()))
    }

    /// Cells by material name. A material with none is left out.
    pub fn counts(&self) -> BTreeMap<String, u64> {
        let mut by_code = [0_u64; CODES];
        for codes in self.cells.codes().chunks(64) {
            // Most of a world is long stretches of air, which would count one cell at a time.
            if codes[1..] == codes[..codes.len() - 1] {
                by_code[usize::from(codes[0])] += codes.len() as u64;
            } else {
                codes.iter().for_each(|&code| by_code[usize::from(code)] += 1);
            }
        }
        let mut counts = BTreeMap::new();
        for (code, count) in (0..).zip(by_code).filter(|&(_, count)| count > 0) {
            if let Some(material) = self.materials.get(self.materials.id_of(code)) {
                *counts.entry(material.name.clone()).or_default() += count;
            }
        }
        counts
    }
}
