// Times a cold open, in milliseconds from navigation.
import { cedarRequest } from "./cedar.js";
import { CEDAR_POLICIES, cli, inFreshPage, origin, publish } from "./site.js";
import { inTurns } from "./turns.js";

/** A page that only loads Cedar, decides what the lab opens on, and shows the word. */
export const CEDAR_PAGE = "/cedar.html";
const request = cedarRequest(JSON.parse(cli("decide", "lab-canary")));
publish(
  CEDAR_PAGE,
  `<!doctype html><link rel="preload" href="/cedar_wasm_bg.wasm" as="fetch" crossorigin><body><script type="module">
    import start, { preparsePolicySet, statefulIsAuthorized } from "/cedar_wasm.js";
    await start();
    preparsePolicySet("gates", ${JSON.stringify(CEDAR_POLICIES)});
    document.body.textContent = document.body.dataset.verdict = statefulIsAuthorized(${JSON.stringify(request)}).response.decision;
  </script>`,
);

/** Flips a switch in the first frame that has one, and logs the time once the answer is painted. */
async function watchForAnswer() {
  /** @param {string} selector */
  const appears = async (selector) => {
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    return /** @type {HTMLElement} */ (document.querySelector(selector));
  };
  if (location.pathname === "/cedar.html") {
    await appears("[data-verdict]");
  } else {
    (await appears("[name=recovery_verified]")).click();
    await appears("[data-verdict=hold]");
  }
  setTimeout(() => console.log(performance.now()));
}

/** @param {string} path @param {import("./site.js").Network} network @param {number} slowdown */
function coldOpen(path, network, slowdown) {
  return inFreshPage({ slowdown, network }, async (page) => {
    await page.addInitScript(watchForAnswer);
    const [message] = await Promise.all([
      page.waitForEvent("console", { predicate: (message) => message.type() === "log", timeout: 90_000 }),
      page.goto(`${origin}${path}#scenario=lab-canary`),
    ]);
    return Number(message.text());
  });
}

/** @param {string[]} paths @param {import("./site.js").Network} network */
export const coldOpens = (paths, network, slowdown = 4) =>
  inTurns(7, paths, (path) => coldOpen(path, network, slowdown));
