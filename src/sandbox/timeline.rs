//! Every tick since a world was opened: key frames, and the edits between them.
//!
//! The simulation is exact, so any moment is a key frame and a replay away. An edit in the past
//! starts a branch, and the branch that is followed is the line. Undo goes back to the moment and the
//! line from before an edit.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use anyhow::{Context, Result};

use super::checkpoint::Inquiry;
use super::key_frames::KeyFrames;
use crate::{Action, Checkpoint, Edits, Sandbox, TICKS_PER_SEC};

/// The memory that key frames may hold besides the open world's first, unless another budget is given.
pub const DEFAULT_BUDGET_BYTES: usize = 256 << 20;
/// The most steps that can be undone, however small they are.
pub const MOST_STEPS: usize = 500;
/// A key frame is taken at every multiple of this.
pub const KEY_TICKS: u64 = 60;
/// Those of the line's last ten seconds are the last to be thinned.
const RECENT_TICKS: u64 = 10 * TICKS_PER_SEC as u64 + KEY_TICKS;

/// A world, run to a tick after one of its edits. Along a line, a later one is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// The entry at which the world was opened.
    pub world: usize,
    /// The last entry that it has had.
    pub entry: usize,
    /// The tick that it is at.
    pub tick: u64,
}

/// An edit, with the entry before it, or else the opening of a world.
struct Entry {
    tick: u64,
    edit: Option<(usize, Action)>,
}

/// A moment, and the end of its line.
#[derive(Clone, Copy)]
struct Place {
    now: Moment,
    end: Moment,
}

/// The past of a sandbox, which must change only through it.
pub struct Timeline {
    entries: Vec<Entry>,
    /// The entries from the world's opening to `end`.
    line: Vec<usize>,
    now: Moment,
    end: Moment,
    /// Where it is heading, if that was too far to reach at once.
    goal: Option<Moment>,
    key_frames: KeyFrames,
    /// For a key frame of `now`.
    inquiry: Option<Inquiry>,
    /// Oldest first.
    undoable: VecDeque<Place>,
    /// The next is last.
    redoable: Vec<Place>,
    budget_bytes: usize,
}

impl Timeline {
    /// Begins with the sandbox as it is.
    pub fn new(sandbox: &mut Sandbox, budget_bytes: usize) -> Result<Self> {
        let now = Moment { world: 0, entry: 0, tick: sandbox.tick() };
        let mut timeline = Self {
            entries: Vec::new(),
            line: Vec::new(),
            now,
            end: now,
            goal: None,
            key_frames: KeyFrames::default(),
            inquiry: None,
            undoable: VecDeque::new(),
            redoable: Vec::new(),
            budget_bytes,
        };
        timeline.open(sandbox.checkpoint()?, now.tick);
        Ok(timeline)
    }

    /// Where the sandbox is.
    pub fn now(&self) -> Moment {
        self.now
    }

    /// The latest moment of the line.
    pub fn end(&self) -> Moment {
        self.end
    }

    /// Where [`Timeline::try_step`] is taking it, after a long jump.
    pub fn goal(&self) -> Option<Moment> {
        self.goal
    }

    /// The ticks that it can go to.
    pub fn ticks(&self) -> RangeInclusive<u64> {
        self.entries[self.end.world].tick..=self.end.tick
    }

    /// The nearest tick of the line, with its edits done. Any but the last stops short of its first
    /// blast, or what was built and blown up within one pause could never be seen whole.
    pub fn moment_at(&self, tick: u64) -> Moment {
        let tick = tick.max(*self.ticks().start());
        if tick >= self.end.tick {
            return self.end;
        }
        let first = self.line.partition_point(|&entry| self.entries[entry].tick < tick);
        let own = self.line[first..].iter().map(|&entry| &self.entries[entry]);
        let is_blast = |entry: &Entry| matches!(entry.edit, Some((_, Action::Blast(_))));
        let done = own.take_while(|entry| entry.tick == tick && !is_blast(entry)).count();
        Moment { entry: self.line[first + done - 1], tick, ..self.end }
    }

    /// The tick of each edit on the line, in order.
    pub fn edit_ticks(&self) -> impl Iterator<Item = u64> {
        self.line[1..].iter().map(|&entry| self.entries[entry].tick)
    }

    /// How many steps can be undone, and how many redone.
    pub fn steps(&self) -> (usize, usize) {
        (self.undoable.len(), self.redoable.len())
    }

    /// The memory that counts towards the budget. A key frame counts once it is compressed.
    pub fn bytes_held(&self) -> usize {
        self.key_frames.bytes(self.now.world)
    }

    /// Edits the world, and ends the line there. With `joins`, it is undone with the edit before it.
    pub fn act(&mut self, sandbox: &mut Sandbox, action: Action, joins: bool) -> Result<()> {
        self.take_key_frame_if_asked(sandbox)?;
        action.apply(sandbox)?;
        if !joins {
            self.begin_step();
        }
        let entry = self.entries.len();
        self.entries.push(Entry { tick: self.now.tick, edit: Some((self.now.entry, action)) });
        self.line.truncate(self.line.partition_point(|&had| had <= self.now.entry));
        self.line.push(entry);
        self.now.entry = entry;
        (self.end, self.goal) = (self.now, None);
        Ok(())
    }

    /// Puts another sandbox in its place, as a step that can be undone.
    pub fn replace(&mut self, sandbox: &mut Sandbox, mut other: Sandbox) -> Result<()> {
        self.keep(sandbox)?;
        let first = other.checkpoint()?;
        self.begin_step();
        self.open(first, other.tick());
        *sandbox = other;
        Ok(())
    }

    /// Leaves nothing to undo or redo.
    pub fn forget_steps(&mut self) {
        self.undoable.clear();
        self.redoable.clear();
        self.trim();
    }

    /// Makes this moment a key frame, so that it is quick to come back to.
    pub fn keep(&mut self, sandbox: &mut Sandbox) -> Result<Checkpoint> {
        let inquiry = self.inquiry.take().map_or_else(|| sandbox.inquire(), Ok)?;
        let checkpoint = sandbox.checkpoint_after(inquiry)?;
        self.key_frames.insert(self.now, checkpoint.clone(), self.key_frame_for(self.now));
        self.trim();
        Ok(checkpoint)
    }

    /// Heads for the moment before the last step, and says whether there was one.
    pub fn undo(&mut self, sandbox: &mut Sandbox) -> Result<bool> {
        let Some(&place) = self.undoable.back() else { return Ok(false) };
        let left = self.move_to(sandbox, place)?;
        self.undoable.pop_back();
        self.redoable.push(left);
        self.arrive_if_near(sandbox).map(|()| true)
    }

    /// The same for the moment of the last undo, if nothing was edited since.
    pub fn redo(&mut self, sandbox: &mut Sandbox) -> Result<bool> {
        let Some(&place) = self.redoable.last() else { return Ok(false) };
        let left = self.move_to(sandbox, place)?;
        self.redoable.pop();
        self.undoable.push_back(left);
        self.arrive_if_near(sandbox).map(|()| true)
    }

    /// Goes to [the moment of a tick](Self::moment_at), and says how many ticks that takes. With more
    /// than [`KEY_TICKS`], it only sets out.
    pub fn seek(&mut self, sandbox: &mut Sandbox, tick: u64) -> Result<u64> {
        self.set_out(sandbox, self.moment_at(tick))?;
        let ticks = self.ticks_to_goal();
        self.arrive_if_near(sandbox).map(|()| ticks)
    }

    /// Runs all the way to the goal, if there is one.
    pub fn arrive(&mut self, sandbox: &mut Sandbox) -> Result<()> {
        self.step(sandbox, self.ticks_to_goal())
    }

    /// Runs `ticks`, or up to the goal, with the edits of the line on the way.
    pub fn step(&mut self, sandbox: &mut Sandbox, ticks: u64) -> Result<()> {
        let ticks = if self.goal.is_some() { ticks.min(self.ticks_to_goal()) } else { ticks };
        let end = self.now.tick.saturating_add(ticks);
        while self.now.tick < end {
            self.run(sandbox, end - self.now.tick, |sandbox, ticks| sandbox.step(ticks))?;
        }
        Ok(())
    }

    /// The same without waiting, for as many as it can, which it says.
    pub fn try_step(&mut self, sandbox: &mut Sandbox, ticks: u64) -> Result<u64> {
        let start = self.now.tick;
        if !self.is_awaiting_key_frame() {
            self.run(sandbox, ticks, |sandbox, ticks| sandbox.try_step(ticks).map(drop))?;
        }
        Ok(self.now.tick - start)
    }

    /// Whether the next tick is postponed, until the GPU says what a key frame must hold and the
    /// last has been compressed. Frames can be drawn meanwhile.
    pub fn is_awaiting_key_frame(&self) -> bool {
        self.inquiry.as_ref().is_some_and(|it| !(it.is_answered() && self.key_frames.are_packed()))
    }

    /// The world at each end of some ticks, and the edits that lead from one to the other. From the
    /// line's first tick, it starts before that tick's edits. The sandbox ends where it was.
    pub fn excerpt(
        &mut self,
        sandbox: &mut Sandbox,
        ticks: RangeInclusive<u64>,
    ) -> Result<(Checkpoint, Edits, Checkpoint)> {
        let [mut from, to] = [*ticks.start(), *ticks.end()].map(|tick| self.moment_at(tick));
        if from.tick == *self.ticks().start() {
            from.entry = from.world;
        }
        let within = self.line.iter().filter(|entry| (from.entry + 1..=to.entry).contains(entry));
        let edits = Edits::from_iter(within.filter_map(|&entry| {
            let Entry { tick, edit } = &self.entries[entry];
            Some((*tick, edit.as_ref()?.1.clone()))
        }));
        let back = self.place().now;
        self.keep(sandbox)?;
        let mut visit = |moment| match self.key_frames.fetch(moment) {
            Some(checkpoint) => Ok(checkpoint),
            None => {
                self.set_out(sandbox, moment)?;
                self.arrive(sandbox)?;
                sandbox.checkpoint()
            }
        };
        let (first, last) = (visit(from)?, visit(to)?);
        self.set_out(sandbox, back)?;
        self.arrive_if_near(sandbox).map(|()| (first, edits, last))
    }

    fn open(&mut self, first: Checkpoint, tick: u64) {
        let entry = self.entries.len();
        self.entries.push(Entry { tick, edit: None });
        self.now = Moment { world: entry, entry, tick };
        (self.end, self.goal, self.line) = (self.now, None, vec![entry]);
        self.key_frames.insert(self.now, first, None);
        self.trim();
    }

    fn place(&self) -> Place {
        Place { now: self.goal.unwrap_or(self.now), end: self.end }
    }

    fn begin_step(&mut self) {
        self.redoable.clear();
        self.undoable.push_back(Place { now: self.now, end: self.end });
        if self.undoable.len() > MOST_STEPS {
            self.undoable.pop_front();
        }
    }

    /// Takes up another line, and gives the place that it left. On an error it stays.
    fn move_to(&mut self, sandbox: &mut Sandbox, place: Place) -> Result<Place> {
        self.keep(sandbox)?;
        let before = |&entry: &usize| Some(self.entries[entry].edit.as_ref()?.0);
        let mut line = Vec::from_iter(std::iter::successors(Some(place.end.entry), before));
        line.reverse();
        let (left, old_line) = (self.place(), std::mem::replace(&mut self.line, line));
        let outcome = self.return_towards(sandbox, place.now);
        match outcome {
            Ok(()) => (self.end, self.goal) = (place.end, Some(place.now)),
            Err(_) => self.line = old_line,
        }
        outcome.map(|()| left)
    }

    fn set_out(&mut self, sandbox: &mut Sandbox, goal: Moment) -> Result<()> {
        self.take_key_frame_if_asked(sandbox)?;
        self.return_towards(sandbox, goal)?;
        self.goal = Some(goal);
        self.replay_due(sandbox)
    }

    /// Returns to the last key frame before `goal`, unless the sandbox is on the way from there.
    fn return_towards(&mut self, sandbox: &mut Sandbox, goal: Moment) -> Result<()> {
        let lost = "the timeline has lost its start";
        let key = self.key_frame_for(goal).context(lost)?;
        if !(self.is_on_line(self.now) && (key..=goal).contains(&self.now)) {
            sandbox.return_to(&self.key_frames.fetch(key).context(lost)?)?;
            self.now = key;
        }
        Ok(())
    }

    fn arrive_if_near(&mut self, sandbox: &mut Sandbox) -> Result<()> {
        if self.goal.is_some() {
            self.replay_due(sandbox)?;
        }
        if self.ticks_to_goal() <= KEY_TICKS { self.arrive(sandbox) } else { Ok(()) }
    }

    fn ticks_to_goal(&self) -> u64 {
        self.goal.map_or(0, |goal| goal.tick - self.now.tick)
    }

    /// Has `step` run up to `ticks`, but not past an edit, a key frame or the goal.
    fn run(
        &mut self,
        sandbox: &mut Sandbox,
        ticks: u64,
        step: fn(&mut Sandbox, u64) -> Result<()>,
    ) -> Result<()> {
        self.take_key_frame_if_asked(sandbox)?;
        self.replay_due(sandbox)?;
        let start = self.now.tick;
        let next_edit = self.entry_after(self.now.entry).map(|entry| self.entries[entry].tick);
        let stops = next_edit.into_iter().chain(self.goal.map(|goal| goal.tick));
        let stop = stops.fold((start + 1).next_multiple_of(KEY_TICKS), u64::min);
        let outcome = step(sandbox, ticks.min(stop - start));
        self.now.tick = sandbox.tick();
        self.end = self.end.max(self.now);
        outcome.and_then(|()| self.replay_due(sandbox)).inspect_err(|_| self.goal = None)?;
        let is_due = self.now.tick > start && self.now.tick.is_multiple_of(KEY_TICKS);
        if is_due && !self.key_frames.has(self.now) {
            self.inquiry = Some(sandbox.inquire()?);
        }
        Ok(())
    }

    /// Does the line's edits of this tick again, as far as the goal has them.
    fn replay_due(&mut self, sandbox: &mut Sandbox) -> Result<()> {
        while self.goal != Some(self.now)
            && let Some(entry) = self.entry_after(self.now.entry)
            && let Entry { tick, edit: Some((_, action)) } = &self.entries[entry]
            && *tick == self.now.tick
        {
            action.apply(sandbox)?;
            self.now.entry = entry;
        }
        self.goal.take_if(|goal| *goal == self.now);
        Ok(())
    }

    fn take_key_frame_if_asked(&mut self, sandbox: &mut Sandbox) -> Result<()> {
        if self.inquiry.is_some() { self.keep(sandbox).map(drop) } else { Ok(()) }
    }

    fn entry_after(&self, entry: usize) -> Option<usize> {
        self.line.get(self.line.partition_point(|&had| had <= entry)).copied()
    }

    fn is_on_line(&self, Moment { entry, tick, .. }: Moment) -> bool {
        self.line.binary_search(&entry).is_ok()
            && self.entry_after(entry).is_none_or(|next| tick <= self.entries[next].tick)
    }

    fn key_frame_for(&self, moment: Moment) -> Option<Moment> {
        self.key_frames.back_from(moment).find(|&key| self.is_on_line(key))
    }

    /// Keeps to the budget. Worlds that were open earlier may take half of it, and one step always stays.
    fn trim(&mut self) {
        let mut frames = std::mem::take(&mut self.key_frames);
        let world = self.now.world;
        frames.weigh();
        loop {
            let places = self.undoable.iter().chain(&self.redoable);
            let mut worlds = Vec::from_iter(places.map(|place| place.now.world).chain([world]));
            worlds.dedup();
            frames.keep_worlds(|world| worlds.contains(&world));
            if frames.fixed_bytes(world) <= self.budget_bytes / 2 || self.undoable.len() <= 1 {
                break;
            }
            self.undoable.pop_front();
        }
        frames.thin(world, self.budget_bytes, |key| {
            key.tick + RECENT_TICKS >= self.end.tick && self.is_on_line(key)
        });
        self.key_frames = frames;
    }
}
