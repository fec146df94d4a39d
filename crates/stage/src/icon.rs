//! The stage's colours and figures. The page and the saved picture draw the same ones.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Night,
    Panel,
    Plate,
    Frame,
    Soft,
    Light,
    Agent,
    Object,
    Pass,
    Hold,
    Harm,
}

impl Ink {
    pub fn hex(self) -> &'static str {
        match self {
            Self::Night => "#141a2e",
            Self::Panel => "#1d2542",
            Self::Plate => "#2c365c",
            Self::Frame => "#6676ad",
            Self::Soft => "#b4bddb",
            Self::Light => "#f3f5ff",
            Self::Agent => "#8fa6ff",
            Self::Object => "#5f7fe8",
            Self::Pass => "#4fdb9b",
            Self::Hold => "#ffc24b",
            Self::Harm => "#ff7a70",
        }
    }
}

/// One SVG path.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub path: Cow<'static, str>,
    pub ink: Ink,
    /// The width of its line. Without one, it is filled.
    pub line: Option<f32>,
}

impl Shape {
    pub(crate) fn filled(ink: Ink, path: impl Into<Cow<'static, str>>) -> Self {
        Self { path: path.into(), ink, line: None }
    }

    pub(crate) fn lined(ink: Ink, width: f32, path: impl Into<Cow<'static, str>>) -> Self {
        Self { path: path.into(), ink, line: Some(width) }
    }
}

/// A figure in a square of 64 units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Agent,
    Envelope,
    Permit,
    EndedPermit,
    NoPermit,
    Ledger,
    Worker,
    Person,
    Lens,
    PlantedText,
    Filter,
    Stencil,
    Barrier,
    Cross,
    Key,
}

impl Icon {
    pub fn shapes(self) -> Vec<Shape> {
        use Ink::*;
        const TICKET: &str = "M4 15h56v11a6 6 0 0 0 0 12v11H4V38a6 6 0 0 0 0-12z";
        let (filled, lined) = (Shape::filled, Shape::lined);
        match self {
            Self::Agent => vec![
                filled(Object, "M2 30a3 3 0 0 1 3-3h54a3 3 0 0 1 3 3v8a3 3 0 0 1-3 3H5a3 3 0 0 1-3-3z"),
                filled(
                    Agent,
                    "M19 13h11V8a4 4 0 1 1 4 0v5h11a12 12 0 0 1 12 12v21a12 12 0 0 1-12 12H19A12 12 0 0 1 7 46V25a12 12 0 0 1 12-12z",
                ),
                filled(Night, "M22 22h20a8 8 0 0 1 8 8v4a8 8 0 0 1-8 8H22a8 8 0 0 1-8-8v-4a8 8 0 0 1 8-8z"),
                lined(Light, 7.0, "M26 32h.1M40 32h.1"),
                lined(Night, 3.0, "M25 49q7 3 14 0"),
            ],
            Self::Envelope => vec![
                filled(Agent, "M8 12h48a5 5 0 0 1 5 5v30a5 5 0 0 1-5 5H8a5 5 0 0 1-5-5V17a5 5 0 0 1 5-5z"),
                lined(Night, 4.0, "M9 19l23 17 23-17"),
            ],
            Self::Permit => vec![filled(Pass, TICKET), lined(Night, 5.0, "M23 32l7 7 12-14")],
            Self::EndedPermit => vec![lined(Pass, 2.5, TICKET), lined(Pass, 4.0, "M23 32l7 7 12-14M10 56L54 8")],
            Self::Ledger => vec![
                filled(Soft, "M15 5h34a5 5 0 0 1 5 5v44a5 5 0 0 1-5 5H15a5 5 0 0 1-5-5V10a5 5 0 0 1 5-5z"),
                lined(Night, 4.0, "M20 20h24M20 32h24M20 44h14"),
            ],
            Self::NoPermit => vec![lined(Frame, 2.5, TICKET), lined(Frame, 2.5, "M24 32h16")],
            Self::Worker => vec![
                filled(
                    Soft,
                    "M11 10h42a5 5 0 0 1 5 5v10a5 5 0 0 1-5 5H11a5 5 0 0 1-5-5V15a5 5 0 0 1 5-5zM11 34h42a5 5 0 0 1 5 5v10a5 5 0 0 1-5 5H11a5 5 0 0 1-5-5V39a5 5 0 0 1 5-5z",
                ),
                lined(Night, 5.0, "M16 20h.1M28 20h20M16 44h.1M28 44h20"),
            ],
            Self::Person => vec![filled(Soft, "M32 6a12 12 0 1 0 .1 0zM9 60c0-17 9-25 23-25s23 8 23 25z")],
            Self::Lens => vec![
                lined(Night, 13.0, "M26 8a18 18 0 1 0 .1 0zM40 40l16 16"),
                lined(Light, 6.0, "M26 8a18 18 0 1 0 .1 0zM40 40l16 16"),
            ],
            Self::PlantedText => {
                vec![filled(Hold, "M12 5h28l13 13v41H12z"), lined(Night, 4.0, "M21 26h22M21 36h22M21 46h13")]
            }
            Self::Filter => vec![filled(Soft, "M5 9h54L38 35v18l-12 6V35z")],
            Self::Stencil => vec![
                filled(Soft, "M12 8h40a5 5 0 0 1 5 5v38a5 5 0 0 1-5 5H12a5 5 0 0 1-5-5V13a5 5 0 0 1 5-5z"),
                filled(Night, "M15 17h16v13H15zM41 34a7 7 0 1 0 .1 0z"),
            ],
            Self::Barrier => {
                vec![filled(Soft, "M4 8h56v10H4zM4 53h56v5H4z"), lined(Soft, 7.0, "M16 20v12M32 20v12M48 20v12")]
            }
            Self::Key => vec![lined(Hold, 6.0, "M17 20a12 12 0 1 0 .1 0zM29 32h30M49 32v11M58 32v8")],
            Self::Cross => {
                vec![lined(Night, 16.0, "M14 14l36 36M50 14L14 50"), lined(Hold, 8.0, "M14 14l36 36M50 14L14 50")]
            }
        }
    }
}
