//! Hands in one file or one pasted text at a time, by the way that the page takes.
#![allow(dead_code, reason = "each test program uses its own part")]

use broker_engine::InputError;
use broker_teaching::{Download, HandIns, Received};

pub trait HandingIn {
    fn add_file(&mut self, name: &str, bytes: Result<&[u8], InputError>);
    fn add_codes(&mut self, text: &str);
}

impl HandingIn for HandIns {
    fn add_file(&mut self, name: &str, bytes: Result<&[u8], InputError>) {
        let mut download = Download::default();
        download.add_file(name, bytes).unwrap();
        for row in download.finish(name, None, &[]).rows {
            self.add(&row);
        }
    }

    fn add_codes(&mut self, text: &str) {
        for row in Received::from_pasted(text, self.hand_in_count()) {
            self.add(&row);
        }
    }
}
