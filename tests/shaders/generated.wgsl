// The root of shaders that a test writes in Rust.
