//! Edits by tick, as TOML: what the window records and `run --edits` replays.

mod read;
mod write;
