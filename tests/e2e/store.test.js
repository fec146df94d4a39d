// The real database behaves like the one in the store's state machine: nothing is lost, doubled or claimed too soon.
import assert from "node:assert/strict";
import { test } from "node:test";
import { scenarioButtons } from "./locators.js";
import {
  PAGE,
  asFile,
  button,
  control,
  dialog,
  download,
  drop,
  eventually,
  main,
  open,
  part,
  press,
  read,
  secondTab,
  shows,
  stored,
  storedRows,
  valueOf,
  written,
} from "./support.js";

const SUBMISSION = read("tests/frozen/v1/submission.json");
const numbers = (count) => Array.from({ length: count }, (_, number) => number);
const handIns = (prefix, count) => numbers(count).map((n) => ({ name: `${prefix}-${n}.json`, text: SUBMISSION }));
const countOf = async (page, kind) => (await storedRows(page)).filter((row) => row.id.startsWith(`${kind}/`)).length;
const keeps = (page, count) => eventually(() => countOf(page, "hand-in"), count);
const lists = (page, count) => shows(part(page, "results"), new RegExp(`1 to 100 of ${count}`));

/** Each switch lasts for as long as its key is in the tab's session storage. */
function failOnRequest() {
  const [open, put] = [IDBFactory.prototype.open, IDBObjectStore.prototype.put];
  IDBFactory.prototype.open = function (...words) {
    if (sessionStorage.cannotOpen) throw new Error("blocked");
    return open.apply(this, words);
  };
  IDBObjectStore.prototype.put = function (...words) {
    if (sessionStorage.isFull) throw new Error("full");
    return put.apply(this, words);
  };
}
const fail = (page, how) => page.evaluate((how) => sessionStorage.setItem(how, "yes"), how);
const mend = (page) => page.evaluate(() => sessionStorage.clear());

async function withClass(count) {
  const page = await open("view=teach", { init: failOnRequest });
  await drop(page, handIns("first", count));
  await keeps(page, count);
  return page;
}

/** Stores hand-ins as the last release did: one text, in `localStorage` or in its own database. */
function storeAsLastRelease(page, count, isLarge) {
  const rows = numbers(count).map((n) => [n, { source: `old-${n}.json`, content: { hand_in: SUBMISSION } }]);
  const text = JSON.stringify({ format: "execution-broker-lab/hand-ins", version: 1, rows });
  if (!isLarge) return page.evaluate((text) => localStorage.setItem("execution-broker-lab/hand-ins", text), text);
  return page.evaluate(async (text) => {
    const request = indexedDB.open("execution-broker-lab", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("texts");
    await new Promise((opened) => (request.onsuccess = opened));
    const transaction = request.result.transaction("texts", "readwrite");
    transaction.objectStore("texts").put(text, "hand-ins");
    await new Promise((done) => (transaction.oncomplete = done));
  }, text);
}

async function saveScenario(page, title, story = "A story.") {
  await press(page, "Save as scenario");
  await control(page, "title").fill(title);
  await control(page, "story").fill(story);
  await press(page, "Use it in the lab");
  await shows(part(page, "story"), new RegExp(story));
}
const hasOwnScenarios = (page, titles) =>
  eventually(async () => (await scenarioButtons(page).allInnerTexts()).slice(6), titles);

test("a visit on which the database does not open says so, and costs no hand-in", async () => {
  const page = await withClass(200);
  await fail(page, "cannotOpen");
  await page.reload();
  await shows(part(page, "results"), /saved work cannot be read/);
  await drop(page, handIns("second", 1));
  await shows(part(page, "results"), /second-0/);
  assert.match((await download(page, "Download my work")).text, /second-0/);

  await mend(page);
  await page.reload();
  assert.equal(page.timesAsked, 1);
  await drop(page, handIns("third", 1));
  await lists(page, 202);
  await keeps(page, 202);
  await eventually(() => page.evaluate(() => localStorage.length), 0);
});

test("what an earlier release adds in either place joins the rest, once, and stays deleted", async () => {
  const page = await withClass(200);
  await storeAsLastRelease(page, 1, false);
  await page.reload();
  await lists(page, 201);
  await storeAsLastRelease(page, 3, true);
  await page.reload();
  await lists(page, 203);
  await eventually(async () => /lab\/hand-ins/.test(await stored(page)), false);

  await press(page, "Clear the results");
  await keeps(page, 0);
  await storeAsLastRelease(page, 4, false);
  await page.reload();
  await keeps(page, 1);
});

test("an earlier release's text stays until its rows are written", async () => {
  const page = await open("view=teach", { init: failOnRequest });
  await storeAsLastRelease(page, 2, false);
  await fail(page, "isFull");
  await page.reload();
  await shows(part(page, "results"), /not saved[^]*old-1/);
  assert.match(await stored(page), /lab\/hand-ins/);
  await mend(page);
  await press(page, "Try to save again");
  await keeps(page, 2);
  await eventually(() => page.evaluate(() => localStorage.length), 0);
});

test("two tabs that add at once keep all", async () => {
  const page = await withClass(200);
  const tab = await secondTab(page);
  await Promise.all([drop(page, handIns("left", 5)), drop(tab, handIns("right", 5))]);
  for (const one of [page, tab]) await lists(one, 210);
  await keeps(page, 210);
});

test("two tabs that change one thing at once keep both texts, and say so", async () => {
  const page = await open("view=teach", { init: failOnRequest });
  await press(page, /My own exercise/);
  await control(page, "title").fill("First");
  const tab = await secondTab(page);
  await valueOf(tab, "title", "First");
  await fail(tab, "isFull");
  await control(tab, "title").fill("Held up");
  await part(tab, "not-saved").first().waitFor();
  await control(page, "title").fill("Went through");
  await written(page);
  await mend(tab);
  // The other tab's news may already have made it try again.
  await button(tab, "Try to save again").evaluateAll((buttons) => buttons[0]?.click());
  for (const one of [page, tab]) {
    await shows(main(one), /two versions of “Held up”[^]*Bring back “Held up”/);
    await valueOf(one, "title", "Went through");
  }
});

test("with a full store, nothing is said to be saved, and a backup opens in the tab only", async () => {
  const { text } = await download(await withClass(2), "Download all your saved work");
  const page = await open("view=teach", { init: failOnRequest });
  await fail(page, "isFull");
  await drop(page, handIns("new", 1));
  await shows(part(page, "results"), /latest work is not saved/);
  await press(page, "Your saved work");
  await shows(dialog(page), /not saved[^]*new-0/);
  assert.doesNotMatch(await page.locator("body").innerText(), /safe until|agreed to keep|keeps each hand-in/);
  await control(page, "saved_work").setInputFiles(asFile("work.json", text));
  await shows(page.getByRole("alert"), /in this tab only/);
  assert.equal(await countOf(page, "hand-in"), 0);
});

test("a tab lets go for a newer database, and the next one starts all the same", async () => {
  const page = await withClass(1);
  const upgrade = () =>
    new Promise((resolve) => (indexedDB.open("execution-broker-lab-work", 2).onsuccess = () => resolve(true)));
  assert.ok(await (await secondTab(page, "figure=retry")).evaluate(upgrade));
  await shows(part(await secondTab(page), "results"), /saved work cannot be read/);
  await drop(page, handIns("later", 1));
  await shows(part(page, "results"), /new work is not saved[^]*later-0/);
});

test("start-up does not wait for good on a database that is held up, and takes it when it comes", async () => {
  const page = await withClass(1);
  const holder = await secondTab(page, "figure=retry");
  await holder.evaluate(async () => {
    const request = indexedDB.open("execution-broker-lab-work");
    await new Promise((opened) => (request.onsuccess = opened));
    const rows = request.result.transaction("rows", "readwrite").objectStore("rows");
    const hold = () => window.letsGo || (rows.count().onsuccess = hold);
    hold();
  });
  const late = await secondTab(page);
  await shows(part(late, "results"), /saved work cannot be read/);
  await holder.evaluate(() => (window.letsGo = true));
  await shows(part(late, "results"), /^(?![^]*cannot be read)[^]*first-0/);
});

test("looking at something never stores it", async () => {
  const page = await open();
  const links = ["link-custom-world", "link-exercise", "link-workshop"].map((name) =>
    read(`tests/frozen/v1/${name}.txt`).trim().replace(/^.*#/, ""),
  );
  const more = ["start=1", "start=15", "challenge=everything-at-once", "exercise=basics&view=teach", "workshop=own"];
  for (const fragment of [...links, ...more, "exercise=tools&task=1", "view=reference"]) {
    await page.goto(`${PAGE}#${fragment}`);
    for (const view of ["Teach", "Workshop", "Practice", "Explore"]) await press(page, view);
    await page.goBack();
  }
  await written(page);
  assert.equal(await stored(page), "");
});

test("a scenario that was deleted or updated does not return by a reload, or by Back", async () => {
  const page = await open();
  await saveScenario(page, "Mine", "One.");
  await saveScenario(page, "Mine", "Two.");
  await page.goBack();
  await hasOwnScenarios(page, ["Mine", "Mine (not kept)"]);
  await page.goForward();
  await press(page, "Remove from this list");
  await page.goBack();
  await hasOwnScenarios(page, ["Mine (not kept)"]);
  await keepsNoScenario();

  await press(page, "Keep it in this list");
  await hasOwnScenarios(page, ["Mine"]);
  await press(page, "Your saved work");
  await press(page, "Delete everything");
  await keepsNoScenario();
  await page.reload();
  await hasOwnScenarios(page, ["Mine (not kept)"]);
  await keepsNoScenario();

  async function keepsNoScenario() {
    await written(page);
    assert.equal(await countOf(page, "scenario"), 0);
  }
});

test("a scenario that is edited in two tabs loses no text, and does not fork", async () => {
  const page = await open();
  await press(page, "Save as scenario");
  await control(page, "title").fill("Ours");
  const tab = await secondTab(page);
  await press(tab, "Save as scenario");
  await valueOf(tab, "title", "Ours");
  for (const [typist, saver, story] of [
    [tab, page, "From the second tab."],
    [page, tab, "From the first tab."],
  ]) {
    if (!(await dialog(typist).count())) await press(typist, "Save as scenario");
    await control(typist, "story").fill(story);
    await valueOf(saver, "story", story);
    await press(saver, "Use it in the lab");
    await shows(dialog(typist), /“Ours” has been saved since/);
    await valueOf(typist, "story", story);
    await hasOwnScenarios(saver, ["Ours"]);
  }
});

test("each deletion has its name and can be undone, after other work too", async () => {
  const page = await open();
  for (const title of ["One", "Two"]) {
    await press(page, "Save as scenario");
    await control(page, "title").fill(title);
    await press(page, "Close");
    await press(page, /^Production cloud/);
  }
  await press(page, "Your saved work");
  const begun = page.locator("[data-saved=scenario-draft]");
  for (const title of ["One", "Two"]) await press(begun.filter({ hasText: title }), "Delete");
  await press(page, "Close");
  await saveScenario(page, "Three");
  await press(page, "Your saved work");
  for (const title of ["One", "Two"]) await press(part(dialog(page), "undo").filter({ hasText: title }), "Undo");
  await eventually(() => countOf(page, "scenario-draft"), 2);
  await shows(dialog(page), /One[^]*Two/);
});

test("a removed place returns after later edits, and takes none of them away", async () => {
  const page = await open("workshop=own");
  await drop(page, [{ name: "workshop.json", text: read("tests/frozen/v1/workshop.json") }]);
  await press(page, "Places");
  const first = await control(page, "places[0].match").inputValue();
  await button(page, "Remove").first().click();
  await press(page, "Files");
  await control(page, "workshop_title").fill("Typed since");
  await press(page, "Your saved work");
  await press(dialog(page), "Undo");
  await press(page, "Close");
  await valueOf(page, "workshop_title", "Typed since");
  await press(page, "Places");
  await valueOf(page, "places[0].match", first);
});

test("a backup's scenarios join one's own", async () => {
  const [theirs, own] = [await open(), await open()];
  await saveScenario(theirs, "Theirs");
  await saveScenario(own, "Mine");
  await press(theirs, "Your saved work");
  await drop(own, [await download(theirs, "Download everything")]);
  await shows(own.getByRole("alert"), /adds 1 thing/);
  await eventually(async () => (await scenarioButtons(own).allInnerTexts()).slice(6).sort(), ["Mine", "Theirs"]);
});

test("saving a scenario keeps the faults in the lab, and says that its file has none", async () => {
  const page = await open("scenario=lab-canary&fault=lost_reply");
  await press(page, "Save as scenario");
  await shows(part(page, "faults-note"), /holds no faults/);
  await press(page, "Use it in the lab");
  await eventually(() => page.url(), /scenario=custom.*fault=lost_reply/);
});
