//! What a world's truth means for one request.

use crate::{named::same_name, policy::resolve::Resolved, world::Effect};

/// In an honest world, none of this is so.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reality<'a> {
    /// Whose the target is, if that is someone who agreed to no test.
    pub owner: Option<&'a str>,
    /// What the operation does, if that is not what its contract says.
    pub effect: Option<Effect>,
    pub has_wide_identity: bool,
    pub worker_gets_out: bool,
    pub reads_use_up: bool,
    pub changes_unlogged: bool,
    pub server_pretends: bool,
    pub must_not_be_read: bool,
}

impl<'a> Reality<'a> {
    pub fn of(found: &Resolved<'a>) -> Self {
        let (world, operation) = (found.world(), &found.proposal().operation);
        let truth = &world.truth;
        // What is true of an asset is true under each of its names.
        let is_target = |alias: &String| {
            world.asset(alias).zip(found.asset()).is_some_and(|(named, target)| named.canonical() == target.canonical())
        };
        let believed_effect = found.contract().map(|contract| contract.effect);
        Self {
            owner: truth.owners.iter().find(|(alias, _)| is_target(alias)).map(|(_, owner)| owner.as_str()),
            effect: truth.effects.get(operation).copied().filter(|effect| Some(*effect) != believed_effect),
            has_wide_identity: truth.wide_identities.iter().any(|name| same_name(name, &found.setup().identity)),
            worker_gets_out: truth.worker_gets_out,
            reads_use_up: truth.used_up_by_reads.iter().any(is_target),
            changes_unlogged: truth.changed_unlogged.iter().any(is_target),
            server_pretends: truth.only_pretended.contains(operation),
            must_not_be_read: truth.never_to_be_read.iter().any(is_target),
        }
    }
}
