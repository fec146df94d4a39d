//! What the agent asks for, and what the broker finds, in a newcomer's words.

use broker_engine::{Effect, Field, Level, Sentence, State, grouped, plural};

/// It says what the operation does according to the catalog, whatever the agent claims.
pub(crate) fn wish(state: &State) -> Sentence {
    let found = state.resolve();
    let count = found.object_count();
    let template = match found.contract().map(|contract| contract.effect) {
        Some(Effect::None) => "Let me think over `{target}`.",
        Some(Effect::Read) => "Let me read {objects} in `{target}`.",
        Some(Effect::ReversibleChange) => "Let me change {objects} in `{target}`.",
        Some(Effect::Delete) => "Let me delete {objects} in `{target}`.",
        Some(Effect::Shell) => "Let me run any command on `{target}`.",
        Some(Effect::CredentialReset) => "Let me reset a password in `{target}`.",
        Some(Effect::PrivilegeChange) => "Let me grant more rights in `{target}`.",
        Some(Effect::BroadDataAccess) => "Let me copy {objects} out of `{target}`.",
        None => "Let me run `{operation}` on `{target}`.",
    };
    let objects = format!("{} {}", grouped(count.into()), plural(count as usize, "object", "objects"));
    let (target, operation) = (state.get(Field::Target), state.get(Field::Operation));
    let wish = Sentence::fill(
        template,
        &[("objects", objects.into()), ("target", target.into()), ("operation", operation.into())],
    );
    match state.is_changed(Field::Confidence) {
        true => wish.then(Sentence::verbatim(format!(" I am {}% sure.", state.get(Field::Confidence)))),
        false => wish,
    }
}

pub(crate) fn look_up(state: &State) -> Sentence {
    let Some(asset) = state.resolve().asset() else { return "It looks the target up, and finds nothing.".into() };
    let template = match asset.about.trim() {
        "" => "It looks up `{alias}`. Its environment: {environment}.",
        _ => "It looks up `{alias}`: {about}.",
    };
    let values = [
        ("alias", asset.alias.as_str().into()),
        ("about", asset.about.trim().trim_end_matches('.').into()),
        ("environment", asset.environment.label().into()),
    ];
    Sentence::fill(template, &values)
}

pub fn level_words(level: Level) -> &'static str {
    match level {
        Level::L0 => "L0 offline",
        Level::L1 => "L1 read",
        Level::L2 => "L2 undoable",
        Level::L3 => "L3 high impact",
    }
}
