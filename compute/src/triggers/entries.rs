//! The table of triggers, as the passes read it.

use crate::materials::{Count, Entry, TriggerTable};
use crate::{Module, wgsl};

pub(super) const MODULE: Module = wgsl!("entries.wgsl").with(|_, out| {
    out.structure::<Count>()
        .structure::<Entry>()
        .constant("TURNS", TriggerTable::TURNS)
        .constant("SHADED", TriggerTable::SHADED)
        .constant("KEPT", TriggerTable::KEPT)
        .constant("COPIED", TriggerTable::COPIED)
        .constant("ALONE", TriggerTable::ALONE)
        .constant("ABOVE", TriggerTable::ABOVE)
        .constant("BELOW", TriggerTable::BELOW)
        .constant("BESIDE", TriggerTable::BESIDE);
});
