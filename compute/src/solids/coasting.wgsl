// A body that comes down on a new edge keeps its angular momentum about that edge. A ball so loses little, and
// rolls on over the flats of its own cells. A box loses most, and a pole all.

import package::fixed::{fraction_of, scaled, square_root};
import package::flight::flyers::{GRAVITY, SPEED_UNIT};
import package::solids::bodies::Body;
import package::solids::shears::QUARTER_TURN;
import package::solids::stance::{arm_from, gyration_of};

// Each new edge is a landing that may break it, so over this speed it keeps at most half of its spin.
const ROLLING_SPEED = SPEED_UNIT / 2;
// The height, in sixteenths, that it must have the energy to climb besides what the edge takes.
const CLEARANCE = 2;

// The spin that it has for going over one way, and whether that lifts its weight over the edge.
struct Impetus { spin: i32, clears: bool }

fn impetus_of(id: u32, body: Body, pivot: vec3i, heading: vec3i, last_spin: i32) -> Impetus {
    if last_spin == 0 || dot(heading, body.attitude.heading) <= 0 { return Impetus(); }
    let arm = arm_from(id, pivot, heading);
    let gyration = gyration_of(body, heading);
    let inertia = gyration + dot(arm / 16, arm / 16);
    let shared_inertia = gyration + dot(arm / 16, arm_from(id, body.attitude.pivot, heading) / 16);
    let radius = square_root(inertia);
    let most = max(ROLLING_SPEED * (QUARTER_TURN / SPEED_UNIT) / radius, last_spin / 2);
    let spin = min(scaled(last_spin, fraction_of(max(shared_inertia, 0), inertia)), most);
    let speed = min(spin * radius / (QUARTER_TURN / SPEED_UNIT), ROLLING_SPEED);
    let behind = max(-arm.x, 0);
    let climb = scaled(behind, fraction_of(behind, 2 * max(arm.y, 0))) + CLEARANCE;
    return Impetus(spin, all(heading == body.attitude.heading) && speed * speed / (2 * GRAVITY * SPEED_UNIT / 16) >= climb);
}
