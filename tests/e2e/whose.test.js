// Whose work each record is: what the page asks, and what the instructor can correct.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { fileRows, marks, personRows, scoreTable } from "./locators.js";
import {
  MARKUP,
  asFile,
  button,
  cli,
  control,
  dialog,
  download,
  drop,
  eventually,
  folder,
  group,
  injectedImages,
  open,
  part,
  press,
  read,
  shows,
  stored,
  unfold,
} from "./support.js";

const [HOLD, DENY] = ["worker_isolated=false", "kill_switch=true"];
const task = (title, link) => ({ title, prompt: "", link, ask: "record" });
const EXERCISE = {
  name: "e.json",
  text: JSON.stringify({
    format: "execution-broker-lab/exercise",
    version: 3,
    title: "Records",
    instructions: "",
    tasks: [task("Get a Hold", HOLD), task("Get a Deny", DENY)],
  }),
};
const record = (name) => ({ name, text: cli("decide", "lab-canary", "--set", name.includes("deny") ? DENY : HOLD) });
const UNCLEAR = ["class/ann/deny.json", "class/ann/hold.json", "class/bo/hold.json"];

const scores = (page) =>
  personRows(page).evaluateAll((rows) =>
    rows.map((row) =>
      ["person", "score"].map((name) => row.querySelector(`[data-part=${name}]`).textContent).join(": "),
    ),
  );
const hasScores = (page, ...expected) => eventually(() => scores(page), expected);
const question = (page) => group(page, "Whose are the records in “class”?");

async function teach(...files) {
  const page = await open("view=teach");
  await drop(page, [EXERCISE, ...files]);
  return page;
}

test("where the folders do not say whose records are, the page asks before it scores, as the command line does", async () => {
  const files = UNCLEAR.map(record);
  const page = await teach(...files);
  const answers = /a folder\s+2 people: ann, bo[^]*name\s+2 people: deny, hold[^]*3 people: deny, ann\/hold, bo\/hold/;
  await shows(question(page), answers);
  await page.reload();
  await shows(question(page), answers);
  assert.deepEqual([await scores(page), await fileRows(page).count()], [[], 0]);

  await press(page, /^One person a folder/);
  await hasScores(page, "ann: 2 / 2", "bo: 1 / 2");
  assert.equal(await question(page).count(), 0);
  const headings = await scoreTable(page).getByRole("columnheader").allInnerTexts();
  assert.deepEqual(headings, ["Name", "Score", "1. Get a Hold", "2. Get a Deny"]);

  const saved = folder();
  for (const { name, text } of [EXERCISE, ...files]) {
    mkdirSync(dirname(join(saved, name)), { recursive: true });
    writeFileSync(join(saved, name), text);
  }
  assert.equal(
    cli("grade", join(saved, "e.json"), join(saved, "class"), "--by", "folder"),
    (await download(page, "Download the table (CSV)")).text,
  );

  await page.reload();
  await unfold(page, "Change whose records are whose");
  await shows(question(page).getByRole("button", { pressed: true }), /^One person a folder/);
  await press(page, /^Each file apart/);
  await hasScores(page, "deny: 1 / 2", "ann/hold: 1 / 2", "bo/hold: 1 / 2");
  await press(page, "Undo");
  await hasScores(page, "ann: 2 / 2", "bo: 1 / 2");
});

test("a row can be renamed, joined and split, and that is kept", async () => {
  const page = await teach(...["monday/ann.json", "monday/bo.json", "monday/deny.json"].map(record));
  await hasScores(page, "ann: 1 / 2", "bo: 1 / 2", "deny: 1 / 2");
  await button(page, "Change row").first().click();
  assert.equal(await button(page, "Split the row").count(), 0);
  await control(page, "row_name").fill(MARKUP);
  await press(page, "Rename");
  await hasScores(page, `${MARKUP}: 1 / 2`, "bo: 1 / 2", "deny: 1 / 2");
  assert.deepEqual([await dialog(page).count(), await injectedImages(page).count()], [0, 0]);

  await button(page, "Change row").last().click();
  await control(page, "same_person").selectOption({ label: "bo (monday/bo.json)" });
  await press(page, "Join the rows");
  await hasScores(page, `${MARKUP}: 1 / 2`, "bo: 2 / 2");
  await page.reload();
  await hasScores(page, `${MARKUP}: 1 / 2`, "bo: 2 / 2");

  await button(page, "Change row").last().click();
  await press(page, "Split the row");
  await hasScores(page, `${MARKUP}: 1 / 2`, "bo: 1 / 2", "deny: 1 / 2");
  await press(page, "Undo");
  await hasScores(page, `${MARKUP}: 1 / 2`, "bo: 2 / 2");
});

test("the same records as a folder and as a zip count once", async () => {
  const files = ["class/ann.json", "class/bo.json"].map(record);
  const page = await teach(...files);
  await hasScores(page, "ann: 1 / 2", "bo: 1 / 2");
  const zip = zipSync(Object.fromEntries([...files, record("class/cy.json")].map((it) => [it.name, strToU8(it.text)])));
  await control(page, "submissions").setInputFiles(asFile("handins.zip", zip));
  await shows(page.getByRole("alert"), /2 records came twice/);
  await hasScores(page, "ann: 1 / 2", "bo: 1 / 2", "cy: 1 / 2");
});

test("a duplicate has no score, on screen or in the downloaded table", async () => {
  const page = await open("view=teach");
  const sample = (name) => ({ name, text: read(`tests/frozen/v1/${name}`) });
  await drop(page, ["exercise.json", "submission.json", "submission-code.txt"].map(sample));
  await hasScores(page, "Trainee 李: 5 / 7", "Trainee 李: –");
  assert.equal(await marks(personRows(page).last()).count(), 0);
  assert.match((await download(page, "Download the table (CSV)")).text, /"submission-code.txt",("",){9}"Duplicate/);
});

test("a mailbox gives a row for each sender, and no address is stored", async () => {
  const message = ([from, ...names]) => {
    const attach = ({ name, text }) => `--a\nContent-Disposition: attachment; filename=${name}\n\n${text}\n`;
    const head = `From: ${from}\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=a`;
    return `From - Mon Jan  5 10:00:00 2026\n${head}\n\n${names.map(record).map(attach).join("")}--a--\n\n`;
  };
  const messages = [
    ["Ann Lee <ann@school.example>", "hold.json", "deny.json"],
    ["bo@school.example", "hold.json"],
  ];
  const page = await teach({ name: "all.mbox", text: messages.map(message).join("") });
  await hasScores(page, "Ann Lee: 2 / 2", "bo: 1 / 2");
  await eventually(() => stored(page), /Ann Lee/);
  assert.doesNotMatch(await stored(page), /school\.example/);
  assert.equal(
    await part(page, "results")
      .getByRole("group", { name: /^Whose/ })
      .count(),
    0,
  );
});
