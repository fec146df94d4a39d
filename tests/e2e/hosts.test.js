// A figure in its article: the prose, the theme, the printer, a slide deck, and an author's slips.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  SCRIPT,
  article,
  control,
  eventually,
  figure,
  frameOf,
  hasVerdict,
  open,
  press,
  read,
  serve,
  shows,
} from "./support.js";

const ONE = '<broker-lab id="a" show="recovery_verified,named_canary,verdict"></broker-lab>';
const themeOf = (page) => () => figure(page, "a").locator("html").getAttribute("data-theme");

test("a button or a link in the prose edits the figure, even before it has loaded", async () => {
  const page = await article(`${SCRIPT}
    <button data-lab="a" data-set="recovery_verified=false"><b>Early</b></button>
    <a href="#elsewhere" data-lab="a" data-set="kill_switch=true">Link</a>
    <button data-lab="a" data-set="minute=soon">Wrong</button>${ONE}
    <script>document.querySelector("b").click()</script>`);
  const lab = figure(page, "a");
  await hasVerdict(lab, "hold");
  await control(lab, "named_canary").uncheck();
  await page.getByText("Link").click();
  await hasVerdict(lab, "deny");
  assert.deepEqual(
    [await control(lab, "named_canary").isChecked(), new URL(page.url()).hash],
    [false, "#own-fragment"],
  );
  await page.getByText("Wrong").click();
  await shows(lab.getByRole("alert"), /cannot be made.*soon/);
  await hasVerdict(lab, "deny");
});

test("with no theme, a figure follows the article's color-scheme as it changes, and keeps its reader's edits", async () => {
  const page = await article(`${SCRIPT}${ONE}`, { colorScheme: "dark" });
  await eventually(themeOf(page), "light");
  await control(figure(page, "a"), "named_canary").uncheck();
  await page.evaluate(() => (document.body.style.colorScheme = "light dark"));
  await eventually(themeOf(page), "dark");
  await page.emulateMedia({ colorScheme: "light" });
  await eventually(themeOf(page), "light");
  await page.locator("#a").evaluate((element) => element.setAttribute("theme", "dark"));
  await eventually(themeOf(page), "dark");
  await hasVerdict(figure(page, "a"), "hold");
});

test("a figure that nobody has scrolled to is printed whole, on paper narrower than the window", async () => {
  const page = await article(
    `${SCRIPT}<div style="height:30000px"></div><broker-lab id="a" show="stage,verdict,reasons"></broker-lab>`,
  );
  await hasVerdict(figure(page, "a"), "allow");
  const needed = await figure(page, "a")
    .locator("body")
    .evaluate((body) => Math.ceil(body.getBoundingClientRect().height));
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize({ width: 700, height: 900 });
  const frame = frameOf(page, "a");
  await eventually(async () => (await frame.boundingBox()).width <= 700, true);
  // It is scaled, and not laid out again: 1,350 px is the window less the body's margins.
  assert.deepEqual(await frame.evaluate((frame) => [frame.offsetWidth, frame.offsetHeight]), [1350, needed]);
});

test("an element that was never closed hides none of the article, and a closed one hides its fallback", async () => {
  const page = await article(
    `${SCRIPT}<main><broker-lab id="b"><p>Fallback</p></broker-lab> <broker-lab id="a" /><h2>The rest</h2></main>`,
  );
  for (const id of ["a", "b"]) await hasVerdict(figure(page, id), "allow");
  await eventually(() => page.getByText("Fallback").isVisible(), false);
  assert.ok(await page.getByText("The rest").isVisible());
});

test("a figure that finds no lab says where it looked, and what to set", async () => {
  const html = '<link rel="icon" href="data:,"><script src="embed.js"></script><broker-lab id="a"></broker-lab>';
  const origin = await serve({
    "/": html,
    "/index.html": html,
    "/figure.html": html,
    "/embed.js": read("dist/embed.js"),
  });
  const page = await open(`${origin}/`);
  await eventually(
    () => page.locator("#a").evaluate((element) => element.shadowRoot.textContent),
    /no lab at .*index.html.*set src/,
  );
  assert.equal(await frameOf(page, "a").isVisible(), false);
});

test("the manual's Reveal.js recipe works, and the deck turns its page while the focus is in a figure", async () => {
  const [, recipe] = read("docs/site-recipes.md").match(/## Reveal\.js[^]*?```html\n([^]*?)```/);
  const reveal = (name) => read(`node_modules/reveal.js/dist/${name}`);
  const origin = await serve({
    "/": `<!doctype html><link rel="icon" href="data:,"><style>${reveal("reveal.css")}</style>
      <div class="reveal"><div class="slides">${recipe}<section>Second</section></div></div>
      <script src="reveal.js"></script><script>Reveal.initialize()</script>`,
    "/reveal.js": reveal("reveal.js"),
    "/lab/embed.js": read("dist/embed.js"),
    "/lab/figure.html": read("dist/figure.html"),
  });
  const page = await open(`${origin}/`);
  const lab = page.frameLocator("iframe");
  await control(lab, "gate_scope").uncheck();
  await page.keyboard.press("Space");
  await hasVerdict(lab, "deny");
  assert.equal(await page.evaluate("Reveal.getIndices().h"), 0);
  await page.keyboard.press("PageDown");
  await eventually(() => page.evaluate("Reveal.getIndices().h"), 1);
});

test("a figure hides a fallback that an editor has broken into lines, fills a centred column, and names its frame", async () => {
  const page =
    await article(`${SCRIPT}<figure style="display:flex; flex-direction:column; align-items:center; width:700px"
    ><broker-lab id="a" figure="retry"><br>\n<a href="#x">Fallback</a><br>\n</broker-lab></figure>`);
  await eventually(() => frameOf(page, "a").getAttribute("title"), /^No reply/);
  await eventually(() => page.getByText("Fallback").isVisible(), false);
  assert.equal((await frameOf(page, "a").boundingBox()).width, 700);
});

test("an arrow on a figure's choice chooses the next, and does not reach a book that turns its pages by arrows", async () => {
  const page = await article(`${SCRIPT}<broker-lab id="a" figure="ladder"></broker-lab>
    <script>var keys = []; document.addEventListener("keydown", ({ key }) => keys.push(key))</script>`);
  await press(figure(page, "a"), "L2 undoable");
  await page.keyboard.press("ArrowRight");
  await hasVerdict(figure(page, "a"), "deny");
  await page.keyboard.press("PageDown");
  await eventually(() => page.evaluate("keys"), ["PageDown"]);
});

test("a link in the prose drives its figure before a site's own router can follow it", async () => {
  const page = await article(`${SCRIPT}<a href="#a" data-lab="a" data-set="kill_switch=true">Stop it</a>${ONE}
    <script>var routed = 0; document.body.addEventListener("click", () => routed++)</script>`);
  await page.getByText("Stop it").click();
  await hasVerdict(figure(page, "a"), "deny");
  assert.equal(await page.evaluate("routed"), 0);
});

test("a figure whose page was inlined by a tool says how to stop that", async () => {
  const page = await article(`${SCRIPT}<broker-lab id="a" src="data:text/html,Inlined"></broker-lab>`);
  await eventually(() => page.locator("#a").evaluate((element) => element.shadowRoot.textContent), /data-external="1"/);
});
