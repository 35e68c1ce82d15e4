//! What the process finds or sets up as it starts: folders, bundled files, the log, the renderer.

pub mod bundle;
pub mod config;
pub mod logging;
pub mod renderer;
