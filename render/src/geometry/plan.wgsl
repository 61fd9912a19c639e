// From Rust: ProjectedMesh, DrawPlan, Policy, DENSITY_CLASSES, RINGS, GROUP_SIZE.

import package::geometry::tiles::{TILE_GROUP, TILE_SIDE, tiles_in_view};
import package::geometry::view::{is_perspective, is_submerged, project, to_viewer, view};
import package::geometry::world_quad::{WorldQuad, pack_quad};
import zandbak_compute::faces::mesh::{CLEAR, HAS_CELLS, Mesh, is_held, mesh_index, quads_in};
import zandbak_compute::grid::addressing::{CHUNK_SIDE, chunk_at, grid};

var<uniform> policy: Policy;
var<storage, read> meshes: array<Mesh>;
var<storage, read_write> projected: array<ProjectedMesh>;
// The quads in each density class, and then the cost of each ring, in quads.
var<storage, read_write> tallies: array<atomic<u32>>;
var<storage, read_write> plan: DrawPlan;

// Building the Hi-Z costs about as much as a quad for every 64 pixels, so it must promise far more.
const PIXELS_FOR_EACH_QUAD_WORTH_HIDING = 16u;
// This share of the cost, from the eye outwards, is drawn first.
const NEAR_SHARE = 0.25;
const QUADS_THAT_SHORTEN_RAYS = 2000.0;

struct Box { low: vec3i, high: vec3i }

fn is_empty(box: Box) -> bool { return any(box.high <= box.low); }

fn within(box: Box, low: vec3i, high: vec3i) -> Box { return Box(max(box.low, low), min(box.high, high)); }

fn around(a: Box, b: Box) -> Box {
    if is_empty(a) { return b; }
    if is_empty(b) { return a; }
    return Box(min(a.low, b.low), max(a.high, b.high));
}

fn pack_box(box: Box) -> vec2u {
    let low = box.low;
    let high = box.high;
    return select(pack_quad(WorldQuad(low, high - low, 0u, 1u)), vec2u(0u), is_empty(box));
}

struct Outline {
    is_in_frustum: bool,
    // In clip space, from the top left to the bottom right.
    rect: vec4f,
    nearest: f32,
}

fn outline_of(box: Box) -> Outline {
    var inside = vec4(false);
    var least = vec3f(1e30);
    var most = vec2f(-1e30);
    for (var corner = 0u; corner < 8u; corner++) {
        let clip = project(vec3f(select(box.low, box.high, (vec3u(corner) & vec3u(1u, 2u, 4u)) != vec3u(0u))));
        inside |= vec4f(clip.xy, -clip.xy) <= vec4f(clip.w);
        let on_screen = vec2f(clip.x, -clip.y) / max(clip.w, 1e-3);
        least = min(least, vec3f(on_screen, clip.w));
        most = max(most, on_screen);
    }
    return Outline(all(inside), vec4f(least.xy, most), least.z);
}

// A bit for each side on which some cell of the box could face the viewer.
fn sides_in_view(box: Box, from_behind: bool) -> u32 {
    let above = to_viewer(vec3f(box.low)) > vec3f(0.0);
    let below = to_viewer(vec3f(box.high)) < vec3f(0.0);
    let bits = vec3u(select(above, below, from_behind)) | (vec3u(select(below, above, from_behind)) << vec3u(1u));
    return bits.x | (bits.y << 2u) | (bits.z << 4u);
}

// Two classes for each doubling. The last is of the meshes that are never drawn as quads.
fn density_class(quads: u32, pixels: f32, mesh: Mesh) -> u32 {
    // The more faces there are, the sooner a ray meets one, and so the cheaper a pixel is to trace.
    let density = f32(quads) / pixels * clamp(f32(quads) / QUADS_THAT_SHORTEN_RAYS, 1.0, 8.0);
    let last = f32(DENSITY_CLASSES - 1u);
    let ordinary = clamp(2.0 * log2(max(density, 1e-9)) + last * 0.75, 0.0, last - 1.0);
    return u32(select(last, ordinary, is_held(mesh) && density < policy.most_quads_per_pixel));
}

fn project_mesh(index: u32, layer: u32, chunk: u32) -> ProjectedMesh {
    let mesh = meshes[index];
    let corner = chunk_at(chunk) * CHUNK_SIDE;
    var faces = Box();
    var cap = Box();
    if quads_in(mesh) != 0u { faces = within(Box(mesh.low, mesh.high), view.shown_min, view.shown_max); }
    if (mesh.flags & HAS_CELLS) != 0u { cap = within(Box(corner, corner + CHUNK_SIDE), view.cap_min, view.cap_max); }
    let whole = around(faces, cap);
    let outline = outline_of(whole);
    let culls = policy.culls != 0u;
    if is_empty(whole) || (culls && !outline.is_in_frustum) { return ProjectedMesh(); }

    let facing = select(63u, sides_in_view(faces, layer == CLEAR && is_submerged()), culls);
    let sides = select(facing, 0u, is_empty(faces));
    var quads = 0u;
    for (var side = 0u; side < 6u; side++) {
        quads += ((sides >> side) & 1u) * (meshes[index].starts[side + 1u] - meshes[index].starts[side]);
    }
    if quads == 0u && is_empty(cap) { return ProjectedMesh(); }

    let distance = max(length(to_viewer(clamp(view.origin, vec3f(whole.low), vec3f(whole.high)))), 1.0);
    let width = f32(CHUNK_SIDE) * view.focal_pixels / distance;
    let density = density_class(quads, width * width, mesh);
    let ring = min(u32(6.0 * log2(1.0 + distance / f32(CHUNK_SIDE))), RINGS - 1u);
    if density < DENSITY_CLASSES - 1u { atomicAdd(&tallies[density], quads); }
    atomicAdd(&tallies[DENSITY_CLASSES + ring], u32(min(f32(quads), min(width * width, 16384.0))));

    let resolution = vec2f(vec2u(view.width, view.height)).xyxy;
    let pixels = clamp((outline.rect * 0.5 + 0.5) * resolution + vec4f(-1.0, -1.0, 1.0, 1.0), vec4f(0.0), resolution - 1.0);
    let tiles = vec4u(pixels) / TILE_SIDE;
    return ProjectedMesh(tiles, pack_box(whole), pack_box(cap), outline.nearest, sides, quads, density, ring, array<u32, 3>());
}

@compute @workgroup_size(GROUP_SIZE)
fn project_meshes(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= grid.chunk_count { return; }
    let index = mesh_index(thread.y, thread.x);
    projected[index] = project_mesh(index, thread.y, thread.x);
}

@compute @workgroup_size(1)
fn choose_detail() {
    var classes = 0u;
    for (var quads = 0u; classes < DENSITY_CLASSES - 1u; classes++) {
        quads += atomicLoad(&tallies[classes]);
        if quads > policy.most_quads { break; }
    }

    var cost = 0u;
    for (var ring = 0u; ring < RINGS; ring++) { cost += atomicLoad(&tallies[DENSITY_CLASSES + ring]); }
    var rings = 0u;
    for (var near = 0u; rings < RINGS && f32(near) < f32(cost) * NEAR_SHARE; rings++) {
        near += atomicLoad(&tallies[DENSITY_CLASSES + rings]);
    }

    let occludes = policy.culls != 0u && is_perspective()
        && cost > view.width * view.height / PIXELS_FOR_EACH_QUAD_WORTH_HIDING;
    let groups = (tiles_in_view() + TILE_GROUP - 1u) / TILE_GROUP;
    plan.hi_z_groups = select(vec3u(0u), vec3u(groups, 1u), occludes);
    plan.quad_classes = classes;
    plan.near_rings = select(RINGS, rings, occludes);
}
