// What a reader does in a figure, and the ways from it to the full lab.
import assert from "node:assert/strict";
import { test } from "node:test";
import { COMPOSED } from "./composed.js";
import { pathToFileURL } from "node:url";
import { focusedTopic, openTask } from "./locators.js";
import {
  SCRIPT,
  article,
  button,
  control,
  eventually,
  exchangeMessages,
  figure,
  frameOf,
  hasItsHeight,
  hasVerdict,
  main,
  open,
  part,
  press,
  read,
  root,
  scrolled,
  secondTab,
  shows,
  valueOf,
} from "./support.js";

const LISTEN = "<script>addEventListener('decision', (event) => (window.record = event.detail))</script>";
const openFullLab = (lab) => lab.getByRole("link", { name: "Open the full lab" }).click();

test("a challenge figure's switches reach the host, and the full lab", async () => {
  const page = await article(`${LISTEN}${SCRIPT}<broker-lab id="a" show="challenge"></broker-lab>`);
  const verdict = () => page.evaluate(() => window.record.decision.verdict);
  await eventually(verdict, "hold");
  await control(figure(page, "a"), "worker_isolated").check();
  await eventually(verdict, "allow");
  const [lab] = await Promise.all([page.context().waitForEvent("page"), openFullLab(figure(page, "a"))]);
  await hasVerdict(lab, "allow");
  await shows(main(lab), /Challenge 1 of[^]*Changes so far: 1/);
  await press(part(figure(page, "a"), "figure-foot"), "Reset");
  await eventually(verdict, "hold");
});

test("a figure opens as its author set it, whatever the reader has saved", async () => {
  const page = await open("challenge=first-read");
  await control(page, "worker_isolated").check();
  await hasVerdict(page, "allow");
  await hasVerdict(await secondTab(page, "challenge=first-read&show=challenge"), "hold");
});

test("a plain frame opens the full lab", async () => {
  const page = await article(COMPOSED);
  await page.locator("#plain").scrollIntoViewIfNeeded();
  const [lab] = await Promise.all([page.context().waitForEvent("page"), openFullLab(figure(page, "plain"))]);
  await valueOf(lab, "target", "customer-backup");
});

test("where the full lab cannot open, its address is there to copy", async () => {
  const html =
    '<iframe id="a" sandbox="allow-scripts" src="LAB/index.html#scenario=scope-drift&show=verdict"></iframe>';
  const sandboxed = await article(html, { mayLog: true });
  await openFullLab(figure(sandboxed, "a"));
  await valueOf(figure(sandboxed, "a"), "link", /index\.html#scenario=scope-drift$/);

  const onDisk = await open(pathToFileURL(root("examples/article.html")).href);
  // A figure that is still taking its height would move the link from under the pointer.
  await hasItsHeight(figure(onDisk, "planes"));
  await openFullLab(figure(onDisk, "planes"));
  await valueOf(figure(onDisk, "planes"), "link", /^file:.*dist\/index\.html#scenario=lab-canary$/);
  assert.equal(onDisk.context().pages().length, 1);
});

test("a custom figure's fallback link opens that scenario", async () => {
  const page = await open(read("tests/frozen/v1/link-custom-world.txt").trim());
  const target = await control(page, "target").inputValue();
  await press(page, "Embed");
  await valueOf(page, "element_snippet", /<a href/);
  const [, fallback] = (await control(page, "element_snippet").inputValue()).match(/<a href="([^"]*)"/);
  const lab = await open(fallback.replaceAll("&amp;", "&"));
  await valueOf(lab, "target", target);
  await shows(part(lab, "story"), /Custom world/);
});

test("the article holds still, and gains no history, whatever is pressed in a tall figure", async () => {
  const page = await article(
    `${SCRIPT}<broker-lab id="a" show="quarantine,run"></broker-lab><div style="height:3000px"></div>`,
    { viewport: { width: 375, height: 667 } },
  );
  const lab = figure(page, "a");
  const entries = await page.evaluate(() => history.length);
  const cell = lab.locator("[data-ticket=honest][data-design=checked]");
  const isCellPressed = (expected) => eventually(() => cell.getAttribute("aria-pressed"), expected);
  for (const [name, target, hasTakenEffect] of [
    ["a cell", cell, () => isCellPressed("true")],
    ["Play", button(lab, "Play").first(), () => shows(part(lab, "player").first(), /The broker looks it up/)],
    ["Reset", button(part(lab, "figure-foot"), "Reset"), () => isCellPressed("false")],
  ]) {
    await target.waitFor();
    await eventually(() => lab.locator("html").evaluate((root) => root.scrollHeight <= innerHeight), true);
    await target.scrollIntoViewIfNeeded();
    const before = await scrolled(page);
    await target.click();
    await hasTakenEffect();
    await exchangeMessages(frameOf(page, "a"));
    assert.equal(await scrolled(page), before, name);
  }
  assert.equal(await page.evaluate(() => history.length), entries);
});

test("a fix with nothing to fix says so, and moved panels lead to their place in Reference", async () => {
  await shows(main(await open("show=fix")), /Nothing to fix: this request is allowed/);
  const page = await open("view=run&show=matrix");
  const lab = await open(await page.getByRole("link", { name: "Open the full lab" }).getAttribute("href"));
  await eventually(() => focusedTopic(lab), "matrix");
});

test("a figure's own switch still fires its event beside a challenge", async () => {
  const page = await article(`${LISTEN}${SCRIPT}<broker-lab id="a" show="kill_switch,challenge"></broker-lab>`);
  await openTask(figure(page, "a")).waitFor();
  await control(figure(page, "a"), "kill_switch").check();
  await eventually(() => page.evaluate(() => window.record.input.edits), ["kill_switch=true"]);
});
