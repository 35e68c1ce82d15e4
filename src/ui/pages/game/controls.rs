//! Connects the page's buttons, actions, keys and gestures to the game.

use gtk::gdk::EventType;
use gtk::glib::{self, Propagation, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::notice::Tone;
use super::{GamePage, goal_preview};
use crate::i18n::translate;
use crate::model::keymap::Command;
use crate::model::{GameModel, Phase, hint, time};
use crate::ui::actions::Action;
use crate::ui::board::{gestures, keys};
use crate::ui::window::{Page, Window};

pub fn install(page: &GamePage, window: &Window) {
    let (imp, model) = (page.imp(), window.model());
    let dealer = model.dealer.clone();
    gestures::attach(&imp.board, &model.game, &model.preferences, move |now| {
        dealer.click_for_next(now)
    });
    keys::attach(
        &imp.board,
        &model.game,
        &model.preferences,
        clone!(
            #[weak]
            page,
            #[upgrade_or]
            Propagation::Proceed,
            move |command| {
                match command {
                    Command::NewGame => Action::NewGame.activate(&page),
                    Command::Restart => Action::Restart.activate(&page),
                    Command::Pause => Action::Pause.activate(&page),
                    Command::Goal => Action::Goal.activate(&page),
                    Command::Hint => Action::Hint.activate(&page),
                    _ => return Propagation::Proceed,
                }
                Propagation::Stop
            }
        ),
    );
    hold_to_peek(&imp.peek_button, &model.game);
    install_actions(page, window);
}

fn install_actions(page: &GamePage, window: &Window) {
    Action::NewGame.install(window, |window| window.play(window.model().dealer.chosen(), None));
    Action::Restart.install(window, |window| {
        window.model().dealer.same_shuffle_again();
        window.show_page(Page::Game);
    });
    Action::Goal.install(window, show_goal);
    let pause = Action::Pause.install(window, |window| match &window.model().game {
        game if game.phase() == Phase::Paused => game.resume(time::now()),
        game => game.pause(time::now()),
    });
    let check = Action::Check.install(window, |window| window.model().game.check(time::now()));
    let undo = Action::Undo.install(window, |window| window.model().game.undo(time::now()));
    let hint = Action::Hint.install(window, give_hint);

    let game = &window.model().game;
    game.bind_property("can-undo", &undo, "enabled").sync_create().build();
    let update = clone!(
        #[weak]
        page,
        move |game: &GameModel| {
            let (phase, blind) = (game.phase(), game.setup().mode.is_blind());
            let playing = matches!(phase, Phase::Ready | Phase::Running);
            pause.set_enabled(matches!(phase, Phase::Running | Phase::Paused));
            check.set_enabled(playing && blind);
            hint.set_enabled(playing && !blind);
            page.imp().peek_button.set_sensitive(playing);
            label_pause_button(&page.imp().pause_button, phase == Phase::Paused);
        }
    );
    update(game);
    game.connect_started(update.clone());
    game.connect_phase_notify(update);
}

fn show_goal(window: &Window) {
    let imp = window.game_page().imp();
    // A popover cannot point at a button that has not been laid out yet.
    let is_placed = |button: &gtk::Widget| button.is_mapped() && button.width() > 0;
    if is_placed(imp.goal_button.upcast_ref()) {
        imp.goal_button.popup();
    } else if is_placed(imp.leave_focus_view.upcast_ref()) {
        goal_preview::show_below(&imp.leave_focus_view, &imp.board, window.model());
    }
}

fn give_hint(window: &Window) {
    let game = &window.model().game;
    if window.game_page().is_mapped()
        && let Some(advice) = hint::mark(&game.board())
    {
        game.mark_practice();
        window.game_page().imp().notice.post(
            Tone::Hint,
            &translate(&advice.action),
            &translate(&advice.reason),
        );
    }
}

fn label_pause_button(button: &gtk::Button, paused: bool) {
    let (icon, label) = match paused {
        true => ("media-playback-start-symbolic", ptr!("command", "Resume")),
        false => ("media-playback-pause-symbolic", ptr!("command", "Pause")),
    };
    button.set_icon_name(icon);
    button.set_tooltip_text(Some(&label));
    button.update_property(&[gtk::accessible::Property::Label(&label)]);
}

/// Reads raw events, so that the hold lasts while other fingers play.
fn hold_to_peek(button: &gtk::Button, game: &GameModel) {
    let controller = gtk::EventControllerLegacy::builder()
        .propagation_phase(gtk::PropagationPhase::Capture)
        .build();
    controller.connect_event(clone!(
        #[weak]
        game,
        #[upgrade_or]
        Propagation::Proceed,
        move |_, event| {
            let is_space = || {
                event.downcast_ref().map(gtk::gdk::KeyEvent::keyval) == Some(gtk::gdk::Key::space)
            };
            match event.event_type() {
                EventType::ButtonPress | EventType::TouchBegin => game.set_peeking(true),
                EventType::KeyPress if is_space() => game.set_peeking(true),
                EventType::KeyRelease if is_space() => game.set_peeking(false),
                EventType::ButtonRelease
                | EventType::TouchEnd
                | EventType::TouchCancel
                | EventType::GrabBroken => game.set_peeking(false),
                _ => {}
            }
            Propagation::Proceed
        }
    ));
    button.add_controller(controller);
    button.connect_has_focus_notify(clone!(
        #[weak]
        game,
        move |_| game.set_peeking(false)
    ));
}
