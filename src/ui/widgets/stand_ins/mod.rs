//! Stand-ins for widgets that are newer than GTK 4.8 and libadwaita 1.2.
//!
//! They are kept together so that this module can go in one step once the app asks for newer
//! libraries. Nothing else belongs here.
//!
//! | here | gives way to | from |
//! |---|---|---|
//! | `dialog` | `AdwDialog` | libadwaita 1.5 |
//! | `files` | `GtkFileDialog` | GTK 4.10 |
//! | `pair` | a `GtkBox` that an `AdwBreakpoint` turns | libadwaita 1.4 |
//! | `panes` | `AdwOverlaySplitView` with an `AdwBreakpoint` | libadwaita 1.4 |
//! | `question` | `AdwAlertDialog` | libadwaita 1.5 |
//! | `rows` | `AdwSwitchRow` and `AdwSpinRow` | libadwaita 1.4 |

pub mod dialog;
pub mod files;
pub mod pair;
pub mod panes;
pub mod question;
pub mod rows;
