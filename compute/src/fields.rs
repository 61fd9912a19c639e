//! Fields: optional state beside the cells.
//!
//! A field is a buffer of records that lasts from one tick to the next. It is declared once, and
//! listed in [`FIELDS`]; saves, undo, autosave and hashes then take it with no word of their own.
//! A field of nothing but zeros is absent, and costs them nothing.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::UVec3;

use crate::gpu::{Output, Readback, WgslType};
use crate::used_pages::UsedPages;
use crate::{Buffer, Commands, Gpu, GpuError, PassContext, Schedule};

/// Every field, by the family of passes that keeps it.
const FIELDS: &[&[Field]] = &[
    &[crate::sim::FALL_SPEEDS, crate::flight::FLYERS, crate::blast::RECENT],
    crate::flow::FIELDS,
    crate::heat::FIELDS,
    crate::solids::FIELDS,
    crate::wind::FIELDS,
];

/// How a field is named and laid out.
pub struct Field {
    /// Its WGSL variable, and its name in saves. A new layout needs a new name, or a migration.
    pub name: &'static str,
    /// Whether [`Fields`] of it count towards a world's hash.
    pub is_hashed: bool,
    layout: Layout,
    record_bytes: usize,
    records: fn(UVec3) -> usize,
    make: fn(&Gpu, &str, usize) -> Buffer,
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Array,
    List,
    Set,
}

impl Field {
    /// An array of `T`, as long as `records` says for a world's size.
    pub const fn of<T: WgslType>(name: &'static str, records: fn(UVec3) -> usize) -> Self {
        let (record_bytes, make) = (size_of::<T>(), Gpu::storage::<T>);
        Self { name, is_hashed: true, layout: Layout::Array, record_bytes, records, make }
    }

    /// A list: its first word says how many records are in use, the one with that word included.
    pub const fn counted(self) -> Self {
        Self { layout: Layout::List, ..self }
    }

    /// A set, which threads fill in any order and the host sorts. Its first record is a head, of which
    /// only the first word is kept: how many records follow.
    pub const fn unordered(self) -> Self {
        Self { layout: Layout::Set, ..self }
    }

    /// An index to another field, whose bytes may depend on what else is loaded, or on what slept.
    pub const fn unhashed(self) -> Self {
        Self { is_hashed: false, ..self }
    }

    /// Every field.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        FIELDS.iter().copied().flatten()
    }

    /// The most bytes that it has in a world of this size.
    pub fn most_bytes(&self, size: UVec3) -> usize {
        (self.records)(size) * self.record_bytes
    }

    /// The most that its buffer holds of it now.
    fn bytes_in(&self, buffer: &Buffer, schedule: &Schedule) -> usize {
        self.most_bytes(schedule.context.grid.size()).min(buffer.size() as usize)
    }

    fn canonical<'a>(&self, bytes: &'a [u8]) -> Cow<'a, [u8]> {
        if self.layout != Layout::Set {
            return bytes.into();
        }
        let mut whole = bytes.to_vec();
        whole.resize(bytes.len().next_multiple_of(self.record_bytes), 0);
        let mut records: Vec<_> = whole.chunks(self.record_bytes).skip(1).collect();
        records.sort_unstable();
        let mut head = (records.len() as u32).to_le_bytes().to_vec();
        head.resize(self.record_bytes, 0);
        [head, records.concat()].concat().into()
    }

    /// Its buffer, for the `outputs` of the first pass that uses it.
    pub fn output(&self, context: &PassContext) -> Output {
        let (name, buffer) = self.resource(context);
        Output::Kept(name, buffer)
    }

    /// The same with only so many records, for a list that its passes replace as it grows.
    pub fn output_of(&self, context: &PassContext, records: usize) -> Output {
        Output::Kept(self.name, self.buffer(context, records))
    }

    /// Its name and a new buffer, for a field that passes read whether or not any keeps it.
    pub fn resource(&self, context: &PassContext) -> (&'static str, Buffer) {
        (self.name, self.buffer(context, (self.records)(context.grid.size())))
    }

    fn buffer(&self, context: &PassContext, records: usize) -> Buffer {
        (self.make)(&context.gpu, &self.name.replace('_', " "), records)
    }
}

/// The contents of a world's fields, on the host. Clones share them.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Fields(BTreeMap<&'static str, Arc<[u8]>>);

impl Fields {
    /// Sets a field to these bytes, and zeros after them.
    pub fn insert(&mut self, field: &Field, bytes: &[u8]) {
        let bytes = &*field.canonical(bytes);
        let words = bytes.chunks(size_of::<u32>());
        match words.clone().rposition(|word| word.iter().any(|&byte| byte != 0)) {
            Some(last) => {
                let mut kept = bytes[..bytes.len().min((last + 1) * size_of::<u32>())].to_vec();
                kept.resize((last + 1) * size_of::<u32>(), 0);
                self.0.insert(field.name, kept.into())
            }
            None => self.0.remove(field.name),
        };
    }

    /// A field's bytes, up to its last word that is not zero.
    pub fn get(&self, field: &Field) -> &[u8] {
        self.0.get(field.name).map_or(&[], |bytes| bytes)
    }

    /// Those that are not absent, in the order of [`Field::all`].
    pub fn iter(&self) -> impl Iterator<Item = (&'static Field, &[u8])> {
        Field::all().map(|field| (field, self.get(field))).filter(|(_, bytes)| !bytes.is_empty())
    }

    /// Replaces the fields of a schedule, whose passes must have made a buffer for each of these.
    pub(crate) fn upload(&self, schedule: &Schedule) -> Result<(), GpuError> {
        if let Some((field, _)) = buffers_of(schedule)
            .find(|(field, buffer)| self.get(field).len() > field.bytes_in(buffer, schedule))
        {
            return Err(GpuError::BeyondLimit(format!(
                "the field `{}` is of a larger world",
                field.name
            )));
        }
        let mut commands = schedule.context.gpu.commands("upload fields");
        for (field, buffer) in buffers_of(schedule) {
            let bytes = self.get(field);
            // Past the last word that was kept, a list has only the rest of one record.
            let end = if field.layout == Layout::List {
                bytes.len() + field.record_bytes
            } else {
                usize::MAX
            };
            commands.encoder.clear_buffer(&buffer, 0, Some(buffer.size().min(end as u64)));
            commands.upload(&buffer, 0, bytes);
        }
        commands.submit().map(drop)
    }
}

impl std::fmt::Debug for Fields {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_map()
            .entries(self.iter().map(|(field, bytes)| (field.name, bytes.len())))
            .finish()
    }
}

/// Which bytes of each field are in use, on its way back.
pub struct FieldExtents {
    /// Of the lists.
    lengths: BTreeMap<&'static str, Readback>,
    /// Of the arrays. One that has none is read whole.
    pages: BTreeMap<&'static str, UsedPages>,
}

impl FieldExtents {
    pub(crate) fn ask(schedule: &Schedule, commands: &mut Commands) -> Self {
        let lists = buffers_of(schedule).filter(|(field, _)| field.layout != Layout::Array);
        let first_word = 0..size_of::<u32>() as u64;
        let lengths =
            lists.map(|(field, list)| (field.name, commands.read(&list, first_word.clone())));
        Self { lengths: lengths.collect(), pages: BTreeMap::new() }
    }

    /// Asks also which pages of the arrays can be left out.
    pub(crate) fn sparse(
        mut self,
        schedule: &Schedule,
        commands: &mut Commands,
    ) -> Result<Self, GpuError> {
        for (field, array) in buffers_of(schedule).filter(|(it, _)| it.layout == Layout::Array) {
            let pages = UsedPages::ask(&schedule.context, commands, &array)?;
            self.pages.extend(pages.map(|pages| (field.name, pages)));
        }
        Ok(self)
    }

    /// Whether they have arrived.
    pub fn are_ready(&self) -> bool {
        self.lengths.values().all(Readback::is_ready)
            && self.pages.values().all(UsedPages::is_ready)
    }

    /// Asks for those bytes, of a schedule that has not run since.
    pub(crate) fn read(mut self, schedule: &Schedule) -> Result<(FieldParts, Readback), GpuError> {
        let (buffers, mut parts) = (Vec::from_iter(buffers_of(schedule)), Vec::new());
        for (field, buffer) in &buffers {
            let mut bytes = field.bytes_in(buffer, schedule) as u64;
            if let Some(count) = self.lengths.remove(field.name) {
                let records =
                    u64::from(count.take::<u32>()?[0]) + u64::from(field.layout == Layout::Set);
                bytes = bytes.min(records * field.record_bytes as u64);
            }
            let ranges = match self.pages.remove(field.name) {
                Some(pages) => pages.take(bytes)?,
                None => std::iter::once(0..bytes).collect(),
            };
            parts.extend(
                ranges.into_iter().filter(|it| !it.is_empty()).map(|it| (*field, &**buffer, it)),
            );
        }
        let mut commands = schedule.context.gpu.commands("read fields");
        let readback =
            commands.read_parts(parts.iter().map(|(_, from, at)| (*from, at.clone())).collect());
        commands.submit()?;
        Ok((FieldParts(parts.into_iter().map(|(field, _, at)| (field, at)).collect()), readback))
    }
}

/// Where in which field each stretch of some bytes belongs, in order. Clones share it.
#[derive(Clone)]
pub struct FieldParts(Arc<[(&'static Field, Range<u64>)]>);

impl FieldParts {
    /// The fields that have these bytes, and zeros between them.
    pub fn assemble(&self, mut bytes: &[u8]) -> Fields {
        let mut fields = Fields::default();
        for parts in self.0.chunk_by(|a, b| a.0.name == b.0.name) {
            let mut whole = Vec::new();
            for (_, at) in parts {
                let part;
                (part, bytes) = bytes.split_at((at.end - at.start) as usize);
                whole.resize(at.start as usize, 0);
                whole.extend(part);
            }
            fields.insert(parts[0].0, &whole);
        }
        fields
    }

    /// The memory that it takes itself.
    pub fn bytes_held(&self) -> usize {
        size_of_val(&*self.0)
    }
}

pub(crate) fn buffers_of(schedule: &Schedule) -> impl Iterator<Item = (&'static Field, Buffer)> {
    Field::all().filter_map(|field| Some((field, schedule.buffer(field.name).ok()?)))
}
