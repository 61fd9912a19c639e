//! The passes from faces to pixels.
