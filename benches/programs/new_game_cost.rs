//! Opens the real window on a 4×4, deals a 50×50, and prints the milliseconds until that has been
//! painted. Then it does the same for a second 50×50.

use std::time::Instant;

use engine::{Setup, Size};
use gtk::glib;
use gtk::prelude::*;
use quinze::ui::Application;

async fn deal(application: &Application, window: gtk::Window) -> Option<()> {
    for _ in 0..2 {
        glib::timeout_future_seconds(2).await;
        let current = &application.model()?.current;
        let clock = window.frame_clock()?;
        let (painted, frames) = async_channel::unbounded();
        let handler = clock.connect_after_paint(move |_| _ = painted.try_send(()));

        let began = Instant::now();
        current.deal(Setup { size: Size::clamped(50, 50), ..current.chosen() });
        frames.recv().await.ok()?;
        println!("{}", began.elapsed().as_millis());
        clock.disconnect(handler);
    }
    Some(())
}

fn main() -> glib::ExitCode {
    quinze::i18n::init();
    let application = Application::default();
    application.connect_window_added(|application, window| {
        let application = application.clone();
        let window = window.clone();
        glib::spawn_future_local(async move {
            deal(&application, window).await;
            application.quit();
        });
    });
    application.run()
}
