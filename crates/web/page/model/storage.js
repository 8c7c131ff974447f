// Keeps the work in the browser. Each tab has its own copy, and a new tab starts from the latest.

import { goTo, onChange, replaceTree, state } from "./state.js";
import { addressOf, flatten, nodeAt, unflatten } from "./tree.js";

/** @import { Collection } from "./state.js" */

const VERSION = 1;
/** The tree and its file are large and change seldom, so they are stored apart from the rest. */
const STORES = ["sessions", "trees", "collections"];
const TABS_KEPT = 12;
const PAUSE_MS = 250;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Restores the work, and from then on stores each change. @type {(onFailure: () => void) => Promise<void>} */
export async function keepWork(onFailure) {
  try {
    const opening = indexedDB.open("pentad", VERSION);
    opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
    const database = await resultOf(opening);
    await restore(database, sessionStorage.getItem("pentad-tab"));
    storeChanges(database, onFailure);
  } catch {
    onFailure();
  }
}

/** @type {(database: IDBDatabase, tab: string | null) => Promise<void>} */
async function restore(database, tab) {
  const transaction = database.transaction(STORES, "readwrite");
  const [sessions, trees, collections] = STORES.map((name) => transaction.objectStore(name));
  /** @type {ReturnType<typeof describeSession>[]} */
  const all = (await resultOf(sessions.getAll())).sort((one, other) => other.time - one.time);
  const session = all.find((session) => session.tab === tab) ?? all[0];
  if (!session) return;
  const [tree, collection] = await Promise.all([trees, collections].map((store) => resultOf(store.get(session.tab))));
  for (const old of all.slice(TABS_KEPT).filter((old) => old !== session)) {
    for (const store of [sessions, trees, collections]) store.delete(old.tab);
  }

  replaceTree(unflatten(JSON.parse(tree)), session.name, collection);
  const { mode, unsaved, view, game } = session;
  Object.assign(state, { mode, unsaved, view });
  state.game = game && { ...game, start: nodeAt(state.tree, game.start), tip: nodeAt(state.tree, game.tip) };
  goTo(nodeAt(state.tree, session.node));
}

/** @param {string} tab */
function describeSession(tab) {
  const { mode, unsaved, view, name, node, game } = state;
  const storedGame = game && { ...game, start: addressOf(game.start), tip: addressOf(game.tip) };
  return { tab, time: Date.now(), mode, unsaved, view, name, node: addressOf(node), game: storedGame };
}

/** @type {(database: IDBDatabase, onFailure: () => void) => void} */
function storeChanges(database, onFailure) {
  const tab = sessionStorage.getItem("pentad-tab") ?? `${Date.now()}-${Math.random()}`;
  sessionStorage.setItem("pentad-tab", tab);
  /** @type {{revision?: number, collection?: Collection | null}} */
  let stored = {};
  let timer = 0;

  function store() {
    clearTimeout(timer);
    timer = 0;
    const transaction = database.transaction(STORES, "readwrite");
    const [sessions, trees, collections] = STORES.map((name) => transaction.objectStore(name));
    const { revision, collection, tree } = state;
    sessions.put(describeSession(tab), tab);
    if (revision !== stored.revision) trees.put(JSON.stringify(flatten(tree, true)), tab);
    if (collection !== stored.collection) collections.put(collection, tab);
    stored = { revision, collection };
    transaction.onabort = () => {
      stored = {};
      onFailure();
    };
    transaction.commit();
  }

  /** The live analysis adds to the tree without counting as a change, so all is stored on leaving. */
  function storeAll() {
    stored = {};
    store();
  }

  onChange(() => (timer ||= window.setTimeout(store, PAUSE_MS)));
  addEventListener("beforeunload", storeAll);
  document.addEventListener("visibilitychange", () => document.hidden && storeAll());
}
