//! Where a node of a `.vox` file's scene graph puts what is under it.

use anyhow::{Context, Result};
use dot_vox::Dict;
use glam::I64Vec3;

/// Three whole numbers with spaces between them.
pub fn parse_triple(text: &str) -> Option<I64Vec3> {
    let numbers = text.split_whitespace().map(|number| number.parse::<i32>().ok().map(i64::from));
    Some(I64Vec3::from_array(numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?))
}

/// A quarter-turn rotation or a mirror, and then a shift, in the file's own axes.
#[derive(Clone, Copy)]
pub struct Transform {
    rows: [I64Vec3; 3],
    shift: I64Vec3,
}

impl Transform {
    pub const IDENTITY: Self = Self { rows: I64Vec3::AXES, shift: I64Vec3::ZERO };

    pub fn parse(frame: &Dict) -> Result<Self> {
        let mut transform = Self::IDENTITY;
        if let Some(text) = frame.get("_t") {
            transform.shift = parse_triple(text)
                .with_context(|| format!("it is corrupt: {text:?} is not a translation"))?;
        }
        if let Some(text) = frame.get("_r") {
            transform.rows = (text.trim().parse().ok().and_then(rotation_rows))
                .with_context(|| format!("it is corrupt: {text:?} is not a rotation"))?;
        }
        Ok(transform)
    }

    fn turn(&self, vector: I64Vec3) -> I64Vec3 {
        I64Vec3::from_array(self.rows.map(|row| row.dot(vector)))
    }

    pub fn after(self, first: Self) -> Self {
        let [x, y, z] = first.rows;
        Self {
            rows: self.rows.map(|row| row.x * x + row.y * y + row.z * z),
            shift: self.turn(first.shift) + self.shift,
        }
    }

    /// Where a voxel of a model of `size` lands. Voxels turn about their centres, hence the halves.
    pub fn place(&self, voxel: I64Vec3, size: I64Vec3) -> I64Vec3 {
        (self.turn((voxel - size / 2) * 2 + 1) >> 1) + self.shift
    }
}

/// Two bits each give the columns of the first two rows' ones, and three more the rows' signs.
fn rotation_rows(byte: u8) -> Option<[I64Vec3; 3]> {
    let (first, second) = (usize::from(byte & 3), usize::from(byte >> 2 & 3));
    (first != second && first < 3 && second < 3).then(|| {
        let columns = [first, second, 3 - first - second];
        [0, 1, 2]
            .map(|row| I64Vec3::AXES[columns[row]] * (1 - 2 * i64::from(byte >> (4 + row) & 1)))
    })
}
