// The second click of a double click presses nothing. By then another button, or the board, may lie under it.

const [ECHO_MS, ECHO_PIXELS] = [400, 24];
/** Where pressing again is what the user means. */
const REPEATING = "#board, [data-repeats], input, textarea, select, label";

/** @type {{event: PointerEvent, area: Element | null}[]} */
let [earlier, latest] = [];
let echoes = false;

/** Whether the press that is going on is the second of a double click. */
export const isEcho = () => echoes;

const leftItsArea = () => Boolean(earlier) && (!earlier.area || earlier.area !== latest.area);

addEventListener(
  "pointerdown",
  (event) => {
    earlier = latest;
    latest = { event, area: event.target instanceof Element ? event.target.closest(REPEATING) : null };
    if (event.pointerType === "mouse" || !leftItsArea()) return void (echoes = false);
    // Not every browser counts taps.
    const { timeStamp, clientX, clientY } = earlier.event;
    echoes =
      event.timeStamp - timeStamp < ECHO_MS &&
      Math.hypot(event.clientX - clientX, event.clientY - clientY) < ECHO_PIXELS;
  },
  true,
);

addEventListener(
  "mousedown",
  ({ detail }) => (echoes ||= latest?.event.pointerType === "mouse" && detail > 1 && leftItsArea()),
  true,
);

addEventListener(
  "click",
  (event) => {
    if (!echoes || event.detail === 0) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);
