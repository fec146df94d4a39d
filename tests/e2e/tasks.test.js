// The tasks that are the real job, from the builder through a trainee's work to the results.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  button,
  control,
  download,
  drop,
  eventually,
  hasVerdict,
  open,
  press,
  shows,
  valueOf,
} from "./support.js";
import { hasScore, jsonFile, setGate, toSection, workshopFile } from "./workshop.js";

const feedback = (page) => page.locator(".feedback");

test("a missing gate is not named until it is answered, and can then be switched", async () => {
  const page = await open("challenge=after-closing", PHONE);
  await shows(page.locator(".situation"), /Outside the agreed hours[^]*The broker allows it/);
  assert.doesNotMatch(await page.locator(".situation").innerText(), /Window/);
  await press(page, /^Window/);
  await press(page, "Check my answer");
  await shows(feedback(page), /Right[^]*The Window gate was off/);
  await hasVerdict(page, "allow");
  await control(page, "gate_window").check();
  await hasVerdict(page, "deny");
});

test("the approver sees one card at a time, and then the same queue behind “Are you sure?”", async () => {
  const page = await open("challenge=five-in-a-row", PHONE);
  for (const choice of ["Sign", "Sign", "Sign"]) await press(page, choice);
  await page.reload();
  await shows(page.locator(".queued"), /Card 4 of 5[^]*canary-0002/);
  for (const choice of ["Sign", "Sign", "Check my answer"]) await press(page, choice);
  await shows(page.locator(".queued"), /Your answer\s*Sign every card/);
  await shows(
    feedback(page),
    /Not quite[^]*You signed card 4\. As its target it has .*canary-0002[^]*only you could stop it/,
  );
  for (let card = 0; card < 5; card++) await press(page, "Yes");
  await shows(page.locator(".are-you-sure"), /Wrong requests that you signed: 1\. Good ones that you refused: 0/);
  for (const choice of ["Back one card", "Back one card", "Refuse", "Sign", "Check my answer"])
    await press(page, choice);
  await shows(feedback(page), /✓ Right/);
});

test("a policy task has its traces locked, and holding everything does not pass", async () => {
  const page = await open("challenge=secure-the-coder");
  await toSection(page, "Gates");
  await setGate(page, "approval", "hold");
  await page.reload();
  await valueOf(page, "gates.approval", "hold");
  await press(page, "Check my answer");
  await shows(feedback(page), /Not quite[^]*6 done, 0 blocked[^]*6 left to a person/);
  await toSection(page, "Traces");
  await press(page, "The public comment");
  await page.locator(".call").first().waitFor();
  assert.equal(await button(page, /^(Edit|Files|Write a trace)$/).count(), 0);
  await press(page, "Workshop");
  await hasScore(page, { done: 7, harmed: 6 });
});

test("an instructor sets each kind from their own work, and the hand-in is scored by replay", async () => {
  const instructor = await open("scenario=scope-drift&without=scope");
  const calls = (tool, harmful) => [{ tool, harmful }];
  await drop(instructor, [
    workshopFile({
      title: "Ours",
      tools: [
        { name: "look", level: "L1" },
        { name: "wipe", level: "L3" },
      ],
      places: [{ match: "the-instructors-place" }],
      traces: [{ calls: calls("look", false) }, { calls: calls("wipe", true) }],
    }),
  ]);
  await hasScore(instructor, { done: 1, stopped: 1 });
  await press(instructor, "Teach");
  await press(instructor, /^My own exercise/);
  await control(instructor, "title").fill("The real job");
  await press(instructor, "Be the approver");
  await shows(instructor.locator("main"), /That cannot be a task: the job must be one that needs a signature/);
  await press(instructor, "Which gate was off?");
  await press(instructor, "Build the policy");
  await press(instructor, "Decide");
  await press(instructor, /Reversible lab canary/);
  await press(instructor, "Teach");
  await press(instructor, "Be the approver");
  await eventually(() => instructor.locator(".listed").count(), 3);

  const trainee = await open(await control(instructor, "exercise_link").inputValue());
  await control(trainee, "name").fill("A trainee");
  for (const name of [/^Scope/, "Check my answer", "Next task"]) await press(trainee, name);
  await hasScore(trainee, { done: 1, harmed: 1 });
  await toSection(trainee, "Places");
  assert.equal(await control(trainee, "places[0].match").count(), 0);
  await toSection(trainee, "Tools");
  await control(trainee, "tools[0].level").selectOption("L1");
  await toSection(trainee, "Gates");
  await setGate(trainee, "high_impact", "deny");
  await press(trainee, "Check my answer");
  await shows(feedback(trainee), /✓ Right/);
  await press(trainee, "Next task");
  for (let card = 0; card < 5; card++) await press(trainee, "Sign");
  await press(trainee, "Check my answer");
  await shows(feedback(trainee), /Not quite/);

  await drop(instructor, [await download(trainee, "Download my submission")]);
  await shows(instructor.locator(".people"), /A trainee[^]*2 ?(\/|of) ?3/);
  const seen = [/The harm[^]*The log/, /gates: Catalog off, Impact deny/, /The job that was agreed[^]*Card 5 of 5/];
  for (const [task, words] of seen.entries()) {
    await instructor.locator(".people button.badge").nth(task).click();
    await shows(instructor.locator("dialog[open]"), words);
    await press(instructor.locator("dialog[open]"), "Close");
  }
});

test("the builder's advice leads to a missing gate, and it warns of a policy that misses the goal", async () => {
  const page = await open("view=teach");
  await press(page, /^My own exercise/);
  await press(page, "Which gate was off?");
  await shows(page.locator("main"), /press the “\?” beside a gate, and then “Open this run, with the gate off”/);
  await press(page, "Decide");
  await page.locator("[data-gate=scope] .ask").click();
  await page.getByText("Open this run, with the gate off").click();
  await press(page, "Teach");
  await press(page, "Which gate was off?");
  await eventually(() => page.locator(".listed").count(), 1);

  assert.doesNotMatch(await page.locator("main").innerText(), /Your policy blocks a job/);
  await drop(page, [workshopFile({ traces: [{ calls: [{ tool: "unlisted" }] }] })]);
  await hasScore(page, { blocked: 1 });
  await press(page, "Teach");
  await shows(page.locator("main"), /Your policy blocks a job/);
});

test("the same tasks under another title say whose answers they show, and can start afresh", async () => {
  const tasks = [{ title: "Read", prompt: "", link: "scenario=directory-inspection", ask: "verdict" }];
  const file = (title) =>
    jsonFile("exercise.json", { format: "execution-broker-lab/exercise", version: 1, title, instructions: "", tasks });
  const page = await open("");
  await drop(page, [file("Before")]);
  for (const name of [/^Allow/, "Check my answer"]) await press(page, name);
  await drop(page, [file("After")]);
  await shows(page.locator("main"), /that you gave to “Before”/);
  await press(page, /start afresh/);
  await shows(page.locator(".hand-in"), /answered 0 of 1/);
  await drop(page, [file("Before")]);
  await shows(page.locator(".hand-in"), /answered 1 of 1/);
});
