use crate::ui::window::Window;

pub fn build(_window: &Window) -> gtk::Widget {
    gtk::prelude::Cast::upcast(adw::Bin::new())
}
