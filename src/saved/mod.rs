//! What this browser keeps of a person's work, and what the page says of that.

mod old_versions;
mod published_at;
mod save_status;
mod saved_work;
mod saving;
mod settings;
mod undos;

pub use published_at::PublishedAtField;
pub use save_status::{HowLongItLasts, NotSaved, SaveStatus, UndoOffer};
pub use saved_work::{Keeping, SavedWork};
pub use saving::open_saved_work;
pub use settings::{ChosenTheme, Published, SavedSetting, current_theme};
pub use undos::UndoPlace;
