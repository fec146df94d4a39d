// What was asked for: run.js [--baseline PATH] [--rounds COUNT] [MEASURE]...
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  options: { baseline: { type: "string" }, rounds: { type: "string" } },
  allowPositionals: true,
});
if (values.rounds !== undefined && !/^[1-9]\d*$/.test(values.rounds)) {
  throw new Error(`--rounds takes a whole number from 1, not "${values.rounds}"`);
}

export const options = {
  baseline: values.baseline,
  /** Replaces each measure's own count of rounds. */
  rounds: values.rounds ? Number(values.rounds) : undefined,
  measures: positionals,
};
