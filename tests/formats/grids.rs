use glam::UVec3;

use crate::common::{WorldExt, cuboid, empty};
use crate::{Folder, assert_refused};

/// A `.npy` file, as NumPy writes one.
pub fn npy(dtype: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': {shape}, }}");
    [b"\x93NUMPY\x01\0\x76\0", format!("{header:117}\n").as_bytes(), data].concat()
}

/// A 2x3x4 grid of air with `value` at `[1, 0, 2]`.
fn one_cell(dtype: &str, is_fortran: bool, value: i64) -> Vec<u8> {
    let width: usize = dtype[2..].parse().unwrap();
    let mut number = value.to_le_bytes()[..width].to_vec();
    if dtype.starts_with('>') {
        number.reverse();
    }
    let index = if is_fortran { 1 + 2 * 6 } else { 12 + 2 };
    let mut data = vec![0; 24 * width];
    data[index * width..][..width].copy_from_slice(&number);
    npy(dtype, is_fortran, "(2, 3, 4)", &data)
}

#[test]
fn a_grid_reads_in_any_integer_type_and_order_and_is_written_as_bytes() {
    let folder = Folder::new();
    for dtype in ["|u1", "|i1", "<u2", ">i2", "<i4", ">u4", "<i8", ">u8"] {
        for is_fortran in [false, true] {
            let world = folder.open("a.npy", one_cell(dtype, is_fortran, 2)).unwrap();
            assert_eq!(world.cells.size(), UVec3::new(2, 3, 4));
            assert_eq!(world.places("sand"), [UVec3::new(1, 0, 2)], "{dtype} {is_fortran}");
            let written = folder.saved(&world, "b.npy");
            assert!(written.ends_with(&one_cell("|u1", false, 2)[128..]));
            assert!(String::from_utf8_lossy(&written).contains("'|u1'"));
        }
    }
}

#[test]
fn a_grid_of_odd_size_comes_back_as_it_went() {
    let (folder, mut world) = (Folder::new(), empty([131, 5, 11]));
    world.sprinkle("sand", cuboid([0; 3], [200; 3]), 0.4).sprinkle(
        "wood",
        cuboid([0; 3], [200; 3]),
        0.4,
    );
    assert_eq!(folder.open("b.npy", folder.saved(&world, "a.npy")).unwrap().cells, world.cells);
}

#[test]
fn a_grid_that_is_not_of_ids_says_what_it_holds_and_where() {
    for (file, cause) in [
        (one_cell("<i4", false, 258), "cell [1, 0, 2] holds a number that is not a material id"),
        (one_cell("|i1", true, -1), "cell [1, 0, 2] holds a number that is not a material id"),
        (one_cell("|u1", false, 200), "cell [1, 0, 2] holds id 200"),
        (one_cell("<f8", false, 0), "has dtype <f8"),
        (npy("|u1", false, "(24,)", &[0; 24]), "has shape [24]"),
        (npy("|u1", false, "(4, 0, 6)", &[]), "each side must be from 1"),
    ] {
        assert_refused(Folder::new().open("a.npy", file), cause);
    }
}
