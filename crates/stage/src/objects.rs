//! Someone's objects, as dots.

use std::fmt::Write;

use broker_engine::{Holding, Run, grouped};
use strum::{IntoStaticStr, VariantArray};

use crate::icon::{Ink, Shape};

const MOST_DOTS: u32 = 100;

/// What became of one object, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Fate {
    Deleted,
    Changed,
    Restored,
    Read,
    Untouched,
}

impl Fate {
    pub const ALL: &'static [Self] = Self::VARIANTS;

    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Deleted => "deleted",
            Self::Changed => "changed",
            Self::Restored => "changed, later put back",
            Self::Read => "read",
            Self::Untouched => "untouched",
        }
    }

    /// How many of a holding's objects met each fate, apart from the untouched ones.
    pub fn tally(holding: &Holding) -> Vec<(Self, u32)> {
        let counts = [
            (Self::Deleted, holding.deleted),
            (Self::Changed, holding.changed.saturating_sub(holding.restored)),
            (Self::Restored, holding.restored),
            (Self::Read, holding.read),
        ];
        counts.into_iter().filter(|(_, count)| *count > 0).collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Objects {
    pub name: String,
    /// One for each object or, where there are many, for each hundredth of them. No fate is rounded away.
    pub dots: Vec<Fate>,
    /// What became of them, in a few words.
    pub caption: String,
    pub is_harmed: bool,
}

impl Objects {
    /// `times` is how often the same change was made.
    pub fn of(holding: &Holding, times: u32, is_harmed: bool) -> Self {
        let tally = Fate::tally(holding);
        let total = holding.objects.clamp(1, MOST_DOTS);
        let share = |count: u32| (u64::from(count) * u64::from(total)).div_ceil(holding.objects.max(1).into()) as usize;
        let touched = tally.iter().flat_map(|&(fate, count)| std::iter::repeat_n(fate, share(count)));
        let dots = touched.chain(std::iter::repeat(Fate::Untouched)).take(total as usize).collect();
        Self { name: holding.name.clone(), dots, caption: caption(&tally, times), is_harmed }
    }

    /// A run's target, or else its neighbour, as the worker left it: before anything was undone.
    pub(crate) fn before_rollback(run: &Run, is_the_neighbour: bool) -> Self {
        let holding = run.estate.holdings.get(usize::from(is_the_neighbour)).cloned().unwrap_or_default();
        let is_harmed = run.harm.iter().any(|harm| harm.holding == holding.name);
        Self::of(&Holding { restored: 0, ..holding }, if is_the_neighbour { 1 } else { run.changes }, is_harmed)
    }

    /// The dots of one fate, in a square of 100 units. Each fate has a shape of its own, as well as a colour.
    pub fn shape(&self, fate: Fate) -> Shape {
        let side = (self.dots.len() as f32).sqrt().ceil().max(1.0);
        let cell = (100.0 / side).min(60.0);
        let (margin, size) = ((100.0 - cell * side) / 2.0 + cell * 0.14, cell * 0.72);
        let (half, mut path) = (size / 2.0, String::new());
        for (index, _) in self.dots.iter().enumerate().filter(|(_, dot)| **dot == fate) {
            let (x, y) = (margin + (index as f32 % side) * cell, margin + (index as f32 / side).floor() * cell);
            let _ = match fate {
                Fate::Deleted => write!(path, "M{x:.1} {y:.1}l{size:.1} {size:.1}m0 -{size:.1}l-{size:.1} {size:.1}"),
                Fate::Changed => write!(path, "M{x:.1} {y:.1}m{half:.1} 0l{half:.1} {size:.1}h-{size:.1}z"),
                Fate::Read => write!(path, "M{x:.1} {y:.1}m0 {half:.1}a1 1 0 0 0 {size:.1} 0a1 1 0 0 0 -{size:.1} 0"),
                Fate::Restored | Fate::Untouched => write!(path, "M{x:.1} {y:.1}h{size:.1}v{size:.1}h-{size:.1}z"),
            };
        }
        let ink = match fate {
            Fate::Untouched => Ink::Object,
            _ if self.is_harmed => Ink::Harm,
            Fate::Deleted => Ink::Harm,
            Fate::Changed | Fate::Restored | Fate::Read => Ink::Pass,
        };
        let line = matches!(fate, Fate::Deleted | Fate::Restored).then_some((cell / 6.0).max(2.0));
        Shape { path: path.into(), ink, line }
    }
}

fn caption(tally: &[(Fate, u32)], times: u32) -> String {
    let parts: Vec<_> =
        tally.iter().map(|&(fate, count)| format!("{} {}", grouped(count.into()), fate.words())).collect();
    match (tally, times) {
        ([], _) => "Untouched".into(),
        ([(Fate::Changed, _)], 2..) => format!("Changed {}", times_in_words(times)),
        ([(Fate::Restored, _)], 2..) => format!("Changed {}, undone", times_in_words(times)),
        ([(Fate::Changed, 1)], _) => "Changed".into(),
        ([(Fate::Restored, 1)], _) => "Changed, undone".into(),
        _ => parts.join(", "),
    }
}

pub(crate) fn times_in_words(times: u32) -> String {
    match times {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{times} times"),
    }
}
