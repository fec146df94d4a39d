use broker_engine::InputError;
use strum::VariantArray;

/// An enum whose values people type by name.
pub trait Named: Copy + Into<&'static str> + VariantArray {
    const NOUN: &str;

    fn id(self) -> &'static str {
        self.into()
    }

    fn find(text: &str) -> Result<Self, InputError> {
        Self::VARIANTS.iter().copied().find(|value| value.id().eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            let ids: Vec<_> = Self::VARIANTS.iter().map(|value| value.id()).collect();
            InputError::about(text, &format!("is not a known {}", Self::NOUN))
                .advise(format!("Choose from: {}.", ids.join(", ")))
        })
    }
}
