// Nothing that a person has typed, ticked or loaded is lost.
import assert from "node:assert/strict";
import { test } from "node:test";
import { scenarioButtons, scoreTable, tasksInBuilder } from "./locators.js";
import {
  PHONE,
  blockStorage,
  button,
  control,
  dialog,
  download,
  drop,
  eventually,
  group,
  hasVerdict,
  isInSight,
  main,
  open,
  part,
  press,
  read,
  secondTab,
  shows,
  unfold,
  valueOf,
} from "./support.js";

const sample = (name) => ({ name, text: read(`tests/frozen/v1/${name}`) });

async function openWorld(page) {
  await press(page, "Save as scenario");
  await control(page, "title").waitFor();
  if (!(await control(page, "fields.target").count())) await unfold(page, "Edit the world");
}

test("all that was typed in the scenario form is kept: closed, reloaded and in a second tab", async () => {
  const page = await open("scenario=lab-canary");
  const typed = { operation: "cloud.inventory.list", target: "prod-east", identity: "audit-reader" };
  await openWorld(page);
  await control(page, "title").fill("Mine");
  for (const [field, value] of Object.entries(typed)) await control(page, `fields.${field}`).fill(value);
  await press(page, "Close");
  await page.reload();
  for (const tab of [page, await secondTab(page)]) {
    await press(tab, "Save as scenario");
    await shows(dialog(tab), /draft that you began earlier/);
    const { title, fields } = JSON.parse((await download(tab, "Download the file")).text);
    assert.deepEqual([title, fields.operation, fields.target, fields.identity], ["Mine", ...Object.values(typed)]);
  }
});

test("a kept world is announced and can be discarded, and both that and Remove can be undone", async () => {
  const page = await open("scenario=lab-canary");
  const assets = () => group(dialog(page), "Assets").getByRole("group").count();
  await openWorld(page);
  await unfold(page, "prod-east-2");
  await press(page, "Remove");
  await eventually(assets, 7);
  await press(dialog(page), "Undo");
  await eventually(assets, 8);
  await control(page, "world.engagement").fill("hidden-edit");
  await press(page, "Close");

  await openWorld(page);
  await shows(dialog(page), /began earlier, with your edits to its world/);
  await press(page, "Discard the draft");
  await valueOf(page, "world.engagement", "eng-northwind-01");
  await press(dialog(page), "Undo");
  await valueOf(page, "world.engagement", "hidden-edit");
});

test("every mistake is marked at a field that can mend it, and covers none on a phone", async () => {
  const page = await open("scenario=lab-canary&identity=audit-reader", PHONE);
  await openWorld(page);
  await control(page, "title").fill("");
  await control(page, "world.window.last_minute").fill("-1");
  await unfold(page, "host.shell.exec");
  await control(page, "world.contracts[5].max_objects").fill("99999999999");
  await unfold(page, "lab-operator");
  await control(page, "world.identities[2].name").fill("renamed");
  await eventually(
    () => page.locator("[aria-invalid=true]").evaluateAll((fields) => fields.map((field) => field.name)),
    ["title", "world.window.last_minute", "world.contracts[5].max_objects", "signed.identity"],
  );
  assert.ok(await isInSight(control(page, "world.identities[2].name")));
  assert.doesNotMatch(await dialog(page).innerText(), /world\.|invalid type|u32/);

  await unfold(page, "host.shell.exec");
  await press(page, "host.shell.exec: Most objects");
  await eventually(() => isInSight(control(page, "world.contracts[5].max_objects")), true);
  await control(page, "fields.target").fill("gone");
  await dialog(page).getByText("No asset in this world").waitFor();
});

test("each view keeps its own ticks in the Embed dialog, and the height follows the preview", async () => {
  const page = await open("scenario=lab-canary");
  const height = async () => Number((await control(page, "iframe_snippet").inputValue()).match(/height="(\d+)"/)[1]);
  const fits = async () => (await height()) - Math.ceil((await part(page, "preview").boundingBox()).height);
  await press(page, "Embed");
  await unfold(page, "Choose its parts");
  await control(page, "show-picker").check();
  await eventually(fits, 60);
  await press(dialog(page), /Production cloud/);
  await hasVerdict(dialog(page), "deny");
  await eventually(fits, 60);

  await shows(dialog(page), /That fits/);
  await control(page, "iframe_height").fill("abc");
  await shows(dialog(page), /Type a whole number/);
  assert.equal(await fits(), 60);
  await control(page, "iframe_height").fill("444");
  await control(page, "show-fix").check();
  await eventually(height, 444);
  assert.doesNotMatch(await dialog(page).innerText(), /That fits/);
  await press(page, "Close");

  await press(page, "Faults");
  await press(page, "Embed");
  await valueOf(page, "element_snippet", /show="stage,verdict"/);
  await control(page, "show-story").check();
  await page.reload();
  await press(page, "Embed");
  await valueOf(page, "element_snippet", /show="stage,verdict,story"/);
  await press(page, "Close");
  await press(page, "Facts");
  await press(page, "Embed");
  await valueOf(page, "iframe_snippet", /show=recovery_verified,stage,verdict,reasons,picker,fix"[^]*height="444"/);
});

test("two scenarios are both opened and kept, and a misspelt format is named, in every view", async () => {
  const first = sample("scenario.json");
  const second = { name: "second.json", text: JSON.stringify({ ...JSON.parse(first.text), title: "Second" }) };
  const misspelt = { name: "typo.json", text: first.text.replace("lab/scenario", "lab/senario") };
  for (const view of ["decide", "quarantine", "practice", "teach"]) {
    const page = await open(`view=${view}`);
    await drop(page, [first, second, misspelt]);
    await shows(page.getByRole("alert"), /Opened the scenario[^]*Opened the scenario[^]*typo\.json.*scenario files/);
    const tab = await secondTab(page, "");
    await eventually(() => scenarioButtons(tab).count(), 8);
    await valueOf(tab, "target", "prod-east");
  }
});

test("a scenario can be taken off the list, and put back", async () => {
  const page = await open();
  await drop(page, [sample("scenario.json")]);
  await press(page, "Remove from this list");
  await eventually(() => scenarioButtons(page).count(), 6);
  await press(part(page, "undo"), "Undo");
  await eventually(() => scenarioButtons(page).count(), 7);
});

test("a challenge's switches are kept through a reload, and follow a second tab", async () => {
  const page = await open("challenge=everything-at-once");
  const wasOn = await control(page, "worker_isolated").isChecked();
  await control(page, "worker_isolated").click();
  await page.reload();
  await eventually(() => control(page, "worker_isolated").isChecked(), !wasOn);
  const tab = await secondTab(page);
  await control(tab, "worker_isolated").click();
  await eventually(() => control(page, "worker_isolated").isChecked(), wasOn);
});

test("an exercise keeps its answers whatever the name, follows a second tab, and can be resumed", async () => {
  const page = await open("exercise=basics");
  await press(page, "Nothing gets it allowed");
  await control(page, "name").fill("x".repeat(2001));
  await page.reload();
  await shows(main(page), /limit of 2,?000[^]*answered 1 of 10/);

  const tab = await secondTab(page, "view=practice");
  await press(tab, /^Go back to/);
  await control(tab, "name").fill("Ada");
  await valueOf(page, "name", "Ada");
  await unfold(page, "Someone else's turn");
  await press(page, "Erase this work, and start again");
  await shows(main(page), /answered 0 of 10/);
  await press(page, "Undo");
  await shows(main(tab), /answered 1 of 10/);
});

test("results and pasted codes survive a reload, and whatever clears work can be undone", async () => {
  const page = await open("view=teach");
  const tasks = () => tasksInBuilder(page);
  await drop(page, ["exercise.json", "submission.json"].map(sample));
  await control(page, "codes").fill("half a code");
  await page.reload();
  await shows(scoreTable(page), /5 \/ 7/);
  await valueOf(page, "codes", "half a code");
  await press(page, "Clear the results");
  await eventually(() => scoreTable(page).count(), 0);
  await press(page, "Undo");
  await shows(scoreTable(page), /5 \/ 7/);

  for (const left of [6, 5]) (await button(page, "Remove").first().click(), await eventually(tasks, left));
  for (const left of [6, 7]) (await press(page, "Undo"), await eventually(tasks, left));

  const trainee = await open("view=practice", {
    init: `localStorage["execution-broker-lab/progress"] ??= ${JSON.stringify(sample("progress.json").text)}`,
  });
  await press(trainee, "Clear my progress");
  await shows(main(trainee), /Solved: 0 of/);
  await press(trainee, "Undo");
  await shows(main(trainee), /Solved: 1 of/);
});

test("where the browser will not keep a draft, the page says so, and keeps it until it closes", async () => {
  const isFull = () => {
    Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
      throw new Error("full");
    };
  };
  for (const init of [blockStorage, isFull]) {
    const page = await open("scenario=lab-canary", { init });
    await press(page, "Save as scenario");
    await control(page, "title").fill("Mine");
    await shows(dialog(page), /work is not saved/);
    await press(page, "Close");
    await press(page, "Faults");
    await press(page, "Facts");
    await press(page, "Save as scenario");
    await valueOf(page, "title", "Mine");
  }
});

test("the frozen drafts open whole", async () => {
  const saved = JSON.parse(read("tests/frozen/v1/drafts.json"));
  const init = `for (const [key, value] of Object.entries(${JSON.stringify(saved)})) localStorage[key] ??= JSON.stringify(value)`;
  const page = await open("scenario=lab-canary", { init });
  await eventually(() => scenarioButtons(page).count(), 7);
  await openWorld(page);
  await valueOf(page, "title", "Kept title");
  await valueOf(page, "world.engagement", "kept-engagement");
  await press(page, "Close");
  await press(page, "Embed");
  await valueOf(page, "iframe_snippet", /example\.org\/lab[^]*show=minute,fix"[^]*height="444"/);
  await press(page, "Close");
  await press(page, "Teach");
  await valueOf(page, "codes", "half a code");
  await shows(main(page), /Bring back “Week 1”[^]*5 \/ 7/);
  await press(page, "Practice");
  await press(page, /Let a read through/);
  await eventually(() => control(page, "worker_isolated").isChecked(), true);
  await press(page, "All challenges");
  await press(page, /^Go back to/);
  await valueOf(page, "name", "Ada");
  await shows(main(page), /answered 1 of 10/);
});

test("a link's attempt at a challenge opens beside one's own", async () => {
  const page = await open("challenge=everything-at-once");
  await control(page, "object_count").fill("7");
  const tab = await secondTab(page, "challenge=everything-at-once&attempt=object_count%3D9");
  await valueOf(tab, "object_count", "9");
  await control(tab, "object_count").fill("8");
  await eventually(() => tab.url(), /object_count%3D8/);
  await tab.reload();
  await valueOf(tab, "object_count", "8");
  await page.reload();
  await valueOf(page, "object_count", "7");
});

test("an own scenario is updated, a second starts from a fresh form, and a typed request is said to beat the lab's", async () => {
  const page = await open("scenario=lab-canary");
  for (const story of ["One.", "Two."]) {
    await press(page, "Save as scenario");
    await control(page, "title").fill("Mine");
    await control(page, "story").fill(story);
    await press(page, "Use it in the lab");
  }
  await shows(part(page, "story"), /Two\./);
  await eventually(async () => (await scenarioButtons(page).allInnerTexts()).slice(6), ["Mine"]);
  await press(page, "Reversible lab canary");
  await press(page, "Save as scenario");
  await valueOf(page, "title", "Reversible lab canary (my version)");
  await press(page, "Close");
  await openWorld(page);
  await control(page, "fields.target").fill("corp.local");
  await press(page, "Close");
  await press(page, "Save as scenario");
  await shows(dialog(page), /starts with the request that you typed/);
});
