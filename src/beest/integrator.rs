//! The one integrator, shared by the walking beest and the free swing of a linkage.

/// The longest step that a beest takes: two to a tick.
pub const STEP_SECS: f64 = 1.0 / 120.0;

/// A step in which something would turn by more radians than this is taken in parts.
const MAX_TURN: f64 = 0.0125;
const MAX_PARTS: f64 = 64.0;

/// Advances `state` by a step, in which its angles change by about `spin` radians a second.
pub fn integrate<const N: usize>(
    state: [f64; N],
    secs: f64,
    spin: f64,
    rates: impl Fn([f64; N]) -> [f64; N],
) -> [f64; N] {
    let parts = (spin.abs() * secs / MAX_TURN).ceil().clamp(1.0, MAX_PARTS);
    (0..parts as usize).fold(state, |state, _| runge_kutta(state, secs / parts, &rates))
}

/// One step of the classical fourth-order Runge-Kutta method.
///
/// A leg's inertia varies several-fold over a turn, which first-order methods cannot follow.
fn runge_kutta<const N: usize>(
    state: [f64; N],
    secs: f64,
    rates: impl Fn([f64; N]) -> [f64; N],
) -> [f64; N] {
    let ahead = |rate: [f64; N], secs: f64| std::array::from_fn(|i| state[i] + rate[i] * secs);
    let a = rates(state);
    let b = rates(ahead(a, secs / 2.0));
    let c = rates(ahead(b, secs / 2.0));
    let d = rates(ahead(c, secs));
    ahead(std::array::from_fn(|i| a[i] + 2.0 * (b[i] + c[i]) + d[i]), secs / 6.0)
}
