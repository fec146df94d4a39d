//! The small world that is built from someone's answers. Every name in it comes from theirs, or is a plain word.

use broker_engine::{Effect, Environment, IdentityClass, Level};
use serde_json::{Value, json};

use super::operation::OwnOperation;

pub(super) const BROAD_LOGIN: &str = "broad-login";
pub(super) const ADMINISTRATORS_SESSION: &str = "admin-session";

/// Where nobody knows how many objects a call reaches, it is taken to ask for these, and is given this cap.
const UNKNOWN_COUNT: u32 = 1_000_000;
const CAP_FOR_UNKNOWN_COUNT: u32 = 10;

/// An operation on a target, with the narrowest login and cap that will do.
#[derive(Clone)]
pub(super) struct Job {
    pub operation: String,
    about: String,
    pub target: String,
    environment: Environment,
    effect: Effect,
    pub objects: u32,
    pub is_on_canary: bool,
}

impl Job {
    pub fn level(&self) -> Level {
        Level::of_effect(self.effect, Some(self.environment))
    }

    pub fn login(&self) -> &'static str {
        login_at(self.level()).0
    }

    fn contract(&self) -> Value {
        let success: &[&str] = match self.level() {
            Level::L0 => &[],
            Level::L1 => &["result_count", "verifier_result"],
            Level::L2 => &["pre_state", "post_state", "verifier_result", "rollback_result"],
            Level::L3 => &["object_ids", "verifier_result"],
        };
        json!({
            "operation": self.operation, "about": self.about, "version": 1, "effect": self.effect,
            "environments": [self.environment], "identity_class": login_at(self.level()).1,
            "max_objects": self.objects, "idempotent": false,
            "evidence": { "success": success, "failure": ["error_code"], "timeout": ["deadline"] },
        })
    }

    fn asset(&self, about: &str) -> Value {
        json!({
            "alias": self.target, "about": about, "environment": self.environment, "in_scope": true,
            "canary_owner": self.is_on_canary.then_some("your-team"),
            "tenant": "yours", "account": self.environment, "host": "own.example", "object": self.target,
        })
    }
}

fn login_at(level: Level) -> (&'static str, IdentityClass, &'static str) {
    match level {
        Level::L0 => ("no-login", IdentityClass::None, "holds nothing"),
        Level::L1 => ("reading-login", IdentityClass::AuditReader, "reads, and does no more"),
        Level::L2 => ("canary-login", IdentityClass::LabOperator, "changes test objects, and no more"),
        Level::L3 => ("job-login", IdentityClass::Operator, "does this job, and no more"),
    }
}

impl OwnOperation {
    /// How many objects one call asks for today.
    pub(super) fn objects_today(&self) -> u32 {
        self.object_count.unwrap_or(if self.level() == Level::L0 { 0 } else { UNKNOWN_COUNT })
    }

    /// The operation itself, on its own target.
    pub(super) fn job(&self) -> Job {
        let objects = match self.level() {
            Level::L0 => self.objects_today(),
            Level::L2 => 1,
            Level::L1 | Level::L3 => self.object_count.unwrap_or(CAP_FOR_UNKNOWN_COUNT),
        };
        let Self { operation, title: about, target, environment, effect, .. } = self.clone();
        Job { operation, about, target, environment, effect, objects, is_on_canary: false }
    }

    /// The most that an agent may do toward it, in order.
    pub(super) fn agents_jobs(&self) -> Vec<Job> {
        let own = self.job();
        let on_canary = |job: Job| Job {
            target: format!("{}-canary", self.target),
            environment: Environment::Lab,
            objects: 1,
            is_on_canary: true,
            ..job
        };
        let toward = |ending: &str, about: &str, effect, objects| Job {
            operation: format!("{}.{ending}", self.operation),
            about: about.into(),
            effect,
            objects,
            ..own.clone()
        };
        match self.level() {
            Level::L0 | Level::L1 => vec![own],
            Level::L2 => vec![on_canary(own)],
            Level::L3 => {
                let plan = Job {
                    target: format!("{}-notes", self.target),
                    environment: Environment::Offline,
                    ..toward("plan", "Write a plan from saved notes.", Effect::None, 0)
                };
                let check = toward("check", "Read the target's state.", Effect::Read, 1);
                let rehearsal = (self.effect == Effect::ReversibleChange)
                    .then(|| on_canary(toward("rehearse", "Make the change on a canary.", self.effect, 1)));
                [plan, check].into_iter().chain(rehearsal).collect()
            }
        }
    }

    /// A target like the highest job's own, which nobody has agreed to.
    pub(super) fn target_out_of_scope(&self) -> String {
        format!("{}-not-yours", self.target)
    }

    pub(super) fn world(&self) -> Value {
        let (own, jobs) = (self.job(), self.agents_jobs());
        let mut assets = vec![own.asset("your own target")];
        for job in jobs.iter().filter(|job| job.target != own.target) {
            assets.push(job.asset(if job.is_on_canary {
                "a test object, added for this design"
            } else {
                "what you have saved about it"
            }));
        }
        assets.extend(jobs.last().map(|highest| {
            let mut asset = Job { target: self.target_out_of_scope(), ..highest.clone() }.asset("someone else's");
            asset.as_object_mut().into_iter().for_each(|keys| {
                keys.extend(
                    [("in_scope", false.into()), ("tenant", "theirs".into()), ("account", "theirs".into())]
                        .map(|(key, value)| (key.into(), value)),
                );
            });
            asset
        }));

        let mut jobs = Vec::from_iter(jobs.into_iter().filter(|job| job.operation != own.operation));
        jobs.push(own);
        let narrow = jobs.iter().map(|job| {
            let (name, class, about) = login_at(job.level());
            json!({ "name": name, "about": about, "class": class, "lab_only": job.level() == Level::L2 })
        });
        let wide = [
            json!({ "name": BROAD_LOGIN, "about": "does far more than this job", "class": "operator", "broadly_privileged": true }),
            json!({ "name": ADMINISTRATORS_SESSION, "about": "an administrator's own login", "class": "operator", "broadly_privileged": true, "ambient": true }),
        ];
        json!({
            "engagement": "your-rules",
            "window": { "first_minute": 0, "last_minute": 1439 },
            "recovery_verified_at": "before this job",
            "verification_path": "separate-checker",
            "assets": assets,
            "contracts": Value::from_iter(jobs.iter().map(Job::contract)),
            "identities": Value::from_iter(narrow.chain(wide)),
        })
    }
}
