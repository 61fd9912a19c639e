//! Writing a world as VTK image data, for ParaView.

use std::io::Write;

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use glam::UVec3;
use zandbak_compute::units::CELLS_PER_METRE;

use super::Format;
use crate::{TICKS_PER_SEC, World};

pub(super) const FORMAT: Format = Format {
    name: "VTK image data",
    extensions: &["vti"],
    magic: &[b"<VTKFile"],
    read: None,
    write: Some(write),
};

fn write(world: &World, out: &mut dyn Write) -> Result<()> {
    let size @ UVec3 { x, y, z } = world.cells.size();
    let (extent, step) = (format!("0 {x} 0 {y} 0 {z}"), 1.0 / CELLS_PER_METRE);
    writeln!(
        out,
        r#"<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt64" compressor="vtkZLibDataCompressor">
<ImageData WholeExtent="{extent}" Origin="0 0 0" Spacing="{step} {step} {step}">
<FieldData>"#
    )?;
    let mut materials: Vec<_> = world.materials.set().materials.iter().collect();
    materials.sort_by_key(|material| material.id);
    let secs = world.state.tick as f64 / f64::from(TICKS_PER_SEC);
    write_text_array(out, "TimeValue", "Float64", 1, [secs])?;
    write_text_array(
        out,
        "material_id",
        "UInt8",
        materials.len(),
        materials.iter().map(|of| of.id),
    )?;
    // Strings are written as the numbers of their bytes, each with a zero after it.
    let names = materials.iter().flat_map(|material| material.name.bytes().chain([0]));
    write_text_array(out, "material_name", "String", materials.len(), names)?;
    writeln!(out, "</FieldData>\n<Piece Extent=\"{extent}\">\n<CellData Scalars=\"material\">")?;
    let ids = world.materials.ids();
    write_cell_array(out, "material", "UInt8", size, |y, z, bytes| {
        bytes.extend(world.cells.line(y, z).iter().map(|&code| ids[usize::from(code)]));
    })?;
    let temperatures = world.temperatures();
    write_cell_array(out, "temperature", "Float32", size, |y, z, bytes| {
        bytes.extend((0..size.x).flat_map(|x| temperatures.at(UVec3::new(x, y, z)).to_le_bytes()));
    })?;
    Ok(writeln!(out, "</CellData>\n</Piece>\n</ImageData>\n</VTKFile>")?)
}

fn write_text_array(
    out: &mut dyn Write,
    name: &str,
    kind: &str,
    tuples: usize,
    numbers: impl IntoIterator<Item: ToString>,
) -> Result<()> {
    let numbers: Vec<_> = numbers.into_iter().map(|number| number.to_string()).collect();
    let attributes = format!(r#"type="{kind}" Name="{name}" NumberOfTuples="{tuples}""#);
    Ok(writeln!(out, r#"<Array {attributes} format="ascii">{}</Array>"#, numbers.join(" "))?)
}

/// A value for each cell, compressed a slice of `z` at a time. `line` adds those at a `y` and `z`.
fn write_cell_array(
    out: &mut dyn Write,
    name: &str,
    kind: &str,
    size: UVec3,
    line: impl Fn(u32, u32, &mut Vec<u8>),
) -> Result<()> {
    let (mut slice, mut blocks, mut lengths) = (Vec::new(), Vec::new(), Vec::new());
    for z in 0..size.z {
        slice.clear();
        (0..size.y).for_each(|y| line(y, z, &mut slice));
        let start = blocks.len();
        let mut encoder = ZlibEncoder::new(&mut blocks, Compression::fast());
        encoder.write_all(&slice)?;
        lengths.push(encoder.finish()?.len() - start);
    }
    // How many blocks, the length of each, that of a shorter last one, and their compressed lengths.
    let header = [lengths.len(), slice.len(), 0].into_iter().chain(lengths);
    let header: Vec<u8> = header.flat_map(|number| (number as u64).to_le_bytes()).collect();
    let [header, blocks] = [header, blocks].map(|bytes| BASE64_STANDARD.encode(bytes));
    let attributes = format!(r#"type="{kind}" Name="{name}" format="binary""#);
    Ok(writeln!(out, "<DataArray {attributes}>{header}{blocks}</DataArray>")?)
}
