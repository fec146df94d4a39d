//! An exercise as a SCORM 1.2 package: the lab, and a small page that launches it and talks to the LMS.

use broker_engine::{InputError, visible};
use html_escape::encode_double_quoted_attribute as escape;

use super::files::zip::zip;
use crate::exercises::exercise::Exercise;

/// Browsers refuse an address of 2 MB, and the launch page gives the lab its exercise in one.
const LONGEST_LINK_VALUE: usize = 1_500_000;

impl Exercise {
    /// A zip for an LMS, given the lab's own file. With a pass mark, in percent, a trainee passes or fails. Without
    /// one, they complete it.
    pub fn to_scorm(&self, lab: &str, pass_mark: Option<u8>) -> Result<Vec<u8>, InputError> {
        let link_value = self.for_trainees().to_link_value();
        if link_value.len() > LONGEST_LINK_VALUE {
            return Err(InputError::new("the exercise is too large for a package")
                .advise("Remove a task with a large world or workshop."));
        }
        // SCORM allows a title of 200 characters, and XML no control character.
        let title: String = visible(&self.title).chars().filter(|letter| !letter.is_control()).take(200).collect();
        let fill = |template: &str| {
            template
                .replace("{id}", &Self::slug(&title))
                .replace("{exercise}", &link_value)
                .replace("{pass_mark}", &pass_mark.map(|mark| mark.to_string()).unwrap_or_default())
                .replace("{title}", &escape(&title))
        };
        zip(&[
            ("imsmanifest.xml", &fill(include_str!("../../../../assets/scorm/imsmanifest.xml"))),
            ("launch.html", &fill(include_str!("../../../../assets/scorm/launch.html"))),
            ("launch.js", include_str!("../../../../assets/scorm/launch.js")),
            ("lab.html", lab),
        ])
    }
}

#[cfg(test)]
mod tests {
    use crate::{exercises::exercise::Exercise, teach::files::archive::Archive};

    #[test]
    fn titles_in_other_alphabets_get_their_own_names() {
        let names = ["Входной тест", "期末試験", "Weekly quiz"].map(Exercise::slug);
        assert!(names[0] != names[1] && names[2] == "weekly-quiz", "{names:?}");
    }

    #[test]
    fn no_title_breaks_the_manifest() {
        let zip = Exercise { title: "a\u{fffe}\u{202e}<b".into(), ..Exercise::default() }.to_scorm("", None).unwrap();
        let files = Archive::files(&zip).unwrap();
        let manifest = files.iter().find(|file| file.path() == "imsmanifest.xml").unwrap().unpack().unwrap();
        assert!(manifest.is_ascii() && String::from_utf8(manifest).unwrap().contains("a[U+FFFE][U+202E]&lt;b"));
    }
}
