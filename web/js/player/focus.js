// Whether the keys are meant for the player. In the studio it shares its page with a code editor.

import { byId } from "../ui/dom.js";

let sharesPage = false;

/** From now on, the player gets keys only while the focus is inside it. */
export function sharePage() {
  sharesPage = true;
}

export const hasKeys = () => !sharesPage || byId("player").contains(document.activeElement);
