//! A picture as a list of marks at fixed places, for saving as one SVG file.

mod job;
mod ticket;

use crate::{
    icon::{Icon, Ink, Shape},
    objects::{Fate, Objects},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Box {
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        ink: Ink,
    },
    /// Shapes that are moved to a corner, and scaled.
    Shapes {
        x: f32,
        y: f32,
        scale: f32,
        shapes: Vec<Shape>,
    },
    Text {
        x: f32,
        y: f32,
        size: f32,
        is_bold: bool,
        anchor: Anchor,
        ink: Ink,
        text: String,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub height: f32,
    /// Its equivalent in words.
    pub description: String,
    pub marks: Vec<Mark>,
}

/// How some words are set.
#[derive(Clone, Copy)]
struct Type {
    size: f32,
    is_bold: bool,
    anchor: Anchor,
    ink: Ink,
}

impl Type {
    const PLAIN: Self = Self { size: 14.0, is_bold: false, anchor: Anchor::Start, ink: Ink::Soft };
    const STRONG: Self = Self { is_bold: true, ink: Ink::Light, ..Self::PLAIN };

    fn centred(self) -> Self {
        Self { anchor: Anchor::Middle, ..self }
    }

    fn inked(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }
}

impl Drawing {
    pub const WIDTH: f32 = 1320.0;
    const MARGIN: f32 = 24.0;

    fn panel(&mut self, [x, y, width, height]: [f32; 4], ink: Ink) {
        self.marks.push(Mark::Box { x, y, width, height, ink });
    }

    fn line(&mut self, [x, y]: [f32; 2], length: f32, ink: Ink) {
        self.panel([x, y - 2.0, length, 4.0], ink);
    }

    /// Centred on a point.
    fn icon(&mut self, icon: Icon, [x, y]: [f32; 2], size: f32) {
        self.marks.push(Mark::Shapes {
            x: x - size / 2.0,
            y: y - size / 2.0,
            scale: size / 64.0,
            shapes: icon.shapes(),
        });
    }

    /// Centred on a point, with the name and the caption beneath. Returns the foot of the caption.
    fn objects(&mut self, objects: &Objects, [x, y]: [f32; 2], size: f32) -> f32 {
        let half = size / 2.0;
        self.panel([x - half - 4.0, y - half - 4.0, size + 8.0, size + 8.0], Ink::Panel);
        let shapes = Fate::ALL.iter().map(|fate| objects.shape(*fate)).filter(|shape| !shape.path.is_empty()).collect();
        self.marks.push(Mark::Shapes { x: x - half, y: y - half, scale: size / 100.0, shapes });
        let foot = self.words(&objects.name, [x, y + half + 6.0], 150.0, Type::PLAIN.centred());
        let ink = if objects.is_harmed { Ink::Harm } else { Ink::Light };
        self.words(&objects.caption, [x, foot], 150.0, Type::STRONG.centred().inked(ink))
    }

    /// Sets words from their top, in lines no wider than `width`, and returns their foot.
    fn words(
        &mut self,
        words: &str,
        [x, mut y]: [f32; 2],
        width: f32,
        Type { size, is_bold, anchor, ink }: Type,
    ) -> f32 {
        // The reader's font is unknown, so allow for a wide one.
        let letter = size * if is_bold { 0.66 } else { 0.58 };
        for line in textwrap::wrap(&broker_engine::visible_line(words), (width / letter) as usize) {
            y += size * 1.35;
            self.marks.push(Mark::Text { x, y: y - size * 0.3, size, is_bold, anchor, ink, text: line.into() });
        }
        y
    }

    /// A word in large type, then these lines, then the lab's name. It ends the drawing.
    fn close(mut self, top: f32, (word, ink): (&str, Ink), lines: &[String]) -> Self {
        let width = Self::WIDTH - 2.0 * Self::MARGIN;
        let mut y = self.words(word, [Self::MARGIN, top], width, Type { size: 28.0, ..Type::STRONG.inked(ink) });
        for line in lines {
            y = self.words(line, [Self::MARGIN, y + 4.0], width, Type { size: 16.0, ..Type::PLAIN.inked(Ink::Light) });
        }
        let credit = "Execution Broker Lab: a teaching model with synthetic data.";
        self.height = self.words(credit, [Self::MARGIN, y + 12.0], width, Type::PLAIN) + 16.0;
        self
    }
}
