// Times the first figure of the example article, with the small page and with the released one.
import { BASELINE, FIGURE_PAGE, PAGES, inFreshPage, origin, publish, read, requested } from "./site.js";
import { inTurns } from "./turns.js";

const WHOLE = read("dist/article.html").toString();
publish("/article.html", WHOLE);
publish("/baseline-article.html", WHOLE.replaceAll("<broker-lab ", `<broker-lab src="${BASELINE}" `));

/** Presses the first figure's choice as soon as it has one, and tells the article once the answer is painted. */
async function answerInFirstFigure() {
  if (!location.hash.includes("figure=planes")) return;
  /** @param {string} selector */
  const appears = async (selector) => {
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    return /** @type {HTMLElement} */ (document.querySelector(selector));
  };
  const choice = await appears("[aria-label='A request'] [aria-pressed=false]");
  const pressed = () => document.querySelector("[aria-label='A request'] [aria-pressed=true]")?.textContent;
  choice.click();
  while (pressed() !== choice.textContent) await new Promise(requestAnimationFrame);
  setTimeout(() => console.log(performance.timeOrigin + performance.now()));
}

/** @param {string} path @param {import("./site.js").Network} network */
function firstAnswer(path, network) {
  return inFreshPage({ network }, async (page) => {
    const before = requested.length;
    await page.addInitScript(answerInFirstFigure);
    const [message] = await Promise.all([
      page.waitForEvent("console", { predicate: (message) => message.type() === "log", timeout: 90_000 }),
      page.goto(origin + path),
    ]);
    const time = Number(message.text()) - (await page.evaluate(() => performance.timeOrigin));
    // Every frame must have loaded before the fetches are counted. A baseline may not know the last one's figure.
    const lastFrame = page.locator("broker-lab").last().frameLocator("iframe");
    if (path === "/article.html") await lastFrame.locator("[data-figure]").waitFor({ timeout: 90_000 });
    return { time, fetches: requested.slice(before).filter((url) => url === FIGURE_PAGE).length };
  });
}

/** With the small page, and then with the baseline if there is one. @param {import("./site.js").Network} network */
export const firstFigures = (network) =>
  inTurns(3, ["/article.html", "/baseline-article.html"].slice(0, PAGES.length), (path) => firstAnswer(path, network));
