// Serves the lab, the baseline and Cedar side by side on loopback, all gzipped, and opens pages on them.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { options } from "./options.js";

/** @param {string} path */
export const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url));

export const CLI = fileURLToPath(new URL("../target/release/broker-lab", import.meta.url));

/** @param {string[]} words */
export const cli = (...words) =>
  execFileSync(CLI, words, {
    encoding: "utf8",
    stdio: "pipe",
  });

export const LAB = "/index.html";
export const FIGURE_PAGE = "/figure.html";
export const BASELINE = "/baseline.html";
/** The lab, and then the baseline if there is one. */
export const PAGES = options.baseline ? [LAB, BASELINE] : [LAB];

const CEDAR = "node_modules/@cedar-policy/cedar-wasm/web";
const POLICIES = read("bench/gates.cedar").toString().split("@id").slice(1);
export const CEDAR_POLICIES = {
  staticPolicies: Object.fromEntries(POLICIES.map((policy) => [policy.split('"')[1], `@id${policy}`])),
};

/** @type {Map<string, Buffer>} */
export const files = new Map();

/** @param {string} path @param {string | Buffer} content */
export const publish = (path, content) => files.set(path, gzipSync(content, { level: 9 }));

publish(LAB, read("dist/index.html"));
if (options.baseline) publish(BASELINE, readFileSync(options.baseline));
publish(FIGURE_PAGE, read("dist/figure.html"));
publish("/embed.js", read("dist/embed.js"));
publish("/blank.html", "<!doctype html>");
for (const name of ["cedar_wasm.js", "cedar_wasm_bg.wasm"]) publish(`/${name}`, read(`${CEDAR}/${name}`));
for (const name of ["broker_bench.js", "broker_bench_bg.wasm"]) publish(`/${name}`, read(`target/bench/${name}`));

/** @type {Record<string, string>} */
const TYPES = { html: "text/html", js: "text/javascript", wasm: "application/wasm" };
/** Every path that was asked for, in order. @type {string[]} */
export const requested = [];
const server = createServer(({ url = "" }, response) => {
  requested.push(url);
  const type = TYPES[url.split(".").pop() ?? ""];
  if (!files.has(url)) return response.writeHead(404).end();
  // As GitHub Pages does.
  const caching = { "Cache-Control": "max-age=600" };
  response.writeHead(200, { "Content-Type": type, "Content-Encoding": "gzip", ...caching }).end(files.get(url));
});
await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
export const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-background-networking"],
});

/** @typedef {{ latency: number, megabits: number }} Network */

/**
 * Runs a measurement in a fresh profile.
 * @template T
 * @param {{ slowdown?: number, network?: Network }} conditions
 * @param {(page: import("playwright-core").Page, devtools: import("playwright-core").CDPSession) => Promise<T>} measure
 */
export async function inFreshPage({ slowdown = 1, network }, measure) {
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 } });
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  if (network) {
    const bytesPerSecond = (network.megabits * 1e6) / 8;
    await devtools.send("Network.enable");
    await devtools.send("Network.emulateNetworkConditions", {
      offline: false,
      latency: network.latency,
      downloadThroughput: bytesPerSecond,
      uploadThroughput: bytesPerSecond,
    });
  }
  try {
    return await measure(page, devtools);
  } finally {
    await context.close();
  }
}

export async function close() {
  await browser.close();
  server.close();
}
