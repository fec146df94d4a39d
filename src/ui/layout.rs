use broker_engine::visible;
use leptos::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Wary,
    /// A refusal, which harms nothing.
    Firm,
    Bad,
}

impl Tone {
    pub fn good_if(is_good: bool) -> Self {
        if is_good { Self::Good } else { Self::Bad }
    }

    /// A CSS class with this tone added.
    pub fn on(self, class: &str) -> String {
        let tone = match self {
            Self::Plain => "",
            Self::Good => " good",
            Self::Wary => " wary",
            Self::Firm => " firm",
            Self::Bad => " bad",
        };
        format!("{class}{tone}")
    }
}

#[component]
pub fn Badge(#[prop(optional)] tone: Tone, #[prop(into)] text: String) -> impl IntoView {
    view! { <span class=tone.on("badge")>{text}</span> }
}

/// A box that stands out from the text around it.
#[component]
pub fn Callout(#[prop(optional)] tone: Tone, children: Children) -> impl IntoView {
    view! { <div class=tone.on("callout")>{children()}</div> }
}

#[component]
pub fn Card(
    #[prop(into)] title: String,
    #[prop(optional)] class: &'static str,
    #[prop(optional)] tag: Option<&'static str>,
    children: Children,
) -> impl IntoView {
    view! {
        <section class=format!("card {class}") aria-label=title.clone()>
            <h2><span>{visible(&title).into_owned()}</span> {tag.map(|tag| view! { <span class="tag">{tag}</span> })}</h2>
            {children()}
        </section>
    }
}

/// A paragraph that starts with a few words in bold.
#[component]
pub fn Lead(#[prop(into)] words: String, children: Children) -> impl IntoView {
    view! { <p><span class="strong">{visible(&words).into_owned()}</span> " " {children()}</p> }
}

/// A term beside its value.
#[component]
pub fn Fact(term: &'static str, children: Children) -> impl IntoView {
    view! { <div class="fact" data-part="fact"><span class="soft">{term}</span> <div>{children()}</div></div> }
}

/// Its children are the rows. A wide table scrolls, by keyboard too.
#[component]
pub fn Table(class: &'static str, label: &'static str, headings: Vec<String>, children: Children) -> impl IntoView {
    let headings = headings.into_iter().map(|heading| view! { <th scope="col">{heading}</th> }).collect_view();
    view! {
        <div class="scroll" tabindex="0" role="group" aria-label=label>
            <table class=class>
                <thead><tr>{headings}</tr></thead>
                <tbody>{children()}</tbody>
            </table>
        </div>
    }
}

#[component]
pub fn ProgressBar(#[prop(into)] label: String, #[prop(into)] done: Signal<u64>, total: u64) -> impl IntoView {
    view! { <progress aria-label=label value=move || done.get().to_string() max=total.max(1).to_string()></progress> }
}

#[component]
pub fn OutsideLink(#[prop(into)] href: String, #[prop(into)] text: String) -> impl IntoView {
    view! { <a href=href target="_blank">{text}</a> }
}
