use broker_engine::impl_named;
use broker_workshop::{Tool, Workshop};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// Which of a workshop's tools are listed.
#[derive(Clone, Copy, Default, PartialEq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ToolFilter {
    #[default]
    #[strum(message = "All tools")]
    All,
    #[strum(message = "Used by no job")]
    Unused,
    #[strum(message = "Without a level")]
    Unclassified,
    #[strum(message = "In doubt")]
    Cautioned,
    #[strum(message = "Guessed by a draft")]
    Guessed,
}

impl_named!(ToolFilter, "filter");

impl ToolFilter {
    pub fn positions(self, workshop: &Workshop, search: &str) -> Vec<usize> {
        let used = workshop.tools_of_jobs();
        let is_found = |tool: &Tool| match self {
            Self::All => true,
            Self::Unused => !used.contains(tool.name.as_str()),
            Self::Unclassified => tool.level.is_none(),
            Self::Guessed => tool.guessed && tool.offered,
            Self::Cautioned => !tool.cautions().is_empty() || tool.disagreement().is_some(),
        };
        let tools = workshop.tools.iter().enumerate();
        tools.filter(|(_, tool)| tool.is_found_by(search) && is_found(tool)).map(|(index, _)| index).collect()
    }
}
