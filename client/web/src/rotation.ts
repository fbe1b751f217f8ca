// Where to ask for each ticket: the nodes of a cluster, in turn.
import type { Address } from "./address.js";
import { at } from "./at.js";
import type { Grant } from "./ticket.js";

export class Rotation {
  readonly #given: Address;
  #candidates: readonly Address[];
  #turn = 0;

  /** `given` is the one that the game named. */
  constructor(given: Address) {
    this.#given = given;
    this.#candidates = [given];
  }

  next(): Address {
    return at(this.#candidates, this.#turn++ % this.#candidates.length);
  }

  /** Another ticket is needed only once this one's node is lost, so the others go before it. */
  restart({ node, nodes }: Grant): void {
    const isSame = (a: Address, b: Address) => a.join.href === b.join.href;
    const all = [...nodes.filter((each) => !isSame(each, node)), node, this.#given];
    this.#candidates = all.filter((each, i) => all.findIndex((one) => isSame(one, each)) === i);
    this.#turn = 0;
  }
}
