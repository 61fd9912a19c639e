//! A device at its limits gives right answers or errors, never a panic or a hang.

mod common;

use common::*;
use zandbak::{Edit, Gpu, Sandbox, View};
use zandbak_compute::gpu::{ListShape, Share};
use zandbak_compute::{Part, Shader, WorkList};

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

#[test]
fn a_list_too_long_for_one_axis_of_a_dispatch_gives_every_item_one_thread() {
    const LIST: ListShape = ListShape { name: "numbers", share: Share::Thread };
    const COUNT: usize = 65_535 * 64 + 100;
    const FILL: Shader = Shader {
        label: "fill",
        parts: &[Part::Generated(|| {
            LIST.writer::<u32>()
                + &format!(
                    "@compute @workgroup_size(1) fn main() {{ _ = reserve_numbers({COUNT}u); }}"
                )
        })],
    };
    const VISIT: Shader = Shader {
        label: "visit",
        parts: &[Part::Generated(|| {
            LIST.reader::<u32>()
                + "@group(0) @binding(auto) var<storage, read_write> visits: array<u32>;
                @compute @workgroup_size(LIST_GROUP_SIZE)
                fn main(@builtin(global_invocation_id) thread: vec3u) {
                    if has_item(thread) { visits[slot_of(thread)] += 1u; }
                }"
        })],
    };
    let (gpu, materials) = (gpu(), zandbak::internal::world::materials::built_in().unwrap());
    let list = WorkList::new::<u32>(gpu, LIST, COUNT);
    let visits = gpu.storage::<u32>("visits", COUNT + 1);
    let bindings =
        [list.binding(), (WorkList::WORK, list.buffer.binding()), ("visits", visits.binding())];
    let mut commands = gpu.commands("test");
    gpu.kernel(&FILL, &materials, &bindings).unwrap().dispatch(&mut commands, [1; 3]);
    gpu.kernel(&VISIT, &materials, &bindings).unwrap().dispatch_over(&mut commands, &list);
    commands.submit().unwrap();
    let visits = gpu.read::<u32>(&visits).unwrap();
    assert!(visits[..COUNT].iter().all(|&count| count == 1) && visits[COUNT] == 0);
}
