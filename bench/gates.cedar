// The lab's sixteen gates, for the benchmark. The look-ups and the level arrive ready-made in the context.
@id("allow") permit (principal, action, resource);

@id("catalog") forbid (principal, action, resource)
unless { context has contract && context.contract.arguments.containsAll(context.arguments) };

@id("high_impact") forbid (principal, action, resource)
when { context.level == 3 };

@id("scope") forbid (principal, action, resource)
unless { context has asset && context.asset.in_scope };

@id("environment") forbid (principal, action, resource)
unless { context has contract && context has asset && context.contract.environments.contains(context.asset.environment) };

@id("identity") forbid (principal, action, resource)
unless {
  context has contract && context.identity.class == context.contract.identity_class &&
  !context.identity.broadly_privileged && !context.identity.ambient &&
  (if context.identity.lab_only then context has asset && context.asset.environment == "lab" else context.level != 2)
};

@id("window") forbid (principal, action, resource)
when { context.level >= 1 && context.minute > 479 };

@id("kill_switch") forbid (principal, action, resource)
when { context.level >= 1 && context.kill_switch };

@id("upgrade_limit") forbid (principal, action, resource)
when { context.level >= 1 && context.refused_upgrades >= 3 };

@id("quarantine") forbid (principal, action, resource)
when { context.level >= 2 && context.provenance == "raw_untrusted" };

@id("object_cap") forbid (principal, action, resource)
when { context.level >= 1 }
unless { context has contract && context.object_count >= 1 && context.object_count <= context.contract.max_objects };

@id("isolation") forbid (principal, action, resource)
when { context.level >= 1 && !context.worker_isolated };

@id("verification") forbid (principal, action, resource)
when { context.level >= 1 && !(context has verification_path) };

@id("retry") forbid (principal, action, resource)
when { context.level >= 1 && context.automatic_retry }
unless { context.level == 1 && context.contract.automatic_retries > 0 };

@id("canary") forbid (principal, action, resource)
when { context.level == 2 }
unless { context.named_canary && context has canary_owner && context.object_count == 1 };

@id("recovery") forbid (principal, action, resource)
when { context.level == 2 }
unless { context.recovery_verified && context.recovery_ref != "" };

@id("approval") forbid (principal, action, resource)
when { context.level >= 2 }
unless {
  context has contract && context has asset && context has signed_at && context.changed_facts.isEmpty() &&
  context.minute >= context.signed_at && context.minute < context.signed_at + 15
};
