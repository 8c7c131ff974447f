// Each step of an opening: what the opponent did, what the user may do, and what that means.

import { choose, takeStep } from "../model/picks.js";
import { opposite } from "../model/tree.js";
import { sentences, t } from "../ui/language.js";
import { nameOf } from "../ui/words.js";

/**
 * @import { Choice } from "../engine/protocol.js"
 * @import { Opening } from "../model/game.js"
 * @import { Picks } from "../model/picks.js"
 * @import { Offer } from "../ui/buttons.js"
 * @import { Prompt } from "./play.js"
 */

/** With so many stones on the board, the other player may swap. */
const SWAPS_AT = { swap2: [3, 5], rif: [3], yamaguchi: [3], "soosorv-8": [3, 4], "taraguchi-10": [1, 2, 3, 4, 5] };

/** @type {(choice: Choice) => string} */
const describe = ({ action, count }) => (action === "swap" ? "" : t(`opening.${action}`, { count }));

/** What the engine has done since the user's last step. @type {(opening: Opening) => string} */
export function enginesSteps({ rule, steps, now }) {
  const from = steps.findLastIndex(({ isHumans }) => isHumans) + 1;
  const stonesIn = (/** @type {Opening["steps"]} */ some) =>
    some.flatMap(({ action }) => (/^[a-z]\d/.test(action) ? action.split(" ") : [])).length;
  const did = steps.slice(from).map(({ action }) => {
    const [verb, ...rest] = action.split(" ");
    if (verb === "swap") return t("opening.swapped");
    if (verb === "declare") return t("opening.declared", { number: rest[0] });
    if (verb === "offer" || verb === "choose") return t(`opening.did-${verb}`, { points: rest.join(", ") });
    return t("opening.placed", { points: action.replaceAll(" ", ", ") });
  });
  const couldSwap =
    from > 0 && steps[from - 1].action !== "swap" && SWAPS_AT[rule].includes(stonesIn(steps.slice(0, from)));
  const declined =
    couldSwap &&
    !/^(offer|choose)/.test(steps[from - 1].action) &&
    now.moves.length > 0 &&
    steps[from] &&
    steps[from].action !== "swap";
  return sentences(declined && t("opening.kept"), ...did);
}

/** @type {(picks: Picks) => Prompt} */
export function openingPrompt({ opening, choice, points }) {
  const { rule, now, seat, steps } = opening;
  const colour = now.black === seat ? "black" : "white";

  /** @type {(other: Choice) => Offer[]} */
  function offersFor(other) {
    if (other.action === "swap") return [{ name: t(`opening.take-${opposite(colour)}`), run: () => takeStep("swap") }];
    if (other.action === "choose")
      return now.offers.map((point) => ({ name: point, run: () => takeStep(`choose ${point}`) }));
    if (other.action === "declare") {
      return Array.from({ length: other.count }, (_, index) => ({
        name: `${index + 1}`,
        run: () => takeStep(`declare ${index + 1}`),
      }));
    }
    return other === choice ? [] : [{ name: describe(other), run: () => choose(other) }];
  }

  const maySwap = now.choices.some(({ action }) => action === "swap");
  const stonesAfter = now.moves.length + (choice.action === "place" ? choice.count : 0);
  const swapFollows =
    (choice.action === "place" || choice.action === "declare") && SWAPS_AT[rule].includes(stonesAfter);
  const declared = steps.find(({ action }) => action.startsWith("declare"))?.action.split(" ")[1];
  const advice = [
    enginesSteps(opening),
    t(maySwap ? "opening.may-swap" : "opening.colour", { side: nameOf(colour) }),
    choice.action === "place" && choice.count > 1 && t("opening.both"),
    choice.action === "place" && declared && steps.at(-1)?.isHumans && t("opening.due", { number: declared }),
    choice.action === "declare" && t("opening.declare-means"),
    choice.action === "offer" && t("opening.offer-means"),
    choice.action === "choose" && t("opening.choose-means"),
    swapFollows && t("opening.balance"),
    points.length > 0 && t("opening.left", { number: choice.count - points.length }),
  ];
  return { headline: describe(choice), advice: sentences(...advice), offers: now.choices.flatMap(offersFor) };
}
