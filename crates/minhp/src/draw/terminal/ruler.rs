//! The numbers of the rows and columns, to the left of a panel and above it.

use super::line::{Line, TextStyle};
use crate::Place;
use crate::draw::colour::{FOG, WALL, mix};
use crate::draw::heat::HeatMap;
use crate::draw::viewport::ticks;

/// How a panel's characters are shared out among its spots.
#[derive(Clone, Copy)]
pub struct Pitch {
    /// The characters from one spot to the next.
    pub across: usize,
    /// The lines from one spot to the next.
    pub down: usize,
    /// Where in a spot its label ends.
    pub label_end: usize,
}

/// How many characters the numbers of the rows take.
pub fn width(heat: &HeatMap) -> usize {
    digits(heat.viewport.rows.end - 1) + 1
}

pub fn numbered(panel: &[Line], heat: &HeatMap, pitch: Pitch) -> Vec<Line> {
    // Grey is legible on both dark and light terminals.
    let style = TextStyle {
        ink: Some(mix(WALL, FOG, 0.35)),
        ..TextStyle::PLAIN
    };
    let margin = width(heat) - 1;
    let panel_width = panel.iter().map(|line| line.width).max().unwrap_or(0);
    let columns = column_numbers(heat, pitch, panel_width);
    let mut lines = vec![
        Line::of(format!("{:margin$} {columns}", ""), style),
        Line::of(format!("{:margin$}┌{}", "", "─".repeat(panel_width)), style),
    ];
    for (index, rooms) in panel.iter().enumerate() {
        let row = heat.room_of(Place::new(index / pitch.down, 0)).row;
        let number = if index.is_multiple_of(pitch.down) {
            row.to_string()
        } else {
            String::new()
        };
        let mut line = Line::of(format!("{number:>margin$}│"), style);
        line.append_at(margin + 1, rooms);
        lines.push(line);
    }
    lines
}

/// Each number is right-aligned with its column's labels, or left-aligned if it is longer than they
/// are.
fn column_numbers(heat: &HeatMap, pitch: Pitch, panel_width: usize) -> String {
    let cols = &heat.viewport.cols;
    let spacing = (digits(cols.end - 1) + 1).div_ceil(pitch.across);
    let mut line = String::new();
    for (spot, number) in ticks(cols, heat.scale.cols, spacing) {
        let end = spot * pitch.across + pitch.label_end.max(digits(number));
        if end <= panel_width {
            line += &format!("{number:>0$}", end - line.len());
        }
    }
    line
}

fn digits(number: usize) -> usize {
    number.to_string().len()
}
