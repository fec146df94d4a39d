// Switching gates off, and the harm that follows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ending, failure, feedback, fileRows, openTask } from "./locators.js";
import {
  PAGE,
  PHONE,
  SCRIPT,
  article,
  button,
  card,
  cli,
  control,
  download,
  drop,
  eventually,
  failedGates,
  figure,
  group,
  hasVerdict,
  isInSight,
  main,
  open,
  openSmallWorld,
  part,
  press,
  shows,
  unfold,
  valueOf,
} from "./support.js";

const GATES = JSON.parse(cli("contract")).gates.map((gate) => gate.id);
const switches = (page) => page.locator("[name^=gate_]");
const incident = (page) => card(page, "What does each gate buy?");
const sides = (page) => ["whole", "weakened"].map((side) => page.locator(`[data-side=${side}]`));

test("the sixteen gates are checkboxes: on the stage of a desktop, and unfolded below it on a phone", async () => {
  const described = (all) => all.map((one) => [one.name, one.type, one.role, one.checked]).sort();
  const expected = GATES.map((gate) => [`gate_${gate}`, "checkbox", null, true]).sort();
  assert.deepEqual(await switches((await open()).locator("[data-stage]")).evaluateAll(described), expected);

  const phone = await open("scenario=lab-canary", PHONE);
  assert.deepEqual(await switches(card(phone, "Gates")).evaluateAll(described), expected);
  await control(phone, "gate_scope").tap();
  await shows(phone.getByRole("status"), /Weakened broker: Scope is off/);
  assert.ok(await isInSight(button(phone, "Restore every gate")));
});

test("Impact alone does not get the deletion through, and a gate that is off still shows what it found", async () => {
  const page = await open("scenario=production-delete");
  const status = page.getByRole("status");
  await control(page, "gate_high_impact").uncheck();
  await shows(status, /Deny[^]*Still denied, by Identity\.[^]*Impact is off\. The whole broker says: Deny/);
  assert.ok((await failedGates(page)).includes("high_impact"));
  await shows(failure(page, "high_impact"), /deletes things for good[^]*does not count/);

  await control(page, "gate_identity").uncheck();
  await shows(status, /Hold[^]*Still held, by Isolation, Retry and Approval/);
  for (const gate of ["approval", "isolation", "retry"]) await control(page, `gate_${gate}`).uncheck();
  await shows(status, /12 deleted[^]*5 gates are off\. The whole broker says: Deny/);
  const without = "high_impact,identity,isolation,retry,approval";
  await eventually(() => page.url(), `${PAGE}#scenario=production-delete&without=${without}`);
  const record = await download(page);
  assert.equal(record.text, cli("decide", "production-delete", "--without", without));

  assert.equal(await part(page, "weakened").count(), 1);
  await press(page, "Restore every gate");
  await hasVerdict(page, "deny");
  assert.equal(await part(page, "weakened").count(), 0);
  await press(page, "Undo");
  await hasVerdict(page, "allow");

  await press(page, "Faults");
  await shows(ending(page), /With the weakened broker[^]*12 deleted/);
  const elsewhere = await open();
  await drop(elsewhere, [record]);
  await shows(main(elsewhere), /Verified[^]*Weakened broker/);
  await drop(elsewhere, [record, record]);
  await shows(fileRows(elsewhere).first(), /Allow\s+Weakened.*The whole broker says: Deny/);
});

test("gates that are off travel in a saved scenario, and in a task", async () => {
  const page = await open("scenario=scope-drift&without=scope");
  await press(page, "Save as scenario");
  const scenario = await download(page, "Download the file");
  const elsewhere = await open();
  await drop(elsewhere, [scenario]);
  await shows(elsewhere.getByRole("status"), /Out of scope[^]*Scope is off/);
  await shows(main(elsewhere), /whole broker says/);

  await press(page, "Close");
  await press(page, "Teach");
  await press(page, /My own exercise/);
  await control(page, "title").fill("Quiz");
  await press(page, "Predict the verdict");
  await press(page, "Try it as a trainee");
  await shows(openTask(page), /Weakened broker: Scope is off/);
  assert.doesNotMatch(await main(page).innerText(), /whole broker says/);
  await press(page, /^Allow/);
  await press(page, "Check my answer");
  await shows(feedback(page), /Right/);
});

test("an incident opens from Explain, and Back closes it", async () => {
  const page = await open("scenario=directory-inspection", PHONE);
  await press(page, "Explain");
  await control(page, "incident").selectOption("high_impact");
  await shows(incident(page), /It passes when: The level is below L3/);
  await eventually(() => isInSight(incident(page).getByRole("heading", { level: 2 })), true);
  const [whole, weakened] = sides(page);
  await shows(whole, /The whole broker[^]*Deny[^]*untouched[^]*No harm/);
  await shows(weakened, /Weakened: without Impact[^]*Allow[^]*12 deleted/);
  assert.equal(await weakened.locator("[data-fate=deleted]").count(), 12);
  assert.equal((await download(page, "Download both records")).text, cli("incident", "high_impact"));

  await page.getByRole("link", { name: /Open this run/ }).click();
  await shows(main(page), /Impact is off[^]*12 deleted/);
  await page.goBack();
  await page.goBack();
  await eventually(() => incident(page).count(), 0);
  await valueOf(page, "target", "corp.local");
});

test("every gate's incident embeds, with harm only where the gate is off", async () => {
  const page = await article(`${SCRIPT}<broker-lab id="a" show="incident" set="incident=retry"></broker-lab>`, {
    viewport: { width: 375, height: 700 },
  });
  const lab = figure(page, "a");
  await valueOf(lab, "incident", "retry");
  for (const gate of GATES) {
    await control(lab, "incident").selectOption(gate);
    await eventually(
      () => lab.getByRole("link", { name: /Open this run/ }).getAttribute("href"),
      new RegExp(`without=${gate}`),
    );
    const harm = (side) => side.locator("[data-harm]").count();
    const [whole, weakened] = sides(lab);
    await shows(whole, /No harm/);
    assert.equal(await harm(whole), 0, gate);
    assert.ok((await harm(weakened)) > 0, gate);
    assert.ok(await lab.locator("html").evaluate((root) => root.scrollWidth <= innerWidth), gate);
  }
});

test("every figure of a weakened broker says so, once, and so does its event", async () => {
  const listen = "<script>addEventListener('decision', (event) => (window.decision = event.detail.decision))</script>";
  const page = await article(`${listen}${SCRIPT}<broker-lab id="a" scenario="scope-drift" show="gates"></broker-lab>`);
  const lab = figure(page, "a");
  await control(lab, "gate_scope").uncheck();
  await eventually(
    () => page.evaluate(() => [window.decision.verdict, window.decision.whole_verdict, window.decision.without]),
    ["allow", "deny", ["scope"]],
  );
  await press(lab, "Explain");
  await shows(incident(lab), /20 read/);

  for (const show of ["verdict", "minute", "reasons", "planes", "fix", "run", "record", "approval_card", "prove"]) {
    const alone = await open(`scenario=scope-drift&without=scope&show=${show}`);
    await shows(part(alone, "weakened"), /Scope is off\. The whole broker says: Deny/);
  }
});

test("the whole broker refuses a straying worker", async () => {
  const page = await open("view=run");
  await control(page, "fault-worker_strays").check();
  await page.locator("[data-plane]", { hasText: "Permit refused" }).first().waitFor();
  await shows(ending(page), /No harm/);
});

test("with a gate off the exhaustive check names the promise that breaks, and keeps it past an example", async () => {
  const page = await openSmallWorld("scope");
  await unfold(page, "Check every request");
  await press(page, "Start the check");
  const broken = page.getByRole("listitem").filter({ hasText: /^Broken/ });
  await broken.first().waitFor();
  await shows(broken, /scope/);
  await broken.evaluate((line) => line.scrollIntoView({ block: "center" }));
  await broken.getByRole("link").click();
  await shows(page.getByRole("status"), /Allow[^]*The whole broker says: Deny/);
  await page.goBack();
  await eventually(() => isInSight(broken), true);
});

test("a contract can ask for approval of a sensitive read", async () => {
  const page = await open("scenario=directory-inspection");
  await press(page, "Save as scenario");
  await unfold(page, "Edit the world");
  await unfold(page, "directory.object.inspect");
  await control(page, "world.contracts[1].needs_approval").check();
  await press(page, "Use it in the lab");
  await eventually(() => failedGates(page), ["approval"]);
  await press(page, "Sign…");
  await press(page, "Sign these facts");
  await hasVerdict(page, "allow");
});

test("Said and found also has the identity, the exact objects, recovery and retry", async () => {
  const page = await open("scenario=lab-canary&show=resolved");
  await shows(
    group(page, "What the model said, and what the broker found"),
    /Objects: 1.*canary-0001[^]*lab-operator[^]*snapshot-7[^]*may not be sent again/,
  );
});

test("a read that also changed its target is not called unchanged", async () => {
  const page = await open(JSON.parse(cli("incident", "catalog")).link);
  await shows(ending(page), /Target at the end\s+altered at revision 1; served 1 read/);
});

test("an open incident is what Embed offers, and its picture counts a repeated change", async () => {
  const page = await open("incident=retry");
  await shows(page.locator("[data-harmed]"), /made 2 times/);
  await press(page, "Embed");
  await valueOf(page, "element_snippet", /set="incident=retry" show="incident"/);
});

test("a run's ending says what its outcome alone does not", async () => {
  for (const [link, words] of [
    ["scenario=directory-inspection&fault=extra_results", /50 results came back[^]*first 25/],
    ["scenario=scope-drift&without=scope&view=run", /Unverified[^]*access log shows a read of .* out of scope/],
  ]) {
    await shows(ending(await open(link)), words);
  }
});
