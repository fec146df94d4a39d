// The small page for figures, and how the element chooses between it and the full lab.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import {
  control,
  dialog,
  eventually,
  figure,
  hasVerdict,
  open,
  part,
  press,
  read,
  serve,
  serveLab,
  shows,
  valueOf,
} from "./support.js";

const [FULL, SMALL] = [read("dist/index.html"), read("dist/figure.html")];

/** An article beside these pages. A missing page is logged by the browser, and is no fault. */
async function articleWith(pages, elements) {
  const html = `<!doctype html><link rel="icon" href="data:,"><script src="lab/embed.js"></script>${elements}`;
  const beside = Object.entries({ "embed.js": read("dist/embed.js"), ...pages });
  const origin = await serve({
    "/": html,
    ...Object.fromEntries(beside.map(([name, text]) => [`/lab/${name}`, text])),
  });
  return open(`${origin}/`, { mayLog: !pages["figure.html"] });
}
const BOTH = { "index.html": FULL, "figure.html": SMALL };
const fetched = (page) =>
  page.requests.filter((url) => url.includes(".html")).map((url) => url.match(/(\w+)\.html/)[1]);
const DENIAL = 'scenario="scope-drift" show="verdict,reasons"';

test("with no src a figure uses the small page, which leads to the full lab beside it", async () => {
  const page = await articleWith(BOTH, `<broker-lab id="a" ${DENIAL}></broker-lab>`);
  await hasVerdict(figure(page, "a"), "deny");
  assert.deepEqual(fetched(page), ["figure"]);
  await press(figure(page, "a"), "Details");
  for (const name of ["Open the full lab", "About this gate"]) {
    const link = figure(page, "a").getByRole("link", { name }).first();
    assert.match(await link.evaluate((link) => link.href), /\/lab\/index\.html#/);
  }
});

test("a panel that the small page lacks is shown by the full lab, from the start or later", async () => {
  const page = await articleWith(
    BOTH,
    `<broker-lab id="a" show="score"></broker-lab><broker-lab id="b" ${DENIAL}></broker-lab>`,
  );
  await shows(part(figure(page, "a"), "figure"), /The score/);
  await hasVerdict(figure(page, "b"), "deny");
  assert.match(await page.locator("#b iframe").getAttribute("src"), /figure\.html/);
  await page.locator("#b").evaluate((element) => element.setAttribute("show", "challenge"));
  await shows(part(figure(page, "b"), "figure"), /Check my answer/);
});

test("an article with only two files finds that out once", async () => {
  const elements = ["a", "b", "c"].map((id) => `<broker-lab id="${id}" ${DENIAL}></broker-lab>`);
  const page = await articleWith({ "index.html": FULL }, elements.join(""));
  for (const id of ["a", "b", "c"]) await hasVerdict(figure(page, id), "deny");
  assert.deepEqual(fetched(page), ["figure", "index", "index", "index"]);
});

test("edits that lead to the full lab, or are made on the way, arrive there", async () => {
  const figures = ["a", "b"].map((id) => `<broker-lab id="${id}" scenario="lab-canary" show="verdict"></broker-lab>`);
  const page = await articleWith(
    BOTH,
    `<button data-lab="a" data-set="show=verdict,matrix">More</button>${figures.join("")}`,
  );
  for (const id of ["a", "b"]) await hasVerdict(figure(page, id), "allow");
  await press(page, "More");
  await shows(part(figure(page, "a"), "figure"), /The evidence matrix/);
  await page.locator("#b").evaluate((element) => {
    element.setAttribute("show", "verdict,kit");
    element.edit("recovery_verified=false");
  });
  await shows(part(figure(page, "b"), "figure"), /The field kit/);
  await hasVerdict(figure(page, "b"), "hold");
});

test("a host's own page in the place of the small one is never shown", async () => {
  const page = await articleWith(
    { "index.html": FULL, "figure.html": "Not found" },
    `<broker-lab id="a" ${DENIAL}></broker-lab>
    <script>
      window.seen = new Set();
      setInterval(() => {
        const frame = a.shadowRoot.querySelector("iframe");
        if (frame?.src.includes("figure.html")) seen.add(getComputedStyle(frame).visibility);
      }, 10);
    </script>`,
  );
  await hasVerdict(figure(page, "a"), "deny");
  assert.deepEqual(await page.evaluate(() => [...window.seen]), ["hidden"]);
});

test("a figure that names its folder finds its pages there, wherever the script is", async () => {
  const page = await articleWith(
    { ...BOTH, "new/figure.html": SMALL },
    `<broker-lab id="a" folder="lab/new" ${DENIAL}></broker-lab>`,
  );
  await hasVerdict(figure(page, "a"), "deny");
  assert.match(await page.locator("#a iframe").getAttribute("src"), /\/lab\/new\/figure\.html#/);
});

test("an author's own src is used as it is", async () => {
  const page = await articleWith(
    BOTH,
    `<broker-lab id="a" src="lab/index.html" ${DENIAL}></broker-lab>
     <broker-lab id="b" src="lab/figure.html" show="score"></broker-lab>`,
  );
  await hasVerdict(figure(page, "a"), "deny");
  await shows(figure(page, "b").getByRole("main"), /needs the full lab/);
  assert.deepEqual(fetched(page).sort(), ["figure", "index"]);
});

test("the small page has the same content policy, and nothing of the workshop, tasks, storage or authoring", () => {
  const policy = (page) => page.match(/default-src[^"]*/)[0].replaceAll(/'sha256-[^']*'/g, "HASH");
  assert.equal(policy(SMALL), policy(FULL));
  const module = (page) => gunzipSync(Buffer.from(page.match(/id="wasm">([^<]*)/)[1], "base64")).toString("latin1");
  const [small, full] = [module(SMALL), module(FULL)];
  for (const words of ["Draft a policy", "Check my answer", "execution-broker-lab-work", "Paste one snippet"]) {
    assert.deepEqual([full.includes(words), small.includes(words)], [true, false], words);
  }
});

test("the Embed dialog links to the small page beside a hosted lab, and its snippets use it where it is", async () => {
  const page = await open(`${await serveLab()}index.html#scenario=lab-canary`);
  await press(page, "Embed");
  const link = dialog(page).getByRole("link", { name: "figure.html" });
  assert.match(await link.evaluate((link) => link.href), /\/labs\/broker\/figure\.html$/);
  await valueOf(page, "element_snippet", /<broker-lab folder="[^"]*\/labs\/broker\/"(?!.*src=)/);
  await valueOf(page, "iframe_snippet", /index\.html#/);
  await control(page, "has_figure_page").check();
  await valueOf(page, "iframe_snippet", /figure\.html#/);
  await control(page, "published_at").fill("https://example.org/lab/");
  await valueOf(page, "iframe_snippet", /example\.org\/lab\/index\.html#/);
  await control(page, "has_figure_page").check();
  await press(page, "Close");
  await press(page, "Workshop");
  await press(page, "Embed");
  await valueOf(page, "iframe_snippet", /index\.html#/);

  const onDisk = await open();
  await press(onDisk, "Embed");
  await shows(dialog(onDisk), /figure\.html comes with each release/);
  await eventually(() => dialog(onDisk).getByRole("link", { name: "figure.html" }).count(), 0);
});
