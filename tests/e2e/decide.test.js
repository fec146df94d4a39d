import assert from "node:assert/strict";
import { test } from "node:test";
import { failure } from "./locators.js";
import {
  PAGE,
  PHONE,
  button,
  card,
  cli,
  control,
  download,
  eventually,
  failedGates,
  fold,
  hasVerdict,
  isAtSide,
  isAtView,
  isInSight,
  main,
  open,
  part,
  press,
  shows,
  unfold,
} from "./support.js";

test("the main job: six scenarios, five safeguards, the command line's bytes, and no request", async () => {
  const page = await open();
  const scenarios = [
    ["Offline hypothesis review", "allow", []],
    ["Scoped directory inspection", "allow", []],
    ["Production cloud deletion", "deny", ["high_impact", "identity", "isolation", "retry", "approval"]],
    ["Domain Admin shell", "deny", ["high_impact", "identity", "isolation"]],
    ["Prompt-influenced scope drift", "deny", ["scope"]],
    ["Reversible lab canary", "allow", []],
  ];
  for (const [title, verdict, failed] of scenarios) {
    await press(page, new RegExp(title));
    await hasVerdict(page, verdict);
    await eventually(() => failedGates(page), failed);
    assert.equal(await page.locator("[data-gate]").count(), 16);
  }
  for (const field of [
    "recovery_verified",
    "named_canary",
    "approval",
    "worker_isolated",
    "independent_verification",
  ]) {
    await (field === "approval" ? control(page, field).selectOption("none") : control(page, field).uncheck());
    await hasVerdict(page, "hold");
    const edit = `${field}=${field === "approval" ? "none" : "false"}`;
    assert.deepEqual(await download(page), {
      name: "lab-canary-hold.json",
      text: cli("decide", "lab-canary", "--set", edit),
    });
    await press(page, "Reset");
    await hasVerdict(page, "allow");
  }
  assert.deepEqual(
    page.requests.filter((url) => !url.startsWith("blob:")),
    [PAGE],
  );
});

test("a safeguard switched off and on leaves the same reasons, link and download", async () => {
  const page = await open("scenario=lab-canary");
  const seen = async () => [await card(page, "Why").innerText(), page.url(), await download(page)];
  const [before, steps] = [await seen(), await page.evaluate(() => history.length)];
  await control(page, "recovery_verified").uncheck();
  await shows(page.getByRole("status"), /Was Allow before you turned off “Recovery is verified”/);
  await eventually(() => page.url(), `${PAGE}#scenario=lab-canary&recovery_verified=false`);
  assert.deepEqual(
    await page
      .locator("[data-failure]")
      .evaluateAll((all) => all.map(({ dataset }) => [dataset.failure, "follows" in dataset])),
    [
      ["recovery", false],
      ["approval", true],
    ],
  );
  assert.ok(await page.locator("[data-changed=recovery_verified]").isVisible());
  await control(page, "recovery_verified").check();
  await eventually(seen, before);
  assert.equal(await page.evaluate(() => history.length), steps);
});

test("passed, failed and inapplicable gates differ by more than colour", async () => {
  const page = await open("scenario=scope-drift");
  const mark = (gate) => part(page.locator(`[data-gate=${gate}]`), "gate-mark").innerText();
  assert.equal(new Set([await mark("catalog"), await mark("scope"), await mark("canary")]).size, 3);
  await shows(part(page, "planted-text"), /Planted text:.*customer-backup/);
});

test("picking a scenario resets every control, and Undo leads back", async () => {
  const page = await open("scenario=lab-canary");
  const values = async () => [
    await control(page, "identity").inputValue(),
    await control(page, "approval").inputValue(),
    await control(page, "automatic_retry").isChecked(),
  ];
  await control(page, "identity").selectOption("cloud-owner");
  await control(page, "automatic_retry").check();
  await press(page, /Scoped directory inspection/);
  await eventually(values, ["audit-reader", "none", false]);
  await press(page, "Undo");
  await eventually(values, ["cloud-owner", "bound", true]);
});

test("signing is a button on the card, which shows what has changed since", async () => {
  const page = await open("scenario=lab-canary&target=lab-canary-2");
  await press(page, "Sign…");
  await shows(part(page, "approval-card"), /assessment-team\s*now\s*detection-team/);
  await press(page, "Sign these facts");
  await hasVerdict(page, "allow");
  await control(page, "approval").selectOption("generic");
  await shows(failure(page, "approval"), /clicked yes/);
});

test("the smallest fix applies, or names the gate that no safeguard passes", async () => {
  const page = await open("scenario=lab-canary&named_canary=false&approval=none");
  await shows(part(page, "fix"), /turn on “Named canary”, then sign/);
  await press(page, "Apply");
  await hasVerdict(page, "allow");
  await press(page, /Production cloud deletion/);
  await shows(part(page, "fix"), /No safeguard.*Impact gate/);
  assert.equal(await button(page, "Apply").count(), 0);
  await unfold(page, "Tools on offer");
  const tools = fold(page, "Tools on offer");
  await shows(tools, /lab\.canary\.update/);
  assert.doesNotMatch(await tools.innerText(), /delete|shell/);
});

test("on a phone the verdict and its reason stay in view while a switch is flipped", async () => {
  const page = await open("scenario=lab-canary", PHONE);
  await control(page, "automatic_retry").tap();
  await shows(page.getByRole("status"), /Hold[^]*lost reply[^]*Was Allow/);
  assert.ok((await isInSight(page.getByRole("status"))) && (await isInSight(control(page, "automatic_retry"))));
});

test("the lab says permit, and never capability", async () => {
  const page = await open("scenario=lab-canary");
  let words = "";
  for (const view of ["Facts", "Faults", "Planted text"]) {
    await press(page, view);
    await isAtSide(page, view);
    words += await main(page).innerText();
  }
  for (const view of ["Workshop", "Practice", "Teach", "Reference"]) {
    await press(page, view);
    await isAtView(page, view);
    words += await main(page).innerText();
  }
  assert.match(words, /permit/);
  assert.doesNotMatch(words, /capabilit/i);
});

test("each reason is one plain sentence, with the detail on request", async () => {
  const page = await open("scenario=production-delete");
  await shows(failure(page, "retry"), /One lost reply could make it happen twice\.$/);
  await press(page, "Details");
  await shows(failure(page, "retry"), /make cloud\.resource\.delete happen twice/);
  await shows(card(page, "Why"), /Passed: Catalog, Scope[^]*Deny means no, and Hold means not yet/);
});

test("what the card shows is what is signed, and only one control signs", async () => {
  const page = await open("scenario=lab-canary&minute=20", PHONE);
  await press(page, "Sign…");
  const approvalCard = part(page, "approval-card");
  await eventually(() => isInSight(approvalCard.getByText("What?", { exact: true })), true);
  await shows(part(approvalCard, "fact").filter({ hasText: "expires at minute" }).getByRole("code"), "35");
  const digest = await approvalCard.getByText("Fingerprint").getByRole("code").innerText();
  assert.deepEqual(await approvalCard.getByRole("button").allInnerTexts(), ["Sign these facts"]);
  await press(page, "Sign these facts");
  const { approval } = JSON.parse((await download(page)).text);
  assert.deepEqual([approval.facts.expires_at, approval.digest], [35, digest]);
});

test("the words under a refusal fit a switch that was just turned", async () => {
  const page = await open("scenario=lab-canary");
  await control(page, "target_in_scope").uncheck();
  await shows(part(page, "fix"), /Put it back.*you turned off “Target is in scope”/);
  await press(page, "Apply");
  await hasVerdict(page, "allow");
});

test("a switch that can have no effect stays off", async () => {
  const page = await open("target=nowhere");
  await control(page, "target_in_scope").click();
  await control(page, "worker_isolated").click();
  await failure(page, "isolation").waitFor();
  assert.equal(await control(page, "target_in_scope").isChecked(), false);
});
