import package::camera::{camera, clip_from_world};
import package::common::scene::{UP, pixel_span, scene};
import package::common::shapes::COLLAPSED;
import package::light::cover::uncovered_at;
import package::light::sunlight::{daylight, reflectance, skylight, surroundings};
import package::maps::read::{STRETCHES, rim, stretch_start};

struct Pane {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    // From its top, and from each end.
    @location(1) margins: vec3f,
    @location(2) @interpolate(flat, either) normal: vec3f,
}

// An instance is a stretch. It has a post at a corner of the world, and where the next is lower.
@vertex
fn case_corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) stretch: u32) -> Pane {
    let height = rim.panes[stretch];
    let beside = vec2f(rim.panes[(stretch + STRETCHES - 1u) % STRETCHES], rim.panes[(stretch + 1u) % STRETCHES]);
    let has_post = (beside < vec2f(height)) | (vec2u(stretch, stretch + 1u) % (STRETCHES / 4u) == vec2u());
    let ends = mat2x2f(stretch_start(stretch), stretch_start(stretch + 1u));
    let along = normalize(ends[1] - ends[0]);
    let normal = vec3f(along.y, 0.0, -along.x);
    let corner = vec2f(vec2u(vertex & 1u, vertex >> 1u));
    let place = mix(ends[0], ends[1], corner.x);
    let on_edge = vec3f(place.x, height * corner.y, place.y);
    // A slice cuts it as it does the cells.
    let point = clamp(on_edge, vec3f(camera.shown_min), vec3f(camera.shown_max));
    let is_drawn = height > 0.0 && dot(point - on_edge, normal) == 0.0;
    let to_ends = vec2f(distance(point.xz, ends[0]), distance(point.xz, ends[1]));
    let margins = vec3f(height - point.y, select(vec2f(1e4), to_ends, has_post));
    return Pane(select(COLLAPSED, clip_from_world(point + normal * 0.1), is_drawn), point, margins, normal);
}

@fragment
fn draw_case(pane: Pane) -> @location(0) vec4f {
    let distance = distance(pane.point, camera.eye);
    let ray = (pane.point - camera.eye) / distance;
    let normal = faceForward(pane.normal, ray, pane.normal);
    let span = pixel_span(distance);
    let facing = max(dot(normal, -ray), 0.05);
    let width = max(0.12 * scene.border_width, 1.3 * span);
    let margins = pane.margins;
    let frame = saturate((width - min(margins.x, min(margins.y, margins.z) * facing)) / span + 0.5);
    let rounded = normalize(normal + UP * 2.0 * (1.0 - 1.5 * saturate(margins.x / width)));
    let light = skylight(rounded) + daylight.key.rgb * saturate(dot(rounded, scene.key_direction));
    let mirrored = 0.06 + 0.6 * reflectance(facing);
    let glass = vec4f(surroundings(reflect(ray, normal)) * 0.6 + skylight(UP) * vec3f(0.9, 1.5, 1.0), 1.0) * mirrored;
    return mix(glass, vec4f(light * vec3f(0.5, 0.5, 0.44), 1.0), frame) * uncovered_at(vec2i(pane.clip.xy), distance);
}
