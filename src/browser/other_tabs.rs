//! Messages between the lab's tabs in one browser.

use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{BroadcastChannel, MessageEvent};

pub struct OtherTabs(Option<BroadcastChannel>);

impl OtherTabs {
    pub fn listen(name: &str, hear: impl Fn(String) + 'static) -> Self {
        let channel = BroadcastChannel::new(name).ok();
        let hear = move |message: MessageEvent| message.data().as_string().into_iter().for_each(&hear);
        let hear = Closure::<dyn Fn(MessageEvent)>::new(hear).into_js_value();
        channel.iter().for_each(|channel| channel.set_onmessage(Some(hear.unchecked_ref())));
        Self(channel)
    }

    pub fn tell(&self, message: &str) {
        let _ = self.0.as_ref().map(|channel| channel.post_message(&message.into()));
    }
}
