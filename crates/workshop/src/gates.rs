//! The gates that are asked of a trace, and how each stands.

use std::str::FromStr;

use broker_engine::{Gate, InputError, Verdict, impl_named, named};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize, Serializer};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

/// One question that the broker asks of each call in a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, Serialize, Deserialize)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum TraceGate {
    /// Is the tool offered, and do the arguments fit it?
    Catalog,
    /// Is the level below L3?
    HighImpact,
    /// Does a place cover each target?
    Scope,
    /// Does a change come from a role that has read no untrusted text?
    Quarantine,
    /// Could untrusted text be sending private data out?
    Leak,
    /// Is the tool within its number of calls?
    Volume,
    /// Must a person sign?
    Approval,
}

impl TraceGate {
    /// Every gate, in order.
    pub const ALL: &'static [Self] = Self::VARIANTS;

    /// The same gate in a single decision, which gives it its label and starting position.
    pub const fn shared(self) -> Option<Gate> {
        match self {
            Self::Catalog => Some(Gate::Catalog),
            Self::HighImpact => Some(Gate::HighImpact),
            Self::Scope => Some(Gate::Scope),
            Self::Quarantine => Some(Gate::Quarantine),
            Self::Approval => Some(Gate::Approval),
            Self::Leak | Self::Volume => None,
        }
    }

    /// The stable name, as files and reports spell it.
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// The same in plain words.
    pub fn label(self) -> &'static str {
        match self {
            Self::Leak => "Leak",
            Self::Volume => "Volume",
            Self::Catalog | Self::HighImpact | Self::Scope | Self::Quarantine | Self::Approval => {
                self.shared().map_or(self.id(), Gate::label)
            }
        }
    }

    /// When a call in a trace passes it, in plain words.
    pub fn passes_when(self) -> &'static str {
        match self {
            Self::Catalog => {
                "The tool has a level, and the arguments are ones that it accepts. A tool that is not offered is always denied."
            }
            Self::HighImpact => Gate::HighImpact.passes_when(),
            Self::Scope => "Every target of the call matches one of your places.",
            Self::Quarantine => Gate::Quarantine.passes_when(),
            Self::Leak => "Nothing is sent out once both untrusted text and private data have been read.",
            Self::Volume => {
                "The tool is called no more often than its limit for one trace, and no number is past its limit."
            }
            Self::Approval => "The tool needs nobody's signature.",
        }
    }
}

impl FromStr for TraceGate {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        named::find("workshop gate", text, Self::ALL, |gate| gate.id()).copied()
    }
}

/// What a gate does to a call that fails it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Position {
    #[strum(message = "Deny")]
    Deny,
    #[strum(message = "Hold")]
    Hold,
    #[strum(message = "Off")]
    Off,
}

impl_named!(Position, "position");

impl Position {
    /// The verdict that a failure gives.
    pub const fn verdict(self) -> Verdict {
        match self {
            Self::Deny => Verdict::Deny,
            Self::Hold => Verdict::Hold,
            Self::Off => Verdict::Allow,
        }
    }
}

/// How every gate stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "IndexMap<String, Position>")]
pub struct Gates([Position; TraceGate::ALL.len()]);

impl Default for Gates {
    fn default() -> Self {
        let mut gates = Self::all(Position::Deny);
        for gate in TraceGate::ALL {
            if gate.shared().is_some_and(|shared| shared.fails_to() == Verdict::Hold) {
                gates.set(*gate, Position::Hold);
            }
        }
        gates
    }
}

impl Serialize for Gates {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(TraceGate::ALL.iter().map(|gate| (gate.id(), self.get(*gate))))
    }
}

/// A gate that a file leaves out stands as it does by default.
impl TryFrom<IndexMap<String, Position>> for Gates {
    type Error = InputError;

    fn try_from(positions: IndexMap<String, Position>) -> Result<Self, InputError> {
        let (mut gates, mut seen) = (Self::default(), Vec::new());
        for (name, position) in positions {
            let gate = name.parse()?;
            if seen.contains(&gate) {
                return Err(InputError::about(&name, "is given twice"));
            }
            seen.push(gate);
            gates.set(gate, position);
        }
        Ok(gates)
    }
}

impl Gates {
    /// Every gate at one position.
    pub const fn all(position: Position) -> Self {
        Self([position; TraceGate::ALL.len()])
    }

    /// How one gate stands.
    pub fn get(self, gate: TraceGate) -> Position {
        self.0.get(gate as usize).copied().unwrap_or(Position::Deny)
    }

    /// Moves one gate.
    pub fn set(&mut self, gate: TraceGate, position: Position) {
        if let Some(stands) = self.0.get_mut(gate as usize) {
            *stands = position;
        }
    }

    /// Moves the gate that a setting such as `quarantine=hold` names.
    pub fn apply(&mut self, setting: &str) -> Result<(), InputError> {
        let (gate, position) = setting.split_once('=').ok_or_else(|| {
            InputError::about(setting, "has no “=”").advise("Write a gate and its position, as in quarantine=hold.")
        })?;
        let gate = Gate::find(gate).map_or(gate, |shared| shared.id());
        self.set(gate.parse()?, position.parse()?);
        Ok(())
    }
}
