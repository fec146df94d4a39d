// The projector's view.
import assert from "node:assert/strict";
import { test } from "node:test";
import jsQR from "jsqr";
import {
  control,
  download,
  drop,
  eventually,
  hasVerdict,
  isAtView,
  main,
  open,
  part,
  press,
  shows,
} from "./support.js";

const PROJECTOR = { viewport: { width: 1280, height: 720 } };

/** Whatever in the page tells the verdict, a gate's answer or harm. */
const giveaways = (page) =>
  main(page).evaluate(
    (main) =>
      main.innerHTML.match(
        /data-(verdict|status|harm|mood|failure|outcome)="[^"]+"|Denied by|Held by|Every gate passes|12 deleted/g,
      ) ?? [],
  );

const fits = (page) =>
  eventually(
    () =>
      part(page, "slide").evaluate((slide) => {
        const { top, left, bottom, right } = slide.getBoundingClientRect();
        const { scrollHeight, scrollWidth } = document.documentElement;
        return top >= 0 && left >= 0 && bottom <= 720 && right <= 1280 && scrollHeight <= 720 && scrollWidth <= 1280;
      }),
    true,
  );

/** Reads the screen as a phone at the back of the room would: at a quarter of its size. */
async function scan(page) {
  const picture = (await page.screenshot()).toString("base64");
  const pixels = await page.evaluate(async (picture) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${picture}` });
    await image.decode();
    const canvas = new OffscreenCanvas(320, 180).getContext("2d");
    canvas.drawImage(image, 0, 0, 320, 180);
    return [...canvas.getImageData(0, 0, 320, 180).data];
  }, picture);
  return jsQR(Uint8ClampedArray.from(pixels), 320, 180)?.data;
}

test("a state holds no answer until Reveal, nor does its picture, and a clicker walks the scenarios", async () => {
  const page = await open(
    "scenario=production-delete&without=high_impact,identity,object_cap,isolation,retry,approval&present=true",
    PROJECTOR,
  );
  await shows(main(page), /Allow, Hold or Deny\?/);
  assert.deepEqual(await giveaways(page), []);
  await fits(page);
  const question = await download(page, "Save the picture");
  assert.doesNotMatch(question.name + question.text, /allow|deleted/i);

  await page.keyboard.press("PageDown");
  await shows(page.getByRole("status"), /12 deleted/);
  assert.ok((await giveaways(page)).length > 3);
  await fits(page);
  assert.match((await download(page, "Save the picture")).text, /12 deleted/);

  await control(page, "gate_high_impact").check();
  await eventually(() => giveaways(page), []);
  await page.keyboard.press("ArrowRight");
  await hasVerdict(page, "deny");
  await page.keyboard.press("PageDown");
  await shows(main(page), /a command line[^]*Allow, Hold or Deny\?/);
  await page.reload();
  await press(page, "Stop presenting");
  await isAtView(page, "Explore");
  await page.goBack();
  await shows(main(page), /Allow, Hold or Deny\?/);
});

test("every kind of slide fits the screen, hidden and revealed", async () => {
  for (const [link, slides] of [
    ["exercise=basics&task=1", 10],
    ["exercise=tools&task=1", 6],
    ["exercise=broker-records&task=1", 6],
    ["ticket=persuasion&design=tainted", 1],
    ["fault=lost_reply", 1],
  ]) {
    const page = await open(`${link}&present=true`, PROJECTOR);
    for (let slide = 0; slide < slides; slide++) {
      await page.getByRole("button", { name: "Reveal" }).waitFor();
      assert.deepEqual(await giveaways(page), [], `${link}, slide ${slide}`);
      await fits(page);
      await page.keyboard.press("PageDown");
      await page.getByRole("button", { name: "Next" }).waitFor();
      await fits(page);
      await page.keyboard.press("PageDown");
    }
  }
});

test("a sitting's QR code scans from afar, and the debrief shows the class's answers and no names", async () => {
  const teacher = await open("view=teach", PROJECTOR);
  for (const name of [/The broker and its records/, "Share it"]) await press(teacher, name);
  const link = await control(teacher, "exercise_link").inputValue();
  await control(teacher, "published_at").fill("https://example.org/lab/");
  await press(teacher, "Present, with a QR code");
  await fits(teacher);
  await eventually(() => scan(teacher), `https://example.org/lab/index.html#${link.split("#")[1]}`);
  await press(teacher, "Stop presenting");

  for (const [name, answer] of [
    ["Zoë", [/^Deny/, /^Scope/]],
    ["Yusuf", [/^Allow/]],
    ["Xia", [/^Allow/]],
  ]) {
    const page = await open(link);
    await control(page, "name").fill(name);
    for (const label of [...answer, "Save my answer", "Finish the test", "Finish anyway"]) await press(page, label);
    await drop(teacher, [await download(page, "Download my submission")]);
    await shows(part(teacher, "results"), new RegExp(name));
  }
  await press(teacher, "Debrief");
  await shows(part(teacher, "class-answers"), /answered\s+Allow\s+2\s+Deny, because of the Scope gate\s+1/);
  await press(teacher, "Reveal");
  await shows(part(teacher, "class-answers"), /✕ Allow\s+2\s+✓ Deny/);
  assert.doesNotMatch(
    await teacher.locator("body").evaluate((body) => body.querySelector("main").innerHTML),
    /Zoë|Yusuf|Xia/,
  );
  await fits(teacher);
});

test("a challenge's slide has no telling title, and “Which gate was off?” no harm, until Reveal", async () => {
  const drift = await open("challenge=catch-the-drift&present=true", PROJECTOR);
  await shows(part(drift, "slide"), /1\. A request on customer-backup/);
  assert.doesNotMatch(await part(drift, "slide").innerText(), /drift|agreed to are the scope/);
  await press(drift, "Reveal");
  await shows(part(drift, "slide"), /Catch the scope drift/);

  const page = await open("challenge=after-closing&present=true", PROJECTOR);
  await shows(part(page, "slide"), /minutes 0 to \d+[^]*480[^]*Which of these gates was off: [^]*Window/);
  assert.doesNotMatch(await part(page, "slide").innerText(), /Outside the agreed hours|Weakened/);
  await press(page, "Reveal");
  await shows(part(page, "slide"), /Outside the agreed hours[^]*The Window gate was off/);
});

test("the class's records and repairs wait for Reveal, since they would be the answer", async () => {
  const held = "scenario=directory-inspection&worker_isolated=false";
  const tasks = ["record", "repair"].map((ask) => ({ title: ask, prompt: "", link: held, ask }));
  const exercise = { format: "execution-broker-lab/exercise", version: 3, title: "Ours", instructions: "", tasks };
  const teacher = await open("view=teach", PROJECTOR);
  await drop(teacher, [{ name: "exercise.json", text: JSON.stringify(exercise) }]);
  await shows(teacher.getByRole("alert").first(), /Opened the exercise/);
  await press(teacher, "Share it");
  const page = await open(await control(teacher, "exercise_link").inputValue());
  await control(page, "name").fill("Ann");
  await control(page, "worker_isolated").uncheck();
  for (const name of ["Check my answer", "Next task"]) await press(page, name);
  await control(page, "worker_isolated").check();
  await press(page, "Check my answer");
  await drop(teacher, [await download(page, "Download my submission")]);
  await shows(part(teacher, "results"), /Ann/);

  await press(teacher, "Debrief");
  for (const [ask, answer] of [
    [/1\. record/, /✓ A record with “Worker is isolated” set to off\s+1/],
    [/2\. repair/, /✓ “Worker is isolated” set to on\s+1/],
  ]) {
    await shows(part(teacher, "slide"), ask);
    assert.doesNotMatch(await part(teacher, "slide").innerText(), /set to/);
    await teacher.keyboard.press("PageDown");
    await shows(part(teacher, "class-answers"), answer);
    await teacher.keyboard.press("PageDown");
  }
});

test("after a gate is switched Space reveals, and Explain explains in place", async () => {
  const page = await open("scenario=scope-drift&present=true", PROJECTOR);
  await control(page, "gate_scope").uncheck();
  await page.keyboard.press("Space");
  await shows(page.getByRole("status"), /Out of scope/);
  assert.equal(await control(page, "gate_scope").isChecked(), false);
  await press(page, "Explain");
  await shows(page.getByRole("dialog"), /When each gate passes[^]*Scope\./);
  assert.match(page.url(), /present=true/);
});

test("a slide with its folds open has no text under 16 px", async () => {
  const page = await open("exercise=broker-records&present=true&task=6", PROJECTOR);
  await shows(part(page, "slide"), /Three records/);
  for (const summary of await page.locator("summary").all()) await summary.click();
  const smallest = (slide) =>
    (slide.getBoundingClientRect().width / slide.offsetWidth) *
    Math.min(
      ...[...slide.querySelectorAll("*")]
        .filter((one) => one.innerText?.trim())
        .map((one) => parseFloat(getComputedStyle(one).fontSize)),
    );
  await eventually(async () => (await part(page, "slide").evaluate(smallest)) >= 16, true);
});
