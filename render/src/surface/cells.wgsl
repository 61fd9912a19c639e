fn face_of(surface: Surface, ray: vec3f) -> Face {
    let axis = abs(surface.normal);
    let u = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), axis.x > 0.5);
    let slant = inverseSqrt(max(abs(dot(surface.normal, ray)), 0.1));
    return Face(surface.position, surface.normal, u, 1.0 - axis - u, pixel_span(surface.distance) * slant);
}

// Darkens the corners where cells meet, and rounds the edges where they end.
fn chamfered(plain: Coat, face: Face, cell: vec3i) -> Coat {
    var coat = plain;
    let within = face.point - vec3f(cell) - 0.5;
    let offset = vec2f(dot(within, face.u), dot(within, face.v));
    let toward = select(vec2f(-1.0), vec2f(1.0), offset > vec2f(0.0));
    let u = vec3i(face.u * toward.x);
    let v = vec3i(face.v * toward.y);
    let front = cell + vec3i(face.normal);
    let sides = vec2f(massive_at(front + u), massive_at(front + v));
    let corner = max(massive_at(front + u + v), sides.x * sides.y);
    let near = abs(offset);
    let buried = mix(sides.x * near.x, mix(sides.y, corner, near.x), near.y);
    coat.openness = 1.0 - 2.2 * buried * buried * (1.5 - buried);

    let ends = (1.0 - vec2f(massive_at(cell + u), massive_at(cell + v))) * (1.0 - sides);
    let rounding = ends * saturate((near - 0.39) / 0.11) * resolved(0.3, face.span);
    coat.normal = normalize(face.normal + vec3f(u) * rounding.x + vec3f(v) * rounding.y);
    return coat;
}

// Timber runs the way in which it goes on for longer.
fn grain_of(face: Face, cell: vec3i) -> vec3f {
    if !FINE_DETAIL { return face.u; }
    let u = vec3i(face.u) * 4;
    let v = vec3i(face.v) * 4;
    return select(face.u, face.v, massive_at(cell + v) + massive_at(cell - v) > massive_at(cell + u) + massive_at(cell - u));
}

// Moves a pixel from the steps of the ground to the smooth surface through them, where there is
// one. Returns how fully it did, from 0 to 1.
fn settle_on_ground(coat: ptr<function, Coat>, point: vec3f, ray: vec3f) -> f32 {
    let rough = ground_at(point.xz);
    let gap = point.y - rough.height;
    let reach = 1.05 + 0.55 * (abs(rough.slope.x) + abs(rough.slope.y));
    let share = (1.0 - smoothstep(reach, reach + 0.4, abs(gap))) * f32(rough.height > 0.25);
    let closing = max(dot(rough.slope, ray.xz) - ray.y, 0.12);
    let shift = max(gap / closing * share, -0.9 * (*coat).distance);
    let slope = ground_at(point.xz + ray.xz * shift).slope;
    (*coat).normal = normalize(mix((*coat).normal, normalize(vec3f(-slope.x, 1.0, -slope.y)), share));
    (*coat).distance += shift;
    (*coat).relief = 1.4 * share;
    (*coat).openness = mix((*coat).openness, 1.0, share * 0.94);
    return share;
}

@fragment
fn coat_cells(@builtin(position) position: vec4f) -> PackedCoat {
    let ray = pixel_ray(position.xy);
    let surface = surface_of(textureLoad(solid_surfaces, vec2i(position.xy), 0).xy, ray);
    let face = face_of(surface, ray);
    let look = looks[code_at(surface.cell)];

    // Each cell keeps its own shade for as long as it is wider than a pixel.
    let contrast = resolved(1.5, face.span) * select(0.55, 0.3, look.finish == FINISH_GRAINS);
    let own = select(contrast, 1.0, look.finish == FINISH_PLAIN && look.is_loose == 0u);
    let albedo = mix(unpack_color(look.mean_color).rgb, unpack_color(look.color).rgb, own);
    var coat = chamfered(matt(albedo, face.normal, surface.distance), face, surface.cell);

    var on_ground = 0.0;
    if look.is_loose != 0u && look.finish != FINISH_BLADES {
        // Loose cells in the air are lit as a cloud of grains is, more than as cubes.
        coat.normal = normalize(coat.normal + (UP + scene.key_direction) * 0.3);
        on_ground = settle_on_ground(&coat, face.point, ray);
    }
    let along = grain_of(face, surface.cell);
    let point = camera.eye + ray * coat.distance;
    let pattern = pattern_of(look.finish, Face(point, face.normal, face.u, face.v, face.span), along);
    switch look.finish {
        case FINISH_GRAINS: { coat = grains(coat, point, ray, on_ground); }
        case FINISH_STONE: { coat = stone(coat, face, pattern); }
        case FINISH_WOOD: { coat = wood(coat, face, pattern, along); }
        case FINISH_BLADES: { coat = blades(coat, face, pattern, ray); }
        case FINISH_GLOSSY: { coat.gloss = 0.7; }
        default: {}
    }
    if look.glow > 0.0 { coat = glowing(coat, pattern, look.glow); }
    return pack_coat(coat);
}
