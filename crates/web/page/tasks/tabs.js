// The tabs of one board share its engine, or at least the processor. The tab last used has the right of way.

import { changed } from "../model/state.js";

const channel = new BroadcastChannel("pentad-tabs");
export let isGivingWay = false;

function claim() {
  channel.postMessage("in use");
  if (!isGivingWay) return;
  isGivingWay = false;
  changed();
}

channel.addEventListener("message", () => {
  isGivingWay = true;
  changed();
});
for (const type of ["focus", "pointerdown", "keydown"]) addEventListener(type, claim);
if (!document.hidden) claim();
