// The views and the ready figures, for the tests that must hold in each.
import { control, drop, main, part, press, read, shows } from "./support.js";

export const FIGURES =
  "planes lookup catalog permit ladder approval retry scenarios gate evidence quarantine record limits isolation asking".split(
    " ",
  );

const OWN = read("tests/frozen/v1/link-own.txt").trim();

/** Opens every fold, and waits for the frame that draws what is in them. */
async function unfoldAll(page) {
  await page.getByRole("region").first().waitFor();
  await page.locator("details:not([open])").evaluateAll(async (closed) => {
    const opened = (one) =>
      new Promise((toggled) => {
        one.addEventListener("toggle", toggled);
        one.open = true;
      });
    await Promise.all(closed.map(opened));
    await new Promise(requestAnimationFrame);
  });
}

/** Each view, and what to do so that its hidden parts show. */
export const VIEWS = {
  "scenario=lab-canary&recovery_verified=false": unfoldAll,
  "scenario=production-delete": (page) => press(page, "Explain"),
  "scenario=scope-drift": (page) => control(page, "object_count").fill("x"),
  "scenario=offline-review": (page) => press(page, "Embed").then(() => part(page, "preview").waitFor()),
  "scenario=domain-admin-shell": async (page) => {
    await press(page, "Save as scenario");
    await page.getByText("Edit the world").click();
    await press(page, "Add a contract");
    await control(page, "world.contracts[9].version").fill("-1");
  },
  "scenario=production-delete&without=high_impact&incident=identity": (page) =>
    page.locator("[data-side=weakened]").waitFor(),
  "view=run&scenario=scope-drift&without=scope": unfoldAll,
  "view=run&fault=rollback_fails": unfoldAll,
  "limit=target": unfoldAll,
  "challenge=two-for-one": (page) => press(page, /^The sandbox/),
  "view=own": (page) => control(page, "title").fill("Isolate a laptop"),
  [`${OWN}&part=today`]: (page) => part(page, "design").waitFor(),
  [`${OWN}&part=design`]: (page) => part(page, "design").waitFor(),
  [`${OWN}&part=tests`]: (page) => part(page, "design").waitFor(),
  [`${OWN}&part=sheet`]: (page) => part(page, "design").waitFor(),
  "view=own&part=names": async (page) => {
    for (const name of ["title", "operation", "target"]) await control(page, name).fill(`my-${name}`);
    for (const words of ["Next", /^in real use/, "Next", /^deletes/]) await press(page, words);
  },
  "view=quarantine": unfoldAll,
  "view=workshop": unfoldAll,
  "workshop=assessment&section=places": (page) => press(page, "Add a place"),
  "workshop=coding&section=gates": (page) => control(page, "gates.scope").selectOption("deny"),
  "workshop=support&section=traces": unfoldAll,
  "workshop=coding&trace=7": (page) => press(page, "Edit"),
  "workshop=coding&section=files": unfoldAll,
  "workshop=coding&section=draft": unfoldAll,
  "workshop=support&section=paths": (page) => page.locator("[data-path]").first().click(),
  "view=practice": unfoldAll,
  "start=1": (page) => part(page, "start-here").waitFor(),
  "start=14": (page) => press(page, /Send it again/),
  "start=15": (page) => part(page, "recap").waitFor(),
  "show=stage": (page) => press(page, "The permit's terms"),
  "view=practice&challenge=everything-at-once": async (page) => {
    await press(page, "Sign…");
    await press(page, "Nothing gets it allowed");
  },
  "view=practice&challenge=stale-signature": (page) => press(page, /^Hold/),
  "view=practice&exercise=basics": (page) => control(page, "name").fill("A"),
  "exercise=broker-records": unfoldAll,
  "exercise=broker-records&task=6": unfoldAll,
  "scenario=scope-drift&present=true": (page) => press(page, "Reveal"),
  "exercise=basics&present=true": (page) => part(page, "slide").waitFor(),
  "view=teach": async (page) => {
    const sample = (name) => ({ name, text: read(`tests/frozen/v1/${name}`) });
    await drop(page, [sample("exercise.json")]);
    await drop(page, ["submission.json", "record-run.json", "edits.txt"].map(sample));
    await shows(main(page), /Most-missed/);
    await unfoldAll(page);
  },
  "view=reference": unfoldAll,
  "show=picker,gates,approval,verdict,ladder,reasons": unfoldAll,
};

export const drawn = (page) =>
  page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));

/** Uses each of a figure's choices in turn, and any that one of them brings on. */
export async function* everyChoice(page) {
  yield "as it opens";
  const choices = page.locator("[aria-pressed], [role=switch], .chips > button").filter({ visible: true });
  for (let index = 0; index < (await choices.count()); index++) {
    const name = await choices.nth(index).evaluate((one) => one.textContent || one.name);
    await choices.nth(index).click({ force: true });
    await drawn(page);
    yield name;
  }
  for (const menu of await page.locator("[name=scenario], [name=ticket]").all()) {
    for (const label of await menu.locator("option:enabled").allInnerTexts()) {
      await menu.selectOption({ label });
      await drawn(page);
      yield label;
    }
  }
}
