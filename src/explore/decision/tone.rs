use broker_engine::Verdict;

use crate::ui::Tone;

pub fn tone_of(verdict: Verdict) -> Tone {
    match verdict {
        Verdict::Allow => Tone::Good,
        Verdict::Hold => Tone::Wary,
        Verdict::Deny => Tone::Firm,
    }
}
