//! The page's heading: drop-downs for the category and for the session.

use std::cell::RefCell;
use std::rc::Rc;

use engine::Category;
use gtk::glib::{self, SignalHandlerId, clone};
use gtk::prelude::*;

use crate::i18n::figures;
use crate::model::results::statistics::Statistics;
use crate::ui::widgets::{Pair, choice};

/// In less room the session goes below the category, whose size would otherwise be cut off.
const SIDE_BY_SIDE_WIDTH: i32 = 460;
const SESSION_WIDTH: i32 = 200;

pub fn selectors(statistics: &Statistics) -> Pair {
    let category = category_selector(statistics);
    category.add_css_class("page-title");
    category.set_halign(gtk::Align::Start);
    let scope = scope_selector(statistics);
    scope.set_halign(gtk::Align::Start);

    let selectors = Pair::new(&category, &scope, SIDE_BY_SIDE_WIDTH);
    selectors.set_second_width(SESSION_WIDTH);
    selectors
}

fn category_selector(statistics: &Statistics) -> gtk::DropDown {
    let filter = statistics.sources().filter;
    let listed: Rc<RefCell<Vec<Category>>> = Rc::default();
    let selector = Selector::new(
        &tr!("Board"),
        clone!(
            #[strong]
            listed,
            #[strong]
            filter,
            move |position| {
                let chosen = listed.borrow().get(position).copied();
                if let Some(category) = chosen {
                    filter.set_category(category);
                }
            }
        ),
    );

    let drop_down = selector.drop_down.clone();
    let show = move |_: &Statistics| {
        let choices = filter.choices();
        let selected = choices.iter().position(|&each| each == filter.category());
        let labels = choices.iter().map(|&each| figures::short_category_name(each)).collect();
        listed.replace(choices);
        selector.show(labels, selected.unwrap_or(0));
    };
    show(statistics);
    statistics.connect_report_notify(show);
    drop_down
}

fn scope_selector(statistics: &Statistics) -> gtk::DropDown {
    let selector = Selector::new(
        &tr!("Session"),
        clone!(
            #[weak]
            statistics,
            move |position| {
                if let Some(choice) = statistics.scopes().choices.get(position) {
                    statistics.choose_scope(choice.scope);
                }
            }
        ),
    );

    let drop_down = selector.drop_down.clone();
    drop_down.set_visible(false);
    statistics.connect_scopes_notify(move |statistics| {
        let scopes = statistics.scopes();
        selector.show(scopes.labels(), scopes.selected);
        selector.drop_down.set_visible(scopes.is_worth_choosing);
    });
    drop_down
}

/// A drop-down whose options change. Only what the player selects counts as a choice.
struct Selector {
    drop_down: gtk::DropDown,
    labels: RefCell<Vec<String>>,
    handler: SignalHandlerId,
}

impl Selector {
    fn new(name: &str, choose: impl Fn(usize) + 'static) -> Self {
        let drop_down = choice::flat_drop_down(name, []);
        let handler = drop_down
            .connect_selected_notify(move |drop_down| choose(drop_down.selected() as usize));
        Self { drop_down, labels: RefCell::default(), handler }
    }

    fn show(&self, labels: Vec<String>, selected: usize) {
        self.drop_down.block_signal(&self.handler);
        if self.labels.replace(labels.clone()) != labels {
            self.drop_down.set_model(Some(&gtk::StringList::from_iter(labels)));
        }
        self.drop_down.set_selected(selected as u32);
        self.drop_down.unblock_signal(&self.handler);
    }
}
