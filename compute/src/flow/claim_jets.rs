//! Reads what flows over each lip, and claims the cells outside in which its jet could start. It also
//! holds back what hangs in a pipe or stands over a hole.

use super::jets::CLAIM_SLOTS;
use super::link_strata::LIPS;
use crate::gpu::{Output, Work};
use crate::{Module, Pass, PassContext, wgsl};

pub(super) const PASS: Pass = Pass { outputs, ..Pass::new(&MODULE, Work::List(LIPS)) };

pub(super) const MODULE: Module = wgsl!("claim_jets.wgsl").with(|_, out| {
    out.list_reader::<u32>(LIPS);
});

fn outputs(context: &PassContext) -> Vec<Output> {
    let words = 2 + CLAIM_SLOTS as usize;
    vec![Output::Kept("jet_claims", context.gpu.storage::<u32>("jet claims", words))]
}
