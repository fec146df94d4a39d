// Things that are compared take turns, so that a machine's slow spells fall on all of them.
import { options } from "./options.js";

/**
 * Returns each contender's results, one a round. The order is reversed each round, so that none always goes first.
 * @template Contender, Result
 * @param {number} rounds @param {Contender[]} contenders @param {(contender: Contender) => Promise<Result>} measure
 */
export async function inTurns(rounds, contenders, measure) {
  const turns = contenders.map((contender) => ({ contender, results: /** @type {Result[]} */ ([]) }));
  for (let round = 0; round < (options.rounds ?? rounds); round++) {
    for (const { contender, results } of round % 2 ? turns.toReversed() : turns) results.push(await measure(contender));
  }
  return turns.map(({ results }) => results);
}
