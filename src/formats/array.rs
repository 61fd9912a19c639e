//! NumPy's `.npy` container, for grids, depths and the other arrays of a dump.

use std::io::{BufReader, Cursor, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use npyz::{AutoSerialize, DType, NpyHeader, TypeStr, WriteOptions, WriterBuilder};

use crate::text::open_input;

/// How a `.npy` file starts.
pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
const MAX_HEADER_BYTES: u64 = 1024;

/// Starts an array in C order. Its numbers follow, in this machine's byte order.
pub fn write_header<T: AutoSerialize>(out: &mut dyn Write, shape: &[u64]) -> Result<()> {
    let header = WriteOptions::new_header_only().dtype(T::default_dtype()).shape(shape);
    header.writer(out).write_header_only()?;
    Ok(())
}

/// Whether a file starts just as [`write_header`] would have started it, which NumPy's do not.
pub(super) fn has_own_header<T: AutoSerialize>(path: &Path) -> Result<bool> {
    let (mut own, mut found) = (Vec::new(), Vec::new());
    std::fs::File::open(path)?.take(MAX_HEADER_BYTES).read_to_end(&mut found)?;
    write_header::<T>(&mut own, parse_header(&mut Cursor::new(&found))?.shape())?;
    Ok(found.starts_with(&own))
}

fn parse_header(start: &mut Cursor<impl AsRef<[u8]>>) -> Result<NpyHeader> {
    // The header is a Python literal, and its parser takes exponential time over nesting.
    let text = start.get_ref().as_ref().iter().skip(10).take_while(|&&byte| byte != b'\n');
    let brackets = text.filter(|byte| b"([{".contains(byte)).count();
    ensure!(brackets <= 3, "it holds records, not plain numbers");
    NpyHeader::from_reader(start).context("its header is truncated or corrupt")
}

/// A `.npy` file of plain numbers, whose header has been read and agrees with its length.
pub struct ArrayFile {
    /// Its shape and order.
    pub header: NpyHeader,
    /// The type of its numbers.
    pub number: TypeStr,
    /// The bytes after the header.
    pub data: Box<dyn Read>,
}

impl ArrayFile {
    /// Opens a file and checks its header.
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = BufReader::new(open_input(path)?);
        let file_bytes = file.get_ref().metadata()?.len();
        let mut start = Vec::new();
        file.by_ref().take(MAX_HEADER_BYTES).read_to_end(&mut start)?;
        let mut start = Cursor::new(start);
        let header = parse_header(&mut start)?;
        let DType::Plain(number) = header.dtype() else {
            bail!("it holds records, not plain numbers")
        };
        let mut sides = header.shape().iter();
        let promised = sides.try_fold(number.size_field(), |bytes, &side| bytes.checked_mul(side));
        let held = file_bytes.saturating_sub(start.position());
        ensure!(
            number.uses_pickled_array() || promised.is_some_and(|promised| promised <= held),
            "it is truncated: an array of shape {:?} is too large for the {held} bytes that follow \
             its header",
            header.shape()
        );
        Ok(Self { header, number, data: Box::new(start.chain(file)) })
    }

    /// Every number, if they are of type `T`.
    pub fn into_vec<T: npyz::Deserialize>(self) -> Result<Vec<T>> {
        Ok(npyz::NpyFile::with_header(self.header, self.data).into_vec()?)
    }
}
