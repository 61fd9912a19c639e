//! A device that fails gives errors, never a panic or a hang.

mod common;

use common::*;
use zandbak::{Edit, Gpu, Sandbox, View};

#[test]
fn every_call_on_a_lost_device_says_that_it_was_lost() {
    let gpu = Gpu::new().unwrap();
    let mut sandbox = Sandbox::new(&gpu, jumble([40; 3], 1)).unwrap();
    sandbox.step(3).unwrap();
    gpu.device.destroy();
    let errors = [
        sandbox.step(100).err(),
        sandbox.step_until_rest(100).err(),
        sandbox.edit(&Edit::fill(ball([5; 3], 3.0), 2)).err(),
        sandbox.stats().err(),
        sandbox.render(&View::sized(32, 32)).err(),
        Sandbox::new(&gpu, empty([8; 3])).err(),
    ];
    for error in errors {
        let message = format!("{:#}", error.unwrap());
        assert!(message.contains("the GPU was lost"), "{message}");
    }
}

#[test]
fn a_world_too_large_for_the_adapter_is_refused_with_what_would_fit() {
    let error =
        zandbak_compute::grid::check_size([2048; 3].into(), Some(gpu())).unwrap_err().to_string();
    let side = zandbak_compute::grid::largest_side(&gpu().device.limits());
    assert!(
        error.contains("2048x2048x2048") && error.contains(&format!("{side}x{side}x{side}")),
        "{error}"
    );
}
