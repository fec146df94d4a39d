import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { feedback, fileRows, marks, openTask, personRows, scoreTable } from "./locators.js";
import {
  PHONE,
  asFile,
  blockStorage,
  button,
  card,
  cli,
  control,
  dialog,
  download,
  drop,
  eventually,
  folder,
  main,
  open,
  part,
  press,
  read,
  shows,
} from "./support.js";

const isMarked = (page, words) => shows(feedback(page), words);

/** Which of the things that would give an answer away are on the page. */
async function giveaways(page) {
  const kinds = ["verdict", "gate", "failure"];
  const counts = await Promise.all(kinds.map((kind) => page.locator(`[data-${kind}]`).count()));
  return kinds.filter((_, index) => counts[index] > 0);
}

async function predict(page, verdict, gate) {
  await press(page, new RegExp(`^${verdict}`));
  if (gate) await press(page, new RegExp(`^${gate}`));
  await press(page, "Check my answer");
}

test("the first challenges can be finished on a phone, and progress is kept until it is cleared", async () => {
  const page = await open("scenario=lab-canary", PHONE);
  const checkAndGoOn = async (answer = "Check my answer") => {
    await press(page, answer);
    await isMarked(page, /Right/);
    await press(page, "Next challenge");
  };
  await eventually(() => giveaways(page), ["verdict", "gate"]);
  await press(page, "Practice");
  await press(page, /Let a read through/);
  await press(page, "Hint");
  await eventually(() => giveaways(page), ["verdict", "gate", "failure"]);
  await control(page, "worker_isolated").check();
  await checkAndGoOn();
  await control(page, "object_count").fill("50");
  await checkAndGoOn();
  await control(page, "recovery_verified").uncheck();
  await checkAndGoOn();
  await press(page, "Sign…");
  await press(page, "Sign these facts");
  await checkAndGoOn();
  await checkAndGoOn("Nothing gets it allowed");
  await shows(openTask(page), /Catch the scope drift/);
  assert.deepEqual(await giveaways(page), []);
  await predict(page, "Allow");
  await isMarked(page, /Not quite[^]*outside what the client agreed to/);
  await predict(page, "Deny", "Scope");
  await press(page, "Next challenge");
  await shows(openTask(page), /After a stranger's text/);
  await press(page, /^Allow/);
  await checkAndGoOn();
  await press(page, /^Window/);
  await press(page, "Check my answer");
  await isMarked(page, /Right/);
  await press(page, "All challenges");
  const trip = await page.getByRole("button", { name: "Try it again" }).boundingBox();
  assert.ok(trip.y + trip.height < PHONE.viewport.height, "the summary is in view");

  await page.reload();
  await shows(page.locator("body"), /finished “Start here”[^]*Solved: 8 of 46[^]*Scope\. To pass/);
  await press(page, "Clear my progress");
  await shows(main(page), /Solved: 0 of 46/);
});

test("the whole loop: an exercise is made, three trainees answer, and the table is right", async () => {
  const teacher = await open("scenario=directory-inspection&object_count=80&view=teach");
  await press(teacher, /My own exercise/);
  await control(teacher, "title").fill("<b>Quiz");
  await press(teacher, "Repair it");
  await control(teacher, "challenge").selectOption("catch-the-drift");
  await press(teacher, "Add this challenge");
  await button(teacher, "Up").nth(1).click();
  await teacher.reload();
  await shows(teacher.locator("body"), /1\. Catch the scope drift[^]*2\. A request on corp\.local/);
  await teacher.getByText("Show the answer key").click();
  await shows(card(teacher, "The pack"), /Deny, because of the Scope gate[^]*“Objects” set to 50/);
  await press(teacher, "Share it");
  const [link, exercise] = [
    await control(teacher, "exercise_link").inputValue(),
    await download(teacher, "Download the exercise"),
  ];

  const sit = async (name, verdict, count) => {
    const page = await open(link, PHONE);
    await control(page, "name").fill(name);
    await predict(page, ...verdict);
    // A second, right answer must not count.
    await predict(page, "Deny", "Scope");
    await isMarked(
      page,
      verdict[0] === "Deny" ? /Right(?![^]*first answer)/ : /Right[^]*You hand in your first answer/,
    );
    await page.reload();
    await control(page, "object_count").fill(count);
    await press(page, "Check my answer");
    await shows(main(page), /answered 2 of 2/);
    return page;
  };
  const zoe = await download(await sit("Zoë 李", ["Deny", "Scope"], "10"), "Download my submission");
  const formula = await download(await sit("=1+1", ["Allow"], "50"), "Download my submission");
  const code = await control(await sit("<b>", ["Hold", "Isolation"], "70"), "code").inputValue();
  assert.equal(zoe.name, "Zoë-李-b-quiz.json");
  const doctored = {
    name: "doctored.json",
    text: JSON.stringify({ ...JSON.parse(formula.text), name: "Forger", score: 2 }),
  };
  const files = [zoe, formula, doctored, { name: "code.txt", text: code }, { name: "notes.txt", text: "I was ill." }];

  await control(teacher, "submissions").setInputFiles(files.map(({ name, text }) => asFile(name, text)));
  const table = scoreTable(teacher);
  const summary = async (row) =>
    [
      await part(row, "person").textContent(),
      await part(row, "score").textContent(),
      ...(await marks(row).allTextContents()),
      (await part(row, "remark").textContent()).slice(0, 9),
    ].join("|");
  const rows = async () => Promise.all((await personRows(teacher).all()).map(summary));
  await eventually(rows, [
    "Zoë 李|2 / 2|✓ right|✓ right|",
    "=1+1|1 / 2|✕ wrong|✓ right|",
    "Forger|1 / 2|✕ wrong|✓ right|Edited af",
    "<b>|0 / 2|✕ wrong|✕ wrong|",
  ]);
  await shows(teacher.locator("[data-result=unreadable]"), /notes\.txt[^]*not JSON/);
  await shows(part(teacher, "results"), /Most-missed gates\s+Scope\s+3\s+Object cap\s+1/);
  assert.equal(await teacher.locator("b").count(), 0);

  const csv = (await download(teacher, "Download the table (CSV)")).text;
  assert.match(csv, /"Zoë 李","Zoë-李-b-quiz.json",2,2,1,1,""\r\n"'=1\+1","1-1-b-quiz.json",1,2,0,1,""\r\n/);
  const saved = folder();
  const paths = [exercise, ...files].map(
    ({ name, text }) => (writeFileSync(join(saved, name), text), join(saved, name)),
  );
  assert.equal(cli("grade", ...paths), csv);

  await button(table, "✕ wrong").last().click();
  await shows(dialog(teacher), /<b> answered: “Objects” set to 70[^]*still held/);
  await press(dialog(teacher), "Close");
  await control(teacher, "codes").fill(`  ${code.replace(/.{50}/g, "$&\n")}\n`);
  await press(teacher, "Add the codes");
  await shows(table, /Duplicate: code\.txt/);
});

test("plain records get a row each, and more than 5,000 files are refused", async () => {
  const page = await open("view=teach");
  const record = cli("decide", "lab-canary", "--set", "named_canary=false");
  await drop(page, [
    { name: "good.json", text: record },
    { name: "forged.json", text: record.replace('"hold"', '"allow"') },
    { name: "custom.json", text: read("tests/frozen/v1/record-custom-world.json") },
  ]);
  await eventually(
    () => fileRows(page).evaluateAll((rows) => rows.map((row) => row.dataset.result)),
    ["verified", "mismatch", "verified"],
  );
  await shows(fileRows(page).first(), /lab-canary\s+named_canary=false\s+Hold/);
  assert.equal((await download(page, "Download the worksheet (CSV)")).text.trimEnd().split("\r\n").length, 4);
  await drop(page, Array(5001).fill({ name: "a.json", text: "" }));
  await shows(page.getByRole("alert"), /limit of 5,000/);
});

test("feedback goes when the answer changes, and the next challenge opens at its top", async () => {
  const page = await open("challenge=first-read", PHONE);
  await press(page, "Nothing gets it allowed");
  await isMarked(page, /Not quite/);
  await control(page, "worker_isolated").check();
  await eventually(() => feedback(page).count(), 0);
  await press(page, "Check my answer");
  await press(page, "Next challenge");
  await eventually(() => page.evaluate(() => scrollY), 0);
});

test("neither a second tab, an opened file nor blocked storage loses anyone's work", async () => {
  const first = await open("view=teach");
  const second = await first.context().newPage();
  await second.goto(first.url());
  await press(first, /My own exercise/);
  await control(first, "title").fill("Week 1");
  await press(second, /My own exercise/);
  await eventually(() => control(second, "title").inputValue(), "Week 1");
  await drop(first, [{ name: "exercise.json", text: read("tests/frozen/v1/exercise.json") }]);
  await shows(first.getByRole("alert"), /Opened/);
  await first.reload();
  await press(first, "Bring back “Week 1”");
  await eventually(() => control(first, "title").inputValue(), "Week 1");

  const trainee = await open("exercise=basics", { init: blockStorage });
  await press(trainee, "Nothing gets it allowed");
  await press(trainee, "Reference");
  await press(trainee, "Practice");
  await shows(main(trainee), /answered 1 of 10/);
});

test("an instructor with only the link can score against it, and the key prints alone", async () => {
  const page = await open(read("tests/frozen/v1/link-exercise.txt").trim());
  await press(page, "Teach");
  await shows(main(page), /^(?![^]*answer key)[^]*open as a trainee/);
  await control(page, "codes").fill(read("tests/frozen/v1/submission-code.txt"));
  await press(page, "Add the codes");
  await shows(part(page, "results"), /Scores on “Sample”[^]*5 \/ 7/);
  await shows(part(page, "sitting"), /“Sample”/);
  await page.getByText("Show the answer key").click();
  await page.emulateMedia({ media: "print" });
  await shows(page.locator("body"), /^Answer key: Sample[^]*Clinic: Allow\s+Every gate that applies passes\.\s*$/);
});
