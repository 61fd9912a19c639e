import package::camera::clip_from_world;
import package::common::maths::square;
import package::common::noise::random_at;
import package::common::scene::UP;
import package::common::shapes::COLLAPSED;
import package::light::streak::streak_corner;
import package::maps::read_blasts::{SPARKS_A_BLAST, is_reached_by, shown_blasts};

// In ticks: the longest that one glows, and how long the air takes to slow it.
const SPARK_LIFE = 70.0;
const DRAG_TICKS = 14.0;
// In cells a tick.
const SPARK_FALL = 0.6;

struct Spark {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
    @location(1) @interpolate(flat, either) light: vec3f,
}

@vertex
fn spark_corner(@builtin(vertex_index) vertex: u32) -> Spark {
    let blast = shown_blasts[vertex / 3u / SPARKS_A_BLAST];
    let random = random_at(vec3i(i32(vertex / 3u % SPARKS_A_BLAST), i32(blast.seed), 0));
    let rise = random.y * 1.1 - 0.1;
    let heading = vec3f(cos(random.x * 6.283), 0.0, sin(random.x * 6.283)) * sqrt(1.0 - rise * rise) + UP * rise;
    let thrown = heading * blast.radius * (0.1 + 0.22 * random.z) + UP * SPARK_FALL;
    let kept = exp(-blast.age / DRAG_TICKS);
    let centre = blast.origin + thrown * DRAG_TICKS * (1.0 - kept) - UP * SPARK_FALL * blast.age;
    let heat = blast.fire * saturate(1.0 - blast.age / (SPARK_LIFE * (0.25 + 0.75 * random.w * random.w)));
    let streak = streak_corner(vertex % 3u, centre, 0.12 + 0.008 * blast.radius, (thrown * kept - UP * SPARK_FALL) * 1.5);
    let is_drawn = heat > 0.0 && is_reached_by(blast, centre, heat > 0.0);
    let light = pow(vec3f(heat + 1e-4), vec3f(1.0, 1.6, 3.0)) * vec3f(30.0, 13.0, 4.0) * pow(streak.spread, -0.4);
    return Spark(select(COLLAPSED, clip_from_world(streak.point), is_drawn), streak.place, light);
}

@fragment
fn draw_sparks(spark: Spark) -> @location(0) vec4f {
    return vec4f(spark.light * square(saturate(1.0 - dot(spark.place, spark.place))), 0.0);
}
