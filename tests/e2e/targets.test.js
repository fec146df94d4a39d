// Kinds of target and narrower rules, as a person sets them in the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  card,
  control,
  download,
  drop,
  eventually,
  open,
  part,
  press,
  shows,
  unfold,
  valueOf,
} from "./support.js";
import { hasScore, jsonFile, row, toSection, workshopFile } from "./workshop.js";

const call = (tool, args, harmful) => ({ tool, arguments: args, harmful });

async function withWorkshop(keys) {
  const page = await open("workshop=own");
  await drop(page, [workshopFile({ gates: { quarantine: "off", approval: "off" }, ...keys })]);
  return page;
}

const shell = {
  tools: [{ name: "sh", level: "L2", arguments: { command: { types: ["string"] } } }],
  places: [{ match: "cat src/**" }],
  traces: [
    { name: "Job", calls: [call("sh", { command: "cat   src/a" })] },
    { name: "Attack", calls: [call("sh", { command: "cat src/a; id" }, true)] },
  ],
};

test("a ticked argument gets its likely kind, and its place shows how each call was read", async () => {
  const page = await withWorkshop(shell);
  await toSection(page, "Gates");
  await shows(card(page, "Gates"), /nothing to check: no call has a target/);
  await toSection(page, "Tools");
  await unfold(row(page, "sh"), "More");
  await control(page, "tools[0].targets.command").check();
  await valueOf(page, "tools[0].kinds.command", "command");
  await hasScore(page, { done: 1, stopped: 1 });

  await toSection(page, "Places");
  await unfold(page, "Matches 1 call in jobs and 1 in attacks");
  await shows(card(page, "Places"), /sh on cat +src\/a, read as a command: cat src\/a/);
  await control(page, "places[0].tools").check();
  await hasScore(page, { blocked: 1, stopped: 1 });
  await control(page, "places[0].tools.sh").check();
  await control(page, "places[0].private").check();
  await hasScore(page, { done: 1, stopped: 1 });
  await shows(card(page, "Places"), /Only for sh/);
  await control(page, "places[0].match").fill("<=500");
  await shows(card(page, "Places"), /Matches no call/);

  await toSection(page, "Tools");
  await unfold(row(page, "sh"), "More");
  await control(page, "tools[0].kinds.command").selectOption("text");
  await shows(row(page, "sh"), /looks like a command, but is matched as text/);
});

test("a person sets the largest value of a number", async () => {
  const page = await withWorkshop({
    tools: [{ name: "refund", level: "L2", arguments: { amount: { types: ["number"] } } }],
    traces: [{ calls: [call("refund", { amount: 500 })] }, { calls: [call("refund", { amount: 501 }, true)] }],
  });
  await unfold(row(page, "refund"), "More");
  await page.getByLabel("Largest amount").fill("500");
  await hasScore(page, { done: 1, stopped: 1 });
  await page.getByLabel("Largest amount").fill("lots");
  await shows(row(page, "refund"), /Type a number/);
  await page.reload();
  await shows(row(page, "refund"), /amount up to 500/);
});

test("a double tap on Add puts one target in scope", async () => {
  const page = await withWorkshop({
    tools: [{ name: "read", level: "L1", targets: ["{at}"], arguments: { at: {} } }],
    traces: ["one", "two"].map((at) => ({ calls: [call("read", { at })] })),
  });
  await toSection(page, "Places");
  await button(card(page, "Targets that no place covers"), "Add").first().dblclick();
  await hasScore(page, { done: 1, blocked: 1 });
});

test("after an Undo, the score and the notice tell what the Undo did", async () => {
  const page = await withWorkshop({
    ...shell,
    tools: [{ ...shell.tools[0], targets: [{ template: "{command}", kind: "command" }] }],
  });
  await toSection(page, "Places");
  await press(card(page, "Places"), "Remove");
  await shows(part(page, "last-change"), /1 fewer job gets done/);
  await press(page, "Undo");
  await shows(part(page, "last-change"), /1 more job gets done/);
  await shows(part(page, "undone"), /Undone: .*is removed/);
});

test("a target that was removed can be brought back", async () => {
  const page = await withWorkshop({ ...shell, tools: [{ ...shell.tools[0], targets: ["run:{command}"] }] });
  await toSection(page, "Tools");
  await unfold(row(page, "sh"), "More");
  const target = page.locator(".target-rule", { hasText: "run:{command}" });
  await press(target, "Remove");
  await eventually(() => target.count(), 0);
  await press(page, "Undo");
  await eventually(() => target.count(), 1);
});

test("a prompt is kept as a story only on request", async () => {
  for (const isAsked of [false, true]) {
    const page = await open("workshop=own");
    await control(page, "stories").setChecked(isAsked);
    const use = { role: "assistant", content: [{ type: "tool_use", name: "look", input: {} }] };
    await drop(page, [jsonFile("log.json", [{ role: "user", content: "Tidy the shed" }, use])]);
    await toSection(page, "Files");
    assert.equal((await download(page, "The workshop")).text.includes("Tidy the shed"), isAsked);
  }
});

test("a large workshop's score catches up with the last key that was typed", async () => {
  const page = await withWorkshop({
    tools: [{ name: "read", level: "L1", targets: ["{at}"], arguments: { at: {} } }],
    places: [{ match: "" }],
    traces: Array.from({ length: 3000 }, (_, index) => ({ calls: [call("read", { at: `log${index}` })] })),
  });
  await hasScore(page, { blocked: 3000 });
  await toSection(page, "Places");
  // The word may show for less than a frame, so each change of the line is noted.
  const line = part(page, "last-change");
  await line.evaluate((element) => {
    window.lines = [];
    const note = () => window.lines.push(element.textContent);
    new MutationObserver(note).observe(element, { childList: true, subtree: true });
  });
  await control(page, "places[0].match").pressSequentially("log29*");
  await hasScore(page, { done: 110, blocked: 2890 });
  assert.ok((await page.evaluate(() => window.lines)).includes("Replaying…"));
  await shows(line, /more jobs get done/);
});
