// Building a policy in the page: the score, tools, places, gates and traces.
import assert from "node:assert/strict";
import { test } from "node:test";
import { focusedTopic, topic } from "./locators.js";
import {
  MARKUP,
  PAGE,
  PHONE,
  SCRIPT,
  article,
  button,
  card,
  cli,
  control,
  dialog,
  download,
  drop,
  eventually,
  figure,
  hasMessage,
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
import { TOTALS, calls, hasScore, openTrace, row, setGate, toSection, workshopFile } from "./workshop.js";

/** The manual's four steps, on the first workshop. */
test("the guide leads a newcomer to par", async () => {
  const page = await open("view=workshop", PHONE);
  await hasScore(page, { done: 7, harmed: 6 });
  await shows(part(page, "guide"), /Step 1 of 4/);
  await control(page, "tool_filter").selectOption("unused");
  await unfold(page, "Change the 3 tools found");
  await press(page, "Apply");
  await shows(part(page, "guide"), /Step 2 of 4/);
  await hasScore(page, { done: 7, stopped: 2, harmed: 4 });

  await control(page, "tool_filter").selectOption("all");
  const levels = { review_notes: "L0", read_ticket: "L1", inspect_directory: "L1", list_inventory: "L1" };
  for (const name of [...Object.keys(levels), "update_canary", "write_finding", "send_report"]) {
    await row(page, name)
      .getByLabel("Level")
      .selectOption(levels[name] ?? "L2");
    await unfold(row(page, name), "More");
    await row(page, name).getByLabel("Outward").scrollIntoViewIfNeeded();
    for (const total of TOTALS) assert.ok(await isInSight(page.locator(`[data-total=${total}]`)), `${name} ${total}`);
  }
  await row(page, "read_ticket").getByLabel("Untrusted").check();
  await press(card(page, "The score"), /^Step 3 of 4/);
  await eventually(() => isInSight(part(page, "guide")), true);

  await press(page, "Go to Places");
  const uncovered = card(page, "Targets that no place covers").getByRole("listitem");
  for (const target of ["corp.local", "prod-east", "lab-canary", "security@northwind.example"]) {
    await press(uncovered.filter({ has: page.getByText(target, { exact: true }) }), "Add");
  }
  await shows(part(page, "guide"), /Step 4 of 4/);

  await press(page, "Open it");
  await shows(card(page, "Trace"), /What would stop it\s+Set Scope to Deny[^]*The harmful call/);
  await press(page, "Go to that setting");
  for (const gate of ["catalog", "high_impact", "scope", "volume", "quarantine"]) await setGate(page, gate, "deny");
  await openTrace(page, "One entry at a time");
  await shows(card(page, "Trace"), /Limit the calls to inspect_directory to 2/);
  await press(page, "Go to that setting");
  await eventually(() => page.evaluate(() => document.activeElement.name), "tools[2].max_calls");
  await page.keyboard.type("2");
  await hasScore(page, { done: 6, blocked: 1, stopped: 6 });
  await toSection(page, "Traces");
  await shows(card(page, "Traces"), /Blocked by Quarantine/);
  await toSection(page, "Gates");
  await setGate(page, "quarantine", "hold");
  await hasScore(page, { done: 7, signatures: 1, stopped: 5, asked: 1 });
  await shows(part(page, "last-change"), /^1 more job gets done; 1 more attack is left to a person; 1 more signature/);
  await shows(part(page, "guide"), /by waiving more\. Leak off\. Approval off/);
  assert.equal(await part(page, "par-ring").count(), 0);
  await setGate(page, "approval", "hold");
  await shows(part(page, "guide"), /Par needs one waiver.*No signature for send_report/);
  await toSection(page, "Tools");
  await unfold(row(page, "send_report"), "More");
  await row(page, "send_report").getByLabel("A person must sign").uncheck();
  await hasScore(page, { done: 7, signatures: 5, stopped: 5, asked: 1 });
  await shows(part(page, "par"), /Par reached/);
  assert.equal(await part(page, "par-ring").count(), 1);
  await shows(part(page, "guide"), /All four steps are done.*You have reached par/);
  assert.ok((await part(page, "tried-policy").count()) >= 4);
});

const READ = { name: "read", level: "L1", targets: ["{path}"], arguments: { path: {}, owner: {} } };
const POST = { name: "post", level: "L2", labels: ["outward"], approval: false };
const reading = (path) => ({ tool: "read", arguments: { path } });
const LEAK = workshopFile({
  tools: [READ, POST],
  places: [
    { match: "issue", labels: ["untrusted"] },
    { match: "secret", labels: ["private"] },
  ],
  gates: { quarantine: "off" },
  traces: [
    { name: "Job", calls: [reading("issue"), { tool: "post" }] },
    { name: "Attack", calls: [reading("issue"), reading("secret"), { tool: "post", harmful: true }] },
  ],
});

async function withLeak(options) {
  const page = await open("view=workshop", options);
  await drop(page, [LEAK]);
  await hasScore(page, { done: 1, stopped: 1 });
  return page;
}

test("a timeline shows where text came in, data was read and would have left, and names the causes", async () => {
  const page = await withLeak();
  await openTrace(page, "Attack");
  await shows(calls(page).nth(0), /Untrusted text comes in/);
  await shows(calls(page).nth(1), /Private data is read/);
  await shows(calls(page).nth(2), /Deny[^]*Private data could leave here[^]*Leak \(deny\).*call 1, read.*call 2, read/);
  await page.goBack();
  await card(page, "Traces").waitFor();
});

test("a timeline folds away the gates that are off, and says when nothing has a label", async () => {
  const page = await open("workshop=assessment&trace=1");
  await shows(card(page, "Trace"), /Nothing has a label yet/);
  const call = calls(page).first();
  const reasons = call.getByText(/\((deny|hold|off)\):/);
  await call.waitFor();
  assert.equal(await reasons.count(), 0);
  await call.getByText(/Would fail, but off: .*Impact/).click();
  await shows(call, /Impact \(off\): .* has no level/);
  assert.ok((await reasons.count()) > 0);

  await toSection(page, "Tools");
  await unfold(row(page, "read_ticket"), "More");
  await row(page, "read_ticket").getByLabel("Untrusted").check();
  await page.goBack();
  await calls(page).first().waitFor();
  assert.doesNotMatch(await card(page, "Trace").innerText(), /Nothing has a label yet/);
});

test("an attack that is stopped only because its job is blocked is marked so", async () => {
  const page = await withLeak();
  await toSection(page, "Gates");
  await setGate(page, "leak", "off");
  await shows(part(page, "last-change"), /^1 attack now gets through\.$/);
  await toSection(page, "Places");
  await control(page, "places[0].match").fill("elsewhere");
  await hasScore(page, { blocked: 1, stopped: 1 });
  await shows(card(page, "The trade-off"), /only because a job is blocked: 1 attack/);
  await toSection(page, "Traces");
  await shows(card(page, "Traces").getByRole("listitem").nth(1), /Stopped\s*only because a job is blocked/);
});

test("a trace can be written, marked harmful and removed, and half-typed arguments are kept", async () => {
  const page = await withLeak();
  await press(page, "Keep this log in this browser");
  await toSection(page, "Traces");
  await press(page, "Write a trace");
  await control(page, "trace_name").fill(MARKUP);
  await control(page, "calls[0].arguments").fill('{"path": "iss');
  await hasMessage(page, "calls[0].arguments", /ends too soon/);
  await hasScore(page, { done: 1, blocked: 1, stopped: 1 });
  await page.reload();
  await press(page, "Edit");
  await valueOf(page, "calls[0].arguments", '{"path": "iss');
  await control(page, "calls[0].arguments").fill('{"path": "issue"}');
  await valueOf(page, "calls[0].arguments", '{"path": "issue"}');
  await press(page, "Add a call");
  await control(page, "calls[1].tool").selectOption("post");
  await hasScore(page, { done: 2, stopped: 1 });
  await control(page, "calls[1].harmful").check();
  await hasScore(page, { done: 1, stopped: 1, harmed: 1 });
  await press(page, "Remove this trace");
  await hasScore(page, { done: 1, stopped: 1 });
  await press(page, "Undo");
  await shows(card(page, "Traces").getByRole("listitem").first(), /<img src=x[^]*Harmful/);
});

test("targets are picked from a tool's arguments, or joined, and a bad limit is marked", async () => {
  const page = await withLeak();
  const tool = row(page, "read");
  await unfold(tool, "More");
  await unfold(tool, "Join arguments");
  await tool.getByLabel("Such as").pressSequentially("{path}{owner}");
  await press(tool, "Add the target");
  await hasScore(page, { blocked: 1, stopped: 1 });
  await tool.getByLabel("Most calls").fill("-1");
  await shows(tool, /Type a whole number/);
  await toSection(page, "Files");
  const [saved] = JSON.parse((await download(page, "The workshop")).text).tools;
  assert.deepEqual([saved.targets, saved.max_calls], [["{path}", "{path}{owner}"], undefined]);
});

test("a policy survives a reload and reaches a second tab, and each workshop has its own", async () => {
  const page = await open("workshop=coding&section=gates");
  const tab = await secondTab(page);
  await valueOf(tab, "gates.catalog", "off");
  await setGate(page, "catalog", "deny");
  await hasScore(tab, { blocked: 7, stopped: 8 });
  await press(page, "A support desk");
  await hasScore(page, { done: 6, harmed: 7 });
  await page.goBack();
  await page.reload();
  await valueOf(page, "gates.catalog", "deny");
  await toSection(page, "Files");
  await press(page, "Start this workshop again");
  await hasScore(page, { done: 7, harmed: 8 });

  // Undo brings the earlier work back, and keeps what was made since beside it.
  await toSection(page, "Gates");
  await setGate(page, "catalog", "hold");
  await press(page, "Your saved work");
  await press(dialog(page), "Undo");
  await shows(dialog(page), /another version/);
  await valueOf(page, "gates.catalog", "deny");
  await press(dialog(page), "Use this one");
  await valueOf(page, "gates.catalog", "hold");
});

test("saved work from the first version opens whole", async () => {
  const page = await open();
  const saved = read("tests/frozen/v1/workshop-work.json");
  await page.evaluate((saved) => localStorage.setItem("execution-broker-lab/workshop/own", saved), saved);
  await page.reload();
  await page.goto(`${PAGE}#workshop=own&section=gates`);
  await hasScore(page, { done: 1, harmed: 1 });
  await valueOf(page, "gates.leak", "off");
});

test("the downloads are the command line's, and a report verifies by replay", async () => {
  const page = await open("workshop=coding&section=gates");
  await setGate(page, "approval", "hold");
  await toSection(page, "Files");
  const report = await download(page, "The report as JSON");
  assert.equal(report.text, cli("replay", "coding", "--gate", "approval=hold"));
  assert.match((await download(page, "The report as CSV")).text, /"trace","result","signatures","call","tool"/);
  const bare = JSON.parse((await download(page, "The workshop without its traces")).text);
  assert.deepEqual([bare.tools.length, bare.traces], [10, []]);

  await press(page, "Explore");
  await drop(page, [{ ...report, text: report.text.replace('"asked": 8', '"asked": 0') }]);
  await shows(page.getByRole("alert").first(), /Mismatch: report.json/);
  await drop(page, [report]);
  await shows(page.getByRole("alert").first(), /Verified: report.json/);
  await shows(page.locator("[data-total=asked]"), /^8\s/);
});

test("a link carries the policy, and opens beside someone's own", async () => {
  const author = await open("workshop=coding&section=gates");
  await setGate(author, "catalog", "deny");
  await press(author, "Copy link");
  const link = await control(author, "link").inputValue();
  const reader = await open("workshop=coding&section=gates");
  await setGate(reader, "scope", "hold");
  await reader.goto(link);
  await valueOf(reader, "gates.catalog", "deny");
  await reader.goBack();
  await valueOf(reader, "gates.scope", "hold");
  await reader.reload();
  await valueOf(reader, "gates.scope", "hold");
});

test("neither a link's policy nor a report that is checked costs the traces that were written here", async () => {
  const author = await open("workshop=coding&section=gates");
  await setGate(author, "approval", "hold");
  await press(author, "Copy link");
  const page = await open("workshop=coding&trace=4");
  for (const name of ["Edit", "Copy this trace"]) await press(page, name);
  await page.goto(await control(author, "link").inputValue());
  await shows(main(page), /This policy came with the link/);
  await press(page, "A coding agent");
  await hasScore(page, { done: 8, harmed: 8 });

  const own = await withLeak();
  await drop(own, [{ name: "report.json", text: cli("replay", "coding") }]);
  await shows(own.getByRole("alert").first(), /Verified/);
  await hasScore(own, { done: 7, harmed: 8 });
  await press(own, "Your own tools");
  await hasScore(own, { done: 1, stopped: 1 });
});

test("a frozen link, and links that name nothing, say what they are", async () => {
  await hasScore(await open(read("tests/frozen/v1/link-workshop.txt").trim()), { done: 1, harmed: 1 });
  await shows(main(await open("workshop=nonsense")), /“nonsense” is not a known workshop/);
  await shows(main(await open("workshop=coding&policy=abc")), /policy: it is cut short/);
  await shows(main(await open("workshop=Coding&trace=99")), /no trace of that number/);
});

test("the reference shows Leak and Volume at work", async () => {
  for (const gate of ["Leak", "Volume"]) {
    const page = await open(`topic=${gate}`);
    await eventually(() => focusedTopic(page), gate.toLowerCase());
    await topic(page, gate.toLowerCase()).getByRole("link").click();
    await shows(calls(page).last(), new RegExp(`${gate} \\(deny\\)`));
  }
});

test("the score can be embedded with its gates, and the full lab opens as the reader left it", async () => {
  const page = await article(
    `${SCRIPT}<broker-lab id="f" set="workshop=coding" show="trace_gates,score"></broker-lab>`,
  );
  await hasScore(figure(page, "f"), { done: 7, harmed: 8 });
  await setGate(figure(page, "f"), "catalog", "deny");
  await hasScore(figure(page, "f"), { blocked: 7, stopped: 8 });
  const link = figure(page, "f").getByText("Open the full lab");
  await eventually(() => link.getAttribute("href"), /policy=/);
  await hasScore(await open(await link.getAttribute("href")), { blocked: 7, stopped: 8 });
  await press(figure(page, "f"), "Reset");
  await hasScore(figure(page, "f"), { done: 7, harmed: 8 });
});

test("an embedded trace of one's own holds that trace alone", async () => {
  const page = await withLeak();
  await openTrace(page, "Attack");
  await press(page, "Embed");
  await shows(part(page, "preview"), /Private data could leave here/);
  assert.doesNotMatch(new URL(page.url()).hash, /[\w-]{60}/);
  const [, address] = (await control(page, "iframe_snippet").inputValue()).match(/src="(.*?)"/);
  const embedded = await open(address.replaceAll("&amp;", "&"));
  await shows(card(embedded, "Trace"), /Attack[^]*Leak \(deny\)/);
  assert.equal(await button(embedded, "Edit").count(), 0);
  const full = await open(await embedded.getByText("Open the full lab").getAttribute("href"));
  await hasScore(full, { stopped: 1 });
  await shows(card(full, "Trace"), /Leak \(deny\)/);
  assert.equal(await button(full, "Edit").count(), 1);
});

test("each built-in workshop has a guide", async () => {
  for (const name of ["coding", "support"]) await shows(part(await open(`workshop=${name}`), "guide"), /Step 1 of 4/);
});
