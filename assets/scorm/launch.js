// The only part of the package that talks to the LMS (SCORM 1.2). The lab marks the answers, and tells this page.
(() => {
  /** @typedef {Record<string, (...words: string[]) => unknown>} Api */
  /** @typedef {{ resume: string, task: number, results: (boolean | null)[], answers: string[], written: string[] }} Standing */

  const { exercise = "", passMark } = document.body.dataset;
  const started = Date.now();
  const [warning, sendAgain, ending, tryAgain] = ["warning", "send-again", "ending", "try-again"].map(
    (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
  );

  /** @param {string} words */
  const warn = (words) => warning.replaceChildren(words && `${words} When you finish, use “Hand in”, below the tasks.`);

  /** @param {Window | null} from @returns {Api | undefined} */
  function findApi(from) {
    if (!from) return;
    try {
      if ("API" in from && from.API) return /** @type {Api} */ (from.API);
    } catch {
      // A window of another site.
    }
    return findApi(from.parent === from ? null : from.parent);
  }
  const api = findApi(window) ?? findApi(window.top?.opener);

  /** @param {string} name @param {string[]} words */
  function call(name, ...words) {
    try {
      return String(api?.[name](...words) ?? "");
    } catch {
      return "";
    }
  }
  /** @param {string} key */
  const get = (key) => call("LMSGetValue", `cmi.${key}`);
  /** @param {string} key @param {unknown} value */
  const set = (key, value) => call("LMSSetValue", `cmi.${key}`, String(value)) === "true";

  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // A player that has started the session itself refuses to start it again, and still answers. After a reload, the
  // refusal means that this page has finished the session.
  const isStarted =
    call("LMSInitialize", "") === "true" || (arrival?.type !== "reload" && get("core.student_id") !== "");
  const name = get("core.student_name");
  const isOnlyLooking = /review|browse/.test(get("core.lesson_mode"));
  let hadEnded = /passed|completed|failed/.test(get("core.lesson_status"));
  let [task, resume] = [Number(get("core.lesson_location")), get("suspend_data")];
  // Work that could not be fetched must not be written over.
  const isConnected = isStarted && call("LMSGetLastError") === "0";
  /** The results that the LMS has. @type {Standing["results"] | undefined} */
  let reported;
  /** @typedef {Map<string, string | number>} Values */
  /** What the LMS should have, and the part of it that no commit has got through yet. @type {Values[]} */
  const [values, unsent] = [new Map(), new Map()];
  let timer = 0;
  const RETRY_TIME = 10_000;

  /** Whether the LMS has refused a value since the last commit, and whether that commit failed. */
  let [wasRefused, hasFailed] = [false, false];

  /** @param {string} key @param {string | number} value */
  function give(key, value) {
    // An LMS need not keep interactions, so a refusal of one is no failure.
    if (!set(key, value) && !key.startsWith("interactions.")) wasRefused = true;
  }

  /** @param {Record<string, string | number>} changes */
  function put(changes) {
    for (const [key, value] of Object.entries(changes)) {
      if (values.get(key) === value) continue;
      values.set(key, value);
      unsent.set(key, value);
      give(key, value);
    }
  }
  // Some systems mark a package that is left with no status as completed.
  if (isConnected && !isOnlyLooking && !hadEnded) put({ "core.lesson_status": "incomplete" });

  /**
   * Another valid value, which loses no work and passes nobody if it is the last that the LMS hears.
   * @param {string} key @param {string | number} value
   */
  function standInFor(key, value) {
    if (typeof value === "number") return Math.abs(value - 0.01).toFixed(2);
    /** @type {Record<string, string>} */
    const others = {
      lesson_status: value === "incomplete" ? "browsed" : "incomplete",
      exit: value ? "" : "suspend",
      id: `${value}-unsent`,
      type: "choice",
      student_response: value ? "" : "-",
      result: "unanticipated",
    };
    return others[key.slice(key.lastIndexOf(".") + 1)] ?? `${value} `;
  }

  /**
   * Moodle posts only what differs from the last commit, even if that commit never arrived. So after a failure, a
   * commit of other values makes the real ones news again.
   */
  function offerAgain() {
    unsent.forEach((value, key) => set(key, standInFor(key, value)));
    call("LMSCommit", "");
    wasRefused = false;
    unsent.forEach((value, key) => give(key, value));
  }

  function commit() {
    if (hasFailed) offerAgain();
    // Moodle answers "true" while the browser is offline.
    const isSaved = call("LMSCommit", "") === "true" && !wasRefused && navigator.onLine;
    hasFailed = !isSaved;
    if (isSaved) unsent.clear();
    warn(isSaved ? "" : "Your LMS did not take your results. Keep this page open, and they will be sent again.");
    sendAgain.hidden = isSaved;
    clearTimeout(timer);
    if (!isSaved) timer = window.setTimeout(commit, RETRY_TIME);
  }

  /** @param {(boolean | null)[]} results @param {number} percent @param {string} status */
  function showEnding(results, percent, status) {
    const mark = passMark
      ? ` The pass mark is ${passMark}%, so you have ${status === "passed" ? "passed" : "not passed"}.`
      : "";
    const score = `You got ${results.filter(Boolean).length} of ${results.length} right (${Math.floor(percent)}%).`;
    ending.replaceChildren(status === "incomplete" ? "" : score + mark);
    tryAgain.hidden = status !== "failed" || isOnlyLooking;
  }

  /** @param {string} id @param {string} response @param {string} result */
  function addInteraction(id, response, result) {
    const at = `interactions.${Number(get("interactions._count")) || 0}`;
    put({
      [`${at}.id`]: id,
      [`${at}.type`]: "fill-in",
      [`${at}.student_response`]: response.slice(0, 255),
      [`${at}.result`]: result,
    });
  }

  /** Each task's written answer, as it stands and as it was last sent. @type {string[][]} */
  let [written, writtenSent] = [[], []];

  /** An interaction holds 255 characters, so a longer text goes in pieces. */
  function sendWritten() {
    written.forEach((text, index) => {
      const pieces = text === writtenSent[index] ? [] : (text.match(/[^]{1,255}/g) ?? []);
      pieces.forEach((piece, place) => addInteraction(`task-${index + 1}-written-${place + 1}`, piece, "neutral"));
    });
    writtenSent = written;
  }

  /** @param {Standing} now */
  function report(now) {
    const hasMovedOn = task !== now.task;
    ({ resume, task } = now);
    const { results, answers } = now;
    const percent = (100 * results.filter(Boolean).length) / results.length;
    const finished = !passMark ? "completed" : percent >= Number(passMark) ? "passed" : "failed";
    const status = results.includes(null) ? "incomplete" : finished;
    showEnding(results, percent, status);
    if (isOnlyLooking) return;

    const isNews = `${reported}` !== `${results}`;
    written = now.written;
    if (!reported) writtenSent = written;
    if (isNews || hasMovedOn) sendWritten();
    const sent = (reported ??= [...results]);
    results.forEach((isRight, index) => {
      if (isRight === null || sent[index] !== null) return;
      sent[index] = isRight;
      addInteraction(`task-${index + 1}`, answers[index], isRight ? "correct" : "wrong");
    });
    // A test has no results until it is finished, but its answers are work all the same.
    const hasResults = results.some((isRight) => isRight !== null);
    const hasWork = hasResults || [...answers, ...written].some(Boolean);
    // Merely opening a new attempt costs nobody the result that they had.
    if (hadEnded && !hasWork) return;
    hadEnded = false;
    put({
      suspend_data: resume,
      "core.lesson_location": `${task}`,
      ...(hasResults && { "core.score.min": 0, "core.score.max": 100, "core.score.raw": Number(percent.toFixed(2)) }),
      "core.lesson_status": status,
      // Only after an ordinary exit may an LMS offer another attempt.
      "core.exit": status === "failed" ? "" : "suspend",
    });
    // A commit can stop the page for a moment, so half-done work waits for a pause.
    clearTimeout(timer);
    if (isNews) commit();
    else timer = window.setTimeout(commit, 2000);
  }

  function openLab() {
    const frame = document.createElement("iframe");
    const link = new URLSearchParams({ exercise });
    if (task > 0) link.set("task", `${task}`);
    if (isConnected) link.set("lms", JSON.stringify({ name, resume }));
    Object.assign(frame, { title: document.title, src: `lab.html#${link}` });
    // A frame that is reloaded by itself would start from stale work.
    if (isConnected) frame.onload = () => (frame.onload = openLab);
    document.querySelector("iframe")?.remove();
    document.body.append(frame);
  }
  openLab();
  if (!isConnected) {
    const advice = api ? " If you reloaded this page, reopen the activity from your course." : "";
    warn(`No LMS answered, so your results are not being sent.${advice}`);
  }
  sendAgain.addEventListener("click", commit);
  addEventListener("online", () => hasFailed && commit());
  tryAgain.addEventListener("click", () => {
    [task, resume, reported, hadEnded] = [0, "", undefined, true];
    openLab();
  });

  addEventListener("message", ({ source, data }) => {
    const isFromLab = source === document.querySelector("iframe")?.contentWindow;
    if (isConnected && isFromLab && data?.type === "broker-lab:standing") report(data.value);
  });
  addEventListener("pagehide", () => {
    if (!isStarted) return;
    sendWritten();
    if (hasFailed) offerAgain();
    if (!isOnlyLooking) set("core.session_time", new Date(Date.now() - started).toISOString().slice(11, 19));
    call("LMSFinish", "");
  });
})();
