//! Seeded random states, most of them near an allow, where the gates have something to tell apart.

use broker_engine::{Edit, Fault, Field, FieldKind, Gate, Scenario, State};
use fastrand::Rng;

pub const TEXTS: &[&str] = &[
    "",
    " ",
    "revision=0",
    "revision=1",
    "snapshot-7",
    "你好 — café 🙂 a&b=c#d+e",
    "<img src=x onerror=alert(1)>\"'",
    "`{target}` %2C\n\t\\",
];

pub fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    rng.choice(items).unwrap().clone()
}

pub fn edit_of(rng: &mut Rng, state: &State, field: Field) -> Edit {
    let world = state.world();
    let value: String = match (field, field.kind()) {
        (Field::Operation, _) if rng.u8(..10) > 0 => pick(rng, &world.contracts).operation,
        (Field::Target, _) if rng.u8(..10) > 1 => pick(rng, &world.assets).alias,
        (Field::Target, _) if rng.bool() => format!(" {}", pick(rng, &world.assets).alias.to_uppercase()),
        (_, FieldKind::Text) => pick(rng, TEXTS).into(),
        (_, FieldKind::Number(largest)) => {
            pick(rng, &[0, 1, 1, 2, 3, 14, 15, 50, 51, 200, 201, 479, 480, largest]).min(largest).to_string()
        }
        (_, FieldKind::Switch) => rng.bool().to_string(),
        (_, FieldKind::Choice(choices)) => pick(rng, &choices).0.into(),
        (_, FieldKind::Identity) => pick(rng, &world.identities).name,
        (_, FieldKind::Arguments) => {
            pick(rng, &["{}", r#"{"value":"é"}"#, r#"{"prefix":"a","attribute":"b"}"#, r#"{"attribute":""}"#]).into()
        }
    };
    Edit::new(field, value)
}

pub fn states(seed: u64, count: usize) -> impl Iterator<Item = (State, Rng)> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |_| {
        let mut state = State::new(pick(&mut rng, Scenario::shipped()));
        for _ in 0..pick(&mut rng, &[0, 1, 2, 3, 5, 12]) {
            let field = pick(&mut rng, Field::ALL);
            let edit = if rng.u8(..8) == 0 { Edit::sign() } else { edit_of(&mut rng, &state, field) };
            state = state.with(&[edit]).unwrap();
        }
        (state, rng.fork())
    })
}

/// The same with some gates off: most of those that fail, and a few that do not.
pub fn weakened_states(seed: u64, count: usize) -> impl Iterator<Item = (State, Rng)> {
    states(seed, count).map(|(mut state, mut rng)| {
        let failed: Vec<_> = state.decide().failures().map(|result| result.gate).collect();
        for gate in Gate::ALL {
            state.switch_gate(*gate, rng.u8(..10) >= if failed.contains(gate) { 8 } else { 1 });
        }
        (state, rng)
    })
}

/// Up to four faults that this state's job can suffer.
pub fn faults(rng: &mut Rng, state: &State) -> Vec<Fault> {
    let level = state.decide().level;
    let picked = (0..rng.usize(..5)).map(|_| pick(rng, Fault::ALL));
    picked.filter(|fault| fault.needs().is_none_or(|needed| needed == level)).collect()
}
