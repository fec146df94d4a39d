//! The workshops in `scenarios/workshops/`.

use broker_engine::{InputError, impl_named, json};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::{rules::Rules, workshop::Workshop};

/// A workshop that comes with the lab. The first is the one to start with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum BuiltIn {
    #[strum(message = "The assessment agent")]
    Assessment,
    #[strum(message = "A coding agent")]
    Coding,
    #[strum(message = "A support desk")]
    Support,
}

impl_named!(BuiltIn, "workshop");

impl BuiltIn {
    /// The workshop as its agent ships: everything offered, and nothing checked.
    pub fn open(self) -> Workshop {
        self.as_of(Rules::NEWEST)
    }

    /// The same with the traces and the solution that it had under these rules, so that a policy which was handed in keeps its score.
    #[expect(clippy::expect_used, reason = "the files are compiled in, and the tests read each")]
    pub fn as_of(self, rules: Rules) -> Workshop {
        let file: &[u8] = match self {
            Self::Assessment => include_bytes!("../../../scenarios/workshops/assessment.json"),
            Self::Coding => include_bytes!("../../../scenarios/workshops/coding.json"),
            Self::Support => include_bytes!("../../../scenarios/workshops/support.json"),
        };
        let second: Option<&[u8]> = match self {
            Self::Assessment => None,
            Self::Coding => Some(include_bytes!("../../../scenarios/workshops/coding-added.json")),
            Self::Support => Some(include_bytes!("../../../scenarios/workshops/support-added.json")),
        };
        let third: &[u8] = match self {
            Self::Assessment => include_bytes!("../../../scenarios/workshops/assessment-solution.json"),
            Self::Coding => include_bytes!("../../../scenarios/workshops/coding-solution.json"),
            Self::Support => include_bytes!("../../../scenarios/workshops/support-solution.json"),
        };
        let additions = match rules {
            Rules::V1 => [None, None],
            Rules::V2 => [second, None],
            Rules::V3 => [second, Some(third)],
        };
        let mut workshop = Workshop::read(file).expect("a file in scenarios/workshops/");
        for added in additions.into_iter().flatten() {
            let added: Workshop = json::read(added).and_then(json::typed).expect("a file in scenarios/workshops/");
            workshop.traces.extend(added.traces);
            workshop.solution = added.solution;
        }
        workshop
    }
}

impl Workshop {
    /// Reads the value of a link's `workshop` key: the name of a built-in workshop, or a whole one, packed.
    pub fn from_link_value(value: &str) -> Result<Self, InputError> {
        const LONGEST_NAME: usize = 40;
        if value.len() <= LONGEST_NAME {
            return value.parse().map(BuiltIn::open);
        }
        json::unpack(value).and_then(Self::from_json).map_err(|error| error.at("workshop"))
    }
}
