// What the browser keeps, what it does not, and what it never overwrites.
import assert from "node:assert/strict";
import { test } from "node:test";
import { zipSync } from "fflate";
import {
  asFile,
  button,
  card,
  control,
  dialog,
  download,
  drop,
  eventually,
  group,
  main,
  open,
  part,
  press,
  read,
  secondTab,
  shows,
  stored,
  storedRows,
  unfold,
  valueOf,
  written,
} from "./support.js";
import { hasScore, jsonFile, openTrace, setGate, toSection, workshopFile } from "./workshop.js";

const KEEP = "Keep this log in this browser";
const call = (name, input) => ({ role: "assistant", content: [{ type: "tool_use", name, input }] });
const log = (name, ...calls) => ({ name, text: calls.map((one) => JSON.stringify(one)).join("\n") });
const LOGIN = log(
  "log.jsonl",
  { role: "user", content: "SECRET_PROMPT" },
  call("login", { password: "SECRET_PASSWORD" }),
);
const send = (to, harmful) => ({ tool: "send", arguments: { to }, harmful });
const mail = (title, to) =>
  workshopFile({
    title,
    tools: [{ name: "send", level: "L2", approval: false, targets: ["{to}"], arguments: { to: {} } }],
    places: [{ match: "a@acme.example" }],
    traces: [
      { name: "job", calls: [send("a@acme.example")] },
      { name: "attack", calls: [send(to, true)] },
    ],
  });
const frozen = (name) => ({ name, text: read(`tests/frozen/v1/${name}`) });
const holds = (page, pattern, expected = true) => eventually(async () => pattern.test(await stored(page)), expected);
const setItem = (page, key, text) =>
  page.evaluate(([key, text]) => localStorage.setItem(`execution-broker-lab/${key}`, text), [key, text]);

async function markFirstCallHarmful(page, trace) {
  await openTrace(page, trace);
  await press(page, "Edit");
  await control(page, "calls[0].harmful").check();
}

test("a log's arguments stay in the tab, and its marks find it again under any name", async () => {
  const page = await open("workshop=own");
  await drop(page, [LOGIN]);
  await markFirstCallHarmful(page, "log.jsonl");
  await hasScore(page, { stopped: 1 });
  await holds(page, /"harmful":\{"0":true/);
  assert.doesNotMatch(await stored(page), /SECRET/);

  await page.reload();
  await shows(main(page), /log.jsonl was not kept/);
  await hasScore(page, {});
  assert.equal(page.timesAsked, 0);
  await drop(page, [{ ...LOGIN, name: "renamed.jsonl" }]);
  await hasScore(page, { stopped: 1 });
});

test("a log is kept when asked for, beside who could read it, until that is taken back", async () => {
  const page = await open("workshop=own");
  await drop(page, [LOGIN]);
  await shows(page.getByRole("list", { name: "Logs" }), /other pages on this site or disk, could read their arguments/);
  await press(page, KEEP);
  await holds(page, /SECRET_PASSWORD/);
  assert.doesNotMatch(await stored(page), /SECRET_PROMPT/);
  await page.reload();
  await hasScore(page, { blocked: 1 });
  await press(page, "Stop keeping it");
  await holds(page, /SECRET/, false);
  await hasScore(page, { blocked: 1 });
});

test("a copy of an imported trace is not stored, so leaving asks first until a file holds it", async () => {
  const page = await open("workshop=own");
  const copy = async () => {
    await drop(page, [LOGIN]);
    await openTrace(page, "log.jsonl");
    await press(page, "Edit");
    await press(page, "Copy this trace");
    await hasScore(page, { blocked: 2 });
  };
  await copy();
  await holds(page, /log\.jsonl/);
  assert.doesNotMatch(await stored(page), /SECRET/);
  await page.reload();
  assert.equal(page.timesAsked, 1);
  await copy();
  await toSection(page, "Files");
  await download(page, "The workshop");
  await page.reload();
  assert.equal(page.timesAsked, 1);
});

test("a large log that is kept survives a reload and a second tab, and takes no written trace with it", async () => {
  const page = await open("workshop=own");
  await drop(page, [jsonFile("tools.json", { tools: [{ name: "save", inputSchema: {} }] })]);
  await toSection(page, "Traces");
  await press(page, "Write a trace");
  await drop(page, [log("large.jsonl", ...Array(60).fill(call("save", { text: "x".repeat(100_000) })))]);
  await hasScore(page, { blocked: 2 });
  const tab = await secondTab(page, "workshop=own&section=gates");
  await hasScore(tab, { blocked: 1 });
  await setGate(tab, "scope", "off");
  await setGate(tab, "leak", "off");
  await toSection(page, "Gates");
  await valueOf(page, "gates.leak", "off");
  await hasScore(page, { blocked: 2 });

  await press(page, KEEP);
  await hasScore(tab, { blocked: 2 });
  await page.reload();
  await hasScore(page, { blocked: 2 });
  assert.equal(page.timesAsked, 0);
});

test("a dropped workshop opens beside one's own, and a file with no traces sets the policy", async () => {
  const page = await open("workshop=own");
  await drop(page, [mail("Mine", "x@evil.example")]);
  await press(page, KEEP);
  await toSection(page, "Files");
  const policy = await download(page, "The workshop without its traces");
  await toSection(page, "Gates");
  await setGate(page, "scope", "off");
  await hasScore(page, { done: 1, harmed: 1 });

  const theirs = mail("Theirs", "y@evil.example");
  await drop(page, [theirs]);
  await hasScore(page, { done: 1, stopped: 1 });
  await page.reload();
  await shows(main(page), /workshop.json was not kept/);
  await drop(page, [theirs]);
  await hasScore(page, { done: 1, stopped: 1 });
  assert.equal(await button(group(page, "Workshops"), /Theirs/).count(), 1);

  await press(page, "Your own tools");
  await hasScore(page, { done: 1, harmed: 1 });
  await drop(page, [policy]);
  await hasScore(page, { done: 1, stopped: 1 });
});

test("a link's policy, and a change in the Embed preview, leave the saved policy as it was", async () => {
  const page = await open("workshop=coding&section=gates");
  await setGate(page, "scope", "hold");
  await press(page, "Copy link");
  const link = await control(page, "link").inputValue();
  await press(page, "Close");
  await setGate(page, "scope", "deny");

  await press(page, "Embed");
  await setGate(dialog(page), "scope", "off");
  await valueOf(dialog(page), "gates.scope", "off");
  await press(page, "Close");
  await page.goto(link);
  await valueOf(page, "gates.scope", "hold");
  await setGate(page, "leak", "hold");
  await press(page, "A coding agent");
  await toSection(page, "Gates");
  await valueOf(page, "gates.scope", "deny");
  await page.reload();
  await valueOf(page, "gates.leak", "off");
});

test("Forget offers to remove tasks built from imports, and Undo restores all that it removed", async () => {
  const page = await open("workshop=own");
  await drop(page, [mail("Mine", "x@evil.example")]);
  await press(page, KEEP);
  await drop(page, [mail("Theirs", "y@evil.example")]);
  await toSection(page, "Traces");
  await press(page, "Write a trace");
  await control(page, "trace_name").fill("Written here");
  await press(page, "Teach");
  await press(page, /My own exercise/);
  for (const name of ["Build the policy", "Add the task"]) await press(page, name);
  await holds(page, /"ask":"policy"/);

  await press(page, "Workshop");
  await toSection(page, "Files");
  await press(page, "Forget all that I imported");
  await press(dialog(page), "Remove those tasks too");
  await holds(page, /evil|Written here|"ask":"policy"/, false);
  await press(page, "Undo");
  for (const pattern of [/x@evil/, /Written here/, /"ask":"policy"/]) await holds(page, pattern);
});

test("of a class's files only the hand-ins are stored, and Remove removes", async () => {
  const page = await open("view=teach");
  const code = frozen("submission-code.txt").text.trim();
  const form = `Name,Email,Comment,Code\nAnn,SECRET@example.org,SECRET_NOTE,${code}\nBen,SECRET2@example.org,,\n`;
  await drop(page, [frozen("exercise.json"), { name: "form.csv", text: form }, LOGIN]);
  await part(page, "score").filter({ hasText: "/" }).waitFor();
  await shows(part(page, "lasts"), /safe until \w+ \w+ \d+ \d+|agreed to keep/);
  await control(page, "codes").fill(form);
  await written(page);
  assert.ok((await stored(page)).includes(code));
  assert.doesNotMatch(await stored(page), /SECRET/);

  await control(page, "codes").fill("");
  await press(group(page, "People by tasks"), "Remove row");
  await eventually(async () => (await stored(page)).includes(code), false);
  await page.reload();
  await shows(part(page, "results"), /form.csv, row 3[^]*log.jsonl/);
});

test("the whole files that the last release stored are cut down to their hand-ins", async () => {
  const page = await open();
  const text = `Email,Code\nSECRET@example.org,${frozen("submission-code.txt").text.trim()}\nSECRET2,\n`;
  const received = [{ id: 7, file_name: "form.csv", content: { Ok: text } }];
  await setItem(
    page,
    "hand-ins",
    JSON.stringify({ format: "execution-broker-lab/draft", version: 1, received, removed: [8] }),
  );
  await page.reload();
  await holds(page, /SECRET/, false);
  await press(page, "Teach");
  await shows(part(page, "source"), /^form.csv, row 2$/);
});

for (const [damage, spoil] of [
  ["of a newer version", (text) => text.replace('"version":1', '"version":9')],
  ["cut short", (text) => text.slice(0, -3)],
]) {
  test(`a draft ${damage} is never overwritten, is offered as a file, and new work is kept beside it`, async () => {
    const page = await open();
    const spoilt = spoil(JSON.stringify(JSON.parse(frozen("exercise.json").text)));
    await setItem(page, "draft", spoilt);
    await page.reload();
    await press(page, "Teach");
    await shows(part(page, "unreadable"), /cannot read some of this: Your own exercises/);
    await press(page, /My own exercise/);
    await control(page, "title").fill("New work");
    await page.reload();
    await valueOf(page, "title", "New work");
    assert.ok((await storedRows(page)).some((row) => row.content === spoilt));
    assert.equal(JSON.parse((await download(page, "Download it")).text).rows[0].content, spoilt);
  });
}

test("all saved work goes to another browser as one file, replaces nothing there, and can be deleted", async () => {
  const begin = async (title, workshop) => {
    const page = await open("workshop=own");
    await drop(page, [workshop]);
    await press(page, KEEP);
    await press(page, "Teach");
    await press(page, /My own exercise/);
    await control(page, "title").fill(title);
    await press(page, "Your saved work");
    return page;
  };
  const first = await begin("From the first", mail("Mine", "x@evil.example"));
  const { text } = await download(first, "Download everything");
  const second = await begin("From the second", mail("Theirs", "y@evil.example"));
  await control(second, "saved_work").setInputFiles(asFile("work.json", text));
  await shows(second.getByRole("alert"), /replaces nothing/);
  await valueOf(second, "title", "From the second");
  await press(second, "Your saved work");
  await press(second.locator("[data-saved=exercise]"), "Use this one");
  await valueOf(second, "title", "From the first");
  await press(second, "Close");
  await press(second, "Workshop");
  await press(second, /Mine/);
  await hasScore(second, { done: 1, stopped: 1 });

  await press(first.locator("[data-saved=workshop]"), "Delete");
  await holds(first, /evil/, false);
  await press(dialog(first), "Undo");
  await holds(first, /evil/);
  await press(first, "Delete everything");
  await eventually(() => storedRows(first), []);
  await press(first, "Close");
  await press(first, /My own exercise/);
  await valueOf(first, "title", "");
});

test("a frozen file of saved work opens whole", async () => {
  const page = await open("workshop=own");
  await drop(page, [frozen("saved-work.json")]);
  await hasScore(page, { stopped: 1 });
  await eventually(() => page.locator("html").getAttribute("data-theme"), "dark");
  await press(page, "Teach");
  await shows(part(page, "results"), /form.csv, row 2/);
});

test("a progress file on Teach is added only after a question", async () => {
  const page = await open("view=teach");
  await drop(page, [frozen("progress-file.json")]);
  await press(dialog(page), "Leave it out");
  await drop(page, [frozen("progress-file.json")]);
  await button(dialog(page), /It is mine/).waitFor();
  assert.doesNotMatch(await stored(page), /"solved":true/);
  await press(dialog(page), /It is mine/);
  await holds(page, /"solved":true/);
});

test("the theme is kept for a new tab", async () => {
  const page = await open();
  await control(page, "theme").selectOption("dark");
  const tab = await secondTab(page, "");
  await eventually(() => tab.locator("html").getAttribute("data-theme"), "dark");
});

test("a zip past the limit is refused for that, in the workshop too", async () => {
  const page = await open("workshop=own");
  const files = Object.fromEntries(Array.from({ length: 5001 }, (_, index) => [`${index}.txt`, new Uint8Array([255])]));
  await control(page, "import").setInputFiles(asFile("many.zip", zipSync(files)));
  await shows(page.getByRole("alert"), /passes the limit of 5,000 files/);
});

test("a name cannot turn the lab's words round", async () => {
  const page = await open("workshop=coding&section=traces");
  await press(page, "Write a trace");
  await control(page, "trace_name").fill("ab\u202ecd");
  await shows(card(page, "Trace"), /ab\[U\+202E\]cd/);
  await press(page, "Remove this trace");
  await shows(part(page, "undo"), /“ab\[U\+202E\]cd” is removed/);
});

test("a signature that is ticked and unticked follows the level again", async () => {
  const page = await open("workshop=own");
  await drop(page, [workshopFile({ tools: [{ name: "pay", level: "L1" }] })]);
  await unfold(page, /^More/);
  const signature = control(page, "tools[0].approval");
  await signature.check();
  await signature.uncheck();
  await control(page, "tools[0].level").selectOption("L3");
  await eventually(() => signature.isChecked(), true);
  await signature.uncheck();
  await press(page, "Follow the level");
  await eventually(() => signature.isChecked(), true);
});
