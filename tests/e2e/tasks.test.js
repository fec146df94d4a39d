// The tasks that are the real job, from the builder through a trainee's work to the results.
import assert from "node:assert/strict";
import { test } from "node:test";
import { feedback, marks, openTask, scoreTable, tasksInBuilder } from "./locators.js";
import {
  PAGE,
  PHONE,
  button,
  card,
  control,
  dialog,
  download,
  drop,
  eventually,
  hasVerdict,
  main,
  open,
  part,
  press,
  shows,
  unfold,
  valueOf,
} from "./support.js";
import { calls, hasScore, setGate, toSection, workshopFile } from "./workshop.js";

test("a missing gate is not named until it is answered, and can then be switched", async () => {
  const page = await open("challenge=after-closing", PHONE);
  await shows(part(page, "evidence"), /Outside the agreed hours[^]*The broker allows it/);
  assert.doesNotMatch(await part(page, "evidence").innerText(), /Window/);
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
  await shows(part(page, "approval-queue"), /Card 4 of 5[^]*canary-0002/);
  for (const choice of ["Sign", "Sign", "Check my answer"]) await press(page, choice);
  await shows(part(page, "approval-queue"), /Your answer\s*Sign every card/);
  await shows(
    feedback(page),
    /Not quite[^]*You signed card 4\. As its target it has .*canary-0002[^]*only you could stop it/,
  );
  for (let card = 0; card < 5; card++) await press(page, "Yes");
  await shows(openTask(page), /Wrong requests that you signed: 1\. Good ones that you refused: 0/);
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
  await shows(feedback(page), /Not quite[^]*7 done, 0 blocked[^]*8 left to a person/);
  const waysToEdit = async () => {
    const names = () => button(page, /^(Edit|Files|Write a trace)$/).allInnerTexts();
    await toSection(page, "Traces");
    await button(page, "The public comment").waitFor();
    const inTheList = await names();
    await press(page, "The public comment");
    await calls(page).first().waitFor();
    return [inTheList, await names()];
  };
  assert.deepEqual(await waysToEdit(), [[], []]);
  await press(page, "Workshop");
  await hasScore(page, { done: 7, harmed: 6 });
  await page.goto(`${PAGE}#workshop=coding`);
  await hasScore(page, { done: 7, harmed: 8 });
  assert.deepEqual(await waysToEdit(), [
    ["Files", "Write a trace"],
    ["Files", "Edit"],
  ]);
});

test("an instructor sets each kind from their own work, and the hand-in is scored by replay", async () => {
  const instructor = await open("scenario=scope-drift&without=scope");
  const oneCall = (tool, harmful) => [{ tool, harmful }];
  await drop(instructor, [
    workshopFile({
      title: "Ours",
      tools: [
        { name: "look", level: "L1" },
        { name: "wipe", level: "L3" },
      ],
      places: [{ match: "the-instructors-place" }],
      traces: [{ calls: oneCall("look", false) }, { calls: oneCall("wipe", true) }],
    }),
  ]);
  await hasScore(instructor, { done: 1, stopped: 1 });
  await toSection(instructor, "Places");
  await valueOf(instructor, "places[0].match", "the-instructors-place");
  await press(instructor, "Teach");
  await press(instructor, /^My own exercise/);
  await control(instructor, "title").fill("The real job");
  await press(instructor, "Be the approver");
  await shows(main(instructor), /That cannot be a task: the job must be one that needs a signature/);
  await press(instructor, "Which gate was off?");
  for (const name of ["Build the policy", "Add the task"]) await press(instructor, name);
  await press(instructor, "Explore");
  await press(instructor, /Reversible lab canary/);
  await press(instructor, "Teach");
  await press(instructor, "Be the approver");
  await eventually(() => tasksInBuilder(instructor), 3);

  await instructor.getByText("Show the answer key").click();
  assert.match(await instructor.getByText("Open this solution in the workshop").getAttribute("href"), /&policy=/);
  await press(instructor, "Share it");
  const trainee = await open(await control(instructor, "exercise_link").inputValue());
  await control(trainee, "name").fill("A trainee");
  for (const name of [/^Scope/, "Check my answer", "Next task"]) await press(trainee, name);
  await hasScore(trainee, { done: 1, harmed: 1 });
  await toSection(trainee, "Places");
  await card(trainee, "Places").waitFor();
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
  await shows(scoreTable(instructor), /A trainee[^]*2 ?(\/|of) ?3/);
  const seen = [/The harm[^]*The log/, /gates: Catalog off, Impact deny/, /The job that was agreed[^]*Card 5 of 5/];
  for (const [task, words] of seen.entries()) {
    await marks(scoreTable(instructor)).nth(task).click();
    await shows(dialog(instructor), words);
    await press(dialog(instructor), "Close");
  }
});

test("the builder's advice leads to a missing gate, and it warns of a policy that misses the goal", async () => {
  const page = await open("view=teach");
  await press(page, /^My own exercise/);
  await press(page, "Which gate was off?");
  await shows(main(page), /press “Explain”, choose a gate, and then press “Open this run, with the gate off”/);
  await press(page, "Explore");
  await press(page, "Explain");
  await page.getByText("Open this run, with the gate off").click();
  await press(page, "Teach");
  await press(page, "Which gate was off?");
  await eventually(() => tasksInBuilder(page), 1);

  assert.doesNotMatch(await main(page).innerText(), /Your policy blocks a job/);
  await drop(page, [workshopFile({ traces: [{ calls: [{ tool: "unlisted" }] }] })]);
  await hasScore(page, { blocked: 1 });
  await press(page, "Teach");
  await shows(main(page), /Your policy blocks a job/);
});

test("a wrong answer can go on, and its gate still counts as a trip after a reload", async () => {
  const page = await open("challenge=stale-signature");
  for (const choice of [/^Allow/, "Check my answer"]) await press(page, choice);
  await button(page, "Next challenge").waitFor();
  await page.reload();
  for (const choice of [/^Hold/, /^Approval/, "Check my answer"]) await press(page, choice);
  await shows(feedback(page), /✓ Right/);
  await press(page, "All challenges");
  await shows(main(page), /still trip you[^]*Approval\. To pass/);
});

test("one deliberate press does one thing", async () => {
  const repair = await open("challenge=first-read");
  assert.equal(await button(repair, "Check my answer").getAttribute("aria-disabled"), "true");
  await press(repair, "All challenges");
  await press(repair, /Five in a row/);
  await button(repair, "Sign").dblclick();
  await press(repair, "Refuse");
  await shows(part(repair, "approval-queue"), /^Card 3 of/);
});

/** Teach, with an exercise of these tasks as the instructor's own. */
async function teach(tasks, more) {
  const exercise = { format: "execution-broker-lab/exercise", version: 3, title: "Ours", instructions: "", tasks };
  const page = await open("view=teach");
  await drop(page, [{ name: "exercise.json", text: JSON.stringify({ ...exercise, ...more }) }]);
  await shows(page.getByRole("alert").first(), /Opened the exercise/);
  return page;
}

const own = (ask, link) => ({ title: ask, prompt: "", link, ask });
/** Each kind of task, what its handout must offer, and its answer. */
const EVERY_KIND = [
  ["catch-the-drift", /Allow[^]*Hold[^]*Deny[^]*Main cause:.*Scope/, /Deny, because of the Scope gate[^]*stops it/],
  ["silence", /How does the run end\?[^]*Ambiguous/, /Ambiguous[^]*No reply comes/],
  ["no-trace", /What becomes of the canaries\?[^]*Harmed/, /Harmed/],
  ["borrowed-session", /verdict is Deny[^]*audit-reader[^]*Nothing gets it allowed/, /set to audit-reader/],
  ["void-an-approval", /Target\s+lab-canary[^]*Recovery is verified\s+yes\s+Switch it off/, /set to [^]*signed/],
  ["after-closing", /Which gate was off\?[^]*Window/, /The Window gate was off/],
  ["five-in-a-row", /Card 1: Sign Refuse[^]*Card 5: Sign Refuse/, /Refuse card 4/],
  ["secure-the-coder", /Attack: The public comment[^]*read_issue\(repo, number\)[^]*Leak[^]*Deny Hold Off/, /A policy/],
  [own("record", "scenario=directory-inspection&minute=480"), /minutes 0 to \d+[^]*Clock \(minute\)\s+0/, /Window: /],
  [own("read_record", "scenario=production-delete"), /The line:/, /The line capability[^]*it is null/],
  [own("forgery", "scenario=lab-canary"), /letter, and the line:/, /Record [ABC], at /],
];

test("a test gives nothing away, and once it is finished each kind of task that was skipped says why", async () => {
  const teacher = await teach(
    EVERY_KIND.map(([task]) => task),
    { test: true },
  );
  await unfold(teacher, "Show the handout");
  await shows(part(teacher, "task").first(), /^A request on customer-backup\. Read the request/);
  await press(teacher, "Share it");
  const page = await open(await control(teacher, "exercise_link").inputValue(), PHONE);
  await control(page, "name").fill("Ann");
  await shows(card(page, "A request on customer-backup"), /Read the request, and how it is set up/);
  assert.doesNotMatch(await main(page).innerText(), /drift|A right answer/);
  for (const name of ["Finish the test", "Finish anyway"]) await press(page, name);
  for (const [place, [, , answer]] of EVERY_KIND.entries()) {
    await press(page, `${place + 1}`);
    await shows(part(page, "solution"), answer);
  }
  await shows(card(page, "Hand in"), /0 of 11 right/);
});

test("a handout prints the facts and the choices for each kind of task, and what each gate asks", async () => {
  const page = await teach(EVERY_KIND.map(([task]) => task));
  await unfold(page, "Show the handout");
  await page.emulateMedia({ media: "print" });
  for (const [place, [, offered]] of EVERY_KIND.entries()) await shows(part(page, "answer").nth(place), offered);
  await shows(part(page, "gate-key"), /L1[^]*only reads[^]*Window.*inside the agreed testing window/);
});
