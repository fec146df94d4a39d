// The <broker-lab> element. `npm run embed` writes this as embed.js, which must stay under 3 KB.
(() => {
  const NAME = "broker-lab";
  if (!globalThis.customElements || customElements.get(NAME)) return;

  // A bundler changes `this`, and leaves the lab behind.
  const beside =
    this === window
      ? new URL("index.html", /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src || location.href)
          .href
      : "";
  const KEYS = ["show", "scenario", "view", "theme", "world", "figure", "words"];

  // The frame's colour follows the article's color-scheme, and its transition tells of any change. On paper the frame
  // keeps the width at which its height was measured, and is scaled to fit: tan(atan2(a, b)) is a / b.
  const STYLE = new CSSStyleSheet();
  STYLE.replaceSync(
    ":host(:not([hidden])){display:block}" +
      "iframe{vertical-align:top;width:100%;height:240px;border:0;color:CanvasText;transition:color 1ms}" +
      "@media print{:host{container-type:inline-size}" +
      "iframe{width:var(--w);transform-origin:0 0;scale:min(1,tan(atan2(100cqw,var(--w))))}}",
  );

  /** Figures load one at a time, so that the first answers soon and the others come from the cache. */
  const waiting = /** @type {Set<BrokerLab>} */ (new Set());
  /** @type {BrokerLab | null | undefined} */
  let loading;
  const distance = (/** @type {Element} */ figure) => Math.abs(figure.getBoundingClientRect().top);

  // The nearest goes first. After a few seconds the far ones follow, so that the whole article can be printed.
  function loadNext() {
    const [nearest] = [...waiting].sort((one, other) => distance(one) - distance(other));
    if (!nearest) return;
    if (!loading && (distance(nearest) < 2 * innerHeight || performance.now() > 4000)) nearest.load();
    setTimeout(loadNext, 100);
  }

  class BrokerLab extends HTMLElement {
    static observedAttributes = ["src", "set", "title", ...KEYS];
    #root = this.attachShadow({ mode: "open" });
    #frame = document.createElement("iframe");
    #children = document.createElement("slot");
    #note = new Text();
    #page = "";
    /** @type {string | undefined} */
    #shown;
    /** The type of the first message from the lab. @type {string | undefined} */
    #firstAnswer;
    /** @type {boolean | undefined} */
    #isReady;
    /** Edits wait here until the lab is ready. @type {string[]} */
    #edits = [];

    connectedCallback() {
      this.#root.adoptedStyleSheets = [STYLE];
      this.#root.append(this.#children, this.#note);
      this.#frame.sandbox = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox";
      this.#frame.ontransitionend = () => this.#update();
      this.#frame.onload = () => this.#page && setTimeout(() => this.#settle(), 1000);
      addEventListener("message", this);
      if (waiting.add(this).size < 2) setTimeout(loadNext);
    }

    disconnectedCallback() {
      removeEventListener("message", this);
      waiting.delete(this);
      this.#frame.remove();
      this.#page = "";
      this.#settle();
    }

    attributeChangedCallback() {
      if (this.#frame.isConnected) this.#update();
    }

    load() {
      waiting.delete(this);
      loading = this;
      this.#root.prepend(this.#frame);
      this.#update();
    }

    /** Applies edits, written as in a link, to what the figure now shows. @param {string[]} edits */
    edit(...edits) {
      this.#edits.push(...edits);
      while (this.#isReady && this.#edits.length) this.#tell(`edit#${this.#edits.shift()}`);
    }

    /** @param {MessageEvent} event */
    handleEvent({ source, data }) {
      if (!source || source !== this.#frame.contentWindow) return;
      const [, type] = `${data?.type}`.split(`${NAME}:`);
      this.#firstAnswer ||= type;
      if (type === "ready") {
        this.#shown = data.value;
        this.#settle();
        this.#update();
        this.#isReady = true;
        this.edit();
      }
      if (type === "height") this.#frame.style.cssText = `height:${data.value}px;--w:${data.width}px`;
      if (type === "decision") this.dispatchEvent(new CustomEvent(type, { detail: data.value, bubbles: true }));
      if (type === "key") this.dispatchEvent(new KeyboardEvent("keydown", { ...data.value, bubbles: true }));
    }

    /** @param {string} message */
    #tell(message) {
      this.#frame.contentWindow?.postMessage(`${NAME}:${message}`, "*");
    }

    /** Shows the lab if there is one, and otherwise says what to do. */
    #settle() {
      if (loading === this) loading = null;
      const isMissing = (this.#frame.hidden = !this.#firstAnswer);
      this.#note.data = isMissing ? `<${NAME}>: set src to the lab's page.` : "";
      // HTML does not close <broker-lab />, so the rest of the article is then inside it.
      const holdsTheArticle = !this.nextSibling && this.querySelector(":scope>:not(a,img,svg)");
      this.#children.hidden = !isMissing && !holdsTheArticle;
    }

    #update() {
      const frame = this.#frame;
      const attribute = (/** @type {string} */ name) => this.getAttribute(name) ?? "";
      // Light text, such as rgb(255, 255, 255), means a dark article.
      const theme = /\(2/.test(getComputedStyle(frame).color) ? "dark" : "light";
      // Even an empty `show` makes the lab a figure, and a later `theme` wins.
      const link = new URLSearchParams(`show&theme=${theme}&${attribute("set")}`);

      for (const key of KEYS) if (attribute(key)) link.set(key, attribute(key));
      const [page] = (attribute("src") || beside).split("#");
      frame.title = this.title || "Execution Broker Lab";
      if (!page) return this.#settle();
      if (page !== this.#page) {
        // Loading a detached frame adds nothing to the host's history.
        frame.remove();
        frame.src = `${(this.#page = page)}#${(this.#shown = `${link}`)}`;
        this.#root.prepend(frame);
      } else if (`${link}` !== this.#shown) {
        this.#tell(`open#${(this.#shown = `${link}`)}`);
      }
    }
  }

  addEventListener("click", (event) => {
    const button = /** @type {HTMLElement} */ (/** @type {Element} */ (event.target).closest?.("[data-lab]"));
    const figure = /** @type {BrokerLab | null} */ (button && document.getElementById(`${button.dataset.lab}`));
    if (figure?.edit) {
      event.preventDefault();
      figure.edit(button.dataset.set ?? "");
    }
  });

  customElements.define(NAME, BrokerLab);
})();
