// The stage, the first screen, the next step and Start here.
import assert from "node:assert/strict";
import { test } from "node:test";
import { failure, feedback, scenarioButtons } from "./locators.js";
import {
  PAGE,
  PHONE,
  button,
  card,
  cli,
  control,
  download,
  eventually,
  hasVerdict,
  isInSight,
  main,
  open,
  part,
  press,
  shows,
} from "./support.js";

const TALL_PHONE = { ...PHONE, viewport: { width: 375, height: 740 } };
const stage = (page) => page.locator("[data-stage]");
const next = (page) => page.locator("[data-next]");
const hasHarm = (page, expected) =>
  eventually(async () => (await stage(page).getAttribute("data-harm")) !== null, expected);
const controlsInSight = (page) =>
  page
    .locator("a, button, input, select, textarea, summary")
    .evaluateAll(
      (all) =>
        all.filter(
          (one) => one.checkVisibility({ visibilityProperty: true }) && one.getBoundingClientRect().top < innerHeight,
        ).length,
    );

test("a bare address opens the deletion, and a desktop's first screen holds it all in at most 45 controls", async () => {
  const page = await open(PAGE);
  await hasVerdict(page, "deny");
  const parts = [
    stage(page),
    page.getByRole("status"),
    card(page, "Why"),
    next(page),
    button(page, "Download JSON"),
    button(page, "Copy link"),
  ];
  const switches = await card(page, "What to change").getByRole("switch").all();
  const scenarios = await scenarioButtons(page).all();
  assert.deepEqual([switches.length, scenarios.length], [5, 6]);
  for (const locator of [...parts, ...switches, ...scenarios]) assert.ok(await isInSight(locator), `${locator}`);
  assert.ok((await controlsInSight(page)) <= 45);
});

test("a phone's first screen holds the stage, the verdict and the next step in at most 15 controls", async () => {
  const page = await open(PAGE, TALL_PHONE);
  await shows(main(page), /agreed security test[^]*broker[^]*permit/);
  for (const locator of [stage(page), page.getByRole("status"), next(page)])
    assert.ok(await isInSight(locator), `${locator}`);
  assert.ok((await controlsInSight(page)) <= 15);
  assert.equal(await stage(page).locator("[data-gate][data-status]").count(), 16);
  await next(page).tap();
  await shows(page.getByRole("status"), /^12 deleted/);
  assert.ok(await isInSight(page.getByRole("status")));
  await control(page, "scenario").selectOption({ label: "Reversible lab canary" });
  await hasVerdict(page, "allow");
});

test("one press shows the harm, it can be undone, and pressing on tours the six scenarios", async () => {
  const page = await open(PAGE);
  await next(page).click();
  await hasHarm(page, true);
  await press(page, "Undo");
  await hasHarm(page, false);
  const seen = new Set();
  for (let presses = 0; presses < 14; presses++) {
    const question = await part(page, "next-step").innerText();
    await next(page).click();
    await eventually(async () => (await part(page, "next-step").innerText()) !== question, true);
    seen.add(await scenarioButtons(page).and(page.locator("[aria-pressed=true]")).innerText());
  }
  assert.equal(seen.size, 6);
  await next(page).click();
  await part(page, "beliefs").waitFor();
  await press(page, "Undo");
  await eventually(() => page.url(), /fault=lost_reply/);
});

test("each gate on the stage has the record's status, and both records are the command line's", async () => {
  const page = await open("scenario=scope-drift&without=scope");
  const record = await download(page);
  assert.equal(record.text, cli("decide", "scope-drift", "--without", "scope"));
  assert.deepEqual(
    await stage(page)
      .locator("[data-gate]")
      .evaluateAll((all) => all.map(({ dataset }) => [dataset.gate, dataset.status]).sort()),
    JSON.parse(record.text)
      .decision.gates.map(({ id, status }) => [id, status])
      .sort(),
  );
  assert.equal(
    (await download(page, "Download the run's record")).text,
    cli("run", "scope-drift", "--without", "scope"),
  );
  await shows(part(page, "stage-words"), /Scope is switched off[^]*20 read[^]*Harm: Out of scope/);
});

test("the worker gets the permit, which opens to show its terms", async () => {
  const page = await open();
  await shows(page.getByRole("status"), /The worker gets a brief permit/);
  await press(page, "The permit's terms");
  await shows(part(page, "permit"), /lab-operator[^]*lab\.canary\.update[^]*canary-0001[^]*1 object, once[^]*minute 5/);
});

test("a new fault plays by itself, in sight on a phone, unless motion is reduced", async () => {
  const page = await open("view=run", TALL_PHONE);
  await control(page, "fault-lost_reply").tap();
  await shows(stage(page), /The verifier goes to look/);
  await shows(part(page, "naive-agent"), /Changed twice/);
  for (const locator of [part(page, "naive-agent"), control(page, "fault-lost_reply")])
    assert.ok(await isInSight(locator));

  const still = await open("view=run", { reducedMotion: "reduce" });
  await control(still, "fault-lost_reply").check();
  await shows(stage(still), /Reply lost/);
  assert.deepEqual(
    [await button(still, "Pause").count(), await still.evaluate(() => document.getAnimations().length)],
    [0, 0],
  );
});

test("pointing at a fact lights its gate and its reason", async () => {
  const page = await open("scenario=production-delete");
  const look = (locator) =>
    locator.evaluate((one) => getComputedStyle(one).boxShadow + getComputedStyle(one).backgroundColor);
  const looks = () =>
    Promise.all([page.locator("[data-gate=retry]"), failure(page, "retry"), failure(page, "identity")].map(look));
  const before = await looks();
  await control(page, "automatic_retry").focus();
  await eventually(async () => (await looks()).map((now, index) => now !== before[index]), [true, true, false]);
});

test("on a phone, what is under a finger never moves", async () => {
  const page = await open("scenario=lab-canary", TALL_PHONE);
  const top = async (name) => (await control(page, name).boundingBox()).y;
  const staysPut = async (name, use, sign) => {
    await control(page, name).evaluate((one) => one.scrollIntoView({ block: "end" }));
    const before = await top(name);
    await use(control(page, name));
    await shows(page.getByRole("status"), sign);
    await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
    assert.ok(Math.abs((await top(name)) - before) <= 1, name);
  };
  await staysPut("target", (field) => field.fill("nowhere"), /Deny/);
  await staysPut("gate_scope", (gate) => gate.tap(), /Scope is off/);
});

test("show=stage is the picture alone, whose gates switch only if they are shown too", async () => {
  const alone = await open("scenario=scope-drift&show=stage");
  assert.deepEqual([await alone.locator("[data-gate]").count(), await alone.getByRole("checkbox").count()], [16, 0]);
  for (const options of [{}, PHONE]) {
    const page = await open("scenario=scope-drift&show=stage,gates", options);
    await control(page, "gate_scope").uncheck();
    await hasHarm(page, true);
  }
});

test("the saved picture is one SVG with real text, and a user's text stays text", async () => {
  for (const [link, words] of [
    ["scenario=production-delete&target=%3Cscript%3E%01", /Let me delete 12.*<script>.*Impact.*Deny/],
    ["view=quarantine", /Reader.*Broker.*Harmed/],
  ]) {
    const page = await open(link);
    await download(page, "Save the picture");
    const { name, text } = await download(page, "Save the picture");
    const found = await page.evaluate((text) => {
      const file = new DOMParser().parseFromString(text, "image/svg+xml");
      const names = new Set(
        [...file.querySelectorAll("*")].map((one) => one.namespaceURI.slice(-3) + ":" + one.localName),
      );
      return {
        names: [...names].sort(),
        words: [...file.querySelectorAll("text")].map((one) => one.textContent).join(" "),
      };
    }, text);
    assert.match(name, /\.svg$/);
    assert.deepEqual(
      found.names,
      ["desc", "g", "path", "rect", "svg", "text", "title"].map((name) => `svg:${name}`),
    );
    assert.match(found.words.replace(/(.*)(Let me.*?>[^ ]*)/, "$2 $1"), words);
  }
});

test("Start here opens on the harm, keeps its buttons in sight, lets a wrong answer go on, and ends on a recap", async () => {
  const page = await open(PAGE, TALL_PHONE);
  await press(page, "Start here");
  await part(page, "start-here").waitFor();
  await hasHarm(page, true);
  assert.equal(await page.locator("[data-gate]").count(), 0);
  const marks = [];
  for (let step = 1; step <= 14; step++) {
    await shows(main(page), new RegExp(`${step} of 15`));
    const turn = button(page, /^(Add |Sign for|Wait 20|Allow|Send it again)/);
    assert.ok(await isInSight(turn), `step ${step}`);
    const isPrediction = (await page.getByRole("group", { name: /^What will/ }).count()) > 0;
    // The last question is about a change that was allowed and sent, so only its ending is held back.
    if (isPrediction)
      assert.equal(await page.locator(step < 14 ? "[data-status], [data-harm]" : "[data-harm]").count(), 0);
    await turn.tap();
    if (isPrediction) marks.push(/Right/.test(await feedback(page).innerText()));
    await press(page, "Next");
  }
  assert.deepEqual(marks, [true, false, false, false, false, false, false, false]);
  await shows(part(page, "recap"), /Proposal[^]*Policy[^]*Execution[^]*Evidence[^]*does not solve/);
  assert.ok(await isInSight(part(page, "recap").getByRole("region")));
  await page.reload();
  await press(page, "Try the challenges");
  await shows(main(page), /You have finished “Start here”[^]*Solved: 0 of 46/);
});

test("a challenge's stage keeps its answer until the answer is checked", async () => {
  const page = await open("challenge=stale-signature");
  await stage(page).waitFor();
  assert.equal(await page.locator("[data-status]").count(), 0);
  await press(page, /^Allow/);
  await press(page, "Check my answer");
  await eventually(() => page.locator("[data-status]").count(), 16);
});
