// How the one file starts: slowly, cut short, changed by its host, and saved again. And how it stops, on a panic.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  control,
  download,
  eventually,
  folder,
  hasVerdict,
  open,
  press,
  read,
  serve,
  shows,
  valueOf,
} from "./support.js";

const FILE = read("dist/index.html");
const SCRIPT = FILE.indexOf("<script");
const WASM = FILE.indexOf('<template id="wasm">');
const WASM_END = FILE.indexOf("</template>", WASM);

const openFile = async (text, options) => open(`${await serve({ "/": text })}/`, { mayLog: true, ...options });
const faults = (page) => page.locator("[data-part=fault]:visible").allInnerTexts();
const hasOneFault = (page, pattern) =>
  eventually(async () => (await faults(page)).map((text) => pattern.test(text)), [true]);

async function decides(page) {
  await press(page, "Reversible lab canary");
  await hasVerdict(page, "allow");
  await control(page, "recovery_verified").click();
  await hasVerdict(page, "hold");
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

test("a slow load says what the lab is, and shows no fault", async (context) => {
  const { page, sendUpTo } = await openSlowly(context);
  await sendUpTo(SCRIPT + 100);
  await shows(page.getByRole("main"), /agreed security test/);
  assert.deepEqual(await faults(page), []);
  await sendUpTo(WASM + 100_000);
  await page.locator("template#wasm").waitFor({ state: "attached" });
  // The message about a changed script waits on an animation, which must not have begun.
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
  assert.deepEqual(await faults(page), []);
  await sendUpTo(FILE.length);
  await decides(page);
  assert.deepEqual(await faults(page), []);
});

test("the lab starts from its own file, with no other request", async () => {
  const page = await open();
  await decides(page);
  assert.equal(page.requests.filter((address) => !address.startsWith("data:")).length, 1);
});

for (const [damage, text] of [
  ["cut short before its WebAssembly", FILE.slice(0, WASM)],
  ["cut short inside its WebAssembly", FILE.slice(0, WASM + 100_001)],
  ["without its last few bytes", FILE.slice(0, WASM_END - 8)],
  ["overwritten", `${FILE.slice(0, WASM_END - 40_008)}AAAAAAAA${FILE.slice(WASM_END - 40_000)}`],
]) {
  test(`a file ${damage} says so`, async () => {
    await hasOneFault(await openFile(text), /cut short or damaged/);
  });
}

test("a script that its host changed or blocked gets a message that names the cause", async () => {
  const cause = /this site changed or blocked it/;
  await hasOneFault(await openFile(FILE.replace("</script>", " </script>")), cause);
  await hasOneFault(await openFile(FILE.replace('type="module"', 'type="a1b2-module"')), cause);
  const strictHost = await serve({ "/": FILE }, { "Content-Security-Policy": "script-src 'self'" });
  await hasOneFault(await open(`${strictHost}/`, { mayLog: true }), cause);
  assert.match(FILE, /<script type="module" data-cfasync="false">/);
});

test("a browser without scripts, or one that is too old, is told so", async () => {
  await hasOneFault(await openFile(FILE, { javaScriptEnabled: false }), /needs JavaScript/);
  await hasOneFault(await openFile(FILE, { init: () => delete globalThis.WebAssembly }), /could not start/);
  await hasOneFault(await openFile(FILE, { init: () => delete globalThis.DecompressionStream }), /could not start/);
});

test("a panic says that something broke, names its cause in the console, and loses no work", async () => {
  const page = await open("view=teach", { mayLog: true });
  await control(page, "codes").fill("half a code");
  const logged = page.waitForEvent("console", (message) => /panicked at/.test(message.text()));
  page.removeAllListeners("pageerror");
  // Leptos panics if the browser refuses it an element.
  await page.evaluate(() => {
    document.createElement = () => {
      throw new Error("refused");
    };
  });
  await press(page, "Reference");
  await hasOneFault(page, /Something broke.*your saved work is kept/s);
  await logged;
  await page.reload();
  await press(page, "Teach");
  await valueOf(page, "codes", "half a code");
});

test("the whole lab works in a sandboxed frame that has no address", async () => {
  const page = await openFile('<iframe sandbox="allow-scripts" width="1300" height="700"></iframe>');
  await page.locator("iframe").evaluate((frame, file) => (frame.srcdoc = file), FILE);
  await decides(page.frameLocator("iframe"));
});

test("the page's own file is the same after drawing, theming and translating, and is a whole lab", async () => {
  const page = await open("theme=dark");
  await decides(page);
  await page.evaluate(() => {
    document.documentElement.lang = "fr";
    document.title = "Laboratoire";
  });
  const saved = (await download(page, "Save this lab")).text;
  const parsed = (text) => new DOMParser().parseFromString(text, "text/html").documentElement.outerHTML;
  const tidy = async (text) => (await blank.evaluate(parsed, text)).replace(/\s+<\/body>/, "</body>");
  const blank = await openFile("");
  assert.ok((await tidy(saved)) === (await tidy(FILE)));

  const path = join(folder(), "saved.html");
  writeFileSync(path, saved);
  const copy = await open(pathToFileURL(path).href);
  await decides(copy);
});
