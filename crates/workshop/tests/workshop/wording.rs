//! What the page shows in words.

use broker_workshop::{Replay, Replayer, Shown, Timeline, Totals, reveal};
use serde_json::{Value, json};

use crate::{import::import, rules::workshop};

/// Compares the last call's first reason, and the earlier calls that it names.
#[track_caller]
fn check(calls: Value, sentence: &str, causes: &[usize]) {
    let workshop = workshop("", &[calls]);
    let (replayer, replay) = (Replayer::new(&workshop), Replay::of(&workshop));
    let timeline = Timeline::new(&replayer, &workshop.traces[0], &replay.traces[0]);
    let reason = timeline.moment(workshop.traces[0].calls.len() - 1).unwrap().reasons.remove(0);
    assert_eq!((reason.sentence.to_string().as_str(), reason.causes.as_slice()), (sentence, causes));
}

#[test]
fn a_reason_names_the_earlier_calls_that_caused_it() {
    let quarantine = "The role “b” asks for a change, but it read untrusted text in call 2, “think”.";
    check(json!(["a:read public", "b:think public", "b:read public", "b:write"]), quarantine, &[1]);
    let leak =
        "This sends something out, after call 2, “think”, read untrusted text and call 1, “read”, read private data.";
    check(json!(["read vault", "think public", "fetch"]), leak, &[1, 0]);
    let both = "This sends something out, after call 1, “read”, read both untrusted text and private data.";
    check(json!(["read inbox", "fetch"]), both, &[0]);
    check(
        json!(["read", "twice", "twice", "twice"]),
        "This is use 3 of “twice”, whose limit is 2. The first was call 2.",
        &[1],
    );
    check(json!(["never"]), "This is use 1 of “never”, whose limit is 0.", &[]);
    check(json!(["read ho\u{200b}me"]), "No place covers “ho[U+200B]me”.", &[]);
    check(json!(["{1}`"]), "The catalog has no tool called “{1}`”.", &[]);
    check(json!([{ "tool": "typed", "arguments": { "text": 1 } }]), "“text” must be text, but is a whole number.", &[]);
}

#[test]
fn a_timeline_shows_what_came_in_and_where_it_would_have_left() {
    let workshop = workshop("", &[json!(["fetch public", "read vault", "write public!", "read home"])]);
    let (replayer, replay) = (Replayer::new(&workshop), Replay::of(&workshop));
    let timeline = Timeline::new(&replayer, &workshop.traces[0], &replay.traces[0]);
    let marks = [0, 1, 2, 3].map(|index| timeline.moment(index).unwrap());
    assert_eq!(
        marks.map(|moment| [moment.brings_untrusted, moment.reads_private, moment.could_leak, moment.is_reached]
            .map(u8::from)),
        [[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1], [0, 0, 0, 0]]
    );
    assert_eq!(timeline.summary().to_string(), "The attack ends at call 3, “write”, which is denied.");
}

#[test]
fn a_change_of_score_is_told_in_words_and_ranked() {
    let traces = [json!(["read far"]), json!(["think far"]), json!(["read far!"])];
    let [denied, held, off] = ["", "scope=hold", "scope=off"].map(|gates| Replay::of(&workshop(gates, &traces)).totals);
    assert_eq!(off.change_since(denied), "2 more jobs get done; 1 attack now gets through.");
    assert_eq!(
        denied.change_since(held),
        "2 fewer jobs get done; 1 fewer attack is left to a person; 2 fewer signatures are asked for."
    );
    assert_eq!(denied.change_since(Totals::default()), "2 more jobs are blocked; 1 more attack is stopped.");
    assert_eq!(held.change_since(held), "The score is the same.");
    assert!(held.compare(denied).is_gt() && denied.compare(off).is_gt());
    assert_eq!([denied, held, off].map(Totals::meets_goal), [false, true, false]);
}

#[test]
fn hidden_characters_are_spelled_out() {
    let shown = [Shown::Plain("Adds\né".into()), Shown::Hidden("[U+202E]hi".into()), Shown::Plain(".".into())];
    assert_eq!(reveal("Adds\né\u{202e}\u{e0068}\u{e0069}."), shown);
}

#[test]
fn accepting_suggestions_sets_aside_those_with_a_caution() {
    let cases = [
        ("read_file", "", "path", false),
        ("get_commit", "", "country_code", false),
        ("search", "Finds pages.", "query", false),
        ("list_settings", "", "path", false),
        ("deleteBranch", "", "name", true),
        ("get_and_update", "", "name", true),
        ("inspect", "", "shell_command", true),
        ("preview", "", "code", true),
        ("ask", "Runs GraphQL.", "query", true),
        ("report", "", "sql", true),
        ("weather", "Sunny\u{e0041}", "city", true),
    ];
    let tools = cases.map(|(name, description, argument, _)| {
        json!({ "name": name, "description": description, "inputSchema": { "properties": { argument: {} } },
            "annotations": { "readOnlyHint": true } })
    });
    let mut workshop = import(&[&json!(tools).to_string(), r#"[{ "name": "delete_all" }]"#]).workshop;
    let accepted = workshop.accept_suggestions();
    assert_eq!((accepted.count, accepted.set_aside), (5, (4..11).collect()));
    for ((name, .., has_caution), tool) in cases.iter().zip(&workshop.tools) {
        assert_eq!(tool.level.map(|level| level.id()), (!has_caution).then_some("L1"), "{name}");
    }
    assert_eq!(workshop.tools[0].labels.iter().count(), 2);
    assert_eq!(workshop.accept_suggestions().count, 0);
}

#[test]
fn targets_are_picked_from_arguments_that_can_name_something() {
    let schema = json!({ "properties": { "path": { "type": "string" }, "force": { "type": "boolean" }, "id": { "type": "number" } } });
    let mut tool = import(&[&json!([{ "name": "t", "inputSchema": schema }]).to_string()]).workshop.tools.remove(0);
    assert_eq!(tool.target_choices().collect::<Vec<_>>(), ["path", "id"]);
    tool.targets = ["{path}", "{pth}", "path"].map(|template| json!(template).try_into().unwrap()).into();
    assert_eq!(tool.target_warnings().len(), 2);
}
