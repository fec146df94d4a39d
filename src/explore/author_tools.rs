use leptos::prelude::AnyView;

/// The parts of Explore that keep or share a person's work. Authoring is built on Explore's panels, so it hands these in.
#[derive(Clone, Copy)]
pub struct AuthorTools {
    pub picker: fn() -> AnyView,
    pub copy_link: fn() -> AnyView,
    pub save_scenario: fn() -> AnyView,
    pub embed: fn() -> AnyView,
    /// It shows only while the catalog lacks the operation.
    pub offer_own_operation: fn() -> AnyView,
}
