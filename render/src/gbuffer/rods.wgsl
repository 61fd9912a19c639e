import package::camera::{camera, clip_from_world, depth_along, pixel_ray};
import package::common::looks::unpack_color;
import package::common::maths::{resolved, square};
import package::common::rod::{ROD_GLOWING, ROD_MATT, ROD_MIRROR, around, rods};
import package::common::scene::pixel_span;
import package::common::shapes::cube_corner;
import package::gbuffer::surface::{PackedWithDepth, matt, pack_with_depth};

struct Hull {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) start: vec4f,
    @location(1) @interpolate(flat) end: vec3f,
    @location(2) @interpolate(flat) look: u32,
}

@vertex
fn rod_hull(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Hull {
    let rod = rods[index];
    // A rod that is thinner than a pixel would break up.
    let radius = max(rod.radius, 0.45 * pixel_span(distance(rod.start, camera.eye)));
    let point = around(rod, radius, rod.start - camera.eye, cube_corner(vertex));
    return Hull(clip_from_world(point), vec4f(rod.start, radius), rod.end, rod.look);
}

@fragment
fn draw_rods(hull: Hull) -> PackedWithDepth {
    let ray = pixel_ray(hull.clip.xy);
    let radius = hull.start.w;
    let line = hull.end - hull.start.xyz;
    let axis = line * inverseSqrt(dot(line, line) + 1e-12);
    // The ray starts beside the rod, where numbers are small.
    let skipped = dot(hull.start.xyz - camera.eye, ray);
    let origin = camera.eye - hull.start.xyz + ray * skipped;

    // Where the ray meets the endless cylinder picks the one sphere along the rod that it hits.
    let flat_ray = ray - axis * dot(ray, axis);
    let flat_origin = origin - axis * dot(origin, axis);
    let speed = max(dot(flat_ray, flat_ray), 1e-8);
    let passing = -dot(flat_origin, flat_ray) / speed;
    let nearest = flat_origin + flat_ray * passing;
    let entry = passing - sqrt(max(square(radius) - dot(nearest, nearest), 0.0) / speed);
    let centre = axis * clamp(dot(origin + ray * entry, axis), 0.0, length(line));
    let middle = dot(centre - origin, ray);
    let miss = origin + ray * middle - centre;
    let half_chord = square(radius) - dot(miss, miss);
    let hit = middle - sqrt(max(half_chord, 0.0));
    if half_chord < 0.0 || skipped + hit < camera.near { discard; }

    let normal = normalize(origin + ray * hit - centre);
    var surface = matt(unpack_color(hull.look).rgb, normal, skipped + hit);
    let finish = hull.look >> 24u;
    surface.gloss = select(0.15 + 0.3 * resolved(radius, pixel_span(surface.distance)), 1.0, finish == ROD_MIRROR);
    surface.glow = select(0.0, 1.2, finish == ROD_GLOWING);
    surface.relief = radius * 0.5;
    // A darker outline keeps a tube apart from the sand behind it.
    surface.albedo *= mix(0.45 + 0.55 * saturate(dot(normal, -ray) * 1.25), 1.0, f32(finish != ROD_MATT));
    // What is white is taken for cloth.
    surface.thinness = unpack_color(hull.look).b * f32(finish == ROD_MATT);
    // Rods come in thickets, which hide some of the sky from each other.
    surface.openness = select(1.0, 0.68, finish == ROD_MATT);
    surface.is_rod = true;
    return pack_with_depth(surface, depth_along(ray, surface.distance));
}
