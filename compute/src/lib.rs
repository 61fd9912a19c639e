//! The grid, the material table and the compute passes.
