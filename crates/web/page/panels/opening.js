// What the user is asked at a step of an opening.

import { choose, takeStep } from "../model/picks.js";
import { nameOf } from "../model/position.js";
import { opposite } from "../model/tree.js";
import { counted } from "../ui/words.js";

/**
 * @import { Choice } from "../engine/protocol.js"
 * @import { Picks } from "../model/picks.js"
 * @import { Offer } from "../ui/buttons.js"
 * @import { Prompt } from "./play.js"
 */

/** @type {(choice: Choice) => string} */
function describe({ action, count }) {
  return {
    place: count === 1 ? "Place a stone" : `Place ${count} stones`,
    offer: `Offer ${counted(count, "fifth move")}`,
    declare: "How many fifth moves?",
    choose: "Choose the fifth move",
    swap: "Swap",
  }[action];
}

/** @type {(picks: Picks) => Prompt} */
export function openingPrompt({ opening, choice, points }) {
  const { now, seat, steps } = opening;
  const colour = now.black === seat ? "black" : "white";

  /** @type {(other: Choice) => Offer[]} */
  function offersFor(other) {
    if (other.action === "swap") return [{ name: `Swap to ${nameOf(opposite(colour))}`, run: () => takeStep("swap") }];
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

  const last = steps.at(-1);
  const declared = steps.find(({ action }) => action.startsWith("declare"))?.action.split(" ")[1];
  const advice = [
    last?.action === "swap" && !last.isHumans && "Pentad swapped.",
    `You are ${nameOf(colour)} for now.`,
    declared && choice.action === "place" && `Fifth moves to be offered: ${declared}.`,
    choice.action === "declare" && "Black must offer this many, and White keeps one.",
    choice.action === "offer" && "White keeps one. No two may be symmetric.",
    points.length > 0 && `${choice.count - points.length} to go.`,
  ];
  return {
    headline: describe(choice),
    advice: advice.filter(Boolean).join(" "),
    offers: now.choices.flatMap(offersFor),
  };
}
