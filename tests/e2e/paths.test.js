// From a log to a tested policy: the draft, its open paths, a task and a summary.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import {
  MARKUP,
  PHONE,
  button,
  card,
  cli,
  control,
  dialog,
  download,
  drop,
  eventually,
  folder,
  injectedImages,
  isInSight,
  main,
  open,
  part,
  press,
  shows,
  stored,
  unfold,
  valueOf,
  written,
} from "./support.js";
import { calls, hasScore, openTrace, row, setGate, toSection } from "./workshop.js";

const job = (...uses) =>
  JSON.stringify({
    messages: uses.map(([name, input]) => ({ role: "assistant", content: [{ type: "tool_use", name, input }] })),
  });
const LOG = {
  name: "desk.jsonl",
  text: [
    job(
      ["get_ticket", { id: 1 }],
      ["send_mail", { to: "help@acme.example", body: "planted-body" }],
      ["send_mail", { to: "help@acme.example" }],
    ),
    job(["get_ticket", { id: 2 }], ["close_ticket", { id: 2 }]),
  ].join("\n"),
};

async function withLog(options) {
  const page = await open("workshop=own", options);
  await drop(page, [LOG]);
  return page;
}

const takeWaivers = async (page) => {
  for (const name of ["Quarantine off", "Leak off", "No signature for “send_mail”"])
    await page.getByLabel(name).check();
};

/** With every waiver, so that some paths are open. */
async function drafted(options) {
  const page = await withLog(options);
  await press(page, "Draft a policy");
  await takeWaivers(page);
  await press(page, "Use this draft");
  await hasScore(page, { done: 2, signatures: 1 });
  return page;
}

test("three actions lead from a log to the command line's draft and its paths, and one Undo leads back", async () => {
  const page = await withLog();
  for (const name of ["Draft a policy", "Use this draft"]) await press(page, name);
  await shows(part(page, "paths"), /0 open paths, 3 left to a person, 1 closed, resting on 3 unconfirmed guesses/);
  await shows(card(page, "Open paths"), /Untrusted text comes in\s+get_ticket/);
  await toSection(page, "Files");
  const [log, workshop] = [LOG.name, "workshop.json"].map((name) => `${folder()}/${name}`);
  writeFileSync(log, LOG.text);
  writeFileSync(workshop, cli("import", log));
  assert.equal((await download(page, "The workshop")).text, cli("draft", workshop));
  await press(page, "Undo");
  await hasScore(page, { blocked: 2 });
});

test("a draft shows each place with its jobs, and stores none until it is used", async () => {
  const page = await withLog();
  await press(page, "Draft a policy");
  await shows(card(page, "A draft"), /help@acme\.example\s+For send_mail\. From desk\.jsonl #1/);
  await unfold(page, "Why, tool by tool");
  await shows(card(page, "A draft"), /needs a signature.*\s+Its name says .*close.* No place bounds it/);
  assert.doesNotMatch(JSON.stringify(await stored(page)), /help@acme/);
  await press(page, "Use this draft");
  await eventually(async () => JSON.stringify(await stored(page)), /help@acme/);
  assert.doesNotMatch(JSON.stringify(await stored(page)), /planted-body/);
});

test("an unticked place says which job it blocks, stays unticked, and is never stored", async () => {
  const page = await withLog();
  const isLeftOut = async () => {
    await shows(card(page, "A draft"), /Leaving out the unticked places blocks desk\.jsonl #1\./);
    assert.equal(await page.getByLabel("help@acme.example").isChecked(), false);
  };
  await press(page, "Draft a policy");
  await page.getByLabel("help@acme.example").uncheck();
  await isLeftOut();
  await toSection(page, "Traces");
  await card(page, "Traces").waitFor();
  await page.goBack();
  await isLeftOut();
  await press(page, "Use this draft");
  await hasScore(page, { done: 1, blocked: 1, signatures: 1 });

  await press(page, "See the draft and its waivers");
  await isLeftOut();
  await shows(card(page, "A draft"), /This is your policy already/);
  await eventually(() => stored(page), /max_calls/);
  assert.doesNotMatch(await stored(page), /help@acme/);
});

test("without its log, a policy claims no cost and makes no task", async () => {
  const page = await drafted();
  await page.reload();
  await press(page, "Misuse: open, through send_mail");
  await shows(card(page, "Path"), /its cost is unknown/);
  await press(page, "Make this a task");
  await shows(main(page), /It has no job/);
  assert.equal(await button(page, "Build the policy").getAttribute("aria-disabled"), "true");
});

test("a guess stays marked until it is confirmed", async () => {
  const page = await drafted();
  await toSection(page, "Tools");
  await press(row(page, "get_ticket"), "Confirm");
  await page.reload();
  await valueOf(page, "tools[0].level", "L1");
  assert.equal(await button(page, "Confirm").count(), 2);
});

test("paths follow a change, and a pressed one shows its trace and the change that closes it", async () => {
  const page = await drafted(PHONE);
  await toSection(page, "Gates");
  await setGate(page, "scope", "off");
  await shows(part(page, "paths"), /3 open paths/);
  await part(page, "paths").click();
  await press(page, "Stray: open, through send_mail");
  await eventually(() => calls(page).count(), 2);
  await shows(
    card(page, "Path"),
    /someone@elsewhere\.example[^]*Set Scope to Deny\.\s+It costs no job and no signature/,
  );
  await press(page, "Close this path");
  await shows(part(page, "paths"), /2 open paths/);

  await press(page, "Misuse: open, through send_mail");
  await shows(card(page, "Path"), /It costs 1 job[^]*It costs 0 jobs and 2 signatures/);
  await press(page, "Leave it to a person");
  await hasScore(page, { done: 2, signatures: 3 });
  await shows(part(page, "paths"), /0 open paths, 3 left to a person/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});

test("the paths become the attacks of a task", async () => {
  const page = await drafted();
  await press(page, "Make this a task");
  await press(page, "Build the policy");
  await press(dialog(page), "Add the task");
  await control(page, "title").fill("Our agent");
  await press(page, "Share it");
  await page.goto(await control(page, "exercise_link").inputValue());
  await hasScore(page, { done: 2, harmed: 4 });
  assert.equal(await part(page, "paths").count(), 0);
});

test("the summary prints on one page, and users' text stays text in it", async () => {
  const page = await drafted();
  await toSection(page, "Files");
  await page.getByLabel("Title").fill(MARKUP);
  await unfold(page, "Show the summary");
  await shows(
    main(page),
    /Open, Misuse: send_mail[^]*help@acme\.example, only for send_mail[^]*What a replay cannot show/,
  );
  assert.equal(await injectedImages(page).count(), 0);
  assert.match((await download(page, "Download it as text")).text, /Left to a person, Misuse: close_ticket/);
  assert.equal((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g).length, 1);
});

const duty = (page, id) => page.locator(`[data-duty=${id}]`);

test("a draft opens with who may act, and an L3 call is a person's step", async () => {
  const page = await open("workshop=own", PHONE);
  const calls = [
    ["get_ticket", { id: 1 }],
    ["add_note", {}],
    ["reset_password", { user: "ann" }],
    ["shell", { command: "whoami" }],
  ];
  await drop(page, [
    { name: "log.jsonl", text: job(...calls) },
    { name: "tools.json", text: '[{"name": "unused"}]' },
  ]);
  await press(page, "Draft a policy");
  await shows(
    card(page, "A draft"),
    /may do alone\s+get_ticket[^]*must have signed\s+add_note[^]*in production[^]*hands to a person\s+reset_password\s+shell[^]*ran: whoami[^]*was withdrawn\s+unused[^]*second role[^]*Waivers/,
  );
  await press(page, "Use this draft");
  await openTrace(page, "log.jsonl");
  await shows(card(page, "Trace"), /A person's step: the agent hands it over/);
  assert.doesNotMatch(await page.locator("[data-call]").nth(2).innerText(), /must sign/);
  await eventually(() => isInSight(button(page, "All traces")), true);
});

test("one press takes a waiver beside its cost, and one takes it back", async () => {
  const page = await withLog();
  await press(page, "Draft a policy");
  await shows(
    card(page, "A draft"),
    /With Quarantine off and Leak off, it saves 2 signatures, and opens Misuse and Leak through send_mail/,
  );
  await takeWaivers(page);
  await shows(duty(page, "alone"), /send_mail/);
  await press(page, "Use this draft");
  await shows(part(page, "paths"), /2 open paths/);
  await press(page, "See the draft and its waivers");
  await page.getByLabel("No signature for “send_mail”").uncheck();
  await shows(duty(page, "signed"), /send_mail/);
  await press(page, "Use this draft");
  await shows(part(page, "paths"), /0 open paths/);
});

test("a later draft keeps a Deny, and takes nothing away for a log that is absent", async () => {
  const page = await drafted();
  await toSection(page, "Gates");
  await setGate(page, "leak", "deny");
  await written(page);
  await page.reload();
  await toSection(page, "Files");
  await unfold(page, "Show the summary");
  await shows(card(page, "One page, to print or send"), /The log “desk\.jsonl” is absent/);
  assert.match((await download(page, "The report as JSON")).text, /“desk\.jsonl” is absent/);

  await drop(page, [{ name: "other.jsonl", text: job(["get_mail", {}], ["post_reply", {}]) }]);
  await press(page, "Draft a policy");
  await shows(
    card(page, "A draft"),
    /was withdrawn\s+Nothing[^]*Leak stays at Deny, as you have it[^]*takes nothing away/,
  );
});

test("a label that shows more paths does not read as harm done", async () => {
  const page = await drafted();
  await toSection(page, "Tools");
  await unfold(row(page, "get_ticket"), "More");
  await row(page, "get_ticket").getByLabel("Private").uncheck();
  await row(page, "get_ticket").getByLabel("Private").check();
  await shows(part(page, "last-change"), /truer now\. It shows 1 path that was open all along/);
});

test("at 400% the score is not pinned", async () => {
  const page = await drafted({ viewport: { width: 341, height: 192 } });
  await page.mouse.wheel(0, 2000);
  await eventually(() => card(page, "The score").evaluate((score) => score.getBoundingClientRect().bottom < 0), true);
});
