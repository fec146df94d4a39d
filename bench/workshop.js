// The measures of the workshop, on made-up tools and traces. Times are in milliseconds.
import { dropAndWatch } from "./frames.js";
import { PAGES, inFreshPage } from "./site.js";
import { inTurns } from "./turns.js";
import { openOwnWorkshop } from "./views.js";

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

/** @param {import("playwright-core").Page} page @param {string} path @param {string} text */
export async function dropOnWorkshop(page, path, text, copies = 1) {
  await openOwnWorkshop(page, path);
  return dropAndWatch(page, { selector: ":not([aria-busy=true]) > [data-total]" }, [text], { copies });
}

/** A log of just under 50 MB, which is mostly the tools' results, as real ones are. */
export function largeLogs() {
  const call = { type: "tool_use", name: "read_file", input: { path: "src/one/two/three.rs" } };
  const messages = [
    { role: "assistant", content: [call] },
    { role: "user", content: [{ type: "tool_result", content: "One line of a file, “quoted”.\n".repeat(70) }] },
  ];
  const lines = `${JSON.stringify({ messages: Array(5).fill(messages).flat() })}\n`;
  const copies = Math.floor(50e6 / Buffer.byteLength(lines));
  return inTurns(5, PAGES, (path) => inFreshPage({}, (page) => dropOnWorkshop(page, path, lines, copies)));
}
