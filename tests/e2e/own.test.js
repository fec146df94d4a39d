// Your operation: the questions, the design, and what a person takes home.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  MARKUP,
  PAGE,
  PHONE,
  button,
  cli,
  control,
  download,
  drop,
  eventually,
  hasMessage,
  hasVerdict,
  injectedImages,
  isInSight,
  main,
  open,
  part,
  press,
  read,
  root,
  shows,
  storedRows,
  valueOf,
  written,
} from "./support.js";

const FILE = "tests/frozen/v1/design.json";
const LAPTOP = JSON.parse(read(FILE));
const LINK = read("tests/frozen/v1/link-own.txt").trim();
const STILL_PHONE = { ...PHONE, reducedMotion: "reduce" };

async function name(page, { title, operation, target }) {
  for (const [key, text] of Object.entries({ title, operation, target })) await control(page, key).fill(text);
  await press(page, "Next");
}

async function answer(page, words) {
  await (typeof words === "number" ? control(page, "object_count").fill(`${words}`) : press(page, words));
  assert.ok(await isInSight(button(page, "Next")));
  await press(page, "Next");
}

test("on a phone, ten questions with no default give the laptop's file, and the answers outlast a reload", async () => {
  const page = await open(PAGE, STILL_PHONE);
  await press(page, "Your operation");
  await name(page, LAPTOP);
  const answers = [
    /^in real use/,
    /can be undone/,
    1,
    /^a person's own/,
    /^on a machine/,
    /^nobody/,
    /^yes/,
    /sent again/,
    /^clicks yes/,
    /^text that others/,
  ];
  for (const [index, words] of answers.entries()) {
    await shows(main(page), new RegExp(`question ${index + 1} of 10`));
    assert.equal(await main(page).locator("[aria-pressed=true]").count(), 0);
    assert.equal(await button(page, "Next").getAttribute("aria-disabled"), "true");
    if (index === 2) await shows(page.locator("[data-stage]"), /Let me change/);
    if (index === 5) await written(page).then(() => page.reload());
    if (index === 3) {
      await press(page, words);
      await shows(part(page, "finding"), /Identity gate fails/);
    }
    if (index === 4) {
      await press(page, /^apart/);
      await shows(part(page, "finding"), /Isolation gate passes/);
      assert.doesNotMatch(await part(page, "named-gates").innerText(), /Isolation/);
    }
    await answer(page, words);
  }
  await shows(part(page, "design"), /L3 high impact\. The agent plans, checks and rehearses/);
  assert.deepEqual(JSON.parse((await download(page, "Download the design file")).text), LAPTOP);
  await page.goBack();
  await shows(main(page), /question 10 of 10/);
  await written(page);
  await page.goto(`${PAGE}#view=own`);
  await part(page, "design").waitFor();
});

test("a change offline is refused in plain words, and a bad count at its field", async () => {
  const page = await open("view=own", STILL_PHONE);
  await name(page, LAPTOP);
  await answer(page, /^among saved copies/);
  await press(page, /^deletes/);
  await shows(main(page), /nothing can be changed offline/);
  assert.equal(await button(page, "Next").getAttribute("aria-disabled"), "true");
  await answer(page, "reads");
  await control(page, "object_count").fill("lots");
  await hasMessage(page, "object_count", /not a whole number/);
});

test("a design's records are the command line's, and each step and test opens in Explore", async () => {
  const page = await open(`${LINK}&part=design`);
  for (const [step, verdict] of [
    ["L0 Plan it", "allow"],
    ["L1 Check first", "allow"],
    ["L2 Rehearse it", "allow"],
    ["L3 Do it", "deny"],
  ]) {
    await page.getByRole("link", { name: step }).click();
    await hasVerdict(page, verdict);
    await page.goBack();
  }
  await press(page, "The tests");
  assert.equal((await download(page, "Every record (JSON)")).text, cli("design", root(FILE)));
  const contract = JSON.parse((await download(page, "Policy contract (JSON)")).text);
  assert.ok(contract.operations.some(({ operation }) => operation === "laptop.isolate"));
  assert.equal((await download(page, "Worksheet of these tests (CSV)")).text.match(/,"?verified"?,/g).length, 8);
  await page.getByRole("link", { name: "No tested way back" }).click();
  await hasVerdict(page, "hold");
  await eventually(() => page.url().includes("own="), false);
  await page.goBack();
  await page.locator("[data-test=recovery]").waitFor();
  assert.deepEqual(
    (await storedRows(page)).filter(({ id }) => id.startsWith("operation")),
    [],
  );
});

test("the sheet prints on one page, even with the longest names, and a person's text stays text", async () => {
  const long = {
    ...LAPTOP,
    title: MARKUP.padEnd(100, " word"),
    operation: "op.".padEnd(100, "x"),
    target: "t-".padEnd(100, "y"),
    today: {},
  };
  for (const design of [LAPTOP, long]) {
    const page = await open("view=own");
    await drop(page, [
      { name: "design.json", text: `\ufeff${JSON.stringify(design, null, 1).replaceAll("\n", "\r\n")}` },
    ]);
    await press(page, "The sheet");
    await shows(
      part(page, "design-sheet"),
      /Contracts[^]*approval card[^]*Tests[^]*missing today[^]*limits that remain[^]*no review/,
    );
    assert.equal(await injectedImages(page).count(), 0);
    for (const format of ["A4", "Letter"]) {
      const pdf = await page.pdf({ format, margin: { top: "1cm", bottom: "1cm", left: "1cm", right: "1cm" } });
      assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 1, format);
    }
  }
});

test("changing someone else's design keeps one's own answers", async () => {
  const page = await open("view=own");
  await control(page, "title").fill("Mine");
  await page.goto(`${PAGE}#${LINK}&part=design`);
  await shows(part(page, "design"), /from a link or a file/);
  await page.getByRole("link", { name: "L0 Plan it" }).click();
  await press(page, "Your operation");
  await valueOf(page, "title", "Mine");
  await page.goto(`${PAGE}#${LINK}`);
  await press(page, "Change the answers");
  await valueOf(page, "title", LAPTOP.title);
  await shows(page.locator("body"), /Your earlier answers are kept below/);
  await page.getByText("Go back to an earlier operation", { exact: true }).click();
  await press(page, "Mine");
  await valueOf(page, "title", "Mine");
});

test("a design's records open as records, and a deletion's sheet has no card to sign", async () => {
  const page = await open("view=own");
  await drop(page, [{ name: "d.json", text: JSON.stringify({ ...LAPTOP, effect: "delete" }) }]);
  await press(page, "The sheet");
  await shows(part(page, "design-sheet"), /No signature lets the agent/);
  assert.doesNotMatch(await part(page, "design-sheet").innerText(), /signs exactly|a rehearsal/);
  await drop(page, [{ name: "design-records.json", text: cli("design", root(FILE)) }]);
  await shows(page.locator("body"), /it holds the 12 records of a design/);
});

test("a link to a question that the answers have not come to opens the first open one", async () => {
  const page = await open("part=provenance");
  await name(page, LAPTOP);
  await page.goto(`${PAGE}#part=provenance`);
  await shows(main(page), /question 1 of 10/);
});

test("a bad file or link names its key", async () => {
  const page = await open("own=cut");
  await shows(main(page), /cannot be opened: own/);
  await drop(page, [{ name: "d.json", text: JSON.stringify({ ...LAPTOP, today: { identity: "root" } }) }]);
  await shows(page.getByRole("alert").first(), /today\.identity: “root”/);
});

test("Explore offers it for an operation that the catalog lacks, and the same steps for one at L3", async () => {
  const page = await open();
  await control(page, "operation").fill("laptop.isolate");
  await button(page, "Design your operation").first().click();
  await valueOf(page, "operation", "laptop.isolate");
  await valueOf(page, "target", "");

  const deletion = await open(PAGE);
  await press(deletion, "What may the agent do?");
  await eventually(() => part(deletion, "steps-toward").getByRole("link").allInnerTexts(), ["Plan it", "Check first"]);
  await deletion.getByRole("link", { name: "Check first" }).click();
  await hasVerdict(deletion, "allow");
});
