//! The `zandbak` command.

mod cli;

fn main() -> std::process::ExitCode {
    // Mesa's device-select layer prints an error of its own when there is no desktop session.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    // Under RenderDoc or `WGPU_DEBUG`, the validation layers speak only through wgpu's log.
    let validates =
        wgpu::InstanceFlags::empty().with_env().contains(wgpu::InstanceFlags::VALIDATION);
    let filter = if validates { "wgpu_hal::vulkan=warn" } else { "off" };
    let mut logger =
        env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(filter));
    cfg_select! {
        feature = "window" => zandbak::internal::window::install_logger(logger.build()),
        _ => logger.init(),
    };
    // wgpu panics in a few calls on a lost device, which the library reports as errors.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !zandbak_compute::gpu::is_panic_expected() {
            report(panic);
        }
    }));
    cli::main()
}
