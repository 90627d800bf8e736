// Over a class's race: a list that chooses whom the camera follows, and a way out.
/** @import { Batch } from "../runtime/types.js" */

import { byId, make } from "../ui/dom.js";
import { say } from "../ui/words.js";

export class RacerPanel {
  #list = make("select", { ariaLabel: say("race.follow") });
  #panel;

  /** @param {(racer: number | null) => void} follow null for the leader @param {() => void} leave */
  constructor(follow, leave) {
    const list = this.#list;
    list.onchange = () => follow(list.selectedIndex ? list.selectedIndex - 1 : null);
    const button = make("button", { onclick: leave }, say("race.leave"));
    this.#panel = byId("player").appendChild(make("div", { id: "racers" }, list, button));
  }

  /** Its options are kept, since the list may be open. @param {NonNullable<Batch["racers"]>} racers */
  show(racers) {
    const list = this.#list;
    while (list.length <= racers.length) list.append(make("option"));
    list.options[0].text = say("race.leader");
    for (const [n, [name, colour, hasEnded, isFollowed]] of racers.entries()) {
      list.options[n + 1].text = `${name || say("race.no-name")}${hasEnded ? " ✓" : ""}`;
      if (isFollowed) list.style.borderColor = colour;
    }
  }

  remove() {
    this.#panel.remove();
  }
}
