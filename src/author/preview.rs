//! The preview of a figure. It works on a copy, so that trying things there changes nothing of the author's.

use broker_workshop::{Audience, Workshop};
use leptos::{context::Provider, html, prelude::*};

use super::snippets::starting_point;
use crate::{
    browser,
    figure::Figure,
    navigation::{Address, Navigation, Panel, Shown, View},
    request::LiveRequest,
    ui::{Glossary, Snapshot},
    workshop::stores::{ReplayedWorkshop, Workbench, WorkshopShare},
};

/// Pixels for the reasons that appear when a reader flips a switch.
const ROOM_TO_GROW: u32 = 60;

#[derive(Clone, Copy)]
pub struct PreviewCopy {
    shown: Memo<Shown>,
    request: LiveRequest,
    navigation: Navigation,
    opened_with: StoredValue<String>,
    /// What may go of the open workshop, and the copy of that which the preview shows.
    workshop: Option<(WorkshopShare, Workbench)>,
}

impl PreviewCopy {
    /// The workshop is the one that `original` has open.
    pub fn of(original: Navigation, address: Address, shown: Memo<Shown>) -> Self {
        let opened_with = StoredValue::new(address.to_string());
        let request = LiveRequest::new(address.state.clone());
        let navigation = Navigation::for_figure(request, &address.to_string());
        let trace = address.route.trace.unwrap_or(1).wrapping_sub(1);
        let audience = Memo::new(move |_| {
            let shown = shown.read();
            let counts_all = shown.has(Panel::Score) || shown.has(Panel::TraceGates);
            Audience::Figure { trace: shown.has(Panel::Trace).then_some(trace), counts_all }
        });
        let workshop = Workbench::of_route(original).ok().map(|own| {
            let (share, copy) =
                (WorkshopShare::new(own, &address.route, audience.into()), Workbench::locked(Workshop::default()));
            let gates = untrack(|| own.read().workshop.gates);
            copy.choose(|workshop| workshop.gates = gates);
            let follow_share = move || {
                let shared = share.shared.get().map(|shared| shared.workshop).unwrap_or_default();
                let number = address.route.trace.filter(|_| shared.traces.len() > 1);
                untrack(|| {
                    navigation.edit(|route| route.trace = number);
                    let gates = copy.read().workshop.gates;
                    copy.work.edit(|work| *work = ReplayedWorkshop::new(Workshop { gates, ..shared }));
                });
            };
            follow_share();
            Effect::new(follow_share);
            (share, copy)
        });
        Self { shown, request, navigation, opened_with, workshop }
    }

    /// The workshop's share, if the figure shows any of it.
    pub fn share(self) -> Option<WorkshopShare> {
        let is_shown = self.shown.read().panels.iter().any(|panel| panel.view() == View::Workshop);
        self.workshop.filter(|_| is_shown).map(|(share, _)| share)
    }

    /// Where the figure starts. There is none if its workshop is too large for a link.
    pub fn starting_point(self) -> Option<Address> {
        let mut start = starting_point(self.navigation.address(), &self.shown.read());
        if let Some((share, (_, copy))) = self.share().zip(self.workshop) {
            share.write_into(&mut start.route, &Workshop { gates: copy.read().workshop.gates, ..share.workshop()? });
        }
        Some(start)
    }
}

/// Drawn in the page itself, whose policy allows no frame.
#[component]
pub fn Preview(copy: PreviewCopy, words: Memo<Glossary>, fitting_height: RwSignal<u32>) -> impl IntoView {
    let preview = NodeRef::<html::Div>::new();
    Effect::new(move || {
        if let Some(preview) = preview.get() {
            browser::watch_height(&preview, move |height| _ = fitting_height.try_set(height + ROOM_TO_GROW));
        }
    });
    let reset = move || {
        let trace = copy.navigation.route().trace;
        copy.navigation.load(&copy.opened_with.get_value());
        copy.navigation.edit(|route| route.trace = trace);
    };
    let figure = move |(shown, words, _trace)| {
        provide_context(copy.request);
        copy.workshop.into_iter().for_each(|(_, bench)| provide_context(bench));
        view! { <Figure shown words on_reset=reset /> }
    };
    view! {
        <div class="preview" data-part="preview" node_ref=preview>
            <Provider value=copy.navigation>
                <Snapshot of=move || (copy.shown.get(), words.get(), copy.navigation.route().trace) children=figure />
            </Provider>
        </div>
    }
}
