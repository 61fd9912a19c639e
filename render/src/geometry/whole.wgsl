var<private> in_clear: bool;

fn stops(cell: vec3i) -> u32 {
    let row = load_row(row_index(cell));
    return select(is_opaque(row), is_clear(row), in_clear);
}

struct Corner { @builtin(position) clip: vec4f, @location(0) @interpolate(flat, either) chunk: vec3i }

@vertex
fn corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Corner {
    let bits = (vec3u(0x287au, 0x02afu, 0x31e3u) >> vec3u(vertex)) & vec3u(1u);
    let clip = project(vec3f((chunk_at(index) + vec3i(bits)) * CHUNK_SIDE));
    return Corner(clip, chunk_at(index));
}

fn seen(at: Corner) -> Fragment {
    let ray = ray_through(at.clip.xy);
    let low = max(at.chunk * CHUNK_SIDE, lens.shown_min);
    let high = min(at.chunk * CHUNK_SIDE + CHUNK_SIDE, lens.shown_max);
    let stop = trace(ray, low, high);
    if !stop.is_in_box || any(high <= low) { discard; }
    return fragment_of(stop.cell, stop.side, ray);
}

@fragment
fn solid(at: Corner) -> Fragment { return seen(at); }

@fragment
fn clear(at: Corner) -> Fragment {
    in_clear = true;
    return seen(at);
}

@fragment
fn shadow(at: Corner) -> @builtin(frag_depth) f32 { return seen(at).depth; }
