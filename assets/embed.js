// Execution Broker Lab: the <broker-lab> element. MIT OR Apache-2.0.
(() => {
  const script = /** @type {HTMLScriptElement | null} */ (document.currentScript);
  const beside = script?.src ? new URL("index.html", script.src).href : "index.html";
  const KEYS = ["scenario", "view", "theme", "world"];
  const HOST = new CSSStyleSheet();
  HOST.replaceSync(":host(:not([hidden])){display:block}iframe{display:block;width:100%;height:240px;border:0}");

  class BrokerLab extends HTMLElement {
    static observedAttributes = ["src", "set", "show", "title", ...KEYS];
    #frame = document.createElement("iframe");
    #page = "";
    #shown = "";

    constructor() {
      super();
      this.#frame.loading = "lazy";
      this.#frame.sandbox.add("allow-scripts", "allow-downloads", "allow-popups", "allow-popups-to-escape-sandbox");
      this.attachShadow({ mode: "open" }).adoptedStyleSheets = [HOST];
    }

    connectedCallback() {
      addEventListener("message", this);
      this.#update();
    }

    disconnectedCallback() {
      removeEventListener("message", this);
      this.#frame.remove();
      this.#page = "";
    }

    attributeChangedCallback() {
      if (this.#page) this.#update();
    }

    /** @param {MessageEvent} event */
    handleEvent({ source, data }) {
      if (!source || source !== this.#frame.contentWindow) return;
      if (data?.type === "broker-lab:ready") this.#update();
      if (data?.type === "broker-lab:height") this.#frame.style.height = `${data.value}px`;
      if (data?.type === "broker-lab:decision") {
        this.dispatchEvent(new CustomEvent("decision", { detail: data.value, bubbles: true }));
      }
      if (data?.type === "broker-lab:opened") this.#shown = data.value;
    }

    #update() {
      const link = new URLSearchParams(this.getAttribute("set") ?? "");
      link.set("show", this.getAttribute("show") ?? "");
      for (const key of KEYS) {
        const value = this.getAttribute(key);
        if (value) link.set(key, value);
      }
      const page = (this.getAttribute("src") || beside).split("#")[0];
      this.#frame.title = this.title || "Execution Broker Lab";
      if (page !== this.#page) {
        // Loading a detached frame adds nothing to the host's history.
        this.#frame.remove();
        this.#frame.src = `${(this.#page = page)}#${(this.#shown = `${link}`)}`;
        this.shadowRoot?.append(this.#frame);
      } else if (`${link}` !== this.#shown) {
        this.#frame.contentWindow?.postMessage(`broker-lab:open#${link}`, "*");
      }
    }
  }

  if (!customElements.get("broker-lab")) customElements.define("broker-lab", BrokerLab);
})();
