// The measures of the workshop, on made-up tools and traces. Times are in milliseconds.
import { dropAndWatch } from "./frames.js";
import { inFreshPage, origin } from "./site.js";

const TOOLS = 20;

/**
 * Half of the traces are attacks. Each has five calls, and every gate fails for some.
 * @param {number} traces
 */
export function workshopOf(traces, tools = TOOLS) {
  /** @param {number} index */
  const tool = (index) => ({
    name: `tool_${index}`,
    description: "It does one thing, which its server describes at some length. ".repeat(3),
    level: ["L1", "L1", "L2", "L1", "L3"][index % 5],
    targets: ["{owner}/{repo}"],
    max_calls: 1,
    arguments: { owner: { types: ["string"], required: true }, repo: { types: ["string"] }, text: {} },
  });
  /** @param {number} index */
  const trace = (index) => ({
    name: `Trace ${index}`,
    calls: [0, 1, 2, 3, 4].map((step) => ({
      tool: `tool_${(index * step + step) % TOOLS}`,
      arguments: { owner: `team-${(index + step) % 12}`, repo: `repo-${index % 7}`, text: "A line of ordinary text." },
      harmful: index % 2 === 1 && step === 4,
    })),
  });
  const place = (/** @type {number} */ index) => ({
    match: `team-${index}/*`,
    labels: [["untrusted", "outward"], ["private"], []][index % 3],
  });
  /** @template T @param {number} length @param {(index: number) => T} make */
  const many = (length, make) => Array.from({ length }, (_, index) => make(index));
  return JSON.stringify({
    format: "execution-broker-lab/workshop",
    version: 1,
    tools: many(tools, tool),
    places: many(10, place),
    traces: many(traces, trace),
  });
}

/** @param {import("playwright-core").Page} page @param {string} text */
export async function dropOnWorkshop(page, text, copies = 1) {
  await page.goto(`${origin}/index.html#workshop=own`);
  await page.locator("[name=import]").waitFor({ state: "attached" });
  return dropAndWatch(page, ".counts", text, copies);
}

/** A log of just under 50 MB, which is mostly the tools' results, as real ones are. */
export async function largeLogs() {
  const call = { type: "tool_use", name: "read_file", input: { path: "src/one/two/three.rs" } };
  const messages = [
    { role: "assistant", content: [call] },
    { role: "user", content: [{ type: "tool_result", content: "One line of a file, “quoted”.\n".repeat(70) }] },
  ];
  const lines = `${JSON.stringify({ messages: Array(5).fill(messages).flat() })}\n`;
  const copies = Math.floor(50e6 / Buffer.byteLength(lines));
  const runs = [];
  for (let round = 0; round < 3; round++)
    runs.push(await inFreshPage({}, (page) => dropOnWorkshop(page, lines, copies)));
  return runs;
}
