// Makes documents of what the board of release 0.2 kept in the browser, which was one tree for each tab.
// The old copies are left as they are.

import { Doc } from "../model/document.js";
import { Packer } from "../model/packed.js";
import { complain } from "../ui/toast.js";
import { hashOf, toBase64 } from "./bytes.js";
import { resultOf } from "./database.js";

/**
 * @import { Details, ListedGame, Tree, TreeNode } from "../engine/protocol.js"
 * @import { Entry } from "../model/document.js"
 * @import { Game } from "../model/game.js"
 * @import { Findings } from "../model/tree.js"
 * @import { Bookmark } from "./bookmark.js"
 * @import { Store } from "./keeper.js"
 *
 * @typedef {Omit<Game, "start" | "tip"> & {start: number[], tip: number[], hasResigned?: boolean}} OldGame
 * @typedef {Pick<Bookmark, "mode" | "view"> & {tab: string, time: number, unsaved: string, name: string, node: number[], game: OldGame | null}} Session
 *   A node is named by which child to take at each step from the root.
 * @typedef {{file: File, encoding?: string, count: number, games: ListedGame[]}} Collection
 */

/** No file has a game with this number. */
const PAST_ALL_GAMES = 1_000_001;

/** Gives the id of each document that is new, by its tab. @type {(store: Store) => Promise<Map<string, string>>} */
export async function takeOverReleased(store) {
  const ids = new Map();
  if (!(await indexedDB.databases()).some(({ name }) => name === "pentad")) return ids;
  const database = await resultOf(indexedDB.open("pentad"));
  const shelf = (/** @type {string} */ name) => database.transaction(name).objectStore(name);
  /** @type {Session[]} */
  const sessions = await resultOf(shelf("sessions").getAll());

  /** @param {Session} session */
  async function takeOver(session) {
    const key = `pentad-taken-over ${session.tab}`;
    if (localStorage.getItem(key) === `${session.time}`) return;
    const [tree, collection] = await Promise.all(
      ["trees", "collections"].map((name) => resultOf(shelf(name).get(session.tab))),
    );
    const doc = tree && (await documentOf(session, JSON.parse(tree), collection));
    if (doc && !doc.isBlank) {
      // Tabs that held the same work give one document.
      const id = hashOf(new TextEncoder().encode(doc.lines.join("")));
      await store.append(id, 0, doc.lines, cardOf(session, doc));
      ids.set(session.tab, id);
    }
    localStorage.setItem(key, `${session.time}`);
  }

  // One that fails is tried again at the next start, and holds up no other.
  for (const session of sessions.sort((one, other) => one.time - other.time)) await takeOver(session).catch(complain);
  database.close();
  return ids;
}

/** @type {(session: Session, tree: Tree & {nodes: (TreeNode & Findings)[]}, collection?: Collection) => Promise<Doc>} */
async function documentOf({ name, unsaved }, tree, collection) {
  const packer = new Packer(tree);
  /** @type {[number, Findings][]} */
  const findings = [];
  for (const { parent, chance, review, ...content } of /** @type {(TreeNode & Findings)[]} */ (tree.nodes)) {
    const id = packer.push(parent ?? 0, content);
    if (chance !== undefined || review) findings.push([id, { chance, review }]);
  }
  /** @type {Entry[]} */
  const entries = [{ name }, { saved: { format: /\.lib$/i.test(name) ? "lib" : "sgf" } }];
  let game = 1;
  if (collection) {
    const { file, encoding, count, games } = collection;
    const request = { name, base64: await toBase64(file), encoding };
    const known = gameOf(tree.details ?? {}, games);
    game = known ?? (games.length === count ? (games.at(-1)?.game ?? 0) + 1 : PAST_ALL_GAMES);
    const more = known ? [] : [{ game, moves: 0, black: null, white: null, event: null, outcome: null, reason: null }];
    entries.push({ source: { request, count: count + more.length, games: [...games, ...more] } });
  }
  return Doc.of(...entries, { tree: packer.packed, game }, { findings, game }, ...(unsaved ? [{ saved: null }] : []));
}

/** The release did not note which game was open. Unless the players tell, it must replace none. @type {(details: Details, games: ListedGame[]) => number | undefined} */
function gameOf({ black, white }, games) {
  const same = games.filter((game) => black && white && game.black === black && game.white === white);
  return same.length === 1 ? same[0].game : undefined;
}

/** @param {Session} session @param {Doc} doc */
function cardOf({ time, mode, view, node, game }, { name, isUnsaved, tree, game: sheet }) {
  const idAt = (/** @type {number[]} */ address) =>
    address.reduce((node, index) => node.children[index] ?? node, tree.root).id;
  const ending = game?.hasResigned ? /** @type {const} */ ("resigned") : undefined;
  const played = game && { ...game, start: idAt(game.start), tip: idAt(game.tip), ending };
  const bookmark = { mode, view, sheet, node: idAt(node), game: played, walk: null };
  return { name, time, isUnsaved, rule: tree.rule, size: tree.size, moves: "", bookmark };
}
