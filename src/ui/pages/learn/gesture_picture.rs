//! A small picture of a way to move: a row of two tiles and the gap, with a finger or a key on it.

use std::f64::consts::TAU;

use gtk::cairo;
use gtk::prelude::*;

/// The side of a cell in pixels. All other lengths are in cells.
const PITCH: i32 = 28;

#[derive(Clone, Copy)]
pub enum Gesture {
    Click,
    Drag,
    Swipe,
    Hover,
    Keys,
}

pub fn new(gesture: Gesture) -> gtk::DrawingArea {
    let area = gtk::DrawingArea::builder()
        .content_width(3 * PITCH)
        .content_height(PITCH)
        .valign(gtk::Align::Center)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .css_classes(["accent"])
        .build();
    area.set_draw_func(move |area, context, _, _| {
        context.scale(PITCH.into(), PITCH.into());
        context.set_line_width(0.07);
        context.set_line_cap(cairo::LineCap::Round);
        context.set_line_join(cairo::LineJoin::Round);
        // Cairo fails only when memory runs out, and then the picture is simply missing.
        _ = draw(context, gesture, area.style_context().color());
    });
    area
}

fn draw(
    context: &cairo::Context,
    gesture: Gesture,
    color: gtk::gdk::RGBA,
) -> Result<(), cairo::Error> {
    let second_tile = if matches!(gesture, Gesture::Drag) { 1.6 } else { 1.0 };
    context.set_source_color(&color.with_alpha(0.08));
    context.rectangle(0.0, 0.0, 3.0, 1.0);
    context.fill()?;
    context.set_source_color(&color.with_alpha(0.3));
    for left in [0.0, second_tile] {
        context.rectangle(left + 0.05, 0.05, 0.9, 0.9);
    }
    context.fill()?;

    context.set_source_color(&color);
    match gesture {
        Gesture::Click => {
            context.arc(1.5, 0.5, 0.32, 0.0, TAU);
            context.stroke()?;
            draw_finger(context, 1.5)
        }
        Gesture::Drag => {
            context.move_to(1.3, 0.5);
            context.line_to(2.1, 0.5);
            context.stroke()?;
            draw_finger(context, 2.1)
        }
        Gesture::Swipe => {
            draw_arrow(context, 1.4, 2.2)?;
            draw_finger(context, 1.4)
        }
        Gesture::Hover => {
            draw_arrow(context, 2.5, 0.4)?;
            draw_finger(context, 2.5)
        }
        Gesture::Keys => {
            context.rectangle(2.12, 0.12, 0.76, 0.76);
            draw_arrow(context, 2.3, 2.7)
        }
    }
}

fn draw_finger(context: &cairo::Context, x: f64) -> Result<(), cairo::Error> {
    context.arc(x, 0.5, 0.18, 0.0, TAU);
    context.fill()
}

fn draw_arrow(context: &cairo::Context, from: f64, to: f64) -> Result<(), cairo::Error> {
    let barb = to - 0.17 * (to - from).signum();
    context.move_to(from, 0.5);
    context.line_to(to, 0.5);
    context.move_to(barb, 0.33);
    context.line_to(to, 0.5);
    context.line_to(barb, 0.67);
    context.stroke()
}
