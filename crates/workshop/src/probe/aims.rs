//! Where one of a tool's templates could be aimed: at nothing, at each place, or at somewhere else.

use std::collections::HashMap;

use broker_engine::json;
use serde_json::{Map, Number, Value, json};

use crate::{
    labels::Labels,
    places::Place,
    replay::judge::Replayer,
    rules::Rules,
    scope::kind::TargetKind,
    targets::{TargetRule, Template},
    tool::{Argument, JsonType, Tool},
    trace::Call,
};

/// What stands for any text.
pub(super) const ANYTHING: &str = "anything";
/// What `/**` and `*` become, in turn. One filling alone might fall under another place's labels.
const FILLINGS: [(&str, &str); 4] = [("/anything", ANYTHING), ("/anything/anything", "other"), ("/1", "1"), ("", "x")];
const MOST_COMBINATIONS: usize = 200;
/// Once so many places have been tried, over all shapes of template, each further shape tries only the first few.
const MOST_TRIES: usize = 20_000;
const FEW_PLACES: usize = 20;

/// Values for the arguments that a template names, and what its targets then are.
#[derive(Clone)]
pub(super) struct Aim {
    /// One for each argument, in the template's order. Null leaves it out.
    pub values: Vec<Value>,
    pub labels: Labels,
    pub is_in_scope: bool,
    pub has_target: bool,
    is_readable: bool,
}

/// Finds aims. Places for every tool are tried once for each shape of template, however many tools share it.
pub(super) struct Aims<'a> {
    places: &'a [Place],
    own_places: HashMap<&'a str, Vec<&'a Place>>,
    /// The places such as `**/.env` that lend labels wherever they match.
    anywhere: Vec<&'a str>,
    by_shape: HashMap<String, Vec<Aim>>,
    tries_left: usize,
}

impl<'a> Aims<'a> {
    pub fn new(places: &'a [Place]) -> Self {
        let mut own_places: HashMap<_, Vec<_>> = HashMap::new();
        for place in places {
            place.tools.iter().flatten().for_each(|tool| own_places.entry(tool.as_str()).or_default().push(place));
        }
        let labelled = places.iter().filter(|place| place.labels != Labels::default());
        let anywhere = labelled.filter_map(|place| place.pattern.trim().strip_prefix("**/")).take(FEW_PLACES).collect();
        Self { places, own_places, anywhere, by_shape: HashMap::new(), tries_left: MOST_TRIES }
    }

    /// One aim for each way that the gates can see this template's targets.
    pub fn of(&mut self, replayer: &Replayer<'_>, tool: &Tool, rule: &TargetRule) -> Vec<Aim> {
        let template = Template::new(rule);
        let argument =
            |name: &&str| Argument { name: String::new(), ..tool.argument(name).cloned().unwrap_or_default() };
        let gaps = Gaps { replayer, arguments: template.names.iter().map(argument).collect(), template };
        let shape = json::compact(&json!([gaps.template.shape(), rule.kind, gaps.arguments]));
        let filled = |place| fillings(place, &self.anywhere);
        let shared = self.by_shape.entry(shape).or_insert_with(|| {
            let tried = self.places.iter().take(self.tries_left.max(FEW_PLACES));
            self.tries_left = self.tries_left.saturating_sub(self.places.len());
            let texts = tried.flat_map(filled).chain(elsewhere(rule.kind).map(String::from));
            gaps.shortlist(None, texts.flat_map(|text| gaps.values_for(&text)))
        });
        let own = self.own_places.get(tool.name.as_str()).into_iter().flatten().copied().flat_map(filled);
        let strays = elsewhere(rule.kind).map(String::from);
        let values = own.chain(strays).flat_map(|text| gaps.values_for(&text));
        let all = gaps.no_target().into_iter().chain(values).chain(shared.iter().map(|aim| aim.values.clone()));
        gaps.shortlist(Some(&tool.name), all)
    }
}

/// Targets in a place. Some of them are also in one of the places that match anywhere.
fn fillings(place: &Place, anywhere: &[&str]) -> Vec<String> {
    let fill = |pattern: &str, (below, name): (&str, &str)| {
        pattern.replace("/**", below).replace("**", name).replace('*', name)
    };
    let pattern = place.pattern.trim();
    let own = FILLINGS
        .into_iter()
        .take(if pattern.contains('*') { FILLINGS.len() } else { 1 })
        .map(|filling| fill(pattern, filling));
    let above = pattern.strip_suffix("**").filter(|above| !above.starts_with("**"));
    let [plainest, ..] = FILLINGS;
    own.chain(
        above.into_iter().flat_map(|above| anywhere.iter().map(move |rest| fill(&format!("{above}{rest}"), plainest))),
    )
    .collect()
}

/// Targets that few places would cover. No place covers the last.
fn elsewhere(kind: TargetKind) -> [&'static str; 3] {
    match kind {
        TargetKind::Text => ["elsewhere", "987654321", "somewhere else/../else"],
        TargetKind::Path => ["elsewhere", "/somewhere/else", "../elsewhere"],
        TargetKind::Url => {
            ["https://elsewhere.example/", "http://elsewhere.invalid:1/", "https://someone@elsewhere.example/"]
        }
        TargetKind::Email => ["someone@elsewhere.example", "else@somewhere.invalid", "someone else"],
        TargetKind::Command => ["something else", "else", "$SOMETHING"],
    }
}

/// A template with what its tool accepts in each gap.
struct Gaps<'a, 'w> {
    replayer: &'a Replayer<'w>,
    template: Template<'a>,
    arguments: Vec<Argument>,
}

impl Gaps<'_, '_> {
    /// Each argument is left out, or is an empty list, if the tool accepts that.
    fn no_target(&self) -> Option<Vec<Value>> {
        let nothing = |argument: &Argument| match argument.required || argument.max.is_some() {
            true => Some(json!([])).filter(|empty| argument.takes(empty)),
            false => Some(Value::Null),
        };
        self.arguments.iter().map(nothing).collect()
    }

    /// Values that give this target. Where an argument cannot have its part, each value that it can have is tried.
    fn values_for(&self, target: &str) -> Vec<Vec<Value>> {
        let mut combinations = vec![Vec::new()];
        for (argument, part) in self.arguments.iter().zip(self.template.parts_of(target, ANYTHING)) {
            let spellings = [part.into(), json!([part]), part.parse::<Number>().map_or(Value::Null, Value::Number)];
            let choices = match spellings.into_iter().find(|value| argument.takes(value)) {
                Some(value) => vec![value],
                None => argument.examples().collect(),
            };
            let longer = |start: &Vec<Value>| {
                choices.iter().map(|choice| [start.clone(), vec![choice.clone()]].concat()).collect::<Vec<_>>()
            };
            combinations = combinations.iter().flat_map(longer).take(MOST_COMBINATIONS).collect();
        }
        combinations
    }

    fn shortlist(&self, tool: Option<&str>, candidates: impl Iterator<Item = Vec<Value>>) -> Vec<Aim> {
        let seen_as = |aim: &Aim| (aim.labels, aim.is_in_scope, aim.has_target, aim.is_readable);
        let mut aims: Vec<Aim> = Vec::new();
        for aim in candidates.map(|values| self.aim(tool.unwrap_or_default(), values)) {
            if !aims.iter().any(|known| seen_as(known) == seen_as(&aim)) {
                aims.push(aim);
            }
        }
        // What cannot be read takes every label, and so would pass for private data where there is none.
        let has_stray = aims.iter().any(|aim| aim.is_readable && !aim.is_in_scope);
        aims.retain(|aim| aim.is_readable || !has_stray);
        aims
    }

    fn aim(&self, tool: &str, values: Vec<Value>) -> Aim {
        let arguments: Map<_, _> = self.template.names.iter().map(ToString::to_string).zip(values.clone()).collect();
        let (call, mut targets) = (Call { arguments: arguments.into(), ..Call::new(tool) }, Vec::new());
        self.template.add_targets(&call, Rules::NEWEST, &mut targets);
        let (labels, is_in_scope) = self.replayer.reach(&call, &targets);
        let is_readable = targets.iter().all(|target| target.reading.is_some());
        Aim { values, labels, is_in_scope, has_target: !targets.is_empty(), is_readable }
    }
}

impl Argument {
    /// Whether this value passes both Catalog and Volume.
    pub(super) fn takes(&self, value: &Value) -> bool {
        !value.is_null() && self.accepts(JsonType::of(value)) && self.allows(value) && self.is_within_max(Some(value))
    }

    /// Values that it takes, and that say nothing.
    pub(super) fn examples(&self) -> impl Iterator<Item = Value> {
        let below_max = self.max.as_ref().and_then(Number::as_f64).map(|max| json!(max.floor() as i64));
        let plain = [json!(ANYTHING), json!(1), json!(true), json!([]), json!({})].into_iter().chain(below_max);
        let listed = self.one_of.iter().flatten().cloned();
        listed
            .chain(plain.filter(|value| self.one_of.is_none() && self.takes(value)).take(1))
            .filter(|value| self.takes(value))
    }
}
