//! Shows the [`Notice`] under the board, in room that is kept free for it.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib::{self, Properties};

use crate::model::Notice;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, Properties)]
    #[template(file = "notice_view.ui")]
    #[properties(wrapper_type = super::NoticeView)]
    pub struct NoticeView {
        #[property(get, set)]
        notice: RefCell<Option<Notice>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for NoticeView {
        const NAME: &str = "QuinzeNoticeView";
        type Type = super::NoticeView;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("notice");
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for NoticeView {}
    impl WidgetImpl for NoticeView {}
    impl BinImpl for NoticeView {}
}

glib::wrapper! {
    pub struct NoticeView(ObjectSubclass<imp::NoticeView>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl NoticeView {
    #[template_callback(function)]
    fn is_set(text: &str) -> bool {
        !text.is_empty()
    }
}
