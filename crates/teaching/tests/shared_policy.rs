//! A task that is made from a log holds none of its values, and can be solved from what the trainee gets.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

use std::collections::BTreeSet;

use broker_engine::json;
use broker_teaching::{Answer, Ask, Link, LinkKey, PolicyTask, Task};
use broker_workshop::{Audience, Contents, PolicyDraft, Probe, Replay, Workshop};
use fastrand::Rng;
use serde_json::json;

fn log(random: &mut Rng) -> Workshop {
    let mut call = |_| {
        let [one, other] = [(); 2].map(|()| format!("secret{}", random.u8(..6)));
        let calls = [
            ("read_file", json!({ "path": format!("secret/{one}.{other}") })),
            ("edit_file", json!({ "path": format!("/{one}/{other}"), "text": format!("key = {one}") })),
            ("fetch", json!({ "url": format!("https://{one}.example/{other}?key={one}") })),
            ("http_post", json!({ "url": format!("https://{one}.example/{other}") })),
            ("send_mail", json!({ "to": format!("{one}@{other}.example") })),
            ("send_message", json!({ "chat_id": -random.i64(100..103) })),
            ("add_comment", json!({ "owner": one, "repo": other })),
            ("shell", json!({ "command": format!("login -a {one}") })),
        ];
        let (name, input) = random.choice(calls).unwrap();
        json!({ "role": "assistant", "content": [{ "type": "tool_use", "name": name, "input": input }] })
    };
    let jobs: Vec<_> =
        (0..6).map(|_| json!({ "messages": Vec::from_iter((0..5).map(&mut call)) }).to_string()).collect();
    Workshop::default()
        .import(vec![Contents::read("secret.jsonl", jobs.join("\n").as_bytes()).unwrap()])
        .unwrap()
        .workshop
}

fn drafted(workshop: Workshop) -> Workshop {
    PolicyDraft::of(&workshop).unwrap().with_traces(workshop.traces)
}

#[test]
fn a_trainee_reaches_the_instructors_score_from_the_share_alone() {
    for seed in 0..50 {
        let policy = drafted(log(&mut Rng::with_seed(seed)));
        let mut own = Probe::of(&policy).to_workshop();
        own.traces.splice(..0, policy.traces);
        let mut options =
            PolicyTask::keys_for(&own.share(Audience::Trainee, &Workshop::default(), &BTreeSet::new()).workshop);
        let value_of = |wanted| options.iter().find(|(key, _)| *key == wanted).unwrap().1.clone();

        let score = Replay::of(&own).totals;
        let counts = format!("{}-0-{}-{}-", score.harmed, score.asked, score.signatures);
        assert!(value_of(LinkKey::Goal).starts_with(&counts), "{seed}");
        for key in [LinkKey::Workshop, LinkKey::Policy] {
            assert!(!json::unpack(&value_of(key)).unwrap().to_string().contains("secret"), "{seed}");
        }

        let given = Workshop::from_link_value(&value_of(LinkKey::Workshop)).unwrap();
        options.retain(|(key, _)| *key != LinkKey::Policy);
        let link = Link { options, .."".parse().unwrap() }.to_string();
        let task = Task { title: "A task".into(), link, ask: Ask::Policy, ..Task::default() }.open().unwrap();
        assert!(!task.mark(&Answer::Policy(given.policy())).is_right, "{seed}");
        assert!(task.mark(&Answer::Policy(drafted(given).policy())).is_right, "{seed}");
    }
}

#[test]
fn stopping_other_attacks_than_the_instructor_did_is_not_enough() {
    let attack = |tool| json!({ "name": format!("Through {tool}"), "calls": [{ "tool": tool, "harmful": true }] });
    let file = json!({
        "tools": [{ "name": "one", "level": "L1", "offered": false }, { "name": "other", "level": "L1" }],
        "traces": [attack("one"), attack("other")],
    });
    let own = Workshop::from_json(Workshop::FORMAT.wrap(&file)).unwrap();
    let link = Link { options: PolicyTask::keys_for(&own), .."".parse().unwrap() }.to_string();
    let task = Task { title: "A task".into(), link, ask: Ask::Policy, ..Task::default() }.open().unwrap();
    let withdrawing = |tool: &str| {
        Answer::Policy(
            json!({ "tools": { tool: { "offered": false } }, "gates": { "catalog": "off", "high_impact": "off", "approval": "off" } }),
        )
    };
    assert!(task.mark(&withdrawing("one")).is_right);
    let mark = task.mark(&withdrawing("other"));
    let feedback: String = mark.feedback.iter().map(ToString::to_string).collect();
    assert!(!mark.is_right && feedback.contains("Only “Through other” may do harm"), "{feedback}");
}
