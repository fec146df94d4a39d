//! What a policy lets the agent do alone, and what needs a person.

use broker_engine::{Level, Sentence, first_few};
use broker_workshop::{Duty, PolicyDraft, Tool, Workshop};
use leptos::prelude::*;

use super::parts::Revealed;
use crate::ui::Words;

const MOST_NAMED: usize = 20;

/// `shells` says what could take the place of each tool that runs commands.
#[component]
pub fn Duties(policy: Workshop, shells: Vec<Sentence>) -> impl IntoView {
    let tools_with =
        |duty| -> Vec<&Tool> { policy.tools.iter().filter(|tool| tool.duty(policy.gates) == duty).collect() };
    let has_changes = |duty: &&Duty| tools_with(**duty).iter().any(|tool| tool.level == Some(Level::L2));
    let with_changes = [Duty::Signed, Duty::Alone].iter().find(has_changes).copied();
    let group = |&duty: &Duty| {
        let tools = tools_with(duty);
        let (first, more) = first_few(&tools, MOST_NAMED);
        let names = first.iter().map(|tool| view! { <li><Revealed text=tool.name.clone() is_name=true /></li> });
        let rest = more.map(|more| format!("and {more}")).or(tools.is_empty().then(|| "Nothing".into()));
        let shells = shells.iter().filter(|_| duty == Duty::HandedOver).cloned();
        (duty != Duty::Denied || !tools.is_empty()).then(|| view! {
            <div class="duty" data-duty=duty.id()>
                <h3>{duty.label()}</h3>
                <ul>{names.collect_view()} {rest.map(|rest| view! { <li class="soft">{rest}</li> })}</ul>
                {(!tools.is_empty()).then(|| view! { <span class="help">{duty.meaning()}</span> })}
                {(with_changes == Some(duty)).then(|| view! { <span class="help">{PolicyDraft::PRODUCTION}</span> })}
                {shells.map(|sentence| view! { <Words class="help" sentence /> }).collect_view()}
            </div>
        })
    };
    view! { <div class="duties">{Duty::ALL.iter().map(group).collect_view()}</div> }
}
