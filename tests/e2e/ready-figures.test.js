// The fifteen ready figures, the gallery that offers them, and the article that uses them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { FIGURES, everyChoice } from "./every-view.js";
import {
  button,
  card,
  cli,
  control,
  dialog,
  download,
  eventually,
  figure,
  group,
  hasVerdict,
  open,
  part,
  press,
  read,
  serve,
  shows,
  unfold,
  valueOf,
} from "./support.js";

const STILL = { reducedMotion: "reduce" };
const rootOf = (page, name) => page.locator(`[data-figure=${name}]`);

for (const name of FIGURES) {
  test(`${name} fits, answers a reader, passes axe, and can say capability`, async () => {
    for (const [width, tallest] of [
      [680, 560],
      [375, 740],
    ]) {
      const page = await open(`figure=${name}&words=capability`, { ...STILL, viewport: { width, height: 800 } });
      const seen = new Set();
      for await (const choice of everyChoice(page)) {
        const { height, isTooWide } = await page.evaluate(() => ({
          height: document.body.offsetHeight,
          isTooWide: document.documentElement.scrollWidth > innerWidth,
        }));
        assert.ok(height <= tallest && !isTooWide, `${choice}: ${height} px tall at ${width}`);
        const words = await rootOf(page, name).innerText();
        assert.doesNotMatch(words, /\bpermit\b/i, choice);
        seen.add(words);
      }
      assert.ok(name === "record" || seen.size > 1);
      await page.evaluate(read("node_modules/axe-core/axe.min.js"));
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
    }
  });
}

test("a composed figure says capability too", async () => {
  const page = await open(
    "words=capability&fault=expired&show=stage,verdict,reasons,ladder,planes,run,matrix,incident,quarantine",
    STILL,
  );
  await unfold(page, "Show the log");
  await shows(part(page, "figure"), /Capability refused/);
  assert.deepEqual((await part(page, "figure").innerText()).match(/.*\bpermit\b.*/gi), null);
});

test("every gate's incident fits its figure, with the gate on and off", async () => {
  const page = await open("figure=gate", { ...STILL, viewport: { width: 680, height: 800 } });
  for (const { id } of JSON.parse(cli("contract")).gates) {
    await page.evaluate((id) => (location.hash = `figure=gate&incident=${id}&v=1`), id);
    await control(page, `gate_${id}`).uncheck();
    await page.locator("[data-stage][data-harm]").waitFor();
    const height = await page.evaluate(() => document.body.offsetHeight);
    assert.ok(height <= 560, `${id}: ${height}`);
  }
});

test("scenario, set and world apply to a ready figure, and its record is the command line's", async () => {
  assert.equal((await download(await open("figure=record"))).text, cli("decide", "production-delete"));
  await shows(
    rootOf(await open("figure=permit&scenario=directory-inspection&object_count=7"), "permit"),
    /audit-reader[^]*7 objects/,
  );
  const custom = await open(`${read("tests/frozen/v1/link-custom-world.txt").trim()}&figure=lookup`);
  await shows(rootOf(custom, "lookup"), /The broker's registry has[^]*Custom world/);
  await shows((await open("figure=evidence&claim=7")).getByRole("alert"), /Choose from 1 to 6/);
});

test("one claim, one topic and a lost reply each embed as that one thing", async () => {
  assert.deepEqual(
    await card(await open("show=matrix&claim=2"), "The evidence matrix")
      .getByRole("heading", { level: 3 })
      .allInnerTexts(),
    ["Who says what is in scope?"],
  );
  assert.equal(await (await open("show=reference&topic=scope")).locator("[data-topic]").count(), 1);
  const page = await open("fault=lost_reply");
  await press(page, "Embed");
  await shows(part(page, "preview"), /Reply lost/);
  assert.ok((await part(page, "preview").boundingBox()).height < 600);
});

test("the footer is last, and the planes keep their marks on a phone", async () => {
  const page = await open("show=", { viewport: { width: 680, height: 800 } });
  const top = async (locator) => (await locator.boundingBox()).y;
  assert.ok((await top(part(page, "figure-foot"))) > (await top(card(page, "Why"))));
  const phone = await open("scenario=production-delete&show=planes", { viewport: { width: 375, height: 800 } });
  const mark = await phone.getByText("Execution", { exact: true }).evaluate((name) => {
    const { content, display } = getComputedStyle(name.parentElement, "::before");
    return `${content} ${display}`;
  });
  assert.match(mark, /✕.* block$/);
});

test("from the gallery to a snippet takes two presses, and the picture can be its fallback", async () => {
  const page = await open();
  await press(page, "Embed");
  assert.equal(await group(dialog(page), "Figure").getByRole("button").count(), 16);
  await press(page, /^No reply/);
  await valueOf(page, "element_snippet", /<broker-lab folder="[^"]*" figure="retry">\n {2}<a href/);
  await press(rootOf(page, "retry"), "with a clear no");
  await control(page, "words").check();
  await control(page, "has_picture").check();
  await valueOf(page, "element_snippet", /figure="retry" words="capability" set="fault=target_rejects"/);
  const picture = await download(page, "Save the picture", dialog(page));
  await valueOf(
    page,
    "element_snippet",
    new RegExp(`<img src="[^"]*/${picture.name}" alt="The agent says[^"]*capability ended`),
  );
  assert.match(picture.text, /capability ended/);
  await press(page, "Close");
  await hasVerdict(page, "allow");
  await press(page, "Embed");
  assert.equal(await button(page, /^No reply/).getAttribute("aria-pressed"), "true");
  await press(page, /^One gate/);
  await control(page, "figure_gate").selectOption("retry");
  await valueOf(page, "element_snippet", /figure="gate" words="capability" set="incident=retry">/);
});

test("a contract pasted in short form joins the world, with what was assumed", async () => {
  const page = await open("scenario=directory-inspection");
  await press(page, "Save as scenario");
  await unfold(page, "Edit the world");
  await page.getByText("Paste a contract from an article").click();
  await control(page, "pasted_contract").fill('{"operation": "hr.read", "effect": "reed"}');
  await press(page, "Add this contract");
  await shows(dialog(page), /“reed” is not a known effect/);
  await control(page, "pasted_contract").fill(
    '{"operation": "hr.read", "effect": "read", "environments": ["production"], "max_objects": 30}',
  );
  await press(page, "Add this contract");
  await shows(dialog(page), /safest value[^]*Runs as: audit reader[^]*A person must sign/);
  await control(page, "fields.operation").fill("hr.read");
  await press(page, "Use it in the lab");
  await hasVerdict(page, "hold");
});

test("the article has all fifteen figures, and each result that it states is the one that its figure shows", async () => {
  const files = Object.fromEntries(
    ["article.html", "embed.js", "figure.html", "index.html"].map((name) => [`/${name}`, read(`dist/${name}`)]),
  );
  const page = await open(`${await serve(files)}/article.html`, STILL);
  assert.deepEqual(
    (await page.locator("broker-lab").evaluateAll((all) => all.map((one) => one.getAttribute("figure")))).sort(),
    FIGURES.toSorted(),
  );
  for (const sentence of await page.locator("[data-about]").all()) {
    const { about, shows: words, press: choice } = await sentence.evaluate((one) => ({ ...one.dataset }));
    await sentence.scrollIntoViewIfNeeded();
    for (const action of await sentence.getByRole("button").all()) await action.click();
    if (choice) await press(figure(page, about), choice);
    await eventually(() => rootOf(figure(page, about), about).textContent(), new RegExp(words, "s"));
  }
  const unchecked = await page.locator("main").evaluate((main) => {
    main.querySelectorAll("[data-about], broker-lab").forEach((one) => one.remove());
    return main.textContent;
  });
  assert.doesNotMatch(unchecked, /\b(allowed|denied|held|refused|deleted|stopped|harmed)\b/i);
});

test("a figure tells the truth from an odd start", async () => {
  for (const [link, words] of [
    ["figure=permit&fault=drop_before_send", /The request never left/],
    ["figure=permit&scenario=production-delete", /No permit[^]*Deny/],
    ["figure=approval&recovery_verified=false", /recovery last verified[^]*now none[^]*The details changed/],
  ]) {
    await shows(part(await open(link), "figure"), words);
  }
  const page = await open("figure=approval&object_count=2");
  assert.equal(await button(page, "the count").getAttribute("aria-pressed"), "true");
  await press(page, "nothing");
  await hasVerdict(page, "allow");
});
