//! The About dialog.

use adw::prelude::*;

use crate::process::config;

pub fn present(window: &impl IsA<gtk::Window>) {
    let about = adw::AboutWindow::builder()
        .transient_for(window)
        .title(tr!("About Quinze"))
        .application_name("Quinze")
        .application_icon(config::APP_ID)
        .version(config::VERSION)
        .developer_name(tr!("The Quinze developers"))
        .comments(tr!(
            "Slide the tiles into order. The translations are model-translated and open to review."
        ))
        .license_type(gtk::License::Gpl30)
        .build();
    let sources = ["italankin/15Puzzle", "slidysim", "15puzzle.uk", "csTimer"];
    about.add_credit_section(Some(&tr!("Rules and File Formats From")), &sources);
    about.present();
}
