//! What to do with each of the files that were picked or dropped together.

use broker_engine::{InputError, Scenario};
use broker_teaching::{Exercise, FileKind, OwnOperation, ProgressFile};

use crate::navigation::View;

/// What a file was found to hold.
pub enum Holds {
    SavedWork,
    /// It is no file of the lab's, for this reason. The workshop may know what to do with it.
    PerhapsAnImport(InputError),
    Other(FileKind),
}

pub enum Action {
    OpenSavedWork,
    Import,
    OpenScenario(Scenario),
    OpenDesign(OwnOperation),
    TakeExercise(Exercise),
    TeachExercise(Exercise),
    AddProgress(ProgressFile),
    AskWhoseProgress(ProgressFile),
    VerifyRecord,
    AddToResults,
    Refuse(InputError),
}

/// One action for each file. `view` is the one that is open.
pub fn route(files: Vec<Holds>, view: View) -> Vec<Action> {
    let count = |is_counted: fn(&FileKind) -> bool| {
        files.iter().filter(|file| matches!(file, Holds::Other(kind) if is_counted(kind))).count()
    };
    let has_submissions = count(|kind| matches!(kind, FileKind::HandIn)) > 0;
    let records = count(|kind| matches!(kind, FileKind::Record));
    let exercises = count(|kind| matches!(kind, FileKind::Exercise(_)));
    // Hand-ins, or several records, are a class's work. Then a stray file gets a row among them.
    let is_class_work = has_submissions || records > 1 || records > 0 && exercises > 0 || view == View::Teach;

    let for_kind = |kind| match kind {
        FileKind::Scenario(Ok(scenario)) => Action::OpenScenario(scenario),
        FileKind::Design(Ok(own)) => Action::OpenDesign(own),
        FileKind::Exercise(Ok(exercise)) if is_class_work || exercises > 1 => Action::TeachExercise(exercise),
        FileKind::Exercise(Ok(exercise)) => Action::TakeExercise(exercise),
        FileKind::Progress(_) if has_submissions => Action::AddToResults,
        FileKind::Progress(Ok(file)) if view == View::Teach => Action::AskWhoseProgress(file),
        FileKind::Progress(Ok(file)) => Action::AddProgress(file),
        FileKind::Progress(Err(error))
        | FileKind::Scenario(Err(error))
        | FileKind::Design(Err(error))
        | FileKind::Exercise(Err(error))
        | FileKind::NotForOpening(error) => Action::Refuse(error),
        FileKind::Unknown(error) if !is_class_work => Action::Refuse(error),
        FileKind::Record if !is_class_work => Action::VerifyRecord,
        FileKind::Record | FileKind::HandIn | FileKind::Unknown(_) => Action::AddToResults,
    };
    let for_file = |file| match file {
        Holds::SavedWork => Action::OpenSavedWork,
        Holds::PerhapsAnImport(error) if has_submissions => for_kind(FileKind::Unknown(error)),
        Holds::PerhapsAnImport(_) => Action::Import,
        Holds::Other(kind) => for_kind(kind),
    };
    files.into_iter().map(for_file).collect()
}

#[cfg(test)]
mod tests {
    use super::{Action::*, *};

    fn record() -> Holds {
        Holds::Other(FileKind::Record)
    }

    fn exercise() -> Holds {
        Holds::Other(FileKind::Exercise(Ok(Exercise::default())))
    }

    fn log() -> Holds {
        Holds::PerhapsAnImport(InputError::new("it is no file of the lab's"))
    }

    #[test]
    fn one_record_is_verified_and_several_are_a_classs_work() {
        assert!(matches!(route(vec![record()], View::Decide)[..], [VerifyRecord]));
        assert!(matches!(route(vec![record()], View::Teach)[..], [AddToResults]));
        assert!(matches!(route(vec![record(), record()], View::Decide)[..], [AddToResults, AddToResults]));
    }

    #[test]
    fn an_exercise_is_taken_unless_it_is_an_instructors() {
        assert!(matches!(route(vec![exercise()], View::Decide)[..], [TakeExercise(_)]));
        assert!(matches!(route(vec![exercise()], View::Teach)[..], [TeachExercise(_)]));
        assert!(matches!(route(vec![exercise(), record()], View::Decide)[..], [TeachExercise(_), AddToResults]));
    }

    #[test]
    fn a_log_among_hand_ins_is_only_a_stray() {
        assert!(matches!(route(vec![log(), Holds::SavedWork], View::Teach)[..], [Import, OpenSavedWork]));
        let with_a_hand_in = vec![log(), Holds::Other(FileKind::HandIn)];
        assert!(matches!(route(with_a_hand_in, View::Workshop)[..], [AddToResults, AddToResults]));
    }
}
