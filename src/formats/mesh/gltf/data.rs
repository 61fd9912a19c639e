//! A glTF file's JSON and its buffers, with every index and range checked.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use gltf::Glb;
use gltf::json::accessor::{ComponentType, sparse::Sparse};
use gltf::json::buffer::View;
use gltf::json::root::Get;
use gltf::json::validation::{Checked, USize64};
use gltf::json::{Accessor, Index, Root};

use crate::formats::mesh::{MAX_FILE_BYTES, companions};
use crate::text::without_bom;

pub struct Document<'a> {
    pub root: Root,
    pub path: &'a Path,
    /// Each is read when it is first needed.
    buffers: Vec<OnceCell<Cow<'a, [u8]>>>,
    bytes_read: Cell<u64>,
}

/// Elements of numbers in a buffer view.
struct Run {
    view: Index<View>,
    offset: USize64,
    count: usize,
    kind: ComponentType,
    /// The numbers in an element.
    width: usize,
    is_normalized: bool,
}

/// The value of an enumeration, if it is one that glTF defines.
pub fn valid<T>(value: Checked<T>, what: &str) -> Result<T> {
    let Checked::Valid(value) = value else { bail!("it is corrupt: {what} is unknown") };
    Ok(value)
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8], path: &'a Path) -> Result<Self> {
        let (json, blob) = if bytes.starts_with(b"glTF") {
            let length = bytes.get(8..).and_then(<[u8]>::first_chunk).copied();
            ensure!(length.map(u32::from_le_bytes) >= Some(20), "it is truncated or corrupt");
            let glb = Glb::from_slice(bytes).context("it is truncated, corrupt or not glTF 2")?;
            (glb.json, glb.bin)
        } else {
            (without_bom(bytes).into(), None)
        };
        let root: Root = serde_json::from_slice(&json)
            .context("it is not a glTF 2 scene, or is truncated or corrupt")?;
        let buffers = vec![OnceCell::new(); root.buffers.len()];
        if let (Some(blob), [first, ..]) = (blob, &root.buffers[..])
            && first.uri.is_none()
        {
            buffers[0].get_or_init(|| blob);
        }
        Ok(Self { root, path, buffers, bytes_read: Cell::new(0) })
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&T>
    where
        Root: Get<T>,
    {
        let kind = std::any::type_name::<T>().rsplit(':').next().unwrap_or_default();
        let missing = || format!("it is corrupt: it has no {} {index}", kind.to_lowercase());
        self.root.get(index).with_context(missing)
    }

    /// The bytes at a URI. The outer error is for one that must not be followed.
    pub fn fetch(&self, uri: &str) -> Result<Result<Vec<u8>>> {
        if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
            let bytes = BASE64_STANDARD_NO_PAD.decode(data.trim_end_matches('='));
            return Ok(bytes.context("it is corrupt: a data URI is not base64"));
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        Ok(companions::read(&companions::locate(self.path, &name)?))
    }

    pub fn view(&self, index: Index<View>) -> Result<&[u8]> {
        let view = self.get(index)?;
        let (buffer, slot) = (self.get(view.buffer)?, &self.buffers[view.buffer.value()]);
        if slot.get().is_none() {
            let uri = buffer.uri.as_ref().context("it is truncated: a buffer has no data")?;
            let bytes = self.fetch(uri)??;
            self.bytes_read.update(|read| read + bytes.len() as u64);
            ensure!(self.bytes_read.get() <= MAX_FILE_BYTES, "its buffers are too large");
            slot.get_or_init(|| bytes.into());
        }
        let rest = slot.get().and_then(|all| all.get(size(view.byte_offset.unwrap_or_default())..));
        (rest.and_then(|rest| rest.get(..size(view.byte_length)))).with_context(|| {
            format!("it is truncated or corrupt: view {index} runs past its buffer")
        })
    }

    /// How many elements an accessor claims.
    pub fn count(&self, accessor: Index<Accessor>) -> Result<usize> {
        Ok(size(self.get(accessor)?.count))
    }

    /// The first `N` numbers of each element.
    pub fn numbers<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f64; N]>> {
        let accessor = self.get(index)?;
        let kind = valid(accessor.component_type, "a type of number")?.0;
        let width = valid(accessor.type_, "an accessor's type")?.multiplicity();
        ensure!(width >= N, "it is corrupt: accessor {index} has {width} numbers, not {N}");
        let (count, is_normalized) = (size(accessor.count), accessor.normalized);
        let run = |view, offset, count| Run { view, offset, count, kind, width, is_normalized };
        let mut elements = match accessor.buffer_view {
            Some(view) => self.read(run(view, accessor.byte_offset.unwrap_or_default(), count))?,
            None => {
                super::Mesh::default().check_room(0, count.saturating_mul(N.div_ceil(4)))?;
                vec![[0.0; N]; count]
            }
        };
        if let Some(Sparse { count, indices, values, .. }) = &accessor.sparse {
            let places = self.read(Run {
                kind: valid(indices.component_type, "a type of number")?.0,
                width: 1,
                is_normalized: false,
                ..run(indices.buffer_view, indices.byte_offset, size(*count))
            })?;
            let values = self.read(run(values.buffer_view, values.byte_offset, size(*count)))?;
            for ([place], value) in places.into_iter().zip(values) {
                let element = elements.get_mut(place as usize);
                *element.context("it is corrupt: a sparse index is past its accessor")? = value;
            }
        }
        Ok(elements)
    }

    /// The same, or none where there is no accessor.
    pub fn optional<const N: usize>(&self, of: Option<Index<Accessor>>) -> Result<Vec<[f64; N]>> {
        of.map_or(Ok(Vec::new()), |accessor| self.numbers(accessor))
    }

    fn read<const N: usize>(&self, run: Run) -> Result<Vec<[f64; N]>> {
        let Run { view, offset, count, kind, width, is_normalized } = run;
        let packed = width * kind.size();
        let stride = self.get(view)?.byte_stride.map_or(packed, |stride| stride.0.max(packed));
        let bytes = self.view(view)?.get(size(offset)..).unwrap_or_default();
        let held = bytes.len().checked_sub(packed).map_or(0, |rest| rest / stride + 1);
        ensure!(
            count <= held,
            "it is truncated or corrupt: view {view} holds {held} elements, and {count} are claimed"
        );
        let element = |bytes: &[u8]| {
            std::array::from_fn(|at| number(&bytes[at * kind.size()..], kind, is_normalized))
        };
        Ok(bytes.chunks(stride).take(count).map(element).collect())
    }
}

fn size(number: USize64) -> usize {
    number.0.try_into().unwrap_or(usize::MAX)
}

fn number(bytes: &[u8], kind: ComponentType, is_normalized: bool) -> f64 {
    macro_rules! read {
        ($type:ty, $unit:expr) => {{
            let value = <$type>::from_le_bytes(std::array::from_fn(|at| bytes[at]));
            f64::from(value) / if is_normalized { f64::from($unit) } else { 1.0 }
        }};
    }
    match kind {
        ComponentType::I8 => read!(i8, i8::MAX),
        ComponentType::U8 => read!(u8, u8::MAX),
        ComponentType::I16 => read!(i16, i16::MAX),
        ComponentType::U16 => read!(u16, u16::MAX),
        ComponentType::U32 => read!(u32, 1),
        ComponentType::F32 => read!(f32, 1),
    }
}
