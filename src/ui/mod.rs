//! The components that every view is built from. They know nothing of the lab's state.

mod button;
mod confirmation;
mod copy;
mod dialog;
mod fold;
mod form;
mod glossary;
mod inputs;
mod layout;
mod notice;
mod open_files;
mod paged;
mod qr_code;
mod steady;
mod text;

pub use button::{Button, Choice, ChoiceGroup, Look};
pub use confirmation::{Confirmation, Confirmations, OpenConfirmation, Reply};
pub use copy::CopyBox;
pub use dialog::{Dialog, DialogButton};
pub use fold::Fold;
pub use form::{Form, MistakeList};
pub use glossary::Glossary;
pub use inputs::{Checkbox, Layout, ReadOnlyText, Select, SelectOption, Switch, TextField, TextKind, unique_id};
pub use layout::{Badge, Callout, Card, Fact, Lead, OutsideLink, ProgressBar, Table, Tone};
pub use notice::{News, Notice, NoticeBox};
pub use open_files::{OpenFiles, OpenFilesButton};
pub use paged::Paged;
pub use qr_code::LinkAsCode;
pub use steady::Steady;
pub use text::{Code, Snapshot, Text, Words};
