// Keeps documents in the browser, for the static site. `src/server/documents.rs` does the same on disk.

/** @import { Store } from "./keeper.js" */

const STORES = ["lines", "cards"];

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

function open() {
  const opening = indexedDB.open("pentad-documents", 1);
  opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
  return resultOf(opening);
}

/** @type {<T>(mode: IDBTransactionMode, work: (lines: IDBObjectStore, cards: IDBObjectStore) => Promise<T>) => Promise<T>} */
async function transact(mode, work) {
  const transaction = (await (opened ??= open())).transaction(STORES, mode, { durability: "strict" });
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return (await Promise.all([work(transaction.objectStore("lines"), transaction.objectStore("cards")), ended]))[0];
}

/** A line's key is its document and the bytes before it. @type {(id: string, at?: number) => IDBKeyRange} */
const from = (id, at = 0) => IDBKeyRange.bound([id, at], [id, Infinity]);

/** @type {Store} */
export const database = {
  list: () => transact("readonly", (_, cards) => resultOf(cards.getAll())),
  load: (id) => transact("readonly", async (lines) => (await resultOf(lines.getAll(from(id)))).join("")),
  append: (id, at, added, card) =>
    transact("readwrite", async (lines, cards) => {
      const [present, listed] = await Promise.all([resultOf(lines.getAll(from(id, at))), resultOf(cards.get(id))]);
      if ((listed?.bytes ?? 0) < at || present.some((line, index) => index < added.length && line !== added[index]))
        return false;
      if (present.length > added.length) return added.length > 0;
      let bytes = at;
      for (const line of added) {
        lines.put(line, [id, bytes]);
        bytes += new Blob([line]).size;
      }
      cards.put({ id, card, bytes }, id);
      // Without this, a browser that is short of room may wipe the site's storage.
      if (at === 0) navigator.storage?.persist?.();
      return true;
    }),
  remove: (id) =>
    transact("readwrite", async (lines, cards) => {
      lines.delete(from(id));
      cards.delete(id);
    }),
};
