// Random edits, undos and reloads, beside a model that copies the whole tree at each edit.

import assert from "node:assert/strict";

import { askNatively } from "../launch.mjs";
import { until } from "../user.mjs";
import { STUDY } from "./study.mjs";

const STEPS = 500;
/** No line of these makes a row or a forbidden point. */
const POINTS = "a1 c2 e1 o2 m1 a14 c15 o14 m15 k14".split(" ");

/** Runs in the page. It goes to a node, and does one thing there as the user would. */
async function act([address, kind, value]) {
  const { goTo, state } = await import("./model/state.js");
  const { status } = await import("./tasks/status.js");
  const click = async (selector) => document.querySelector(selector).click();
  const set = (id, type) => Object.assign(document.getElementById(id), { value }).dispatchEvent(new Event(type));
  await goTo(address.reduce((node, index) => node.children[index], state.tree.root));
  if (kind === "comment") set("comment", "input");
  else if (kind === "rule") set("rule", "change");
  else if (!value) await click(`[data-command=${kind}]`);
  else {
    document.getElementById("label-text").value = "A";
    await click(`#pens [value=${kind}]`);
    if (kind === "move") await status.ended;
    await click(`[role=gridcell][data-point=${value}]`);
  }
}

/** Runs in the page. */
async function look() {
  const { tree } = (await import("./model/state.js")).state;
  const copy = ({ move = "", comment = "", labels = [], marks = [], children }) => ({
    move,
    comment,
    labels,
    marks,
    children: children.map(copy),
  });
  return { rule: tree.rule, root: copy(tree.root) };
}

const addresses = (node, address = []) => [
  address,
  ...node.children.flatMap((child, index) => addresses(child, [...address, index])),
];

function edit(tree, address, kind, value) {
  const path = address.reduce((path, index) => [...path, path.at(-1).children[index]], [tree.root]);
  const node = path.at(-1);
  const toggled = (list, note) =>
    list.some(([point]) => point === value) ? list.filter(([point]) => point !== value) : [...list, [value, note]];
  if (kind === "rule") tree.rule = value;
  if (kind === "comment") node.comment = value;
  if (kind === "label") node.labels = toggled(node.labels, "A");
  if (kind === "circle") node.marks = toggled(node.marks, "circle");
  if (kind === "delete") path.at(-2)?.children.splice(address.at(-1), 1);
  if (kind === "promote")
    address.forEach((index, depth) => path[depth].children.unshift(...path[depth].children.splice(index, 1)));
  if (kind === "move" && ![...path, ...node.children].some(({ move }) => move === value)) {
    node.children.push({ move: value, comment: "", labels: [], marks: [], children: [] });
  }
}

export async function randomEditsAgreeWithASimpleModel(user) {
  let seed = 29;
  const any = (list) => list[(seed = (seed * 48_271) % 2_147_483_647) % list.length];
  const often = {
    move: 30,
    comment: 8,
    label: 6,
    circle: 6,
    delete: 6,
    promote: 8,
    rule: 2,
    undo: 20,
    redo: 11,
    reload: 3,
  };
  const kinds = Object.entries(often).flatMap(([kind, weight]) => Array(weight).fill(kind));
  const [{ text: file }] = askNatively([{ task: "convert", text: STUDY, to: "sgf" }]);
  await user.visit();
  await user.drop("study.sgf", file);
  const [done, undone] = [[await user.page.evaluate(look)], []];

  for (let step = 0; step < STEPS; step++) {
    const [kind, tree] = [any(kinds), structuredClone(done.at(-1))];
    const address = any(addresses(tree.root));
    const point = any(POINTS);
    const values = {
      move: point,
      label: point,
      circle: point,
      comment: `${step} 連珠 ${step}`,
      rule: tree.rule === "renju" ? "caro" : "renju",
    };
    await (kind === "reload" ? user.reload() : user.page.evaluate(act, [address, kind, values[kind]]));
    edit(tree, address, kind, values[kind]);
    if (kind === "undo" && done.length > 1) undone.push(done.pop());
    else if (kind === "redo" && undone.length > 0) done.push(undone.pop());
    else if (JSON.stringify(tree) !== JSON.stringify(done.at(-1))) (done.push(tree), (undone.length = 0));
    await until(() => user.page.evaluate(look), done.at(-1));
  }

  assert.ok(done.length > 100);
  await user.reload();
  await user.page.evaluate((count) => {
    for (let step = 0; step < count; step++) document.querySelector("[data-command=undo]").click();
  }, done.length - 1);
  assert.equal(await user.button("Undo").getAttribute("aria-disabled"), "true");
  assert.equal(await user.page.locator("#unsaved").isVisible(), false);
  assert.equal(`${(await user.save()).content}`, file);
}
