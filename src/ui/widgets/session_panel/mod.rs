//! The session beside the board.

mod attempts;
mod view;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib::{self, clone};
pub use view::score_view;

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
        session.connect_active_notify(clone!(
            #[weak]
            panel,
            move |session| panel.follow(session)
        ));
        panel
    }

    /// The content is built when it is first wanted, which for most players is never.
    fn follow(&self, session: &Scoreboard) {
        if session.active() && self.child().is_none() {
            let viewport =
                gtk::Viewport::builder().scroll_to_focus(true).child(&score_view(session));
            let scroller = gtk::ScrolledWindow::builder()
                .hscrollbar_policy(gtk::PolicyType::Never)
                .focusable(false)
                .child(&viewport.build());
            self.set_child(Some(&scroller.build()));
        }
        self.set_visible(session.active());
    }
}
