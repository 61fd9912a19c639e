//! A list of passes, compiled for one context.

use std::collections::{BTreeMap, HashMap, HashSet};

use rayon::prelude::*;

use super::program::Variant;
use super::{
    Buffer, Commands, Context, GpuError, Kernel, Output, Pass, Program, Task, Work, WorkList,
};

/// Compiled passes, in order, with all of their outputs.
pub struct Schedule<C: Context> {
    /// Its resources include the passes' outputs. After a change, call [`Schedule::refresh`].
    pub context: C,
    /// The number of the next run, for [`Task::Every`].
    pub turn: u64,
    tasks: &'static [Task<C>],
    /// By their root module's file and flags.
    programs: HashMap<Variant, Program>,
    /// The identities of the passes that have been needed.
    prepared: HashSet<String>,
    lists: HashMap<&'static str, WorkList>,
    /// Each action has the number of turns from one of its own to the next.
    cleared_first: Vec<(u32, Action)>,
    actions: Vec<(u32, Action)>,
}

#[derive(Clone)]
enum Action {
    Dispatch(Kernel, Size),
    Zero(Buffer),
    Empty(WorkList),
}

#[derive(Clone)]
enum Size {
    Groups([u32; 3]),
    Indirect(Buffer, u64),
    Asked,
}

impl<C: Context> Schedule<C> {
    /// Compiles the tasks that `context` needs.
    pub fn new(context: C, tasks: &'static [Task<C>]) -> Result<Self, GpuError> {
        let (programs, prepared, lists, cleared_first, actions) = Default::default();
        let mut schedule =
            Self { context, turn: 0, tasks, programs, prepared, lists, cleared_first, actions };
        schedule.refresh()?;
        Ok(schedule)
    }

    /// Asks every condition, count and size again, and binds the resources as they are now. A pass
    /// that is needed for the first time is compiled; the others keep their shaders and outputs.
    /// It says whether there was such a pass.
    pub fn refresh(&mut self) -> Result<bool, GpuError> {
        let known = self.prepared.len();
        self.actions = self.actions_for(self.tasks)?;
        Ok(self.prepared.len() > known)
    }

    /// Runs other tasks once, between its own runs and on the same resources. `fill` can write to
    /// their outputs first.
    pub fn run_aside(
        &mut self,
        commands: &mut Commands,
        tasks: &'static [Task<C>],
        fill: impl FnOnce(&Self, &mut Commands) -> Result<(), GpuError>,
    ) -> Result<(), GpuError> {
        let actions = self.actions_for(tasks)?;
        self.clear(commands);
        fill(self, commands)?;
        actions.iter().for_each(|(_, action)| action.record(commands, [0; 3]));
        Ok(())
    }

    fn actions_for(&mut self, tasks: &'static [Task<C>]) -> Result<Vec<(u32, Action)>, GpuError> {
        let mut needed = Vec::new();
        tasks.iter().for_each(|task| unroll(task, 1, &self.context, &mut needed));
        let passes = needed.iter().filter_map(|&(period, task)| match task {
            Task::Run(pass) => Some((period, *pass)),
            _ => None,
        });
        self.compile(passes.clone().map(|(_, pass)| pass))?;
        passes.clone().try_for_each(|(period, pass)| self.prepare(pass, period))?;
        let actions = needed.into_iter().filter_map(|(period, task)| {
            let action = match task {
                Task::Run(pass) => self.bind(pass),
                Task::Clear(name) => match self.lists.get(name) {
                    Some(list) => Ok(Action::Empty(list.clone())),
                    None => self.buffer(name).map(Action::Zero),
                },
                _ => return None,
            };
            Some(action.map(|action| (period, action)))
        });
        actions.collect()
    }

    /// The buffer of this name: an output, or one of the context's.
    pub fn buffer(&self, name: &str) -> Result<Buffer, GpuError> {
        self.context.resources().buffer(name).cloned()
    }

    /// Puts an output in the place of the one of its name. Call [`Schedule::refresh`] next.
    pub fn replace(&mut self, output: Output) -> Result<(), GpuError> {
        let (name, old) = (output.name(), self.buffer(output.name())?);
        let clear = self.cleared_first.iter().position(|(_, action)| {
            matches!(action, Action::Zero(buffer) | Action::Empty(WorkList { buffer, .. }) if **buffer == *old)
        });
        let period = clear.map_or(1, |at| self.cleared_first.remove(at).0);
        let buffer = self.enter(output, period);
        self.context.resources_mut().replace(name, buffer)
    }

    /// One of the passes' lists.
    pub fn list(&self, name: &str) -> Result<&WorkList, GpuError> {
        self.lists.get(name).ok_or_else(|| GpuError::NoResource(name.into()))
    }

    /// Readies the lists and the scratch buffers for a run.
    pub fn clear(&self, commands: &mut Commands) {
        self.due(&self.cleared_first).for_each(|action| action.record(commands, [0; 3]));
    }

    /// Records the tasks as the group `label`, in as few of wgpu's passes as their clears allow.
    pub fn run(&self, commands: &mut Commands, label: &str) {
        let is_dispatch = |action: &Action| matches!(action, Action::Dispatch(..));
        let due: Vec<_> = self.due(&self.actions).collect();
        for actions in due.chunk_by(|a, b| is_dispatch(a) == is_dispatch(b)) {
            let record = |commands: &mut Commands| {
                actions.iter().for_each(|action| action.record(commands, [0; 3]));
            };
            if is_dispatch(actions[0]) { commands.fused(label, record) } else { record(commands) }
        }
    }

    /// Records the tasks with no group around them. [`Work::Asked`] gets these workgroups.
    pub fn dispatch(&self, commands: &mut Commands, groups: [u32; 3]) {
        self.due(&self.actions).for_each(|action| action.record(commands, groups));
    }

    fn due<'a>(&self, actions: &'a [(u32, Action)]) -> impl Iterator<Item = &'a Action> {
        let is_due = |(period, _): &&(u32, Action)| self.turn.is_multiple_of((*period).into());
        actions.iter().filter(is_due).map(|(_, action)| action)
    }

    /// Compiles the shaders that it lacks, side by side, since that is most of the time to open a world.
    fn compile<'a>(&mut self, passes: impl Iterator<Item = &'a Pass<C>>) -> Result<(), GpuError> {
        let mut lacking = BTreeMap::<Variant, Vec<&Pass<C>>>::new();
        passes.for_each(|it| lacking.entry(it.module.variant(&self.context)).or_default().push(it));
        lacking.retain(|variant, _| !self.programs.contains_key(variant));
        let compiled = lacking.into_par_iter().map(|(variant, passes)| {
            let program = passes[0].module.compile(&self.context)?;
            passes
                .iter()
                .try_for_each(|pass| program.compute_pipeline(pass.entry, &[]).map(drop))?;
            Ok((variant, program))
        });
        // Collected whole, so that the error is always the same one.
        let compiled: Vec<Result<_, GpuError>> = compiled.collect();
        self.programs.extend(compiled.into_iter().collect::<Result<Vec<_>, _>>()?);
        Ok(())
    }

    fn prepare(&mut self, pass: &Pass<C>, period: u32) -> Result<(), GpuError> {
        if self.prepared.contains(&pass.identity()) {
            return Ok(());
        }
        for output in (pass.outputs)(&self.context) {
            let (name, buffer) = (output.name(), self.enter(output, period));
            self.context.resources_mut().add(name, buffer)?;
        }
        self.prepared.insert(pass.identity());
        Ok(())
    }

    /// Notes how an output is cleared, and gives its buffer.
    fn enter(&mut self, output: Output, period: u32) -> Buffer {
        match output {
            Output::Kept(_, buffer) => buffer,
            Output::Scratch(_, buffer) => {
                self.cleared_first.push((period, Action::Zero(buffer.clone())));
                buffer
            }
            Output::List(list) => {
                self.cleared_first.push((period, Action::Empty(list.clone())));
                self.lists.insert(list.name(), list.clone());
                list.buffer
            }
        }
    }

    fn bind(&self, pass: &Pass<C>) -> Result<Action, GpuError> {
        let mut aliases = pass.aliases.to_vec();
        let size = match pass.work {
            Work::List(list) => {
                aliases.push((WorkList::WORK, list.name));
                Size::Indirect(self.buffer(list.name)?, WorkList::ARGUMENTS_OFFSET)
            }
            Work::Groups(groups) => Size::Groups(groups(&self.context)),
            Work::Indirect(name, offset) => Size::Indirect(self.buffer(name)?, offset),
            Work::Asked => Size::Asked,
        };
        let bindings = self.context.resources().bindings_with(&aliases)?;
        let kernel = self.programs[&pass.module.variant(&self.context)].kernel(
            pass.entry,
            &[],
            &bindings,
        )?;
        Ok(Action::Dispatch(kernel, size))
    }
}

/// Adds the passes and clears that `task` comes to, each with its period.
fn unroll<C>(
    task: &'static Task<C>,
    period: u32,
    context: &C,
    needed: &mut Vec<(u32, &'static Task<C>)>,
) {
    let (times, period, tasks) = match *task {
        Task::All(tasks) => (1, period, tasks),
        Task::If(is_needed, tasks) => (is_needed(context).into(), period, tasks),
        Task::Repeat(times, tasks) => (times(context), period, tasks),
        Task::Every(turns, tasks) => (1, period * turns, tasks),
        Task::Run(_) | Task::Clear(_) => return needed.push((period, task)),
    };
    (0..times).flat_map(|_| tasks).for_each(|task| unroll(task, period, context, needed));
}

impl Action {
    fn record(&self, commands: &mut Commands, asked: [u32; 3]) {
        match self {
            Self::Dispatch(kernel, Size::Groups(groups)) => kernel.dispatch(commands, *groups),
            Self::Dispatch(kernel, Size::Asked) => kernel.dispatch(commands, asked),
            Self::Dispatch(kernel, Size::Indirect(buffer, offset)) => {
                kernel.dispatch_indirect(commands, buffer, *offset)
            }
            Self::Zero(buffer) => commands.encoder.clear_buffer(buffer, 0, None),
            Self::Empty(list) => list.clear(commands),
        }
    }
}
