/** The most used keys of a record. The record's JSON Schema has them all. */
export interface BrokerLabRecord {
  format: "execution-broker-lab/record";
  version: number;
  policy_version: number;
  scenario: string;
  decision: {
    verdict: "allow" | "hold" | "deny";
    level: "L0" | "L1" | "L2" | "L3";
    /** The ids of the gates that were taken out of the broker. */
    without: string[];
    /** What the verdict would be with every gate in place. */
    whole_verdict: "allow" | "hold" | "deny";
    gates: {
      id: string;
      status: "pass" | "fail" | "not_applicable";
      code: string;
      values: Record<string, unknown>;
      reason: string;
    }[];
  };
  capability: Record<string, unknown> | null;
  digest: string;
  [key: string]: unknown;
}

/**
 * `<broker-lab>`. Its attributes are `src`, `folder`, `figure`, `scenario`, `set`, `show`, `theme`, `title`, `view`, `words` and `world`.
 * Through a bundler, `src` is needed: publish this package's `index.html`, and give its address.
 */
export type BrokerLabElement = HTMLElement;

declare global {
  interface HTMLElementTagNameMap {
    "broker-lab": BrokerLabElement;
  }

  interface GlobalEventHandlersEventMap {
    /** A lab fires this when it opens, and after every change. */
    decision: CustomEvent<BrokerLabRecord>;
  }
}
