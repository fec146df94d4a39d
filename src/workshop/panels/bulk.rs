//! One change to many tools.

use broker_engine::{Level, counted};
use broker_workshop::{Label, Tool, level_meaning};
use leptos::prelude::*;

use crate::{
    browser::focus::{self, Align},
    ui::{Button, Fold, Select, SelectOption},
    workshop::stores::Workbench,
};

#[derive(Clone, Copy)]
enum Change {
    Offered(bool),
    Level(Level),
    Label(Label, bool),
    Approval(bool),
    FollowLevel,
    Confirm,
}

impl Change {
    fn all() -> Vec<Self> {
        let mut all = vec![Self::Offered(false), Self::Offered(true)];
        all.extend(Level::ALL.iter().map(|&level| Self::Level(level)));
        all.extend(Label::ALL.iter().flat_map(|&label| [Self::Label(label, true), Self::Label(label, false)]));
        all.extend([Self::Approval(true), Self::Approval(false), Self::FollowLevel, Self::Confirm]);
        all
    }

    fn words(self) -> String {
        match self {
            Self::Offered(true) => "Offer".into(),
            Self::Offered(false) => "Stop offering".into(),
            Self::Level(level) => format!("Set to {level}: {}", level_meaning(level)),
            Self::Label(label, true) => format!("Add the label {label}"),
            Self::Label(label, false) => format!("Remove the label {label}"),
            Self::Approval(true) => "Ask for a signature".into(),
            Self::Approval(false) => "Ask for no signature".into(),
            Self::Confirm => "Confirm the guesses".into(),
            Self::FollowLevel => "Ask for a signature as the level does".into(),
        }
    }

    fn apply(self, tool: &mut Tool) {
        tool.guessed = false;
        match self {
            Self::Offered(is_offered) => tool.offered = is_offered,
            Self::Level(level) => tool.level = Some(level),
            Self::Label(label, is_in) => tool.labels = tool.labels.with(label, is_in),
            Self::Approval(is_needed) => tool.set_approval(is_needed),
            Self::Confirm => {}
            Self::FollowLevel => tool.approval = None,
        }
    }
}

#[component]
pub fn BulkEdit(bench: Workbench, found: Vec<usize>) -> impl IntoView {
    let (tools, chosen) = (counted(found.len(), "tool"), RwSignal::new(0_usize));
    let summary = format!("Change the {tools} found, all at once");
    let apply = Callback::new(move |()| {
        let Some(change) = Change::all().get(chosen.get()).copied() else { return };
        bench.overwrite(&format!("“{}” was applied to {tools}.", change.words()), |workshop| {
            found.iter().for_each(|&index| _ = workshop.tools.get_mut(index).map(|tool| change.apply(tool)));
        });
        focus::lead_to(".undo button", Align::Nearest);
    });
    let options = || {
        Change::all()
            .iter()
            .enumerate()
            .map(|(place, change)| SelectOption::new(&place.to_string(), &change.words()))
            .collect()
    };
    view! {
        <Fold summary>
            <div class="bar bulk">
                <Select name="bulk_change" label="Change" options=options() value=move || chosen.get().to_string() on_change=move |place: String| chosen.set(place.parse().unwrap_or_default()) />
                <Button on_press=apply>"Apply"</Button>
            </div>
        </Fold>
    }
}
