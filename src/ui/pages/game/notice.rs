//! The message under the board. It has room of its own, so it covers no tile and takes no focus.

use std::cell::Cell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use crate::ui::announce;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Hint,
    Info,
    Warning,
    Success,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "notice.ui")]
    pub struct Notice {
        #[template_child]
        pub revealer: TemplateChild<gtk::Revealer>,
        #[template_child]
        pub card: TemplateChild<gtk::Box>,
        #[template_child]
        pub title: TemplateChild<gtk::Label>,
        #[template_child]
        pub body: TemplateChild<gtk::Label>,
        #[template_child]
        pub replay_button: TemplateChild<gtk::Button>,

        pub tone: Cell<Option<Tone>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Notice {
        const NAME: &str = "QuinzeNotice";
        type Type = super::Notice;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.set_css_name("notice");
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Notice {
        fn constructed(&self) {
            self.parent_constructed();
            // A faded card must leave the accessibility tree too.
            self.revealer.connect_child_revealed_notify(|revealer| {
                revealer.child().inspect(|card| card.set_visible(revealer.reveals_child()));
            });
            self.card.set_visible(false);
        }
    }

    impl WidgetImpl for Notice {}
    impl BinImpl for Notice {}
}

glib::wrapper! {
    pub struct Notice(ObjectSubclass<imp::Notice>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Notice {
    pub fn post(&self, tone: Tone, title: &str, body: &str) {
        let imp = self.imp();
        imp.tone.set(Some(tone));
        imp.title.set_label(title);
        imp.body.set_label(body);
        imp.body.set_visible(!body.is_empty());
        imp.replay_button.set_visible(tone == Tone::Success);
        imp.card.set_css_classes(match tone {
            Tone::Hint | Tone::Info => &[],
            Tone::Warning => &["not-yet"],
            Tone::Success => &["solved"],
        });
        imp.card.set_visible(true);
        imp.revealer.set_reveal_child(true);
        announce::say(self, &format!("{title}\n{body}"));
    }

    /// The tone of what is showing.
    pub fn tone(&self) -> Option<Tone> {
        self.imp().tone.get()
    }

    pub fn clear(&self) {
        if self.imp().tone.take().is_some() {
            self.imp().revealer.set_reveal_child(false);
        }
    }
}
