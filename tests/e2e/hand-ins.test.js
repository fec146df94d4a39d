// A class's work as it really comes, and a trainee's through new versions and other computers.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { fileRows, openTask, personRows, scoreTable } from "./locators.js";
import {
  PAGE,
  PHONE,
  asFile,
  button,
  card,
  control,
  download,
  drop,
  eventually,
  folder,
  isInSight,
  main,
  open,
  part,
  press,
  read,
  root,
  secondTab,
  serveLab,
  shows,
  unfold,
  valueOf,
} from "./support.js";

const sample = (name) => ({ name, text: read(`tests/frozen/v1/${name}`) });
const parsed = (name) => JSON.parse(sample(name).text);
const packed = (value) => deflateSync(JSON.stringify(value), { level: 9 }).toString("base64url");
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const results = (page) => part(page, "results");
const pick = (page, ...files) => control(page, "file").setInputFiles(files.map((file) => asFile(...file)));
const rows = (page) =>
  personRows(page).evaluateAll((rows) =>
    rows.map((row) =>
      ["source", "score"].map((name) => row.querySelector(`[data-part=${name}]`).textContent).join(": "),
    ),
  );
const classOf = (count) =>
  Array.from({ length: count }, (_, index) => `lab1.${packed({ ...parsed("submission.json"), name: `P${index}` })}.`);

test("a hand-in has no score until its exercise is here, and two exercises get a table each", async () => {
  const page = await open("view=teach");
  await drop(page, ["submission.json", "submission-basics.json"].map(sample));
  await eventually(() => rows(page), ["submission.json: –", "submission-basics.json: 1 / 10"]);
  await shows(results(page), /Not scored[^]*Drop its file on this page, or open its link/);

  await page.goto(`${PAGE}#${sample("link-exercise.txt").text.trim()}`);
  await press(page, "Teach");
  const both = /^(?![^]*Not scored)[^]*“From proposal to permit”[^]*1 \/ 10[^]*“Sample”[^]*5 \/ 7/;
  await shows(results(page), both);
  await press(page, "Keep it as a sitting");
  await page.goto(`${PAGE}#view=teach`);
  await page.reload();
  await shows(results(page), both);
});

test("unticking locks and ticking them again changes no score, and a task with no answer is not shared", async () => {
  const page = await open("view=teach");
  await drop(page, ["exercise.json", "submission.json"].map(sample));
  await unfold(page, "2. Repair");
  for (const act of ["uncheck", "check"])
    for (const field of ["object_count", "identity"]) await control(page, `tasks[1].lock-${field}`)[act]();
  await page.reload();
  await shows(results(page), /^(?![^]*Another version)[^]*5 \/ 7/);

  await button(page, "Share it").waitFor();
  await unfold(page, "6. Void");
  for (const field of ["target", "recovery_verified"]) await control(page, `tasks[5].lock-${field}`).check();
  await shows(card(page, "2. Share it"), /Task 6[^]*no change voids the approval/);
  assert.equal(await button(page, "Share it").count(), 0);
  await page.reload();
  await shows(results(page), /^(?![^]*Another version)[^]*5 \/ 7/);
});

test("an export in Windows-1252 gives a row a response, and a row can be removed for good or brought back", async () => {
  const page = await open("view=teach");
  await pick(
    page,
    ["e.json", utf16(sample("exercise.json").text)],
    ["f.csv", Buffer.from(sample("form.csv").text, "latin1")],
  );
  const all = ["f.csv, row 4: –", "f.csv, row 5: –", "f.csv, row 2: 5 / 7", "f.csv, row 3: –"];
  await eventually(() => rows(page), all);
  const duplicates = () => part(page, "remark").filter({ hasText: "Duplicate" }).count();
  assert.equal(await duplicates(), 1);
  await button(page, "Remove row").nth(2).click();
  await eventually(() => rows(page), [...all.slice(0, 2), "f.csv, row 3: 5 / 7"]);
  assert.equal(await duplicates(), 0);
  await press(page, "Undo");
  await eventually(() => rows(page), all);
  await button(page, "Remove row").first().click();
  await page.reload();
  await eventually(() => rows(page), all.slice(1));

  await pick(page, ["s.json", Buffer.from(sample("scenario.json").text.replace("Clinic", "José"), "latin1")]);
  await shows(results(page), /s\.json[^]*not UTF-8/);
});

test("a zip and a dropped folder are read, each row with its path", async () => {
  const page = await open(`${await serveLab()}index.html#view=teach`);
  await pick(
    page,
    ["e.json", sample("exercise.json").text],
    ["a.zip", readFileSync(root("tests/frozen/v1/archive.zip"))],
  );
  const zipped = ["a.zip/Zoë_17_file/submission.json: 5 / 7", "a.zip/Ann_18_text/onlinetext.html: –"];
  await eventually(() => rows(page), zipped);

  const top = join(folder(), "class");
  mkdirSync(join(top, "ann"), { recursive: true });
  writeFileSync(join(top, "ann/work.json"), sample("submission.json").text);
  writeFileSync(join(top, ".DS_Store"), "\0");
  const dropFolder = async (page) => {
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: [top], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  };
  await dropFolder(page);
  await eventually(() => rows(page), [...zipped, "class/ann/work.json: –"]);
  assert.equal(await fileRows(page).count(), 0);

  const fromDisk = await open("view=teach");
  await dropFolder(fromDisk);
  await shows(fileRows(fromDisk), /press “Choose a folder”/);
  await control(fromDisk, "folder").setInputFiles(top);
  await eventually(() => rows(fromDisk), ["class/ann/work.json: –"]);
});

test("a large class is drawn a page at a time, and its names, notes and headings stay in sight", async () => {
  const page = await open("view=teach", PHONE);
  await drop(page, [sample("exercise.json"), { name: "all.txt", text: classOf(250).join("\n") }]);
  await shows(results(page), /1 to 100 of 250/);
  await press(page, "Next");
  await eventually(async () => (await rows(page))[0], "all.txt, code 101: 5 / 7");
  const table = scoreTable(page);
  await table.evaluate((box) => (box.scrollIntoView({ block: "center" }), box.scrollTo(1e6, 1e6)));
  for (const cells of [table.getByRole("columnheader"), part(table, "person"), part(table, "remark")])
    await eventually(async () => [`${cells}`, await isInSight(cells.last())], [`${cells}`, true]);
  assert.equal((await download(page, "Download the table (CSV)")).text.trimEnd().split("\r\n").length, 251);
});

test("tasks with large worlds open one by one, with progress", async () => {
  const scenario = parsed("scenario.json");
  const [asset] = scenario.world.assets;
  for (let index = 0; index < 900; index++) scenario.world.assets.push({ ...asset, alias: `a-${index ** 3}` });
  const task = (minute) => ({
    title: "Big",
    prompt: "",
    ask: "verdict",
    link: `minute=${minute}&world=${packed(scenario)}`,
  });
  const exercise = { ...parsed("exercise.json"), tasks: [1, 2, 3, 4, 5, 6].map(task) };
  const page = await open("view=practice");
  await page.evaluate(() => {
    window.said = new Set();
    const note = () => window.said.add(document.querySelector("main").textContent.match(/Opening the tasks.*?…/)?.[0]);
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
  });
  await page.goto(`${PAGE}#exercise=${packed(exercise)}`);
  await shows(main(page), /answered 0 of 6/);
  assert.ok(await page.evaluate(() => window.said.has("Opening the tasks: 3 to go…")));
});

test("a trainee sees a state as it was set up", async () => {
  const page = await open(
    "scenario=directory-inspection&object_count=80&rationale=All+of+them&ticket=honest&design=quarantine&reader_output=nonsense&view=teach",
  );
  await press(page, /My own exercise/);
  await control(page, "title").fill("Quiz");
  for (const name of ["Predict the verdict", "Predict the ticket", "Try it as a trainee"]) await press(page, name);
  await shows(openTask(page), /^(?![^]*25)[^]*Objects\s+80[^]*All of them/);
  await press(page, "2");
  await shows(openTask(page), /The reader emits: nonsense/);
});

test("work resumes after a visit to Reference and a mended typo, and both tabs' answers are handed in", async () => {
  const exercise = parsed("exercise.json");
  const page = await open(`exercise=${packed(exercise)}&task=3`);
  await control(page, "name").fill("Ada");
  await press(page, "Nothing gets it allowed");
  for (const view of ["Reference", "Practice"]) await press(page, view);
  await shows(main(page), /answered 1 of 7/);

  const mended = { ...exercise, instructions: "Mended.", tasks: [...exercise.tasks.slice(1), exercise.tasks[0]] };
  const tab = await secondTab(page, `exercise=${packed(mended)}`);
  await valueOf(tab, "name", "Ada");
  await button(tab, "2 answered").waitFor();
  await control(tab, "worker_isolated").click();
  await press(tab, "Check my answer");
  await shows(main(page), /answered 2 of 7/);
  const { attempts } = JSON.parse((await download(page, "Download my submission")).text);
  assert.deepEqual(
    attempts.map(({ answer }) => answer),
    [null, { edits: ["worker_isolated=false"] }, "impossible", null, null, null, null],
  );
});

test("progress saved to a file joins what another browser has", async () => {
  const init = `localStorage["execution-broker-lab/progress"] ??= ${JSON.stringify(sample("progress.json").text)}`;
  const first = await open("exercise=basics", { init });
  await control(first, "name").fill("Ada");
  await press(first, "Nothing gets it allowed");
  const file = await download(first, "Save my progress to a file");

  const other = await open("challenge=first-read");
  await control(other, "worker_isolated").check();
  await press(other, "Check my answer");
  await other.goto(`${PAGE}#exercise=basics&task=7`);
  await press(other, "Nothing gets it allowed");
  await drop(other, [file]);
  await shows(main(other), /answered 2 of 10/);
  await valueOf(other, "name", "Ada");
  await press(other, "Leave this exercise");
  await shows(main(other), /Solved: 2 of[^]*Scope\. To pass/);
});

test("an eleventh draft can be set aside, and with storage full the page warns and keeps it", async () => {
  const page = await open("view=teach");
  const setAside = async (title) => {
    await control(page, "title").fill(title);
    await press(page, "Set this aside, and start another");
    await button(page, `Bring back “${title}”`).waitFor();
  };
  await press(page, /My own exercise/);
  for (let week = 1; week <= 11; week++) await setAside(`Week ${week}`);
  await page.reload();
  await eventually(() => button(page, /^Bring back/).count(), 11);
  await page.evaluate(() => {
    Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
      throw new Error("full");
    };
  });
  await setAside("Last");
  await shows(main(page), /not saved: this browser's storage is full[^]*Download my work/);
});
