// An exercise's SCORM package, from the button to the gradebook of the scorm-again runtime.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { strFromU8, unzipSync } from "fflate";
import { feedback, openTask } from "./locators.js";
import {
  MARKUP,
  PHONE,
  button,
  card,
  control,
  drop,
  eventually,
  exchangeMessages,
  main,
  open,
  part,
  press,
  read,
  serve,
  shows,
  valueOf,
} from "./support.js";

const task = (title, link) => ({ title, prompt: "", link, ask: "verdict" });
const EXERCISE = {
  format: "execution-broker-lab/exercise",
  version: 1,
  title: `R&D {pass_mark} ${MARKUP}`,
  instructions: "",
  tasks: [task("Read", "scenario=directory-inspection"), task("Shell", "scenario=domain-admin-shell")],
};

async function packageOf(exercise, passMark = "") {
  const page = await open("view=teach");
  await drop(page, [{ name: "exercise.json", text: JSON.stringify(exercise) }]);
  await shows(page.getByRole("alert").first(), /Opened the exercise/);
  await press(page, "Share it");
  await control(page, "pass_mark").fill(passMark);
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download for your LMS")]);
  const zip = readFileSync(await file.path());
  const files = Object.fromEntries(Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, strFromU8(bytes)]));
  return { page, zip, files };
}

/** An LMS's player: the runtime, started from what the LMS has stored, and the package in a frame. */
async function play(files, { stored = {}, before = "", ...options } = {}) {
  const cmi = { ...stored, core: { student_id: "1", student_name: "Trainee, Zoë", ...stored.core } };
  const player = `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
    <script src="/scorm12.js"></script>
    <script>
      window.API = new Scorm12API({ logLevel: 5 });
      API.loadFromJSON(${JSON.stringify({ cmi })});
      ${before}
    </script>
    <iframe src="/course/launch.html" width="100%" height="640" frameborder="0"></iframe>`;
  const served = Object.fromEntries(Object.entries(files).map(([name, text]) => [`/course/${name}`, text]));
  const origin = await serve({
    ...served,
    "/": player,
    "/scorm12.js": read("node_modules/scorm-again/dist/scorm12.js"),
  });
  const page = await open(`${origin}/`, options);
  const launcher = page.frameLocator("iframe");
  const cmiNow = () => page.evaluate(() => JSON.parse(JSON.stringify(window.API.cmi)));
  const labFrame = launcher.locator("iframe");
  return { page, launcher, labFrame, lab: labFrame.contentFrame(), cmi: cmiNow };
}

async function answerAllow(lab) {
  await press(lab, /^Allow/);
  await press(lab, "Check my answer");
}

const leave = (page) => page.evaluate(() => document.querySelector("iframe").remove());

const standing = async (cmi) => {
  const { core } = await cmi();
  return [core.lesson_status, core.score.raw];
};

test("the package holds the lab, and a manifest that names each of its files", async () => {
  const { page, zip, files } = await packageOf(EXERCISE);
  const manifest = await page.evaluate((xml) => {
    const manifest = new DOMParser().parseFromString(xml, "text/xml");
    const all = (name, read) => [...manifest.getElementsByTagName(name)].map(read);
    const text = (element) => element.textContent;
    return {
      errors: all("parsererror", text),
      version: all("schemaversion", text),
      titles: all("title", text),
      files: all("file", (file) => file.getAttribute("href")),
    };
  }, files["imsmanifest.xml"]);
  assert.deepEqual(manifest, {
    errors: [],
    version: ["1.2"],
    titles: [EXERCISE.title, EXERCISE.title],
    files: Object.keys(files).filter((name) => name !== "imsmanifest.xml"),
  });
  assert.match(files["lab.html"], /default-src 'none'/);
  for (const text of Object.values(files)) {
    assert.ok(zip.includes(Buffer.from(Uint32Array.of(crc32(text)).buffer)), "its checksum is in the zip");
  }
  await control(page, "pass_mark").fill("101");
  await shows(main(page), /from 1 to 100/);
  assert.equal(await button(page, "Download for your LMS").getAttribute("aria-disabled"), "true");
});

test("it takes the learner's name, reports as they go, resumes, and applies the pass mark", async () => {
  const { files } = await packageOf(EXERCISE, "50");
  const first = await play(files, PHONE);
  await valueOf(first.lab, "name", "Trainee, Zoë");
  await eventually(() => standing(first.cmi), ["incomplete", ""]);
  await answerAllow(first.lab);
  await press(first.lab, "Next task");
  await eventually(() => standing(first.cmi), ["incomplete", "50"]);
  await eventually(async () => (await first.cmi()).core.lesson_location, "2");
  assert.equal(await first.page.evaluate(() => localStorage.length), 0);
  await leave(first.page);
  await eventually(() => first.page.evaluate(() => window.API.isTerminated()), true);

  const { suspend_data, core, interactions } = await first.cmi();
  assert.equal(core.exit, "suspend");
  const second = await play(files, {
    stored: { suspend_data, interactions, core: { lesson_location: core.lesson_location } },
  });
  await shows(openTask(second.lab), /Shell/);
  await answerAllow(second.lab);
  await eventually(() => standing(second.cmi), ["passed", "50"]);
  assert.deepEqual(
    Object.values((await second.cmi()).interactions).map(({ id, student_response, result }) => [
      id,
      student_response,
      result,
    ]),
    [
      ["task-1", "Allow", "correct"],
      ["task-2", "Allow", "wrong"],
    ],
  );
  await shows(
    second.launcher.locator("body"),
    /^You got 1 of 2 right \(50%\)\. The pass mark is 50%, so you have passed\.\s*$/,
  );
  assert.deepEqual(
    second.page.requests.filter((url) => !url.startsWith(second.page.url())),
    [],
  );
});

test("a second try changes no score, and the status follows the pass mark", async () => {
  for (const [passMark, status] of [
    ["", "completed"],
    ["51%", "failed"],
  ]) {
    const { lab, labFrame, cmi, page } = await play((await packageOf(EXERCISE, passMark)).files);
    await answerAllow(lab);
    await press(lab, "Next task");
    await answerAllow(lab);
    await eventually(() => standing(cmi), [status, "50"]);
    await page
      .frames()
      .at(-1)
      .evaluate(() => void setTimeout(() => location.reload()));
    await page.waitForEvent("framedetached");
    await press(lab, /^Deny/);
    await press(lab, /^Impact/);
    await press(lab, "Check my answer");
    await shows(feedback(lab), /Right[^]*for practice/);
    await exchangeMessages(labFrame);
    assert.deepEqual(await standing(cmi), [status, "50"]);
  }
});

test("where no LMS answers, or a call fails, the trainee is told and hands in as usual", async () => {
  const { files } = await packageOf(EXERCISE);
  const failures = {
    "delete window.API": /No LMS answered/,
    'API.LMSInitialize = () => "false"': /No LMS answered/,
    'API.LMSGetLastError = () => "101"': /No LMS answered/,
    'API.LMSCommit = () => "false"': /did not take your results/,
    'API.LMSSetValue = () => { throw new Error("gone"); }': /did not take your results/,
  };
  for (const [before, words] of Object.entries(failures)) {
    const { lab, launcher } = await play(files, { before });
    await answerAllow(lab);
    await shows(launcher.getByRole("alert"), words);
    await control(lab, "name").fill("A trainee");
    await valueOf(lab, "code", /^lab2\./);
  }
});

test("what an LMS stored under the first version resumes", async () => {
  const { files } = await packageOf(EXERCISE);
  const { lab, cmi } = await play(files, { stored: { suspend_data: read("tests/frozen/v1/resume.txt").trim() } });
  await shows(card(lab, "Hand in"), /answered 1 of 2/);
  await eventually(() => standing(cmi), ["incomplete", "50"]);
});

test("work that cannot be read is left in the LMS, and the trainee is told", async () => {
  const { lab, labFrame, cmi } = await play((await packageOf(EXERCISE)).files, {
    stored: { suspend_data: "cut-short" },
  });
  await shows(main(lab), /earlier work cannot be read/);
  await exchangeMessages(labFrame);
  assert.equal((await cmi()).suspend_data, "cut-short");
});

test("opening a finished exercise whose work the LMS has dropped leaves its result alone", async () => {
  const core = { lesson_status: "passed", score: { raw: "90" } };
  const { lab, labFrame, cmi, page } = await play((await packageOf(EXERCISE)).files, { stored: { core } });
  await press(lab, "2");
  await shows(openTask(lab), /Shell/);
  await exchangeMessages(labFrame);
  await leave(page);
  await eventually(() => page.evaluate(() => window.API.isTerminated()), true);
  assert.deepEqual(await standing(cmi), ["passed", "90"]);
});

/**
 * Makes the runtime keep values as Moodle does. It compares them only at a commit, posts those that differ from the
 * last commit's, and counts them as sent before it posts. While the browser is offline, it still answers "true".
 */
function behaveLikeMoodle() {
  const [setValue, now, sent] = [window.API.LMSSetValue.bind(window.API), {}, {}];
  window.gradebook = {};
  window.API.LMSSetValue = (key, value) => {
    const answer = setValue(key, value);
    if (answer === "true") now[key] = key.includes(".score.") ? Number(value) : value;
    return answer;
  };
  window.API.LMSCommit = window.API.LMSFinish = () => {
    const changed = Object.fromEntries(Object.entries(now).filter(([key, value]) => sent[key] !== value));
    Object.assign(sent, changed);
    if (navigator.onLine && !window.isDown) Object.assign(window.gradebook, changed);
    return String(!window.isDown);
  };
}
const MOODLE = { before: `(${behaveLikeMoodle})()` };

/** What reached Moodle's server, apart from the time. */
const gradebook = (page) => page.evaluate(() => ({ ...window.gradebook, "cmi.core.session_time": undefined }));

test("all that Moodle missed at the last answer is sent again: by a button, when back online, or on leaving", async () => {
  const { files } = await packageOf(EXERCISE, "60");
  const answerLast = async (lab) => {
    for (const choice of [/^Deny/, /^Impact/, "Check my answer"]) await press(lab, choice);
  };
  const reachLastTask = async () => {
    const moodle = await play(files, MOODLE);
    await answerAllow(moodle.lab);
    await press(moodle.lab, "Next task");
    await eventually(async () => (await gradebook(moodle.page))["cmi.core.score.raw"], 50);
    return moodle;
  };
  const unbroken = await reachLastTask();
  await answerLast(unbroken.lab);
  await eventually(async () => (await gradebook(unbroken.page))["cmi.core.lesson_status"], "passed");
  const whole = await gradebook(unbroken.page);
  assert.deepEqual([whole["cmi.core.score.raw"], whole["cmi.interactions.1.result"]], [100, "correct"]);

  const setDown = ({ page }, isDown) => page.evaluate((isDown) => (window.isDown = isDown), isDown);
  const setOffline = ({ page }, isOffline) => page.context().setOffline(isOffline);
  for (const [cut, sendAgain] of [
    [setDown, ({ launcher }) => press(launcher, "Send them now")],
    [setOffline, () => {}],
    [setDown, ({ page }) => leave(page)],
  ]) {
    const moodle = await reachLastTask();
    await cut(moodle, true);
    await answerLast(moodle.lab);
    await shows(moodle.launcher.getByRole("alert"), /did not take/);
    await press(moodle.launcher, "Send them now");
    assert.equal((await gradebook(moodle.page))["cmi.core.lesson_status"], "incomplete");
    await cut(moodle, false);
    await sendAgain(moodle);
    await eventually(() => gradebook(moodle.page), whole);
  }
});

test("a first score of 0 that Moodle missed is sent again too", async () => {
  const { files } = await packageOf({ ...EXERCISE, tasks: EXERCISE.tasks.slice(1) }, "60");
  const { lab, launcher, page } = await play(files, { before: `${MOODLE.before}; window.isDown = true` });
  await answerAllow(lab);
  await shows(launcher.locator("body"), /did not take[^]*not passed/);
  await page.evaluate(() => (window.isDown = false));
  await press(launcher, "Send them now");
  const kept = await gradebook(page);
  assert.deepEqual(
    ["lesson_status", "score.raw", "score.min", "score.max", "exit"].map((key) => kept[`cmi.core.${key}`]),
    ["failed", 0, 0, 100, ""],
  );
});

test("a failed test says why for a skipped task, and a second try at it resumes with its own answers", async () => {
  const tasks = ["scope-drift", "production-delete", "offline-review", "directory-inspection"].map((id, place) =>
    task(`Number ${place + 1}`, `scenario=${id}`),
  );
  const { files } = await packageOf({ ...EXERCISE, version: 3, test: true, tasks }, "60");
  const comeBack = async ({ page, cmi }) => {
    await leave(page);
    await eventually(() => page.evaluate(() => window.API.isTerminated()), true);
    const { suspend_data, core } = await cmi();
    return play(files, { stored: { suspend_data, core: { lesson_status: core.lesson_status, score: core.score } } });
  };
  const first = await play(files);
  for (const name of ["4", /^Allow/, "1", "Finish the test", "Finish anyway"]) await press(first.lab, name);
  await eventually(() => standing(first.cmi), ["failed", "25"]);
  await shows(part(first.lab, "solution"), /Deny, because of the Scope gate/);

  const second = await comeBack(first);
  await shows(part(second.lab, "solution"), /Deny, because of the Scope gate/);
  await press(second.launcher, "Try again");
  await shows(card(second.lab, "Hand in"), /answered 0 of 4/);
  assert.deepEqual(await standing(second.cmi), ["failed", "25"]);
  for (const name of [/^Deny/, /^Scope/, "2", /^Deny/, /^Impact/, "3", /^Allow/]) await press(second.lab, name);
  await shows(card(second.lab, "Hand in"), /answered 3 of 4/);
  await exchangeMessages(second.labFrame);

  const third = await comeBack(second);
  await shows(card(third.lab, "Hand in"), /answered 3 of 4\.\s+Your results/);
  assert.deepEqual(await standing(third.cmi), ["incomplete", "25"]);
  for (const name of ["Finish the test", "Finish anyway"]) await press(third.lab, name);
  await eventually(() => standing(third.cmi), ["passed", "75"]);
});

test("it is incomplete before the lab has loaded, and carries on in a session that has started", async () => {
  const { files } = await packageOf(EXERCISE);
  const slow = await play({ ...files, "lab.html": '<link rel="icon" href="data:,">' });
  await eventually(() => standing(slow.cmi), ["incomplete", ""]);
  const started = await play(files, { before: 'API.LMSInitialize("")' });
  await answerAllow(started.lab);
  await eventually(() => standing(started.cmi), ["incomplete", "50"]);
  await started.page.frames()[1].evaluate(() => void setTimeout(() => location.reload()));
  await shows(started.launcher.getByRole("alert"), /reopen the activity/);
});

test("a fail shows the score and the pass mark, and can be tried again; a review writes nothing", async () => {
  const { files } = await packageOf(EXERCISE, "60");
  const { lab, launcher, cmi } = await play(files);
  await answerAllow(lab);
  await press(lab, "Next task");
  await answerAllow(lab);
  await shows(launcher.locator("body"), /1 of 2 right \(50%\)\. The pass mark is 60%, so you have not passed/);
  await press(launcher, "Try again");
  await shows(card(lab, "Hand in"), /answered 0 of 2/);
  assert.deepEqual(await standing(cmi), ["failed", "50"]);

  const review = await play(files, {
    stored: { core: { lesson_mode: "review" } },
    before: "API.LMSSetValue = () => (window.wrote = true)",
  });
  await answerAllow(review.lab);
  await exchangeMessages(review.labFrame);
  assert.equal(await review.page.evaluate(() => window.wrote), undefined);
});

test("a test on records reports nothing until it is finished, and resumes with what was written", async () => {
  const tasks = [
    { ...task("Make", "worker_isolated=false"), ask: "record", any_gate: true },
    { ...task("Read", "scenario=production-delete"), ask: "read_record", written: "Why?" },
    { ...task("Catch", "scenario=lab-canary"), ask: "forgery" },
  ];
  const { files } = await packageOf({ ...EXERCISE, version: 3, test: true, tasks });
  const first = await play(files);
  await control(first.lab, "named_canary").uncheck();
  for (const name of ["Save my answer", "Next task"]) await press(first.lab, name);
  await first.lab.getByText("What was handed out").click();
  for (const name of [/^capability/, "Save my answer"]) await press(first.lab, name);
  await control(first.lab, "written").fill("It is null. ".repeat(25));
  await press(first.lab, "Next task");
  await eventually(async () => (await first.cmi()).core.lesson_location, "3");
  assert.deepEqual(await standing(first.cmi), ["incomplete", ""]);

  const { suspend_data, interactions } = await first.cmi();
  const pieces = Object.values(interactions).map(({ student_response }) => student_response);
  assert.equal(pieces.join(""), "It is null. ".repeat(25));
  const second = await play(files, { stored: { suspend_data } });
  await press(second.lab, "2 answered");
  await valueOf(second.lab, "written", /^It is null/);
  for (const name of ["Finish the test", "Finish anyway"]) await press(second.lab, name);
  await eventually(() => standing(second.cmi), ["completed", "66.67"]);
  await shows(feedback(second.lab), /Right/);
});
