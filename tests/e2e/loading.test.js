// How the one file starts: slowly, cut short, changed by its host, and saved again.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { control, drop, eventually, folder, hasVerdict, open, read, serve, shows } from "./support.js";

const FILE = read("dist/index.html");
const SCRIPT = FILE.indexOf("<script");
const FIRST_PIECE = FILE.indexOf("<template>", FILE.indexOf("</script>"));
/** The file's last 40,000 characters hold nothing but the later module. */
const TAIL = FILE.length - 40_000;

const openFile = async (text, options) => open(`${await serve({ "/": text })}/`, { mayLog: true, ...options });
const faults = (page) => page.locator(".load-fault:visible").allInnerTexts();
const hasOneFault = (page, pattern) =>
  eventually(async () => (await faults(page)).map((text) => pattern.test(text)), [true]);

async function decides(page) {
  await hasVerdict(page, "allow");
  await control(page, "recovery_verified").click();
  await hasVerdict(page, "hold");
}

const askForLaterView = (page) => page.evaluate(() => (location.hash = "view=teach"));

async function showsLaterView(page) {
  await askForLaterView(page);
  await control(page, "recovery_verified").waitFor({ state: "detached" });
  await drop(page, [{ name: "exercise.json", text: read("tests/frozen/v1/exercise.json") }]);
  await control(page, "instructions").waitFor({ state: "attached" });
}

/** Opens the lab from a server that sends the file only as far as `sendUpTo` says. */
async function openSlowly(context) {
  const server = createServer();
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  context.after(() => server.close().closeAllConnections());
  const asked = new Promise((resolve) => server.once("request", (_, response) => resolve(response)));
  const page = await openFile("");
  const opening = page.goto(`http://127.0.0.1:${server.address().port}/`, { waitUntil: "commit" });
  const response = (await asked).writeHead(200, { "Content-Type": "text/html" });
  let sent = 0;
  const sendUpTo = (end) => {
    response.write(FILE.slice(sent, (sent = end)));
    if (end === FILE.length) response.end();
    return opening;
  };
  return { page, sendUpTo };
}

test("a slow load shows no fault, and Decide works before the file has all arrived", async (context) => {
  const { page, sendUpTo } = await openSlowly(context);
  for (const end of [SCRIPT + 100, FIRST_PIECE, FIRST_PIECE + 100, FIRST_PIECE + 100_000]) {
    await sendUpTo(end);
    await shows(page.locator("#loading"), /agreed security test/);
    await page.waitForTimeout(200);
    assert.deepEqual(await faults(page), []);
  }
  await sendUpTo(TAIL);
  await decides(page);
  assert.equal(await page.evaluate(() => document.readyState), "loading");

  await askForLaterView(page);
  const saved = page.evaluate(() => globalThis.ownFile());
  await page.waitForTimeout(200);
  assert.deepEqual(await faults(page), []);
  await sendUpTo(FILE.length);
  await showsLaterView(page);
  assert.ok((await saved).includes(FILE.slice(FIRST_PIECE, FILE.lastIndexOf("</template>"))));
});

test("the later module comes from the file itself, with no request", async () => {
  const page = await open();
  await showsLaterView(page);
  assert.equal(page.requests.filter((address) => !address.startsWith("data:")).length, 1);
});

for (const [damage, text] of [
  ["cut short", FILE.slice(0, TAIL)],
  ["without its last few bytes", FILE.slice(0, FILE.lastIndexOf("</template>") - 8)],
  ["overwritten", `${FILE.slice(0, TAIL)}AAAAAAAA${FILE.slice(TAIL + 8)}`],
]) {
  test(`a later module ${damage} gets a message when it is needed, and is not saved`, async () => {
    const page = await openFile(text);
    await decides(page);
    assert.deepEqual(await faults(page), []);
    await askForLaterView(page);
    await hasOneFault(page, /cut short or damaged/);
    await assert.rejects(
      page.evaluate(() => globalThis.ownFile()),
      /cut short or damaged/,
    );
    await page.evaluate(() => (location.hash = "scenario=scope-drift"));
    await hasVerdict(page, "deny");
  });
}

test("a file cut short before Decide can start says so", async () => {
  for (const end of [FIRST_PIECE, FIRST_PIECE + 1_000, FIRST_PIECE + 100_001]) {
    await hasOneFault(await openFile(FILE.slice(0, end)), /cut short or damaged/);
  }
});

test("a script that its host changed or blocked gets a message that names the cause", async () => {
  const cause = /this site changed or blocked it/;
  await hasOneFault(await openFile(FILE.replace('"use strict";', '"use strict"; ')), cause);
  await hasOneFault(await openFile(FILE.replace("<script", '<script type="a1b2-text/javascript"')), cause);
  const strictHost = await serve({ "/": FILE }, { "Content-Security-Policy": "script-src 'self'" });
  await hasOneFault(await open(`${strictHost}/`, { mayLog: true }), cause);
  assert.match(FILE, /<script data-cfasync="false">/);
});

test("a browser without scripts, or without WebAssembly, is told so", async () => {
  await hasOneFault(await openFile(FILE, { javaScriptEnabled: false }), /needs JavaScript/);
  await hasOneFault(await openFile(FILE, { init: () => delete globalThis.WebAssembly }), /could not start/);
});

test("the whole lab works in a sandboxed frame that has no address", async () => {
  const page = await openFile('<iframe sandbox="allow-scripts" width="1300" height="700"></iframe>');
  await page.locator("iframe").evaluate((frame, file) => (frame.srcdoc = file), FILE);
  await decides(page.frameLocator("iframe"));
  await showsLaterView(page.frames()[1]);
});

test("the page's own file is the same after drawing, theming and translating, and is a whole lab", async () => {
  const page = await open("theme=dark");
  await decides(page);
  await page.evaluate(() => {
    document.documentElement.lang = "fr";
    document.title = "Laboratoire";
  });
  const saved = await page.evaluate(() => globalThis.ownFile());
  const parsed = (text) => new DOMParser().parseFromString(text, "text/html").documentElement.outerHTML;
  const tidy = async (text) => (await blank.evaluate(parsed, text)).replace(/\s+<\/body>/, "</body>");
  const blank = await openFile("");
  assert.ok((await tidy(saved)) === (await tidy(FILE)));

  const path = join(folder(), "saved.html");
  writeFileSync(path, saved);
  const copy = await open(pathToFileURL(path).href);
  await decides(copy);
  await showsLaterView(copy);
});
