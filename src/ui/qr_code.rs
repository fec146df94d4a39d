use leptos::prelude::*;
use qrcodegen::{QrCode, QrCodeEcc};

/// A denser code is too fine for a phone at the back of a room.
const DENSEST_VERSION: u8 = 25;
/// The blank border that a scanner needs, in squares.
const MARGIN: i32 = 4;

/// A link as a QR code, or a sentence if it is too long for one.
#[component]
pub fn LinkAsCode(link: String) -> impl IntoView {
    let Some(code) =
        QrCode::encode_text(&link, QrCodeEcc::Low).ok().filter(|code| code.version().value() <= DENSEST_VERSION)
    else {
        return view! { <p>"This link is too long for a QR code. Send it, or the file."</p> }.into_any();
    };
    let squares = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let dark: String = squares
        .filter(|&(x, y)| code.get_module(x, y))
        .map(|(x, y)| format!("M{} {}h1v1h-1z", x + MARGIN, y + MARGIN))
        .collect();
    let side = code.size() + 2 * MARGIN;
    view! {
        <svg class="qr-code" role="img" aria-label="The link, as a QR code" viewBox=format!("0 0 {side} {side}") shape-rendering="crispEdges">
            <rect width="100%" height="100%" fill="#fff" />
            <path d=dark fill="#000" />
        </svg>
    }
    .into_any()
}
