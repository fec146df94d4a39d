// What a broker does not solve, and the figures on isolation and on asking again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { feedback, topic } from "./locators.js";
import {
  PHONE,
  button,
  card,
  cli,
  control,
  download,
  drop,
  eventually,
  hasVerdict,
  main,
  open,
  part,
  press,
  shows,
} from "./support.js";

const STILL = { reducedMotion: "reduce" };
const LIMITS = "registry contract login sandbox target log tool_server signer".split(" ");
const isOpen = (page, name) => page.locator(`[data-limit=${name}]`).waitFor();

test("each limit opens on the stage with its belief, its harm and the command line's record", async () => {
  for (const name of LIMITS) {
    const page = await open(`limit=${name}`, STILL);
    await hasVerdict(page, "allow");
    await shows(page.locator("[data-stage][data-harm]"), /Every gate passes[^]*In truth[^]*verifier noticed/);
    await shows(card(page, "What a broker does not solve"), /What would catch it/);
    assert.deepEqual(JSON.parse((await download(page)).text), JSON.parse(cli("limit", name)).record);
    assert.doesNotMatch(await main(page).innerText(), /Custom world|not kept/);
    await page.close();
  }
});

test("a limit keeps its short link through an edit and a reload, and its record opens it again", async () => {
  const page = await open("limit=registry", { ...PHONE, ...STILL });
  await control(page, "limit").selectOption("sandbox");
  await isOpen(page, "sandbox");
  await control(page, "confidence").fill("3");
  await eventually(() => page.url(), /#limit=sandbox&confidence=3&/);
  await page.reload();
  await shows(page.getByRole("status"), /1 deleted/);
  await page.goBack();
  await isOpen(page, "registry");
  await drop(page, [{ name: "log.json", text: JSON.stringify(JSON.parse(cli("limit", "log")).record) }]);
  await shows(page.getByRole("alert"), /^Verified/);
  await isOpen(page, "log");
});

test("the faults, the end of Start here and the Reference each lead to the limits", async () => {
  for (const [link, way] of [
    ["view=run", (page) => button(page, "See a limit")],
    ["start=15", (page) => button(page, "See those limits")],
    ["topic=limits", (page) => topic(page, "limits").getByRole("link").first()],
  ]) {
    const page = await open(link, STILL);
    await way(page).click();
    await isOpen(page, "registry");
  }
});

test("a challenge and a slide hold back what was wrong until it is answered", async () => {
  const page = await open("challenge=all-confirmed", STILL);
  await shows(part(page, "evidence"), /False success/);
  assert.doesNotMatch(await main(page).textContent(), /In truth/);
  await press(page, /^The log\s/);
  await press(page, "Check my answer");
  await shows(feedback(page), /Not quite[^]*The log was as the broker believed[^]*Pin the schema/);
  await press(page, /^The tool server/);
  await press(page, "Check my answer");
  await shows(feedback(page), /Right/);
  await isOpen(page, "tool_server");

  const slide = await open("challenge=all-confirmed&present=true", STILL);
  await shows(part(slide, "slide"), /What was wrong: the registry/);
  assert.doesNotMatch(await main(slide).textContent(), /In truth/);
  await press(slide, "Reveal");
  await isOpen(slide, "tool_server");
});

test("an instructor can set the limit that is on the stage", async () => {
  const page = await open("limit=signer&view=teach");
  await press(page, /^My own exercise/);
  await press(page, "What was wrong?");
  await shows(main(page), /1\. Every gate passed/);
});

test("a worker reaches a neighbour from the laptop, and not from a sandbox", async () => {
  const page = await open("figure=isolation", STILL);
  await shows(part(page, "figure"), /cloud session[^]*1 deleted[^]*browser[^]*SSH agent[^]*cluster login/);
  await press(page, "in a sandbox");
  await shows(part(page, "figure"), /lab-canary-2\s+Untouched[^]*Left on the laptop/);
});

test("asking has an end in the figure and in Stepping up, whether the reader refuses or signs", async () => {
  for (const link of ["figure=asking", "topic=steps", "show=steps"]) {
    const page = await open(link, STILL);
    for (let times = 0; times < 3; times++) await press(page, "Refuse");
    await shows(page.locator(".of-asking"), /(refused[^]*){3}One more\?[^]*Upgrade limit[^]*not asked/);
    await press(page, "Start again");
    for (let times = 0; times < 3; times++) await press(page, "Sign");
    await shows(page.locator(".of-asking"), /(permit ended[^]*){3}delete[^]*Impact/);
  }
});

test("asking tells what the whole broker says of its last request", async () => {
  const page = await open("figure=asking&choice=sign-sign-sign-sign&without=high_impact", STILL);
  await shows(part(page, "figure"), /12 deleted[^]*The whole broker says: Deny/);
});
