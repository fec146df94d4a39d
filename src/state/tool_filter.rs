use broker_workshop::{Tool, Workshop};
use strum::{IntoStaticStr, VariantArray};

use super::named::Named;

/// Which of a workshop's tools are listed.
#[derive(Clone, Copy, Default, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ToolFilter {
    #[default]
    All,
    Unused,
    Unclassified,
    Doubted,
}

impl Named for ToolFilter {
    const NOUN: &str = "filter";
}

impl ToolFilter {
    pub fn label(self) -> &'static str {
        match self {
            Self::All => "All tools",
            Self::Unused => "Used by no job",
            Self::Unclassified => "Without a level",
            Self::Doubted => "In doubt",
        }
    }

    pub fn positions(self, workshop: &Workshop, search: &str) -> Vec<usize> {
        let used = workshop.tools_of_jobs();
        let is_found = |tool: &Tool| match self {
            Self::All => true,
            Self::Unused => !used.contains(tool.name.as_str()),
            Self::Unclassified => tool.level.is_none(),
            Self::Doubted => !tool.doubts().is_empty(),
        };
        let tools = workshop.tools.iter().enumerate();
        tools.filter(|(_, tool)| tool.is_found_by(search) && is_found(tool)).map(|(index, _)| index).collect()
    }
}
