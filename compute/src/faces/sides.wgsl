// Sides are 0 to 5 for +x, -x, +y, -y, +z, -z.

// True in the component that a side faces along.
fn axis_of(side: u32) -> vec3<bool> { return vec3u(side >> 1u) == vec3u(0u, 1u, 2u); }

fn faces_up_its_axis(side: u32) -> bool { return (side & 1u) == 0u; }

// From a cell to its neighbour on that side.
fn step_to(side: u32) -> vec3i { return select(vec3i(0), vec3i(1 - 2 * i32(side & 1u)), axis_of(side)); }
