//! The dialog in which a photo is framed before it is cut into tiles.

use std::cell::{Cell, OnceCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::Size;
use gtk::graphene::Rect;
use gtk::{gdk, glib};

use crate::model::picture::Frame;
use crate::ui::widgets;

/// The preview is drawn this large, and scaled to the room that it gets.
const PREVIEW_LENGTH: f32 = 400.0;
const GRID_COLOR: gdk::RGBA = gdk::RGBA::new(1.0, 1.0, 1.0, 0.7);

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "framer.ui")]
    pub struct Framer {
        #[template_child]
        pub picture: TemplateChild<gtk::Picture>,
        #[template_child]
        pub zoom: TemplateChild<gtk::Adjustment>,
        #[template_child]
        pub across: TemplateChild<gtk::Adjustment>,
        #[template_child]
        pub down: TemplateChild<gtk::Adjustment>,

        pub subject: OnceCell<(gdk::Texture, Size)>,
        pub before_drag: Cell<Option<Frame>>,
        pub is_accepted: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Framer {
        const NAME: &str = "QuinzeFramer";
        type Type = super::Framer;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
            class.add_binding_action(gdk::Key::Escape, gdk::ModifierType::empty(), "window.close");
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Framer {}
    impl WidgetImpl for Framer {}
    impl WindowImpl for Framer {}
    impl AdwWindowImpl for Framer {}
}

glib::wrapper! {
    pub struct Framer(ObjectSubclass<imp::Framer>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

/// Lets the player frame `photo` for a board of `size`. Returns `None` if they cancel.
pub async fn ask(parent: gtk::Window, photo: gdk::Texture, size: Size) -> Option<Frame> {
    let framer: Framer = glib::Object::builder().property("transient-for", parent).build();
    widgets::fit_dialog(&framer, 460, 620);
    framer.imp().subject.get_or_init(|| (photo, size));
    framer.draw();
    widgets::until_closed(&framer).await;
    if framer.imp().is_accepted.get() { framer.frame() } else { None }
}

#[gtk::template_callbacks]
impl Framer {
    fn frame(&self) -> Option<Frame> {
        let imp = self.imp();
        let board = imp.subject.get()?.1;
        let zoom = imp.zoom.value();
        Some(Frame { board, zoom, place: [imp.across.value(), imp.down.value()] })
    }

    #[template_callback]
    fn draw(&self) {
        let Some((photo, size)) = self.imp().subject.get() else { return };
        let Some(frame) = self.frame() else { return };
        let [x, y, width, height] = frame.area(sides(photo)).map(|length| length as f32);
        let scale = PREVIEW_LENGTH / width.max(height);
        let bounds = Rect::new(0.0, 0.0, width * scale, height * scale);

        let snapshot = gtk::Snapshot::new();
        snapshot.push_clip(&bounds);
        let whole = Rect::new(-x, -y, photo.width() as f32, photo.height() as f32);
        snapshot.append_texture(photo, &whole.scale(scale, scale));

        let pitch = bounds.width() / f32::from(size.width());
        for line in (1..size.width().max(size.height())).map(|index| f32::from(index) * pitch) {
            snapshot.append_color(&GRID_COLOR, &Rect::new(line - 0.5, 0.0, 1.0, bounds.height()));
            snapshot.append_color(&GRID_COLOR, &Rect::new(0.0, line - 0.5, bounds.width(), 1.0));
        }
        snapshot.pop();
        self.imp().picture.set_paintable(snapshot.to_paintable(None).as_ref());
    }

    #[template_callback]
    fn begin_drag(&self) {
        self.imp().before_drag.set(self.frame());
    }

    #[template_callback]
    fn drag(&self, x: f64, y: f64) {
        let imp = self.imp();
        let Some((photo, size)) = imp.subject.get() else { return };
        let Some(frame) = imp.before_drag.get() else { return };

        let pitch = (f64::from(imp.picture.width()) / f64::from(size.width()))
            .min(f64::from(imp.picture.height()) / f64::from(size.height()));
        let [across, down] = frame.dragged(sides(photo), [x / pitch, y / pitch]).place;
        imp.across.set_value(across);
        imp.down.set_value(down);
    }

    #[template_callback]
    fn accept(&self) {
        self.imp().is_accepted.set(true);
        self.close();
    }
}

fn sides(photo: &gdk::Texture) -> [f64; 2] {
    [photo.width(), photo.height()].map(f64::from)
}
