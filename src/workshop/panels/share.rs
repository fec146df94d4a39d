//! A workshop in a link.

use broker_workshop::Audience;
use leptos::prelude::*;

use super::review::ShareReview;
use crate::{
    navigation::{Navigation, View},
    saved::Published,
    ui::CopyBox,
    workshop::stores::{Workbench, WorkshopShare},
};

#[component]
pub fn WorkshopLink() -> impl IntoView {
    let (navigation, published) = (expect_context::<Navigation>(), Published::open());
    let share =
        WorkshopShare::new(Workbench::of_route(navigation).ok()?, &navigation.route(), Audience::Visitor.into());
    let link = move || {
        let Some(workshop) = share.workshop() else { return String::new() };
        let mut address = navigation.shared(View::Workshop);
        share.write_into(&mut address.route, &workshop);
        format!("{}#{address}", published.home().page)
    };
    Some(view! {
        <ShareReview share>
            <CopyBox name="link" label="Link" action="Copy" text=link is_for_sending=true copies_at_once=true />
        </ShareReview>
    })
}
