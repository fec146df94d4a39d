// Text follows the reader's own size, and stays whole, in every view and figure.
import assert from "node:assert/strict";
import { test } from "node:test";
import { FIGURES, VIEWS, drawn, everyChoice } from "./every-view.js";
import { illegibleText } from "./legible.js";
import { control, open, part, press, secondTab, shows, written } from "./support.js";

/** A screen's width, the browser's default font size, and the smallest text that there may then be. */
const READERS = [
  [1366, 16, 12],
  [320, 16, 12],
  [375, 16, 12],
  [1366, 32, 24],
  [680, 32, 24],
  [375, 32, 24],
  [320, 32, 24],
];

async function faultsFor(page, readers) {
  const faults = [];
  page.settings ??= await page.context().newCDPSession(page);
  for (const [width, size, smallest] of readers) {
    await page.settings.send("Page.setFontSizes", { fontSizes: { standard: size, fixed: size } });
    await page.setViewportSize({ width, height: 740 });
    await drawn(page);
    await drawn(page);
    const found = await page.evaluate(illegibleText, smallest);
    faults.push(...found.map((fault) => `${width} px, font ${size}: ${fault}`));
  }
  return faults;
}

const STILL = { reducedMotion: "reduce" };
const SMALLEST_IS_20 = { ...STILL, launchWith: ["--blink-settings=minimumFontSize=20"] };

for (const [link, reveal] of Object.entries(VIEWS)) {
  test(`${link.replace(/^own=[^&]*/, "own=…")} is legible at twice the size, and at 320 px`, async () => {
    const page = await open(link, STILL);
    await reveal(page);
    assert.deepEqual(await faultsFor(page, READERS), []);
  });
}

for (const name of FIGURES) {
  test(`figure=${name} is legible after each choice`, async () => {
    const page = await open(`figure=${name}&words=capability`, STILL);
    const faults = new Set();
    for await (const choice of everyChoice(page)) {
      assert.ok(choice);
      for (const fault of await faultsFor(page, READERS.slice(1))) faults.add(fault);
    }
    assert.deepEqual([...faults], []);
  });
}

test("a slide's address breaks between its parts, wherever the lab is published", async () => {
  const teacher = await open("view=teach", STILL);
  for (const name of [/The broker and its records/, "Share it"]) await press(teacher, name);
  const slide = await secondTab(teacher, "exercise=basics&present=true");
  for (const folders of ["", "lab/", "courses/agents/lab/", "teaching/security/courses/agents/autumn/lab/"]) {
    await control(teacher, "published_at").fill(`https://example.org/${folders}`);
    await written(teacher);
    await slide.reload();
    await shows(part(slide, "slide"), new RegExp(`https://example.org/${folders}index.html#exercise=basics`));
    assert.deepEqual(await faultsFor(slide, READERS), []);
  }
});

test("where the smallest text is 20 px, each figure and each picture of Explore is legible", async () => {
  const links = [
    ...FIGURES.map((name) => `figure=${name}`),
    "scenario=production-delete",
    "fault=lost_reply",
    "view=quarantine",
    "start=2",
  ];
  const faults = [];
  for (const link of links) {
    const page = await open(link, SMALLEST_IS_20);
    const found = await faultsFor(
      page,
      [375, 680, 1366].map((width) => [width, 16, 20]),
    );
    faults.push(...found.map((fault) => `${link}, ${fault}`));
    await page.close();
  }
  assert.deepEqual(faults, []);
});

test("the check itself finds each kind of fault", async () => {
  const page = await open("figure=record");
  await page.locator("h2").evaluate((heading) => {
    const add = (text, style) =>
      (Object.assign(heading.appendChild(document.createElement("div")), { textContent: text }).style.cssText = style);
    add("tiny", "font-size: 11px");
    add("Worker", "width: 30px");
    add("clipped", "width: 20px; overflow: hidden; white-space: nowrap");
    add("beneath", "");
    add("on top", "margin-top: -1.25em");
  });
  assert.match(
    (await page.evaluate(illegibleText, 12)).join(),
    /small.*tiny.*split.*Worker.*cut.*clipped.*under.*beneath/,
  );
});
