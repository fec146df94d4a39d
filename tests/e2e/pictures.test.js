// Each picture shows its mechanism, and agrees with the words around it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drawn } from "./every-view.js";
import { feedback } from "./locators.js";
import {
  PAGE,
  PHONE,
  button,
  control,
  dialog,
  eventually,
  group,
  hasVerdict,
  isInSight,
  main,
  open,
  part,
  press,
  shows,
  valueOf,
} from "./support.js";

const STILL = { reducedMotion: "reduce" };
const STILL_PHONE = { ...PHONE, ...STILL };
const figureOf = (page) => part(page, "figure");
const isChosen = (page, name) => eventually(() => button(page, name).getAttribute("aria-pressed"), "true");

test("a narrow stage names each gate that fails or is off, and a press names those that there is no room for", async () => {
  for (const [link, options] of [
    ["scenario=production-delete", PHONE],
    ["figure=scenarios", {}],
  ]) {
    const page = await open(link, options);
    await shows(part(page, "named-gates"), /Impact[^]*Identity[^]*Isolation[^]*Retry[^]*Approval/);
    await shows(page.locator("[data-stage]"), /11 other gates/);
  }
  const page = await open("scenario=production-delete&without=scope,window", PHONE);
  await shows(part(page, "named-gates"), /^\W*Impact\W*Identity$/);
  await press(page, "5 more");
  await shows(part(page, "more-gates"), /Isolation[^]*Retry[^]*Approval[^]*Scope off[^]*Window off/);
});

test("planes opens on its first step, and ends on the verifier's own wire", async () => {
  const page = await open("figure=planes", STILL);
  await isChosen(page, "1 Proposal");
  await shows(figureOf(page), /untrusted[^]*Registry[^]*Untouched/);
  await press(page, "4 Evidence");
  await shows(figureOf(page), /it did change[^]*Verifier[^]*its own wire/);
});

test("one swap gets past a mere yes, and not past a signature", async () => {
  const page = await open("figure=approval", STILL);
  for (const swap of ["the target", "the count"]) {
    await press(page, swap);
    await shows(page.locator("[data-approval=yes]"), /still says yes[^]*changed/i);
    await shows(page.locator("[data-approval=signature]"), /no longer matches[^]*Untouched/);
    await shows(page.getByRole("status"), /Hold[^]*details changed/);
  }
});

test("each of the canary's five switches leads to Hold, and back", async () => {
  const page = await open("figure=scenarios&scenario=lab-canary", STILL);
  const switches = await page.getByRole("switch").all();
  assert.equal(switches.length, 5);
  for (const one of switches) {
    await one.uncheck();
    await hasVerdict(page, "hold");
    await one.check();
    await hasVerdict(page, "allow");
  }
});

test("in silence, both worlds appear only once the reader has chosen", async () => {
  const page = await open("figure=retry", STILL);
  await button(page, "send it again").waitFor();
  assert.equal(await part(page, "world").count(), 0);
  await press(page, "send it again");
  await shows(figureOf(page), /request was lost[^]*Changed once[^]*reply was lost[^]*Changed twice/);
  await press(page, "read the target first");
  await shows(figureOf(page), /right in both/);
  assert.doesNotMatch(await figureOf(page).innerText(), /twice/);
});

test("a figure's foot has no link as text while its link works", async () => {
  const page = await open("figure=record");
  await page.getByRole("link", { name: "Open the full lab" }).waitFor();
  assert.equal(await page.getByText("Link as text").count(), 0);
});

test("the dialog says when a start does not fit, and its snippet keeps what was chosen in the preview", async () => {
  const page = await open("scenario=lab-canary");
  await press(page, "Embed");
  await press(page, /^The catalog/);
  await press(part(page, "preview"), "L0 offline");
  await valueOf(page, "element_snippet", /choice=L0/);
  await press(page, /^One claim/);
  await press(part(page, "preview"), "the negative control");
  await valueOf(page, "element_snippet", /choice=negative/);
  await valueOf(page, "iframe_snippet", /theme=light[^]*title="One claim/);
  await control(page, "iframe_theme").selectOption("dark");
  await valueOf(page, "iframe_snippet", /theme=dark/);
  await press(page, /^The record/);
  await control(page, "starts_from_the_lab").check();
  await shows(dialog(page), /does not fit the figure, which needs a request that is denied/);
});

test("a choice keeps an edit that it is not about", async () => {
  const page = await open("figure=approval&kill_switch=true", STILL);
  await press(page, "the target");
  await isChosen(page, "the target");
  await hasVerdict(page, "deny");
});

test("a fault that cannot happen to a read leaves one answer", async () => {
  const page = await open("fault=rollback_fails", STILL);
  await control(page, "operation").fill("directory.object.inspect");
  await control(page, "identity").selectOption("audit-reader");
  await hasVerdict(page, "allow");
  await shows(main(page), /cannot happen to this job/);
  assert.doesNotMatch(await main(page).innerText(), /cannot run/);
});

test("in Start here a double tap is one press, and there is a Back", async () => {
  const page = await open("start=3", STILL_PHONE);
  await button(page, /^Allow/).dblclick();
  await shows(feedback(page), /Right/);
  await button(page, "Next").dblclick();
  await shows(main(page), /4 of 15/);
  assert.equal(await feedback(page).count(), 0);
  await press(page, "Back");
  await shows(main(page), /3 of 15/);
});

test("on a small screen, an answer leaves every button where it was", async () => {
  for (const step of [2, 5, 6, 8, 10, 12]) {
    const page = await open(`start=${step}`, { ...STILL_PHONE, viewport: { width: 375, height: 553 } });
    const before = await button(page, "Next").boundingBox();
    await button(page, /^(Add |Sign for|Wait 20|Allow)/).tap();
    await eventually(() => isInSight(feedback(page)), true);
    await drawn(page);
    assert.ok((await button(page, "Next").boundingBox()).y >= before.y - 1, `step ${step}`);
    await page.close();
  }
});

test("until it is answered, the silence in Start here shows no change", async () => {
  const page = await open("start=14", STILL);
  await shows(page.locator("[data-stage]"), /Unknown/);
  assert.doesNotMatch(await page.locator("[data-stage]").innerText(), /Changed|Reply lost/);
});

test("the signature that an author gave comes back with its switch", async () => {
  const page = await open("figure=scenarios&scenario=lab-canary&target=lab-canary-2&approval=bound", STILL);
  await control(page, "approval").uncheck();
  await hasVerdict(page, "hold");
  await control(page, "approval").check();
  await hasVerdict(page, "allow");
});

test("Start here's stage shows the rule that parts Deny from Hold", async () => {
  for (const [step, rule] of [
    [4, /Deny.*nobody agreed/i],
    [9, /Hold.*agreed/],
  ]) {
    const page = await open(`start=${step}`, STILL);
    await press(page, /^Allow/);
    await shows(page.locator("[data-stage] .rule"), rule);
  }
});

test("on the smallest screens, the button of Start here and of the tour is in sight", async () => {
  for (const [width, height] of [
    [667, 331],
    [320, 454],
    [375, 553],
  ]) {
    const options = { ...STILL_PHONE, viewport: { width, height } };
    const lesson = await open("start=1", options);
    await eventually(() => isInSight(button(lesson, "Add a broker")), true);
    await press(lesson, "Add a broker");
    for (const next of [feedback(lesson), button(lesson, "Next")]) await eventually(() => isInSight(next), true);
    const tour = await open(PAGE, options);
    await eventually(() => isInSight(tour.locator("[data-next]")), true);
  }
});

test("on a phone, what is named or used is in sight", async () => {
  const tour = await open("scenario=domain-admin-shell&without=high_impact,identity,isolation", STILL_PHONE);
  await tour.evaluate(() => scrollTo(0, 300));
  await press(tour, "Plant a note");
  await eventually(() => isInSight(part(tour, "planted-text")), true);

  const page = await open("scenario=lab-canary", STILL_PHONE);
  await control(page, "target").scrollIntoViewIfNeeded();
  await press(page, "The permit's terms");
  assert.ok(await isInSight(button(page, "Close")));
  await press(page, "Close");
  await control(page, "target").fill("a very long name ".repeat(5));
  await hasVerdict(page, "deny");
  await drawn(page);
  assert.ok(await isInSight(control(page, "target")));

  const plates = await open("scenario=production-delete", STILL_PHONE);
  await control(plates, "gate_high_impact").tap();
  await part(plates, "weakened").waitFor();
  await drawn(plates);
  assert.ok(await isInSight(control(plates, "gate_high_impact")));

  const table = await open("view=quarantine", STILL_PHONE);
  await shows(group(table, "Tickets by designs").getByRole("row").last(), /Taint filter/);
});

test("the Tab key stops on no bar", async () => {
  const page = await open("scenario=production-delete");
  for (let presses = 0; presses < 60; presses++) {
    await page.keyboard.press("Tab");
    assert.equal(await page.evaluate(() => document.activeElement.closest("svg")), null);
  }
});

test("5,000 objects can be typed as the stage writes them", async () => {
  const page = await open("scenario=directory-inspection");
  await control(page, "object_count").fill("5,000");
  await hasVerdict(page, "hold");
  await eventually(() => page.url(), /object_count=5000/);
});
