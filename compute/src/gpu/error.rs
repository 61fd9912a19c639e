//! What can go wrong with a device.

/// Why the GPU cannot do what was asked.
#[derive(Clone, Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its variant")]
pub enum GpuError {
    #[error(
        "no GPU adapter was found: install a Vulkan, Metal, DirectX 12 or OpenGL driver \
         (on Debian, mesa-vulkan-drivers has a software one), or unset WGPU_BACKEND"
    )]
    NoAdapter,
    #[error("no adapter matches WGPU_ADAPTER_NAME={wanted}; the adapters are: {}", names.join(", "))]
    NoSuchAdapter { wanted: String, names: Vec<String> },
    #[error("the adapter {adapter} lacks what Zandbak needs: {cause}")]
    Unfit { adapter: String, cause: String },
    /// Something was refused before it was tried, with a message that says what would fit.
    #[error("{0}")]
    BeyondLimit(String),
    #[error("the GPU ran out of memory: try a smaller world or a lower resolution")]
    OutOfMemory,
    #[error("the GPU was lost: {0}")]
    Lost(String),
    #[error("the GPU refused a call: {0}")]
    Refused(String),
    #[error("the shader `{label}` is wrong: {message}")]
    Shader { label: String, message: String },
    #[error("two resources are named `{0}`")]
    NamedTwice(String),
    #[error("no resource is named `{0}`")]
    NoResource(String),
    #[error("the adapter {0} has no timestamps, so its passes cannot be timed")]
    NoTimestamps(String),
}

impl GpuError {
    pub(super) fn unbound(label: &str, variable: &str) -> Self {
        Self::Shader { label: label.into(), message: format!("nothing is bound to `{variable}`") }
    }
}

impl From<wgpu::Error> for GpuError {
    fn from(error: wgpu::Error) -> Self {
        match error {
            wgpu::Error::OutOfMemory { .. } => Self::OutOfMemory,
            other => Self::Refused(other.to_string()),
        }
    }
}
