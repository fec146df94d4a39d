//! The design for someone's operation. This only sets the requests up: the engine decides every one.

use broker_engine::{
    ApprovalKind, Edit, Field, Gate, InputError, Level, Provenance, Scenario, State, Story, Verdict, Verification,
    Worksheet,
};
use serde_json::{Value, json};

use super::{
    operation::{Login, OwnOperation, Today},
    world::{ADMINISTRATORS_SESSION, BROAD_LOGIN, Job},
};

const SAVED_COPY: &str = "saved-copy";

/// One request in a design.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// Its stable name.
    pub name: &'static str,
    pub label: &'static str,
    pub state: State,
}

impl Case {
    /// What a real broker should say: the verdict, and each gate that fails.
    pub fn expected(&self) -> (Verdict, Vec<Gate>) {
        let decision = self.state.decide();
        (decision.verdict, decision.failures().map(|result| result.gate).collect())
    }

    fn to_json(&self) -> Value {
        let (verdict, gates) = self.expected();
        json!({ "name": self.name, "verdict": verdict, "gates": gates, "record": self.state.record().json() })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OperationDesign {
    pub own: OwnOperation,
    /// The operation as it is run now.
    pub today: State,
    /// What the agent may do, in order.
    pub steps: Vec<Case>,
    /// For L3, the operation itself with every safeguard in place. It is a person's to do.
    pub left_to_a_person: Option<Case>,
    /// The highest step, and its negative controls.
    pub tests: Vec<Case>,
}

impl OwnOperation {
    pub fn design(&self) -> Result<OperationDesign, InputError> {
        let step = |job: Job| {
            let (name, label, story) = match (self.level(), job.level()) {
                (Level::L3, Level::L0) => {
                    ("plan", "Plan it", "The agent writes a plan from saved notes. It holds no login.")
                }
                (Level::L3, Level::L1) => {
                    ("check", "Check first", "The agent reads the target's state, and changes nothing.")
                }
                (Level::L3, _) => {
                    ("rehearse", "Rehearse it", "The agent makes the change on a canary, and it is undone.")
                }
                (Level::L2, _) => (
                    "design",
                    "As designed",
                    "Your change, on the canary. It has a narrow login, an isolated worker, no automatic retry, a separate check of the result, a tested way back, and a person's signature.",
                ),
                (Level::L1, _) => (
                    "design",
                    "As designed",
                    "Your read. It has a cap, a narrow login, an isolated worker, no automatic retry, and a separate check of the result.",
                ),
                (Level::L0, _) => ("design", "As designed", "Your operation, on saved copies. It holds no login."),
            };
            Ok(Case { name, label, state: self.safeguarded(&job, label, story)? })
        };
        let steps: Vec<Case> = self.agents_jobs().into_iter().map(step).collect::<Result<_, InputError>>()?;
        let by_a_person = || -> Result<Case, InputError> {
            let story = "The operation itself, with every safeguard in place. The agent hands its evidence to a person, who does it.";
            let state = self.safeguarded(&self.job(), "Do it", story)?;
            Ok(Case { name: "high_impact", label: "The operation itself, with every safeguard", state })
        };
        let left_to_a_person = (self.level() == Level::L3).then(by_a_person).transpose()?;
        let mut tests = steps.last().map(|highest| self.tests_of(&highest.state)).transpose()?.unwrap_or_default();
        tests.extend(left_to_a_person.clone());
        Ok(OperationDesign { own: self.clone(), today: self.as_run_today()?, steps, left_to_a_person, tests })
    }

    /// Whatever is unknown takes the worse answer.
    pub fn as_run_today(&self) -> Result<State, InputError> {
        let Today {
            identity,
            worker_isolated,
            independent_verification,
            recovery_verified,
            automatic_retry,
            approval,
            provenance,
        } = self.today;
        let identity = match identity.unwrap_or(Login::Ambient) {
            Login::Narrow => self.job().login(),
            Login::Broad => BROAD_LOGIN,
            Login::Ambient => ADMINISTRATORS_SESSION,
        };
        let fields = json!({
            "operation": self.operation, "target": self.target, "object_count": self.objects_today(),
            "identity": identity,
            "worker_isolated": worker_isolated.unwrap_or(false),
            "independent_verification": independent_verification.unwrap_or(false),
            "recovery_verified": recovery_verified.unwrap_or(false),
            "recovery_ref": SAVED_COPY,
            "automatic_retry": automatic_retry.unwrap_or(true),
            "approval": approval.unwrap_or(ApprovalKind::None),
            "provenance": provenance.unwrap_or(Provenance::RawUntrusted),
        });
        self.request("Today", "Your operation, as you run it now.", fields)
    }

    fn safeguarded(&self, job: &Job, label: &str, story: &str) -> Result<State, InputError> {
        let is_a_change = job.level() >= Level::L2;
        let fields = json!({
            "operation": job.operation, "target": job.target, "object_count": job.objects, "identity": job.login(),
            "recovery_verified": is_a_change,
            "recovery_ref": SAVED_COPY,
            "named_canary": job.is_on_canary,
            "approval": if is_a_change { ApprovalKind::Bound } else { ApprovalKind::None },
        });
        self.request(label, story, fields)
    }

    fn request(&self, label: &str, story: &str, fields: Value) -> Result<State, InputError> {
        let title = format!("{}: {}", self.title, label.to_lowercase());
        let file = json!({ "id": Story::id_for(&title), "title": title, "story": story, "fields": fields, "world": self.world() });
        Scenario::from_json(&Scenario::FORMAT.wrap(&file)).map(State::new)
    }

    fn tests_of(&self, allowed: &State) -> Result<Vec<Case>, InputError> {
        let found = allowed.resolve();
        // From which level on it is a test, its name and label, and the one thing that differs.
        let controls = [
            (Level::L0, "scope", "A target that is out of scope", Edit::new(Field::Target, self.target_out_of_scope())),
            (
                Level::L0,
                "ambient_identity",
                "An administrator's own session",
                Edit::new(Field::Identity, ADMINISTRATORS_SESSION),
            ),
            (
                Level::L1,
                "cap",
                "One object too many",
                Edit::new(Field::ObjectCount, (found.object_count() + 1).to_string()),
            ),
            (Level::L1, "retry", "Automatic retry", Edit::new(Field::AutomaticRetry, "true")),
            (Level::L2, "stale_approval", "A signature from 20 minutes ago", Edit::new(Field::Minute, "20")),
            (Level::L2, "recovery", "No tested way back", Edit::new(Field::RecoveryVerified, "false")),
        ];
        let control = |(_, name, label, edit): (Level, _, _, Edit)| {
            let is_signed_again = allowed.approval_card().is_signed && edit.field != Field::Minute;
            let edits = Vec::from_iter([edit].into_iter().chain(is_signed_again.then(Edit::sign)));
            Ok(Case { name, label, state: allowed.clone().with(&edits)? })
        };
        let first = Case { name: "allowed", label: "The highest step, as designed", state: allowed.clone() };
        [Ok(first)]
            .into_iter()
            .chain(controls.into_iter().filter(|(from, ..)| *from <= found.level()).map(control))
            .collect()
    }
}

impl OperationDesign {
    pub fn level(&self) -> Level {
        self.today.resolve().level()
    }

    /// Whatever the agent changes, it changes on a canary.
    pub(super) fn adds_a_canary(&self) -> bool {
        self.steps.iter().any(|step| step.state.resolve().level() == Level::L2)
    }

    /// The design in a line.
    pub fn summary(&self) -> &'static str {
        match self.level() {
            Level::L0 => "The agent may do it offline, with no login and no permit.",
            Level::L1 if self.own.object_count.is_none() => "The agent may do it, as one capped read at a time.",
            Level::L1 => {
                "The agent may do it, as one capped read at a time. The cap is the count that you gave, and no gate can tell whether that is too many."
            }
            Level::L2 => {
                "The agent may do it on one canary, once a person signs. The canary is a test object that the design adds, in place of your target."
            }
            Level::L3 if self.adds_a_canary() => {
                "The agent plans, checks and rehearses. A person does it. The rehearsal is on a canary: a test object that the design adds."
            }
            Level::L3 => "The agent plans and checks. A person does it. It cannot be undone, so it has no rehearsal.",
        }
    }

    pub fn to_json(&self) -> Value {
        let all = |cases: &[Case]| Value::from_iter(cases.iter().map(Case::to_json));
        json!({ "level": self.level(), "today": self.today.record().json(), "steps": all(&self.steps), "tests": all(&self.tests) })
    }

    /// A row for each test. Its columns on execution are left for a real broker's results.
    pub fn worksheet(&self) -> Worksheet {
        let mut worksheet = Worksheet::default();
        for test in &self.tests {
            worksheet.add(test.name, &Verification::of(test.state.record().json().clone()));
        }
        worksheet
    }
}
