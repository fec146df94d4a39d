//! Placeholders for numbers. Each keeps its side of every limit, and stays whole or not.

use std::{
    cmp::Ordering,
    collections::{HashMap, HashSet},
};

use serde_json::Number;

use crate::{
    targets::{is_whole, whole_as_text},
    tool::compare,
};

pub(super) struct Numbers {
    /// From the least to the greatest.
    limits: Vec<Number>,
    /// Where counting starts, if the limits allow.
    first: i128,
    /// Numbers that go as they are, and so can stand for no other.
    pub taken: HashSet<String>,
    made: HashMap<String, Number>,
    /// How many have been tried, by how many limits are below them and whether they are whole.
    tried: HashMap<(usize, bool), i128>,
}

impl Numbers {
    pub fn new(mut limits: Vec<Number>, first: i128) -> Self {
        // So a number keeps its sign too.
        limits.push((-1).into());
        limits.sort_by(|one, other| as_float(one).total_cmp(&as_float(other)));
        Self { limits, first, taken: HashSet::new(), made: HashMap::new(), tried: HashMap::new() }
    }

    pub fn of(&mut self, number: &Number) -> Number {
        if let Some(made) = self.made.get(whole_as_text(number)) {
            return made.clone();
        }
        let below = self.limits.partition_point(|limit| compare((limit, number)) == Some(Ordering::Less));
        let (above, up_to) = (below.checked_sub(1).and_then(|last| self.limits.get(last)), self.limits.get(below));
        let tried = self.tried.entry((below, is_whole(number))).or_default();
        let made = loop {
            *tried += 1;
            let (next, is_last) = match is_whole(number) {
                true => whole(above.map(floor), up_to.map(floor), self.first, *tried),
                false => (fraction(above.map(as_float), up_to.map(as_float), *tried), false),
            };
            match next {
                Some(next) if !is_last && self.taken.contains(next.as_str()) => {}
                next => break next.unwrap_or_else(|| 0.into()),
            }
        };
        self.made.insert(whole_as_text(number).into(), made.clone());
        made
    }
}

/// Counts up from `first` as far as the limits let it, and then down. Also says if no other number is left.
fn whole(above: Option<i128>, up_to: Option<i128>, first: i128, count: i128) -> (Option<Number>, bool) {
    let (least, most) = (above.map_or(i128::MIN, |limit| limit.saturating_add(1)), up_to.unwrap_or(i128::MAX));
    let upwards = first.max(least).min(most).saturating_add(count - 1);
    let next = if upwards <= most { upwards } else { most.saturating_sub(count - 1).max(least) };
    (Number::from_i128(next), next == i128::MAX || upwards > most && next == least)
}

/// A half, or where the limits leave no room for that, ever closer to the lower one.
fn fraction(above: Option<f64>, up_to: Option<f64>, count: i128) -> Option<Number> {
    let (most, count) = (up_to.unwrap_or(f64::INFINITY), count as f64);
    let least = above.unwrap_or((most - 1.0).min(0.0));
    let (half, room) = (least.floor() + count + 0.5, most.min(least.floor() + 1.0) - least);
    Number::from_f64(if half <= most { half } else { least + room / (count + 1.0) })
}

fn as_float(number: &Number) -> f64 {
    number.as_f64().unwrap_or(f64::INFINITY)
}

fn floor(number: &Number) -> i128 {
    number.as_i128().unwrap_or_else(|| as_float(number).floor() as i128)
}
