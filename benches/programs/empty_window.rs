//! The least that a libadwaita app can be: the baseline for start-up time and memory.

use adw::prelude::*;

fn main() -> gtk::glib::ExitCode {
    let application = adw::Application::builder().application_id("io.github.quinze.Empty").build();
    application.connect_activate(|application| {
        let content = gtk::Box::new(gtk::Orientation::Vertical, 0);
        content.append(&adw::HeaderBar::new());
        adw::ApplicationWindow::builder()
            .application(application)
            .default_width(620)
            .default_height(720)
            .content(&content)
            .build()
            .present();
    });
    application.run()
}
