//! A 3D falling-sand sandbox whose cells live on the GPU.
