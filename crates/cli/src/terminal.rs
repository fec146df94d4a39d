//! All that the command line prints. A reader such as `head` may stop early, which is no fault.

use std::io::{self, Write};

use broker_engine::{InputError, visible, visible_line};

/// Writes a command's result to standard output.
pub fn print(text: &str) -> Result<(), InputError> {
    let mut out = io::stdout();
    match out.write_all(visible(text).as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(InputError::new(format!("cannot write the output ({error})")))
        }
        _ => Ok(()),
    }
}

/// Writes one line to standard error.
pub fn tell(line: &str) {
    tell_as_is(&(visible_line(line) + "\n"));
}

/// Writes to standard error, with the text's own line ends.
pub fn tell_as_is(text: &str) {
    // There is nowhere left to report a failure.
    let _ = io::stderr().write_all(visible(text).as_bytes());
}
