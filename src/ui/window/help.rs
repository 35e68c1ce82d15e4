//! The actions that help with a game. Each asks first if it would cost the day's try.

use gtk::gio;
use gtk::glib::{self, clone};
use gtk::prelude::*;

use crate::model::Guide;
use crate::ui::widgets::question::Question;

/// Runs `help` at once or, in a daily puzzle that still counts, if the player agrees.
pub fn offer<W: IsA<gtk::Window>>(window: &W, guide: &Guide, help: impl FnOnce(&W) + 'static) {
    if !guide.costs_the_daily_try() {
        return help(window);
    }
    let (window, game) = (window.clone(), guide.game());
    let start = game.game().puzzles()[0].start().clone();
    glib::spawn_future_local(async move {
        let body =
            tr!("With help, today’s puzzle is practice, and does not count for your streak.");
        let question =
            Question::new(&window, &tr!("Give Up Today’s Try?"), &body, &tr!("Keep Trying"));
        let agreed = question.offer(&tr!("Help Me")).ask().await;
        // Another launch may have brought another game in the meantime.
        if agreed && *game.game().puzzles()[0].start() == start {
            game.mark_practice();
            game.resume(game.now());
            help(&window);
        }
    });
}

/// Adds `win.guide` and `win.aim-only`, and returns the first.
pub fn install_guide<W>(window: &W, guide: &Guide) -> gio::SimpleAction
where
    W: IsA<gtk::Window> + IsA<gio::ActionMap> + IsA<glib::Object>,
{
    let action = gio::SimpleAction::new_stateful("guide", None, &false.to_variant());
    guide.connect_active_notify(clone!(
        #[weak]
        action,
        move |guide| action.set_state(&guide.active().to_variant())
    ));
    let (weak_window, switched) = (window.downgrade(), guide.clone());
    action.connect_activate(move |_, _| {
        let (guide, Some(window)) = (switched.clone(), weak_window.upgrade()) else { return };
        offer(&window, &switched, move |_| guide.set_active(!guide.active()));
    });
    window.add_action(&action);
    window.add_action(&gio::PropertyAction::new("aim-only", guide, "aim-only"));
    action
}
