//! What a link may ask the page to show.

use broker_engine::{Design, Field, InputError, Link, LinkKey, Ticket};
use broker_teaching::{Challenges, Exercise};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Decide,
    Run,
    Quarantine,
    Practice,
    Teach,
    Reference,
}

/// One row of a table of things that links name.
pub type Named<T> = (T, &'static str, &'static str);

pub const TABS: &[Named<Tab>] = &[
    (Tab::Decide, "decide", "Decide"),
    (Tab::Run, "run", "Run"),
    (Tab::Quarantine, "quarantine", "Quarantine"),
    (Tab::Practice, "practice", "Practice"),
    (Tab::Teach, "teach", "Teach"),
    (Tab::Reference, "reference", "Reference"),
];

pub const THEMES: &[Named<()>] = &[((), "auto", "Automatic"), ((), "light", "Light"), ((), "dark", "Dark")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Picker,
    Story,
    Verdict,
    Ladder,
    Planes,
    Reasons,
    Fix,
    Resolved,
    ApprovalCard,
    Catalog,
    Record,
    Prove,
    Run,
    Steps,
    Matrix,
    Kit,
    Quarantine,
    Challenge,
    Reference,
}

/// In the order that an embed draws them.
pub const PANELS: &[Named<Panel>] = &[
    (Panel::Picker, "picker", "Scenario picker"),
    (Panel::Story, "story", "Story"),
    (Panel::Verdict, "verdict", "Verdict"),
    (Panel::Ladder, "ladder", "Ladder"),
    (Panel::Planes, "planes", "Four planes"),
    (Panel::Reasons, "reasons", "Reasons"),
    (Panel::Fix, "fix", "Smallest fix"),
    (Panel::Resolved, "resolved", "Said and found"),
    (Panel::ApprovalCard, "approval_card", "Approval card"),
    (Panel::Catalog, "catalog", "Catalog"),
    (Panel::Record, "record", "Record"),
    (Panel::Prove, "prove", "Exhaustive check"),
    (Panel::Run, "run", "Run with faults"),
    (Panel::Steps, "steps", "Stepping up"),
    (Panel::Matrix, "matrix", "Evidence matrix"),
    (Panel::Kit, "kit", "Field kit"),
    (Panel::Quarantine, "quarantine", "Quarantine"),
    (Panel::Challenge, "challenge", "Challenge"),
    (Panel::Reference, "reference", "Reference"),
];

pub fn find<T: Copy>(table: &[Named<T>], noun: &str, text: &str) -> Result<Named<T>, InputError> {
    table.iter().copied().find(|(_, id, _)| id.eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
        let ids: Vec<_> = table.iter().map(|(_, id, _)| *id).collect();
        InputError::about(text, &format!("is not a known {noun}")).advise(format!("Choose from: {}.", ids.join(", ")))
    })
}

impl Tab {
    /// The tab that a key belongs to, if it belongs to one.
    pub fn of(key: LinkKey) -> Option<Self> {
        match key {
            LinkKey::Fault => Some(Self::Run),
            LinkKey::Ticket | LinkKey::Design | LinkKey::ReaderOutput => Some(Self::Quarantine),
            LinkKey::Challenge | LinkKey::Exercise => Some(Self::Practice),
            LinkKey::Topic => Some(Self::Reference),
            _ => None,
        }
    }

    /// The key that opens this tab. The first tab needs none.
    pub fn link_option(self) -> Option<(LinkKey, String)> {
        TABS.iter().skip(1).find(|(tab, ..)| *tab == self).map(|(_, id, _)| (LinkKey::View, (*id).into()))
    }

    /// What an embed of this tab shows unless its author chooses.
    pub fn default_show(self) -> &'static str {
        match self {
            Self::Decide | Self::Teach => "story,verdict,reasons",
            Self::Run => "run",
            Self::Quarantine => "quarantine",
            Self::Practice => "challenge",
            Self::Reference => "reference",
        }
    }
}

/// The parts of an embed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Show {
    pub fields: Vec<Field>,
    pub panels: Vec<Panel>,
}

impl Show {
    pub fn parse(list: &str) -> Result<Self, InputError> {
        let mut show = Self::default();
        for name in list.split([',', ' ']).filter(|name| !name.trim().is_empty()) {
            match name.parse() {
                Ok(field) if show.fields.contains(&field) => {}
                Ok(field) => show.fields.push(field),
                Err(_) => show.panels.push(find(PANELS, "field or panel", name)?.0),
            }
        }
        Ok(show)
    }

    /// The tabs that its panels come from.
    pub fn tabs(&self) -> Vec<Tab> {
        let tab = |panel: &Panel| match panel {
            Panel::Run | Panel::Steps | Panel::Matrix | Panel::Kit => Tab::Run,
            Panel::Quarantine => Tab::Quarantine,
            Panel::Challenge => Tab::Practice,
            Panel::Reference => Tab::Reference,
            _ => Tab::Decide,
        };
        self.panels.iter().map(tab).collect()
    }

    /// The verdict appears wherever a field does.
    pub fn has(&self, panel: Panel) -> bool {
        self.panels.contains(&panel) || panel == Panel::Verdict && !self.fields.is_empty()
    }
}

/// Reads a fragment, and refuses it whole if any key has a bad value.
pub fn parse(fragment: &str) -> Result<Link, InputError> {
    let link: Link = fragment.parse()?;
    link.faults()?;
    for (key, value) in &link.options {
        match key {
            LinkKey::View => drop(find(TABS, "view", value)?),
            LinkKey::Theme => drop(find(THEMES, "theme", value)?),
            LinkKey::Show => drop(Show::parse(value)?),
            LinkKey::Ticket => drop(Ticket::find(value)?),
            LinkKey::Design => drop(value.parse::<Design>()?),
            LinkKey::Challenge => drop(Challenges::find(value)?),
            LinkKey::Exercise => drop(Exercise::from_link_value(value)?.open()?),
            _ => {}
        }
    }
    Ok(link)
}
