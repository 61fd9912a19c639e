// From Rust: Picks, LIST_GROUP_SIZE, has_item, item_of.

import package::bits::{union_of, without_lowest_bit};
import package::blast::charge::blast;
import package::flight::launch::{launch, scatter};
import package::grid::addressing::origin_of_row;
import package::grid::cells::{change_cell, code_at};
import package::grid::dirty::mark_dirty;
import package::grid::row::{SHADE_PLANES, class_of};
import package::random::{draw, hash_cell};
import package::sim::tick::tick;
import package::triggers::entries::{ALONE, COPIED, KEPT, SHADED, partner_of, triggers};

// A trigger that fires, and the code that its first cell has.
struct Fired { entry: u32, cell: vec3i, code: u32 }

fn planes_of(picks: Picks) -> vec4u { return vec4u(picks.planes[0], picks.planes[1], picks.planes[2], picks.planes[3]); }

// The cells of a thread's row that fire.
fn firing(thread: vec3u) -> u32 {
    if !has_item(thread) { return 0u; }
    return union_of(planes_of(item_of(thread)));
}

// The trigger of the first of `cells`.
fn first_fired(thread: vec3u, cells: u32) -> Fired {
    let picks = item_of(thread);
    let x = firstTrailingBit(cells);
    let cell = origin_of_row(picks.row) + vec3i(i32(x), 0, 0);
    let code = code_at(cell);
    var entry = code;
    for (var place = dot((planes_of(picks) >> vec4u(x)) & vec4u(1u), vec4u(1u, 2u, 4u, 8u)); place > 1u; place--) {
        entry = triggers[entry].next;
    }
    return Fired(entry, cell, code);
}

// A cell that already is what it becomes keeps its own shade.
fn turn_into(product: u32, cell: vec3i, old: u32, partner: u32) {
    let shade = hash_cell(cell, tick.salt) % (1u << SHADE_PLANES);
    var code = select(product, (product ^ SHADED) + shade, (product & SHADED) != 0u);
    code = select(code, partner, product == COPIED);
    if product != KEPT && (product < SHADED || class_of(code) != class_of(old)) { change_cell(cell, old, code); }
    mark_dirty(cell, cell);
}

// Upwards at `speeds.x`, and then to anywhere in a ball of radius `speeds.y`.
fn throw_velocity(cell: vec3i, speeds: vec2i) -> vec3i {
    var stream = hash_cell(cell, ~tick.salt);
    var aside = vec3i();
    loop {
        aside = scatter(draw(&stream), 2 * speeds.y);
        continuing { break if dot(aside, aside) <= speeds.y * speeds.y; }
    }
    return vec3i(0, speeds.x, 0) + aside;
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn charge_triggered_blasts(@builtin(global_invocation_id) thread: vec3u) {
    for (var left = firing(thread); left != 0u; left = without_lowest_bit(left)) {
        let fired = first_fired(thread, left);
        let radius = triggers[fired.entry].blast_radius;
        if radius != 0u { blast(fired.cell, radius); }
    }
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn change_triggered_cells(@builtin(global_invocation_id) thread: vec3u) {
    for (var left = firing(thread); left != 0u; left = without_lowest_bit(left)) {
        let fired = first_fired(thread, left);
        let products = triggers[fired.entry].products;
        var partner = fired.code;
        if triggers[fired.entry].places != ALONE {
            partner = code_at(partner_of(fired.cell));
            turn_into(products.y, partner_of(fired.cell), partner, fired.code);
        }
        turn_into(products.x, fired.cell, fired.code, partner);
        let speeds = triggers[fired.entry].throw_speeds;
        if any(speeds != vec2i(0)) { launch(fired.cell, throw_velocity(fired.cell, speeds)); }
    }
}
