//                            brink
//     wind ─►          ..----.  -  _                 The wind speeds up over what stands above the
//               ..--''        \       -  _  floor    ground upwind, and can carry more there. It leaves
//     ____..--''    stoss      \ shadow      -  _    the ground at the brink, and drops all it has.
//
// From Rust: Stream, DUNE_PERIOD, LIST_GROUP_SIZE, has_item, slot_of.

import package::fixed::{ONE, scaled};
import package::grid::addressing::{column_number, grid};
import package::random::hash;
import package::sim::tick::tick;
import package::wind::drift::{Drift, pack_drift, unpack_drift, wind_drift};
import package::wind::ground::{ROOF, WALL, WET, height_in, is_lifted, threshold_in, wrapped};
import package::wind::lines::{column_on_line, lines_along, slanted};

var<storage, read> dune_surfaces: array<vec2i>;
var<storage, read_write> wind_inflow: array<Stream>;

// The slope at which the wind comes down behind a brink: 14°.
const SHADOW = ONE / 4;
// It closes in from the sides behind a post up to this wide, which shelters only as if it were so tall.
const NARROW = 4;
// The distances over which slopes are averaged, and what a slope of 1 adds to the flux for each.
const SPANS = vec3i(2, 8, 64);
const SPEEDUPS = vec3i(1, 3, 12);
// The wind slows where the ground so many steps ahead rises more steeply than this. That keeps a stoss gentle.
const LOOK_AHEAD = 4;
const GENTLE = ONE * 12 / 100;
const SLOWING = 26;
// The cells in which a flux comes most of the way to its limit. No dune is much shorter than ten of them.
const SATURATION_LENGTH = 3;
// More would outrun the steps.
const MOST_LEVEL_FLUX = ONE * 6 / 5;
// How far the smooth surface may stray from the cells, as they are dealt.
const MOST_EXTRA = ONE * 3 / 2;

// It goes as the square of the wind, less that of the threshold.
fn level_flux_of(threshold: i32) -> i32 {
    let excess = clamp((tick.wind.speed * tick.wind.speed - threshold * threshold) >> 6u, 0, 1 << 15u);
    return min((excess * tick.wind.flux) >> 8u, MOST_LEVEL_FLUX);
}

fn rise_ahead(floor: i32, ahead: vec2i) -> i32 {
    let rise = scaled(clamp(ahead.x - floor, 0, 8 * ONE), tick.wind.per_step) / LOOK_AHEAD;
    return select(rise, 0, (u32(ahead.y) & ROOF) != 0u);
}

// The higher of the two columns that are NARROW across the wind from this one.
fn height_beside(column: vec2i) -> i32 {
    let aside = min(NARROW * abs(tick.wind.heading.yx), vec2i(grid.size.xz));
    return max(dune_surfaces[column_number(wrapped(column + aside))].x, dune_surfaces[column_number(wrapped(column - aside))].x);
}

// The most that it can carry here.
fn saturated_flux(stream: Stream, column: vec2i, surface: i32, rise: i32) -> i32 {
    let eddy = i32(hash(u32((column.x >> 2u) | ((column.y >> 2u) << 16u)) ^ tick.wind.eddies) >> 16u) - ONE / 2;
    let shear = ONE + dot(SPEEDUPS, vec3i(stream.near_slope, stream.middle_slope, stream.far_slope)) + eddy * 5 / 8;
    let unslowed = clamp(ONE - max(rise - GENTLE, 0) * SLOWING / 16, 0, ONE);
    let unsheltered = clamp(ONE - (stream.floor - surface), 0, ONE);
    return scaled(scaled(2 * scaled(clamp(shear, 0, 8 * ONE), stream.level_flux / 2), unslowed), unsheltered);
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let lines = lines_along(tick.wind.heading, tick.wind.slant);
    if !has_item(thread) || i32(slot_of(thread)) >= lines.count { return; }
    let steps = lines.steps;
    let turn = (tick.index / DUNE_PERIOD) & 1u;
    let blows = wind_inflow[0].flux != 0;
    let stride = (1 << 28u) / (tick.wind.per_step >> 4u);
    let shares = stride / SPANS;

    // The lines start at a new place within a cell each time, so that their stairs leave no mark.
    var across = i32(slot_of(thread)) * ONE + i32(tick.salt >> 16u);
    var across_ahead = across;
    for (var step = 0; step < LOOK_AHEAD; step++) { across_ahead = slanted(lines, across_ahead); }
    var stream = wind_inflow[1u + 2u * slot_of(thread) + turn];
    if stream.level_flux == 0 { stream.floor = dune_surfaces[column_number(column_on_line(lines, 0, across))].x; }

    for (var step = 0; step < steps; step++) {
        let column = column_on_line(lines, step, across);
        let number = column_number(column);
        let own = dune_surfaces[number];
        let ahead = dune_surfaces[column_number(column_on_line(lines, min(step + LOOK_AHEAD, steps - 1), across_ahead))];
        across = slanted(lines, across);
        across_ahead = slanted(lines, across_ahead);

        let ground = u32(own.y);
        let is_open = (ground & ROOF) == 0u && blows;
        let is_loose = is_lifted(threshold_in(ground));
        let surface = select(stream.floor, own.x, is_open);
        var brink = surface;
        if surface - stream.floor > NARROW * ONE { brink = min(surface, height_beside(column) + NARROW * ONE); }
        let floor = max(brink, stream.floor - scaled(stride, SHADOW));
        let slope = scaled(clamp(floor - stream.floor, -ONE, ONE), tick.wind.per_step);
        if surface - stream.floor >= WALL * ONE && step > 0 { stream.flux = 0; }
        stream.floor = floor;
        stream.near_slope += scaled(slope - stream.near_slope, shares.x);
        stream.middle_slope += scaled(slope - stream.middle_slope, shares.y);
        stream.far_slope += scaled(slope - stream.far_slope, shares.z);
        if is_loose { stream.level_flux = max(level_flux_of(threshold_in(ground)), 1); }

        // Grains do not bounce on a liquid.
        let most = select(0, saturated_flux(stream, column, surface, rise_ahead(floor, ahead)), (ground & WET) == 0u);
        let extra = own.x - height_in(ground) * ONE;
        let supply = max(extra + select(0, ONE, is_loose), 0);
        let wanted = scaled(most - stream.flux, stride / SATURATION_LENGTH);
        let taken = select(0, clamp(wanted, min(extra - MOST_EXTRA, 0), supply), is_open);
        stream.flux += taken;

        let flux = select(0, 2 * scaled(min(stream.flux, most), stride / 2), is_open && supply > ONE / 64);
        let loss = (3 * unpack_drift(wind_drift[number]).loss + select(0, flux, taken > 0)) / 4;
        wind_drift[number] = pack_drift(Drift(select(0, extra - taken, is_open), flux, select(0, loss, is_open)));
    }

    wind_inflow[1u + 2u * u32(across >> 16u) + (turn ^ 1u)] = stream;
}
