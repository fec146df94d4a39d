import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PAGE,
  PHONE,
  button,
  cli,
  control,
  download,
  eventually,
  failedGates,
  hasVerdict,
  open,
  press,
  shows,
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
  const seen = async () => [await page.locator(".why").innerText(), page.url(), await download(page)];
  const [before, steps] = [await seen(), await page.evaluate(() => history.length)];
  await control(page, "recovery_verified").uncheck();
  await shows(page.getByRole("status"), /Was Allow before you turned off “Recovery is verified”/);
  await eventually(() => page.url(), `${PAGE}#scenario=lab-canary&recovery_verified=false`);
  assert.equal(await page.locator(".problem:has(> [data-gate=recovery]) [data-gate=approval]").count(), 1);
  assert.equal(await page.locator(".control:has([name=recovery_verified]) .changed").count(), 1);
  await control(page, "recovery_verified").check();
  await eventually(seen, before);
  assert.equal(await page.evaluate(() => history.length), steps);
});

test("passed, failed and inapplicable gates differ by more than colour", async () => {
  const page = await open("scenario=scope-drift");
  const mark = (gate) =>
    page.locator(`[data-gate=${gate}] .name`).evaluate((name) => getComputedStyle(name, "::before").content);
  assert.equal(new Set([await mark("catalog"), await mark("scope"), await mark("canary")]).size, 3);
  await shows(page.locator(".planted"), /customer-backup/);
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
  await shows(page.locator(".approval"), /assessment-team\s*now\s*detection-team/);
  await press(page, "Sign these facts");
  await hasVerdict(page, "allow");
  await press(page, "Yes");
  await shows(page.locator("[data-gate=approval]"), /Are you sure/);
});

test("the smallest fix applies, or names the gate that no safeguard passes", async () => {
  const page = await open("scenario=lab-canary&named_canary=false&approval=none");
  await shows(page.locator(".fix"), /turn on “Named canary”, then sign/);
  await press(page, "Apply");
  await hasVerdict(page, "allow");
  await press(page, /Production cloud deletion/);
  await shows(page.locator(".fix"), /No safeguard.*Impact gate/);
  assert.equal(await button(page, "Apply").count(), 0);
  assert.doesNotMatch(await page.locator(".card", { hasText: "Tools on offer" }).innerText(), /delete|shell/);
});

const isWhollyInView = (locator) =>
  locator.evaluate(
    (element) => element.getBoundingClientRect().top >= 0 && element.getBoundingClientRect().bottom <= innerHeight + 1,
  );

test("at 1366 by 768 the main switches, the verdict and its reasons are in view together", async () => {
  for (const scenario of ["lab-canary&recovery_verified=false", "production-delete", "scope-drift"]) {
    const page = await open(`scenario=${scenario}`);
    for (const part of [".safeguards", "[role=status]", ".why"])
      assert.ok(await isWhollyInView(page.locator(part)), `${scenario} ${part}`);
  }
});

test("on a phone the verdict and its reason stay in view while a switch is flipped", async () => {
  const page = await open("scenario=lab-canary", PHONE);
  await control(page, "automatic_retry").tap();
  await shows(page.getByRole("status"), /Hold[^]*Was Allow[^]*lost reply/);
  assert.ok(
    (await isWhollyInView(page.getByRole("status"))) && (await isWhollyInView(control(page, "automatic_retry"))),
  );
});
