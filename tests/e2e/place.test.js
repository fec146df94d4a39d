// Back, Forward, links, and what the page says about them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ending, failure, focusedTopic, topic } from "./locators.js";
import {
  PAGE,
  PHONE,
  button,
  control,
  dialog,
  drop,
  eventually,
  hasVerdict,
  isAtSide,
  isAtView,
  isInSight,
  main,
  open,
  openSmallWorld,
  press,
  read,
  scrolled,
  shows,
  unfold,
  valueOf,
} from "./support.js";

const entries = (page) => page.evaluate(() => history.length);

test("Back and Forward move between views, to where each was scrolled, and edits add no entry", async () => {
  const page = await open("scenario=lab-canary");
  await press(page, "Faults");
  const before = await entries(page);
  await control(page, "fault-lost_reply").check();
  await control(page, "target").fill("corp.local");
  await eventually(() => page.url(), /target=corp.local.*fault=lost_reply/);
  assert.equal(await entries(page), before);
  assert.ok(await control(page, "fault-lost_reply").isChecked());

  await page.evaluate(() => scrollTo(0, 300));
  await button(page, "Reference").evaluate((tab) => tab.click());
  await eventually(() => scrolled(page), 0);
  await page.evaluate(() => scrollTo(0, 900));
  await page.goBack();
  await isAtSide(page, "Faults");
  await eventually(() => scrolled(page), 300);
  await page.goForward();
  await isAtView(page, "Reference");
  await eventually(() => scrolled(page), 900);

  await page.reload();
  await page.goBack();
  await eventually(() => scrolled(page), 300);
  await page.goBack();
  await isAtSide(page, "Facts");
  await valueOf(page, "target", "corp.local");
});

test("on a phone, Back leads from a challenge to the list, and a challenge keeps its answer", async () => {
  const page = await open("view=practice", PHONE);
  const tile = button(page, /A nervous model/);
  await tile.scrollIntoViewIfNeeded();
  const where = await scrolled(page);
  await tile.tap();
  await press(page, /^Allow/);
  await page.goBack();
  await shows(main(page), /More challenges/);
  await eventually(() => scrolled(page), where);
  await page.goForward();
  await eventually(() => button(page, /^Allow/).getAttribute("aria-pressed"), "true");
});

test("a fault outlasts a gate's link, by Back, by the tabs and through a reload", async () => {
  const page = await open("view=run");
  await control(page, "fault-lost_reply").check();
  await press(page, "Facts");
  await control(page, "named_canary").uncheck();
  await press(page, "Details");
  await failure(page, "canary").getByRole("link").click();
  await eventually(() => isInSight(topic(page, "canary")), true);
  await page.reload();
  await press(page, "Explore");
  await press(page, "Faults");
  await eventually(() => control(page, "fault-lost_reply").isChecked(), true);
  await page.evaluate(() => history.go(-4));
  await eventually(() => page.url(), /named_canary=false&view=run&fault=lost_reply/);
});

test("Back from an example returns to the work before it, and Forward to the work on it", async () => {
  const page = await open("scenario=scope-drift&confidence=7&topic=steps");
  await press(page, "Refuse");
  await page.getByRole("link", { name: "Open the state" }).nth(1).click();
  await hasVerdict(page, "hold");
  await control(page, "confidence").fill("8");
  await page.goBack();
  await shows(topic(page, "steps"), /refused/);
  await eventually(() => page.url(), /scope-drift&confidence=7/);
  await page.goForward();
  await valueOf(page, "confidence", "8");
});

test("the message about an invalid field leads to it, from any view and after a reload", async () => {
  const page = await open("scenario=lab-canary", PHONE);
  const isAtClock = () => eventually(() => page.evaluate(() => document.activeElement.name), "minute");
  await unfold(page, "Clock, kill switch");
  await control(page, "minute").fill("");
  await unfold(page, "Clock, kill switch");
  await press(page, /Mend “Clock/);
  await isAtClock();
  for (const view of ["Faults", "Reference"]) {
    await press(page, view);
    await page.reload();
    await button(page, /Mend “Clock/)
      .first()
      .click();
    await isAtClock();
    await eventually(() => isInSight(control(page, "minute")), true);
    await valueOf(page, "minute", "");
  }
});

test("a notice goes when what it describes changes, and covers nothing", async () => {
  const page = await open("scenario=lab-canary", { permissions: ["clipboard-read", "clipboard-write"] });
  const alert = page.getByRole("alert");
  await page.evaluate(() => scrollTo(0, 500));
  await drop(page, [{ name: "bad.json", text: "{" }]);
  await shows(alert, /not opened/);
  await eventually(() => isInSight(alert), true);
  await page.evaluate(() => scrollTo(0, 300));
  assert.ok(await isInSight(page.getByRole("status")));

  await drop(page, [{ name: "run.json", text: read("tests/frozen/v1/record-run.json") }]);
  await shows(alert, /Verified/);
  await control(page, "fault-lost_reply").uncheck();
  await shows(alert, "");
  await control(page, "fault-lost_reply").check();
  await shows(ending(page), /Ambiguous/);
  await shows(alert, "");

  await press(page, "Copy link");
  await shows(dialog(page), /Copied\./);
  await control(page, "published_at").fill("example.org/lab");
  await eventually(async () => /Copied/.test(await dialog(page).innerText()), false);

  await page.goto(`${PAGE}#fault=extra_results&topic=kit&view=reference`);
  await press(page, "Explore");
  await press(page, "Faults");
  await shows(page.locator("body"), /cannot happen to this job/);
  await control(page, "fault-extra_results").click();
  await eventually(async () => /cannot happen to this job/.test(await page.locator("body").innerText()), false);
});

test("a link to the state already shown says so", async () => {
  const page = await openSmallWorld("approval");
  await unfold(page, "Check every request");
  await press(page, "Start the check");
  const example = page.getByRole("link", { name: "Open an example" }).first();
  await example.click();
  const before = await entries(page);
  await example.click();
  await shows(page.getByRole("alert"), /already in that state/);
  await eventually(() => isInSight(page.getByRole("alert")), true);
  assert.equal(await entries(page), before);
});

test("a topic is found in any letter case, and an unknown name gets a message", async () => {
  const page = await open("topic=Scope");
  await eventually(() => focusedTopic(page), "scope");
  for (const [link, message] of [
    ["topic=nonsense", /“nonsense” is not a topic/],
    ["challenge=nonsense", /“nonsense” is not a known challenge/],
    ["exercise=nonsense", /cut short/],
  ]) {
    await shows((await open(link)).getByRole("alert").last(), message);
  }
});

test("a link opens as people pass it on", async () => {
  const links = [
    `${PAGE}?scenario=scope-drift`,
    `${PAGE}?scenario=scope-drift&id=7#view=run`,
    `${PAGE}?view=embed&target=prod-east#scenario=scope-drift`,
    `${PAGE}#scenario=scope-drift&utm_source=x`,
    `${PAGE}#scenario=lab-canary&amp;kill_switch=true.`,
    `${PAGE}#scenario=lab-canary&minute=480)`,
    `${PAGE}#scenario=scope-drift&view=run).`,
  ];
  for (const link of links) await hasVerdict(await open(link), "deny");

  const page = await open(links[0]);
  await press(page, /Offline/);
  await eventually(() => page.url(), /#scenario=offline-review$/);
  await page.reload();
  await valueOf(page, "target", "saved-artifacts");
});

test("Back moves between an exercise's tasks, and a reload keeps the task", async () => {
  const page = await open("exercise=basics", PHONE);
  const isAtTask = (number) =>
    shows(page.getByRole("button", { name: /^\d+( answered)?$/, pressed: true }), `${number}`);
  await press(page, "5");
  await press(page, "7");
  await page.reload();
  await isAtTask(7);
  await page.goBack();
  await isAtTask(5);
});

test("Back returns to the scenario before, with its edits, and choosing the open one loses nothing", async () => {
  const page = await open();
  await press(page, /Production cloud/);
  await control(page, "gate_identity").uncheck();
  await press(page, /Domain Admin/);
  await page.goBack();
  await press(page, "Faults");
  await press(page, /Production cloud/);
  await eventually(() => page.url(), /#scenario=production-delete&without=identity&view=run$/);
});

test("after an incident's run and Back, Undo puts back the fact that was changed", async () => {
  const page = await open();
  await control(page, "worker_isolated").uncheck();
  await press(page, "Explain");
  await page.getByRole("link", { name: /Open this run/ }).click();
  await shows(page.getByRole("status"), /Isolation is off/);
  await page.goBack();
  await hasVerdict(page, "hold");
  await press(page, "Undo");
  await eventually(() => page.url(), /#scenario=lab-canary&incident=isolation$/);
});
