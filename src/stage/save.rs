//! The picture as one SVG file.

use broker_stage::{Anchor, Drawing, Ink, Mark};
use leptos::{prelude::*, svg};

use super::figures::ShapePath;
use crate::{
    browser::files,
    ui::{Button, Glossary},
};

#[component]
pub fn SavePicture(
    /// The file's name without its ending, and what to draw.
    #[prop(into)]
    drawing: Signal<Option<(String, Drawing)>>,
    #[prop(into)] is_ready: Signal<bool>,
) -> impl IntoView {
    let (saving, file) = (RwSignal::new(None::<(String, Drawing)>), NodeRef::<svg::Svg>::new());
    // It is drawn out of sight, for just as long as it takes to save it.
    Effect::new(move || {
        if let Some((svg, (name, _))) = file.get().zip(saving.get_untracked()) {
            files::download_svg(&format!("{name}.svg"), &svg);
            saving.set(None);
        }
    });
    view! {
        <Button on_press=move || saving.set(drawing.get()) is_disabled=move || !is_ready.get()>"Save the picture"</Button>
        <div hidden>{move || saving.get().map(|(_, drawing)| view! { <SvgFile drawing file /> })}</div>
    }
}

#[component]
fn SvgFile(drawing: Drawing, file: NodeRef<svg::Svg>) -> impl IntoView {
    let Drawing { height, description, marks } = drawing;
    let (width, height) = (Drawing::WIDTH, height.ceil());
    view! {
        <svg node_ref=file viewBox=format!("0 0 {width} {height}") width=width height=height role="img" font-family="system-ui, sans-serif">
            {svg::title().child("Execution Broker Lab")}
            <desc>{Glossary::here().say(&description)}</desc>
            <rect width=width height=height rx="16" fill=Ink::Night.hex() />
            {marks.into_iter().map(draw).collect_view()}
        </svg>
    }
}

fn draw(mark: Mark) -> AnyView {
    match mark {
        Mark::Box { x, y, width, height, ink } => {
            view! { <rect x=x y=y width=width height=height rx=(width.min(height) / 4.0).min(10.0) fill=ink.hex() /> }
                .into_any()
        }
        Mark::Shapes { x, y, scale, shapes } => {
            let paths = shapes.into_iter().map(|shape| view! { <ShapePath shape /> }).collect_view();
            view! { <g transform=format!("translate({x} {y}) scale({scale})")>{paths}</g> }.into_any()
        }
        Mark::Text { x, y, size, is_bold, anchor, ink, text } => {
            let (weight, anchor) = (is_bold.then_some("600"), (anchor == Anchor::Middle).then_some("middle"));
            view! { <text x=x y=y font-size=size font-weight=weight text-anchor=anchor fill=ink.hex()>{Glossary::here().say(&text)}</text> }
                .into_any()
        }
    }
}
