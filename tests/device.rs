//! A device at its limits gives right answers or errors, never a panic or a hang.

mod common;

use common::*;
use zandbak::{Edit, Gpu, Sandbox, View};
use zandbak_compute::gpu::{ListShape, Output, Share, Work};
use zandbak_compute::{Module, Pass, PassContext, Schedule, Task, WorkList, wgsl};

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
fn a_fault_in_an_attempt_is_an_error_that_leaves_the_device_usable() {
    let gpu = Gpu::new().unwrap();
    let mut sandbox = Sandbox::new(&gpu, jumble([40; 3], 1)).unwrap();
    let too_many = gpu.device.limits().max_buffer_size as usize;
    let read = gpu.attempt(|| {
        let buffer = gpu.storage::<u32>("too large", too_many);
        // Another thread's work is no part of it.
        std::thread::scope(|scope| scope.spawn(|| gpu.check()).join().unwrap()).unwrap();
        let mut commands = gpu.commands("read");
        let readback = commands.read(&buffer, 0..4);
        commands.submit()?;
        readback.take::<u32>()
    });
    assert!(read.unwrap_err().to_string().contains("too large"));
    sandbox.step(3).unwrap();
    assert_eq!(sandbox.world().unwrap().cells, run(jumble([40; 3], 1), 3).cells);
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
    const FILLING: Module = GENERATED.enabling(&["fill"]).with(|_, out| {
        out.list_writer::<u32>(LIST).constant("COUNT", COUNT as u32);
        out.code("@compute @workgroup_size(1) fn main() { _ = reserve_numbers(COUNT); }");
    });
    const VISITING: Module = GENERATED.with(|_, out| {
        out.list_reader::<u32>(LIST).code(
            "var<storage, read_write> visits: array<u32>;
            @compute @workgroup_size(LIST_GROUP_SIZE)
            fn main(@builtin(global_invocation_id) thread: vec3u) {
                if has_item(thread) { visits[slot_of(thread)] += 1u; }
            }",
        );
    });
    const FILL: Pass = Pass {
        outputs: |PassContext { gpu, .. }| {
            let visits = gpu.storage::<u32>("visits", COUNT + 1);
            vec![
                Output::List(WorkList::new::<u32>(gpu, LIST, COUNT)),
                Output::Kept("visits", visits),
            ]
        },
        ..Pass::new(&FILLING, Work::Groups(|_| [1; 3]))
    };
    const VISIT: Pass = Pass::new(&VISITING, Work::List(LIST));
    let context = context(&start(empty([8; 3])));
    let schedule = Schedule::new(context, &[Task::Run(&FILL), Task::Run(&VISIT)]).unwrap();
    let visits = run_and_read(&schedule, "visits");
    assert!(visits[..COUNT].iter().all(|&count| count == 1) && visits[COUNT] == 0);
}

const GENERATED: Module = wgsl!("shaders/generated.wgsl");

fn run_and_read(schedule: &Schedule, buffer: &str) -> Vec<u32> {
    let mut commands = gpu().commands("test");
    schedule.clear(&mut commands);
    schedule.run(&mut commands, "test");
    let words = commands.submit().and_then(|_| gpu().read(&*schedule.buffer(buffer)?));
    words.expect("the schedule runs")
}

const ADDING: Module = GENERATED.with(|_, out| {
    out.code("var<storage, read> before: u32; var<storage, read_write> after: u32;");
    out.code("@compute @workgroup_size(1) fn main() { after = before + 1u; }");
});
const THERE: Pass = Pass {
    outputs: |PassContext { gpu, .. }| {
        ["before", "after"].map(|name| Output::Scratch(name, gpu.storage::<u32>(name, 1))).into()
    },
    ..Pass::new(&ADDING, Work::Groups(|_| [1; 3]))
};
const BACK: Pass = Pass {
    aliases: &[("before", "after"), ("after", "before")],
    ..Pass::new(&ADDING, Work::Groups(|_| [1; 3]))
};

#[test]
fn a_schedule_repeats_passes_clears_between_them_and_leaves_out_those_not_needed() {
    const TASKS: &[Task] = &[
        Task::Run(&THERE),
        Task::Clear("after"),
        Task::Run(&BACK),
        Task::If(
            |context| context.grid.size().x > 8,
            &[Task::Repeat(|_| 3, &[Task::Run(&THERE), Task::Run(&BACK)])],
        ),
    ];
    let mut schedule = Schedule::new(context(&start(empty([8; 3]))), TASKS).unwrap();
    assert_eq!(run_and_read(&schedule, "before"), [1]);
    schedule.context.grid = start(empty([9; 3])).grid().clone();
    schedule.refresh().unwrap();
    assert_eq!(run_and_read(&schedule, "before"), [7]);
}

#[test]
fn a_resource_name_given_twice_is_an_error() {
    let taken = [("after", gpu().storage::<u32>("taken", 1))];
    let context = context(&start(empty([8; 3]))).with(taken).unwrap();
    let error = Schedule::new(context, &[Task::Run(&THERE)]).err().unwrap();
    assert_eq!(error.to_string(), "two resources are named `after`");
}

/// On Mesa 22 without AVX-512 they go through the buffers' twins, of which these fill several rows.
#[test]
fn loads_of_every_layout_give_what_was_stored() {
    const RECORDS: usize = 1000;
    fn words() -> Vec<u32> {
        (0..RECORDS as u32 * 28).map(|at| 1_f32.to_bits() + at).collect()
    }
    const COPY: Pass = Pass {
        outputs: |PassContext { gpu, .. }| {
            let empty = |name| Output::Scratch(name, gpu.storage::<u32>(name, words().len()));
            let records = Output::Kept("records", gpu.storage_from("records", &words()));
            vec![records, empty("whole"), empty("in_parts"), empty("counted")]
        },
        ..Pass::new(&wgsl!("shaders/layouts.wgsl"), Work::Groups(|_| [RECORDS as u32, 1, 1]))
    };
    let schedule = Schedule::new(context(&start(empty([8; 3]))), &[Task::Run(&COPY)]).unwrap();
    assert!(run_and_read(&schedule, "whole") == words());
    assert!(run_and_read(&schedule, "in_parts") == words());
    assert!(run_and_read(&schedule, "counted")[..RECORDS] == [3; RECORDS]);
}
