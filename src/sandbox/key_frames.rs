//! The checkpoints of a timeline, and which of them to do without.

use std::collections::BTreeMap;

use super::timeline::Moment;
use crate::Checkpoint;

/// Each costs a little that its bytes leave out.
const MOST_KEY_FRAMES: usize = 2000;

#[derive(Default)]
pub(super) struct KeyFrames {
    frames: BTreeMap<Moment, KeyFrame>,
    /// Counts those that were taken or returned to.
    clock: u64,
}

struct KeyFrame {
    checkpoint: Checkpoint,
    /// The one that would serve without it. A world's first has none.
    earlier: Option<Moment>,
    /// What it holds beyond that one, once it is compressed.
    bytes: Option<usize>,
    last_used: u64,
}

impl KeyFrames {
    pub fn insert(&mut self, moment: Moment, checkpoint: Checkpoint, earlier: Option<Moment>) {
        self.clock += 1;
        let frame = KeyFrame { checkpoint, earlier, bytes: None, last_used: self.clock };
        self.frames.entry(moment).or_insert(frame);
    }

    pub fn has(&self, moment: Moment) -> bool {
        self.frames.contains_key(&moment)
    }

    /// One to return to, which makes it worth keeping for longer.
    pub fn fetch(&mut self, moment: Moment) -> Option<Checkpoint> {
        let frame = self.frames.get_mut(&moment)?;
        self.clock += 1;
        frame.last_used = self.clock;
        Some(frame.checkpoint.clone())
    }

    /// The moments of those up to this one, the latest first.
    pub fn back_from(&self, moment: Moment) -> impl Iterator<Item = Moment> {
        self.frames.range(..=moment).rev().map(|(&moment, _)| moment)
    }

    /// Whether none is still waiting to be compressed.
    pub fn are_packed(&self) -> bool {
        self.frames.values().all(|frame| frame.bytes.is_some() || frame.checkpoint.is_packed())
    }

    /// Learns the sizes of those that have been compressed since.
    pub fn weigh(&mut self) {
        let is_due = |frame: &KeyFrame| frame.bytes.is_none() && frame.checkpoint.is_packed();
        let due = self.frames.iter().filter(|(_, frame)| is_due(frame));
        let sizes = Vec::from_iter(due.map(|(&moment, frame)| {
            let earlier = frame.earlier.map(|earlier| &self.frames[&earlier].checkpoint);
            (moment, frame.checkpoint.bytes_beyond(earlier))
        }));
        for (moment, bytes) in sizes {
            self.frames.entry(moment).and_modify(|frame| frame.bytes = Some(bytes));
        }
    }

    /// The memory of all but the first of this world, as last weighed.
    pub fn bytes(&self, world: usize) -> usize {
        let counted =
            self.frames.iter().filter(|(at, it)| at.world != world || it.earlier.is_some());
        counted.filter_map(|(_, frame)| frame.bytes).sum()
    }

    /// The part of that which no thinning frees: the first of each other world.
    pub fn fixed_bytes(&self, world: usize) -> usize {
        let firsts =
            self.frames.iter().filter(|(at, it)| at.world != world && it.earlier.is_none());
        firsts.filter_map(|(_, frame)| frame.bytes).sum()
    }

    pub fn keep_worlds(&mut self, is_wanted: impl Fn(usize) -> bool) {
        self.frames.retain(|moment, _| is_wanted(moment.world));
    }

    /// Drops those that spare the fewest ticks for their age, so that gaps grow with age, until the
    /// rest fit. The `is_precious` go last.
    pub fn thin(
        &mut self,
        world: usize,
        budget_bytes: usize,
        is_precious: impl Fn(Moment) -> bool,
    ) {
        while self.bytes(world) > budget_bytes || self.frames.len() > MOST_KEY_FRAMES {
            let worths = self.frames.iter().filter_map(|(&moment, frame)| {
                let spared = moment.tick - frame.earlier?.tick + 1;
                let age = self.clock - frame.last_used + 1;
                Some((is_precious(moment), (spared << 20) / age, moment))
            });
            let Some((.., moment)) = worths.min() else { return };
            let earlier = self.frames.remove(&moment).and_then(|frame| frame.earlier);
            for heir in self.frames.values_mut().filter(|frame| frame.earlier == Some(moment)) {
                (heir.earlier, heir.bytes) = (earlier, None);
            }
            self.weigh();
        }
    }
}
