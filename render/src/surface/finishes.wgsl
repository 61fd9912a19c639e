// Stone, wood, grass and whatever glows. They share two lookups of noise, which each finish
// stretches in its own way: a CPU would pay for every finish's lookups on every pixel.

// A face of a cell, with unit vectors along it. On a side, `v` is up.
struct Face { point: vec3f, normal: vec3f, u: vec3f, v: vec3f, span: f32 }

struct Pattern { broad: vec4f, fine: vec4f }

// `along` is the direction of a wood's grain.
fn pattern_of(finish: u32, face: Face, along: vec3f) -> Pattern {
    var broad = vec3f(0.17, 0.3, 0.17);
    var fine = vec3f(1.1);
    if finish == FINISH_WOOD {
        broad = mix(vec3f(0.42), vec3f(0.05), along);
        fine = mix(vec3f(4.5), vec3f(0.22), along);
    }
    if finish == FINISH_BLADES {
        broad = vec3f(0.11);
        fine = vec3f(3.3, 0.35, 3.3);
    }
    // The shear hides the lattice.
    let point = face.point + 0.37;
    let sheared = point + select(point.yzx * 0.31 - point.zxy * 0.19, vec3f(0.0), finish == FINISH_WOOD || finish == FINISH_BLADES);
    let coarse = noise_3d(sheared * broad);
    let detail = noise_3d(sheared * fine + coarse.xyz * 0.35);
    return Pattern(coarse, detail * resolved(1.3 / max(fine.x, fine.z), face.span));
}

fn bumped(normal: vec3f, gradient: vec3f) -> vec3f {
    return normalize(normal - gradient + normal * dot(gradient, normal));
}

fn stone(plain: Coat, face: Face, pattern: Pattern) -> Coat {
    var coat = plain;
    let near = resolved(1.2, face.span);
    let seam = abs(pattern.broad.w + 0.09 * pattern.fine.w);
    let crack = (1.0 - smoothstep(0.0, 0.018 + 0.03 * face.span, seam)) * near * saturate(0.5 + pattern.broad.x);
    let strata = noise_2d(vec2f(face.point.y * 0.45 + pattern.broad.w * 1.2, 0.5)).z;
    let speck = random_at(vec3i(floor(face.point * 9.0 + 0.5))).x - 0.5;
    coat.albedo *= 1.0 + 0.32 * pattern.broad.w + 0.26 * pattern.fine.w + 0.3 * speck * resolved(0.2, face.span);
    coat.albedo *= (1.0 + vec3f(0.34, 0.26, 0.16) * strata) * (1.0 - 0.5 * crack);
    coat.normal = bumped(coat.normal, pattern.broad.xyz * 0.2 * sign(pattern.broad.w) * near + pattern.fine.xyz * 0.17);
    coat.gloss = 0.12;
    return coat;
}

fn wood(plain: Coat, face: Face, pattern: Pattern, along: vec3f) -> Coat {
    var coat = plain;
    let across = dot(face.point, (face.u + face.v) * (1.0 - along));
    let ring = fract(across * 1.1 + pattern.broad.w * 4.5 + pattern.fine.w * 0.3);
    let late = (ring * ring * smoothstep(1.0, 0.85, ring) - 0.27) * resolved(0.7, face.span);
    coat.albedo *= (1.0 + 0.35 * pattern.broad.w + 0.4 * pattern.fine.w) * (1.0 - vec3f(0.55, 0.66, 0.72) * late);
    coat.normal = bumped(coat.normal, pattern.fine.xyz * (1.0 - along) * 0.12);
    coat.gloss = 0.3;
    return coat;
}

// Tufts of tapering leaves, with the dark of the sward between them.
fn blades(plain: Coat, face: Face, pattern: Pattern, ray: vec3f) -> Coat {
    var coat = plain;
    // Leaves stand across the ray, so that a top shows them as well as a side does.
    let heading = normalize(ray.xz + vec2f(1e-4, 0.0));
    let across = select(face.point.z, face.point.x, abs(heading.y) > abs(heading.x));
    let rise = face.point.y + dot(face.point.xz, heading) * abs(face.normal.y);
    let at = across * 4.0 + pattern.broad.x * 1.5 + pattern.fine.w * 0.9;
    let tuft = random_at(vec3i(i32(floor(at)), 0, 7));
    let along = rise * 0.55 + tuft.x;
    let leaf = random_at(vec3i(i32(floor(at)), i32(floor(along)), 3));
    let tip = fract(along);
    let is_leaf = smoothstep(0.0, 0.2, 1.1 - tip * tip - abs(fract(at) * 2.0 - 1.0));
    let near = resolved(0.45, face.span);
    let shade = mix(0.3, (0.6 + 1.1 * tip) * (0.75 + 0.5 * leaf.y), is_leaf);
    coat.albedo *= mix(0.85, shade, near) * (1.0 + vec3f(0.9, 0.45, 0.1) * pattern.broad.w);
    coat.normal = normalize(coat.normal * 0.5 + UP + (leaf.xzw - 0.5) * near * 0.9);
    coat.relief = 0.6;
    coat.gloss = 0.15;
    return coat;
}

// A dark crust that drifts apart over what is hot.
fn glowing(cold: Coat, pattern: Pattern, glow: f32) -> Coat {
    var coat = cold;
    let pulse = 0.04 * sin(scene.time_secs * 1.7 + pattern.broad.x * 5.0);
    let vein = 1.0 - smoothstep(0.0, 0.3, abs(pattern.broad.w + 0.3 * pattern.fine.w + pulse));
    let heat = 0.1 + 0.9 * vein * vein;
    coat.albedo *= mix(vec3f(0.16, 0.09, 0.09), vec3f(0.3), heat);
    coat.glow = min(glow * (1.0 + 13.0 * heat), MOST_GLOW);
    return coat;
}
