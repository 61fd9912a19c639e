// The phase of a single cell. Outside the world all is solid.

import package::grid::addressing::has_bit;
import package::grid::cells::row_at;
import package::materials::phases::{is_gas, is_liquid, is_mobile};

fn is_gas_at(cell: vec3i) -> bool { return has_bit(is_gas(row_at(cell)), cell); }

fn is_liquid_at(cell: vec3i) -> bool { return has_bit(is_liquid(row_at(cell)), cell); }

fn is_solid_at(cell: vec3i) -> bool { return !has_bit(is_mobile(row_at(cell)), cell); }
