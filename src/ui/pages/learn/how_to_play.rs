//! How to Play: the first course, the ways to move, and what the types and modes are.

use adw::prelude::*;
use engine::{GameTypeRef, Goal, Registry, Size};

use super::gesture_picture::{self, Gesture};
use super::rows;
use crate::i18n::translate;
use crate::model::learn::Request;
use crate::model::learn::first_course::{self, LESSONS};
use crate::model::{BoardModel, Preferences, key};
use crate::ui::actions::Action;
use crate::ui::board::BoardView;
use crate::ui::widgets::ornament;

const GOAL_SIDE: i32 = 84;

pub fn how_to_play_page(registry: &Registry, preferences: &Preferences) -> adw::PreferencesPage {
    let page = rows::page(&tr!("How to Play"));
    page.add(&course(preferences));
    page.add(&ways_to_move());
    page.add(&lessons(preferences));
    page.add(&types(registry, preferences));
    page.add(&modes(registry));
    page
}

fn course(preferences: &Preferences) -> adw::PreferencesGroup {
    let group = rows::group(
        &tr!("Learn to Solve It"),
        &tr!("Short lessons lead from your first move to solving a 4×4 on your own."),
    );

    let start = gtk::Button::builder()
        .action_name(Action::Lesson.detailed_name())
        .halign(gtk::Align::Center)
        .margin_bottom(18)
        .css_classes(["pill", "suggested-action"])
        .build();
    preferences.watch(key::COURSE_PROGRESS, &start, |start, progress| {
        let is_under_way = first_course::is_under_way(&progress);
        start.set_label(&if is_under_way {
            tr!("Continue the Course")
        } else {
            tr!("Start the Course")
        });
    });
    group.add(&start);

    let drills = rows::link_row(&tr!("Techniques and Drills"), &tr!("Solve it in fewer moves."));
    drills.set_action_name(Some(Action::Drills.detailed_name()));

    // A group would put its rows above the button.
    let list = gtk::ListBox::builder().selection_mode(gtk::SelectionMode::None).build();
    list.add_css_class("boxed-list");
    list.append(&drills);
    group.add(&list);
    group
}

fn lessons(preferences: &Preferences) -> adw::PreferencesGroup {
    let group = adw::PreferencesGroup::builder().title(tr!("All Lessons")).build();
    for lesson in &LESSONS {
        let row = rows::practice_row(&lesson.name(), "", &Request::Topic(lesson.id.to_owned()));
        let tick = ornament("object-select-symbolic");
        tick.add_css_class("accent");
        row.add_prefix(&tick);
        preferences.watch(key::COURSE_PROGRESS, &row, move |row, progress| {
            let is_learnt = lesson.is_learnt(&progress);
            let state = if is_learnt { tr!("Learned") } else { String::new() };
            tick.set_opacity(if is_learnt { 1.0 } else { 0.0 });
            row.update_property(&[gtk::accessible::Property::Description(&state)]);
        });
        group.add(&row);
    }
    group
}

fn ways_to_move() -> adw::PreferencesGroup {
    let group = rows::group(&tr!("Ways to Move"), &tr!("All of them work at any time."));
    let ways = [
        (
            Gesture::Click,
            tr!("Click or Tap"),
            tr!("Any tile in the gap’s row or column slides, with those in between."),
        ),
        (
            Gesture::Drag,
            tr!("Drag"),
            tr!("Pull a tile more than halfway into the gap, and let go."),
        ),
        (
            Gesture::Swipe,
            tr!("Swipe"),
            tr!("Flick a tile towards the gap. A short flick is enough."),
        ),
        (
            Gesture::Hover,
            tr!("Hover"),
            tr!("Press on the gap, hold, and move. Each tile that you enter slides."),
        ),
        (
            Gesture::Keys,
            tr!("Keys"),
            tr!(
                "An arrow key slides a tile that way into the gap. With Shift, the whole line slides."
            ),
        ),
    ];
    for (gesture, name, explanation) in ways {
        let row = rows::text_row(&name, &explanation);
        row.add_prefix(&gesture_picture::new(gesture));
        group.add(&row);
    }
    group
}

fn types(registry: &Registry, preferences: &Preferences) -> adw::PreferencesGroup {
    let group = rows::group(&tr!("Types"), &tr!("A type is the order that the numbers go in."));
    for &game_type in registry.game_types() {
        let goal = Goal::new(game_type, Size::clamped(3, 3));
        let row = rows::text_row(&translate(&game_type.name()), "");
        row.add_prefix(&goal_picture(game_type, goal, preferences));
        group.add(&row);
    }
    group
}

fn goal_picture(game_type: GameTypeRef, goal: Goal, preferences: &Preferences) -> BoardView {
    let model = BoardModel::default();
    model.show_goal(goal);

    let view = BoardView::default();
    view.bind(&model, preferences);
    view.set_size_request(GOAL_SIDE, GOAL_SIDE);
    view.set_margin_top(8);
    view.set_margin_bottom(8);
    view.update_property(&[gtk::accessible::Property::Label(&translate(&game_type.name()))]);
    view
}

fn modes(registry: &Registry) -> adw::PreferencesGroup {
    let group = rows::group(
        &tr!("Modes"),
        &tr!("A mode changes the rules. The button under the board chooses both type and mode."),
    );
    for mode in registry.mode_families() {
        group.add(&rows::text_row(&translate(&mode.family_name()), &translate(&mode.summary())));
    }
    group
}
