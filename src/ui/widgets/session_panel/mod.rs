//! The session beside the board, and an average with its solves.

mod attempts;
mod average_view;
mod session_view;

use adw::prelude::*;
use adw::subclass::prelude::*;
pub use average_view::AverageView;
use gtk::glib::{self, clone};
pub use session_view::session_view;

use super::results_page::scrolled;
use crate::model::results::scoreboard::Scoreboard;

const LEAST_WIDTH: i32 = 260;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct SessionPanel;

    #[glib::object_subclass]
    impl ObjectSubclass for SessionPanel {
        const NAME: &str = "QuinzeSessionPanel";
        type Type = super::SessionPanel;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }
    }

    impl ObjectImpl for SessionPanel {}
    impl WidgetImpl for SessionPanel {}
    impl BinImpl for SessionPanel {}
}

glib::wrapper! {
    /// It is visible only while the player wants it, and scrolls by itself.
    pub struct SessionPanel(ObjectSubclass<imp::SessionPanel>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl SessionPanel {
    pub fn new(session: &Scoreboard) -> Self {
        let panel: Self = glib::Object::builder().property("width-request", LEAST_WIDTH).build();
        panel.add_css_class("session-panel");
        panel.update_property(&[gtk::accessible::Property::Label(&tr!("Session Panel"))]);
        panel.follow(session);
        session.updater().connect_active_notify(clone!(
            #[weak]
            panel,
            #[weak]
            session,
            move |_| panel.follow(&session)
        ));
        panel
    }

    /// The content is built when it is first wanted, which for most players is never.
    fn follow(&self, session: &Scoreboard) {
        let is_wanted = session.updater().active();
        if is_wanted && self.child().is_none() {
            self.set_child(Some(&scrolled(&session_view(session))));
        }
        self.set_visible(is_wanted);
    }
}
