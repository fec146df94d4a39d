//! Two sittings side by side.

use std::collections::BTreeSet;

use broker_engine::visible;
use broker_store::{Kind, Work};
use broker_teaching::{Comparison, Gain, Gradebook, Standing};
use leptos::prelude::*;

use super::{
    choosing::name_of,
    paged::{PagedTable, ResultsTable},
    stores::Inbox,
};
use crate::{
    browser::files,
    ui::{Button, Callout, Fold, Layout, Select, SelectOption, Snapshot, Tone},
};

/// A sitting's place among the grades, and its name.
type Listed = (usize, String);

#[component]
pub fn SideBySide() -> impl IntoView {
    let inbox = expect_context::<Inbox>();
    let sittings = move || -> Vec<Listed> {
        inbox.revision.track();
        let checked = inbox.checked.read_value();
        let scored = checked.grades.books.iter().enumerate().filter(|(_, book)| book.has_scores());
        scored.map(|(place, book)| (place, name_of(&book.sitting.exercise))).collect()
    };
    view! { <Snapshot of=sittings let:sittings>{(sittings.len() > 1).then(|| view! { <TwoSittings sittings /> })}</Snapshot> }
}

/// The newest sitting that asks the same kinds of task as an earlier one, or else the two newest.
fn likeliest_pair(books: &[Gradebook], sittings: &[Listed]) -> (usize, usize) {
    let asks = |place: usize| {
        books.get(place).map(|book| {
            let tasks = &book.sitting.exercise.tasks;
            (tasks.len(), BTreeSet::from_iter(tasks.iter().map(|task| task.ask)))
        })
    };
    let newest_first = || sittings.iter().rev().map(|(place, _)| *place);
    let pairs = || {
        newest_first().flat_map(move |later| {
            newest_first().filter(move |earlier| *earlier < later).map(move |earlier| (earlier, later))
        })
    };
    pairs().find(|(earlier, later)| asks(*earlier) == asks(*later)).or(pairs().next()).unwrap_or_default()
}

#[component]
fn TwoSittings(sittings: Vec<Listed>) -> impl IntoView {
    let inbox = expect_context::<Inbox>();
    let (earlier, later) = likeliest_pair(&inbox.checked.read_value().grades.books, &sittings);
    let (earlier, later) = (RwSignal::new(earlier), RwSignal::new(later));
    let picker = |name: &'static str, label: &'static str, chosen: RwSignal<usize>| {
        let options = sittings.iter().map(|(place, name)| SelectOption::new(&place.to_string(), name)).collect();
        view! { <Select name label options layout=Layout::Beside value=move || chosen.get().to_string() on_change=move |place: String| chosen.set(place.parse().unwrap_or_default()) /> }
    };
    let comparison = Memo::new(move |_| {
        inbox.revision.track();
        let books = &inbox.checked.read_value().grades.books;
        let both = books.get(earlier.get()).zip(books.get(later.get()));
        both.map(|(earlier, later)| Comparison::of(earlier, later, &inbox.saved.read(Work::same_people)))
            .unwrap_or_default()
    });
    let draw = move |comparison: Comparison| {
        view! {
            <PossibleMatches possible_matches=comparison.possible_matches.clone() />
            <div class="pair">
                <Gains table=ResultsTable::PeopleCompared heading="Person" gains=comparison.people() />
                <Gains table=ResultsTable::GatesCompared heading="Gate" gains=comparison.gates.clone() />
            </div>
            <JoinByHand comparison />
        }
    };
    let download = move || files::download("results-side-by-side.csv", "text/csv", &comparison.read().to_csv());
    let forget =
        move || inbox.saved.remove(Kind::HandIn, "What you said of who is who is forgotten.", Work::forget_who_is_who);
    view! {
        <section aria-label="Side by side">
            <h3>"Side by side"</h3>
            <div class="bar">{picker("earlier", "Before", earlier)} {picker("later", "After", later)}</div>
            <Snapshot of=move || comparison.get() children=draw />
            <div class="bar">
                <Button on_press=download>"Download the gains (CSV)"</Button>
                <Show when=move || !inbox.saved.read(Work::same_people).is_empty()><Button on_press=forget>"Ask again who is who"</Button></Show>
            </div>
        </section>
    }
}

fn say_of(inbox: Inbox, pairs: &[(Standing, Standing)], is_same: bool) {
    inbox.saved.act(|work| pairs.iter().for_each(|(before, after)| work.say_who_is_who(before, after, is_same)));
}

fn describe(row: &Standing) -> String {
    visible(&format!("{} ({})", row.name, row.source)).into_owned()
}

#[component]
fn PossibleMatches(possible_matches: Vec<(Standing, Standing)>) -> impl IntoView {
    const MOST_SHOWN: usize = 5;
    let inbox = expect_context::<Inbox>();
    let question = move |pair: &(Standing, Standing)| {
        let (words, pair) = (
            format!("Are {} and {} one person?", describe(&pair.0), describe(&pair.1)),
            StoredValue::new([pair.clone()]),
        );
        view! {
            <div class="bar" data-part="possible-match">
                <span class="typed">{words}</span>
                <Button on_press=move || say_of(inbox, &*pair.read_value(), true) is_deliberate=true>"Yes"</Button>
                <Button on_press=move || say_of(inbox, &*pair.read_value(), false) is_deliberate=true>"No"</Button>
            </div>
        }
    };
    let questions = possible_matches.iter().take(MOST_SHOWN).map(question).collect_view();
    let plain = Comparison::without_rivals(&possible_matches);
    let all_at_once = (plain.len() > 1).then(|| {
        let label = format!("Yes to all {} names that stand once in each table", plain.len());
        view! { <div class="bar"><Button on_press=move || say_of(inbox, &plain, true) is_deliberate=true>{label}</Button></div> }
    });
    (!possible_matches.is_empty()).then(|| view! { <Callout tone=Tone::Wary>{questions} {all_at_once}</Callout> })
}

/// For someone who typed their name in two ways.
#[component]
fn JoinByHand(comparison: Comparison) -> impl IntoView {
    let inbox = expect_context::<Inbox>();
    let is_possible = !comparison.only_before.is_empty() && !comparison.only_after.is_empty();
    let [before, after] =
        [comparison.only_before, comparison.only_after].map(|rows| (StoredValue::new(rows), RwSignal::new(0_usize)));
    let picker = |name: &'static str,
                  label: &'static str,
                  (rows, chosen): (StoredValue<Vec<Standing>>, RwSignal<usize>)| {
        let options = rows
            .read_value()
            .iter()
            .enumerate()
            .map(|(place, row)| SelectOption::new(&place.to_string(), &describe(row)))
            .collect();
        view! { <Select name label options layout=Layout::Beside lists_names=true value=move || chosen.get().to_string() on_change=move |place: String| chosen.set(place.parse().unwrap_or_default()) /> }
    };
    let join = move || {
        let [one, other] = [before, after].map(|(rows, chosen)| rows.read_value().get(chosen.get()).cloned());
        say_of(inbox, one.zip(other).as_slice(), true);
    };
    is_possible.then(|| {
        view! {
            <Fold summary="Join two rows that have different names">
                <div class="bar">
                    {picker("row_before", "Row before", before)}
                    {picker("row_after", "Row after", after)}
                    <Button on_press=join is_deliberate=true>"They are one person"</Button>
                </div>
            </Fold>
        }
    })
}

#[component]
fn Gains(table: ResultsTable, heading: &'static str, gains: Vec<Gain>) -> impl IntoView {
    let (count, headings) = (gains.len(), [heading, "Before", "After", "Gain"].map(String::from).to_vec());
    let row = move |index: usize| {
        let gain = gains.get(index)?;
        let percent = |percent: Option<i32>| percent.map_or("–".into(), |percent| format!("{percent}%"));
        Some(view! {
            <tr>
                <th scope="row" class="typed">{visible(&gain.name).into_owned()}</th>
                <td>{percent(gain.before)}</td>
                <td>{percent(gain.after)}</td>
                <td class="strong">{gain.points().map_or("–".into(), |points| if points == 0 { "0".into() } else { format!("{points:+}") })}</td>
            </tr>
        })
    };
    view! { <div class="gains"><PagedTable table headings count row /></div> }
}
