// Times one decision, in the lab's engine and in Cedar, and one replayed call of the workshop.
import assert from "node:assert/strict";
import { CEDAR_POLICIES, inFreshPage, origin, read } from "./site.js";
import { workshopOf } from "./workshop.js";

/** @type {{ scenario: string, set: string[], verdict: string, failed: string[] }[]} */
const CASES = JSON.parse(read("tests/cases/decisions.json").toString());
const WORLD = JSON.parse(read("scenarios/world.json").toString());
const HOLDING = ["object_cap", "isolation", "verification", "retry", "canary", "recovery", "approval"];

const LINKS = CASES.map(({ scenario, set }) => {
  const edits = set.map((edit) => [edit.slice(0, edit.indexOf("=")), edit.slice(edit.indexOf("=") + 1)]);
  return `${new URLSearchParams([["scenario", scenario], ...edits])}`;
});

/** @param {Record<string, any>} from @param {string} keys */
const pick = (from, keys) =>
  Object.fromEntries(
    keys
      .split(" ")
      .filter((key) => from[key] != null)
      .map((key) => [key, from[key]]),
  );

/**
 * Cedar's request: the facts in a record, but none of its findings, and nothing that no policy reads.
 * @param {any} record
 */
export function cedarRequest({ decision, proposal, resolved }) {
  const values = Object.assign({}, ...decision.gates.map((/** @type {any} */ gate) => gate.values));
  const contract = WORLD.contracts.find((/** @type {any} */ contract) => contract.operation === proposal.operation);
  const identity = WORLD.identities.find((/** @type {any} */ identity) => identity.name === resolved.identity.name);
  const context = {
    ...pick(values, "minute kill_switch refused_upgrades provenance object_count worker_isolated verification_path"),
    ...pick(values, "automatic_retry named_canary canary_owner recovery_verified signed_at changed_facts"),
    recovery_ref: values.recovery_ref?.trim() ?? "",
    level: Number(decision.level[1]),
    arguments: Object.keys(proposal.arguments),
    identity: {
      lab_only: false,
      broadly_privileged: false,
      ambient: false,
      ...pick(identity, "class lab_only broadly_privileged ambient"),
    },
    ...(contract && {
      contract: pick(contract, "arguments environments identity_class max_objects automatic_retries"),
    }),
    ...(resolved.target && { asset: pick(resolved.target, "environment in_scope") }),
  };
  const [principal, action, resource] = ["Agent", "Action", "Asset"].map((type) => ({ type, id: "one" }));
  return { principal, action, resource, context, entities: [], preparsedPolicySetId: "gates" };
}

/** Checks that both engines give the expected answers, then times them in turns. Returns microseconds. */
export function decisions() {
  return inFreshPage({}, async (page) => {
    await page.goto(`${origin}/blank.html`);
    const engines = await page.evaluateHandle(
      async ({ links, policies, modules, workshop }) => {
        const [cedar, lab] = await Promise.all(modules.map((path) => import(path)));
        await Promise.all([cedar.default(), lab.default()]);
        cedar.preparsePolicySet("gates", policies);
        return { cedar, cases: links.map((link) => new lab.Case(link)), traces: new lab.Traces(workshop) };
      },
      {
        links: LINKS,
        policies: CEDAR_POLICIES,
        modules: ["/cedar_wasm.js", "/broker_bench.js"],
        workshop: workshopOf(700),
      },
    );
    const requests = (await engines.evaluate(({ cases }) => cases.map((one) => JSON.parse(one.record())))).map(
      cedarRequest,
    );
    const answers = await engines.evaluate(
      ({ cedar, cases }, requests) =>
        cases.map((one, index) => [one.decide(), cedar.statefulIsAuthorized(requests[index])]),
      requests,
    );
    for (const [index, [ours, { response }]] of answers.entries()) {
      const { verdict, failed } = CASES[index];
      const forbids = response.diagnostics.reason.filter((/** @type {string} */ id) => id !== "allow");
      const cedarVerdict =
        response.decision === "allow"
          ? "allow"
          : forbids.every((/** @type {string} */ id) => HOLDING.includes(id))
            ? "hold"
            : "deny";
      assert.deepEqual(
        [ours, cedarVerdict, forbids.sort(), response.diagnostics.errors],
        [[verdict, ...failed].join(" "), verdict, failed.toSorted(), []],
      );
    }

    const rounds = await engines.evaluate(({ cedar, cases, traces }, requests) => {
      /** @param {number} repeats @param {(index: number) => unknown} decide */
      const time = (repeats, decide) => {
        const start = performance.now();
        for (let call = 0; call < repeats * cases.length; call++) decide(call % cases.length);
        return ((performance.now() - start) * 1000) / (repeats * cases.length);
      };
      const timeReplays = () => {
        const start = performance.now();
        let calls = 0;
        while (calls < 70_000) calls += traces.replay();
        return ((performance.now() - start) * 1000) / calls;
      };
      const round = () => [
        time(100, (index) => cases[index].decide()),
        time(10, (index) => cedar.statefulIsAuthorized(requests[index])),
        timeReplays(),
      ];
      // The first rounds only warm both engines up.
      return Array.from({ length: 20 }, round).slice(5);
    }, requests);
    const [lab, cedar, replayed] = [0, 1, 2].map((column) => rounds.map((round) => round[column]));
    return { lab, cedar, replayed };
  });
}
