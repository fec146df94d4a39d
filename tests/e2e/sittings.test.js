// A class from start to finish: sittings, tests, and exercises on records.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { feedback, fileRows, personRows } from "./locators.js";
import {
  PHONE,
  button,
  card,
  cli,
  control,
  download,
  drop,
  eventually,
  folder,
  group,
  main,
  open,
  part,
  press,
  read,
  shows,
  unfold,
  valueOf,
} from "./support.js";

const results = (page) => part(page, "results");
const scores = (page) =>
  personRows(page).evaluateAll((rows) =>
    rows.map((row) =>
      ["person", "score"].map((name) => row.querySelector(`[data-part=${name}]`).textContent).join(": "),
    ),
  );
const pressAll = async (page, ...names) => {
  for (const name of names) await press(page, name);
};
const record = (name, ...edits) => ({
  name,
  text: cli("decide", "lab-canary", ...edits.flatMap((edit) => ["--set", edit])),
});

async function share(teacher, action = "Share it") {
  await press(teacher, action);
  return control(teacher, "exercise_link").inputValue();
}

async function build(title, ...challenges) {
  const teacher = await open("view=teach");
  await press(teacher, /My own exercise/);
  await control(teacher, "title").fill(title);
  for (const challenge of challenges) await addChallenge(teacher, challenge);
  return teacher;
}

async function addChallenge(teacher, challenge) {
  await control(teacher, "challenge").selectOption(challenge);
  await press(teacher, "Add this challenge");
}

/** Answers the first task, which is the scope drift. */
async function sit(page, name, isRight) {
  await control(page, "name").fill(name);
  await pressAll(page, ...(isRight ? [/^Deny/, /^Scope/] : [/^Allow/]), "Check my answer");
  return download(page, "Download my submission");
}

test("a score stays when a task is swapped and the exercise renamed, and a reused task starts afresh", async () => {
  const teacher = await build("Weekly quiz", "catch-the-drift", "silence");
  const trainee = await open(await share(teacher));
  await drop(teacher, [await sit(trainee, "Ann", true)]);
  await eventually(() => scores(teacher), ["Ann: 1 / 2"]);

  await button(teacher, "Remove").last().click();
  await addChallenge(teacher, "after-hours");
  await shows(card(teacher, "2. Share it"), /The tasks have changed/);
  await trainee.goto(await share(teacher, "New sitting"));
  await shows(card(trainee, "Hand in"), /answered 0 of 2/);

  await control(teacher, "title").fill("Renamed");
  await teacher.reload();
  await shows(results(teacher), /Scores on “Weekly quiz”[^]*1 \/ 2/);
});

test("rewording keeps the sitting, renaming asks, and two sittings stand side by side", async () => {
  const teacher = await build("Pre-test", "catch-the-drift");
  const first = await share(teacher);
  const [ann, bo] = [await open(first), await open(first)];
  const before = [await sit(ann, "Ann", false), await sit(bo, "Bo", false)];

  const sitting = await part(teacher, "sitting").innerText();
  await control(teacher, "instructions").fill("Good luck.");
  await shows(part(teacher, "sitting"), sitting);
  await control(teacher, "title").fill("Post-test");
  await shows(card(teacher, "2. Share it"), /You shared these tasks as “Pre-test”/);
  const second = await share(teacher, "New sitting");
  await ann.goto(second);
  await shows(card(ann, "Hand in"), /answered 0 of 1/);
  const after = [await sit(ann, "Ann", true), await sit(await open(second), "Bo", true)];

  await drop(teacher, [...before, ...after]);
  await shows(results(teacher), /“Pre-test”[^]*0 \/ 1[^]*“Post-test”[^]*1 \/ 1/);
  const people = group(teacher, "Gain for each person");
  await shows(people, /Ann\s+0%\s+100%\s+\+100\s+Bo \(.*\)\s+0%\s+–\s+–\s+Bo \(.*\)\s+–\s+100%/);
  await shows(group(teacher, "Gain for each gate"), /Scope\s+0%\s+100%\s+\+100/);
  await press(part(teacher, "possible-match"), "Yes");
  await teacher.reload();
  await shows(people, /Bo\s+0%\s+100%\s+\+100\s*$/);
  assert.match((await download(teacher, "Download the gains (CSV)")).text, /"person","Bo",0,100,100/);
});

test("two trainees with one name are two rows, even on one computer", async () => {
  const teacher = await build("Quiz", "catch-the-drift");
  const page = await open(await share(teacher));
  const first = await sit(page, "Sam", true);
  await unfold(page, "Someone else's turn");
  await press(page, "Erase this work, and start again");
  await drop(teacher, [first, await sit(page, "Sam", false)]);
  await eventually(() => scores(teacher), ["Sam: 1 / 1", "Sam: 0 / 1"]);
  assert.equal(await part(teacher, "remark").filter({ hasText: "Another row has this name" }).count(), 2);
});

test("a test shows no feedback until it is finished, and then takes no change", async () => {
  const teacher = await build("Test", "catch-the-drift", "first-read", "after-closing");
  await control(teacher, "test").check();
  await unfold(teacher, "1. Catch");
  await control(teacher, "tasks[0].written").fill("Why so?");
  const page = await open(await share(teacher), PHONE);
  await control(page, "name").fill("Ann");
  await pressAll(page, /^Allow/, "Save my answer");
  await part(page, "saved").waitFor();
  assert.equal(await page.locator("[data-part=feedback], [data-verdict], [data-status]").count(), 0);
  await pressAll(page, /^Deny/, /^Scope/);
  await control(page, "written").fill("Not <agreed>.");
  await press(page, "Next task");
  await control(page, "worker_isolated").check();
  await pressAll(page, "Save my answer");
  await part(page, "saved").waitFor();
  assert.equal(await page.getByRole("status").getAttribute("data-verdict"), "hold");
  assert.equal(await control(page, "code").count(), 0);

  await pressAll(page, "Leave this exercise", "Teach");
  await shows(main(page), /^(?![^]*answer key)[^]*open as a trainee/);
  await pressAll(page, "Finish your test first", "2 answered", "Finish the test", "Finish anyway");
  await shows(feedback(page), /Right/);
  await page.reload();
  await pressAll(page, "3", /^Window/, "Check my answer");
  await shows(card(page, "Hand in"), /answered 2 of 3\. 2 of 3 right/);
  await drop(teacher, [await download(page, "Download my submission")]);
  await eventually(() => scores(teacher), ["Ann: 2 / 3"]);
  await unfold(teacher, "Task 1, in writing");
  await shows(results(teacher), /Ann: Not <agreed>\./);
});

test("“get a Hold with one change” marks one right record and two wrong ones, as the command line does", async () => {
  const teacher = await open("scenario=lab-canary&worker_isolated=false&view=teach");
  await press(teacher, /My own exercise/);
  await control(teacher, "title").fill("Records");
  await press(teacher, "Make a record");
  await control(teacher, "tasks[0].any_gate").check();
  await press(teacher, "Share it");
  const exercise = await download(teacher, "Download the exercise");
  assert.doesNotMatch(exercise.text, /isolat/);

  const records = [
    record("class/Ann Lee_1_assignsubmission_file/a.json", "named_canary=false"),
    record("class/Bo_2_assignsubmission_file/a.json", "named_canary=false", "worker_isolated=false"),
    record("class/Cy_3_assignsubmission_file/a.json", "kill_switch=true"),
  ];
  await drop(teacher, records);
  await drop(teacher, records);
  await teacher.reload();
  await eventually(() => scores(teacher), ["Ann Lee: 1 / 1", "Bo: 0 / 1", "Cy: 0 / 1"]);
  await shows(results(teacher), /It changes 2 facts[^]*The verdict is Deny/);
  assert.equal(await fileRows(teacher).count(), 0);

  const saved = folder();
  for (const { name, text } of [exercise, ...records]) {
    mkdirSync(dirname(join(saved, name)), { recursive: true });
    writeFileSync(join(saved, name), text);
  }
  assert.equal(
    cli("grade", join(saved, exercise.name), join(saved, "class")),
    (await download(teacher, "Download the table (CSV)")).text,
  );
  await button(teacher, "Remove row").last().click();
  await eventually(() => scores(teacher), ["Ann Lee: 1 / 1", "Bo: 0 / 1"]);
});

test("a record that is dropped twice has one row, which can be removed, or scored later", async () => {
  const page = await open("view=teach");
  for (const name of ["ann.json", "ann.json", "bo.json"]) {
    await drop(page, [record(name, "worker_isolated=false")]);
    await shows(results(page), new RegExp(name));
  }
  assert.equal(await fileRows(page).count(), 2);
  await button(page, "Remove file").last().click();
  await eventually(() => fileRows(page).count(), 1);
  await pressAll(page, /The broker and its records/, /its records Part 2/, "Share it", /^Score them on/);
  await eventually(() => scores(page), ["ann: 1 / 6"]);
});

test("the record tasks can be done on a phone, and outlast a reload", async () => {
  const page = await open("exercise=broker-records", PHONE);
  const checkAndGoOn = async () => {
    await press(page, "Check my answer");
    await shows(feedback(page), /✓ Right/);
    await press(page, "Next task");
  };
  await shows(part(page, "record-goal"), /The verdict is Hold/);
  await control(page, "named_canary").uncheck();
  await page.reload();
  await eventually(() => control(page, "named_canary").isChecked(), false);
  assert.equal((await download(page)).name, "lab-canary-hold.json");
  await checkAndGoOn();
  await control(page, "minute").fill("600");
  await checkAndGoOn();
  await control(page, "gate_scope").uncheck();
  await checkAndGoOn();
  await unfold(page, "What the broker decided");
  await pressAll(page, /^decision\.verdict/, "Check my answer");
  await shows(feedback(page), /Not quite[^]*capability/);
  await press(page, "Next task");
  await unfold(page, "What a person signed");
  await press(page, /^approval\.facts\.target/);
  await checkAndGoOn();
  await unfold(page, "The seal");
  await press(group(page, "Record B"), /^digest/);
  await press(page, "Check my answer");
  await shows(feedback(page), /Not quite[^]*in the file, but a replay gives/);
  await shows(card(page, "Hand in"), /answered 6 of 6/);
});

test("saved mail is read, whatever its encoding", async () => {
  const page = await open("view=teach");
  const body = read("tests/frozen/v1/submission-code.txt").trim().replace(/.{70}/g, "$&=\r\n");
  const text = `From: a@example.org\r\nMIME-Version: 1.0\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n${body}\r\n`;
  await drop(page, [
    { name: "exercise.json", text: read("tests/frozen/v1/exercise.json") },
    { name: "a.eml", text },
  ]);
  await eventually(() => scores(page), ["Trainee 李: 5 / 7"]);
});

test("a lesson prints as a run sheet, a handout and a key, and its copy keeps the timing and the questions", async () => {
  const page = await open("view=teach");
  await pressAll(page, /The broker and its records/, "Edit a copy");
  await control(page, "title").fill("Ours");
  const papers = {
    "run sheet": /^Run sheet: Ours[^]*Timing\s+10 min: [^]*Points to discuss\s+Which gates deny/,
    handout: /^Handout: Ours(?![^]*because of the)[^]*Name:[^]*customer-backup/,
    "answer key": /^Answer key: Ours[^]*Deny, because of the Scope gate/,
  };
  for (const [name, words] of Object.entries(papers)) {
    await unfold(page, `Show the ${name}`);
    await eventually(() => button(page, /^Print the/).allInnerTexts(), [`Print the ${name}`]);
    await page.emulateMedia({ media: "print" });
    await shows(page.locator("body"), words);
    await page.emulateMedia({ media: "screen" });
  }
  await press(page, "Make a second form");
  await valueOf(page, "title", "Ours (second form)");
  await button(page, "Bring back “Ours”").waitFor();

  await unfold(page, "Download a set of records");
  const [zip] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download a set of this exercise's states"),
  ]);
  const files = unzipSync(readFileSync(await zip.path()));
  assert.equal(Object.keys(files).filter((path) => path.startsWith("questions/")).length, 5);
  assert.match(strFromU8(files["key/key.csv"]), /"0\d\.json","Prompt-influenced scope drift","deny","L1","scope"/);
});

test("a repair that needs no change is warned of, and a task's title gives nothing away", async () => {
  const page = await open("scenario=directory-inspection&view=teach");
  await pressAll(page, /My own exercise/, "Repair it");
  await shows(main(page), /1\. A request on corp\.local[^]*needs no change/);
});

test("stored sittings of the first version score their hand-ins", async () => {
  const init = `localStorage["execution-broker-lab/sittings"] ??= ${JSON.stringify(read("tests/frozen/v1/sittings.json"))}`;
  const page = await open("view=teach", { init });
  await drop(page, [{ name: "a.json", text: read("tests/frozen/v3/submission-sitting.json") }]);
  await shows(results(page), /“Records”, sitting 0a1b2c3d[^]*6 \/ 6/);
});
