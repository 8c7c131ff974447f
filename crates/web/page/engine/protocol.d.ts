// Made from crates/app/schema.json by crates/web/types.sh.

/**
 * The caller's name for a request, which every answer to it repeats.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Id".
 */
export type Id = number | string;
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "OpeningRule".
 */
export type OpeningRule = "swap2" | "rif" | "soosorv-8" | "taraguchi-10" | "yamaguchi";
/**
 * A point, or `pass`.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Move".
 */
export type Move = string;
/**
 * A column letter and a row number, such as `h8`.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Point".
 */
export type Point = string;
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Colour".
 */
export type Colour = "black" | "white";
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Fate".
 */
export type Fate = "win" | "draw" | "loss";
/**
 * How sure a score is.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Standing".
 */
export type Standing = "estimated" | "believed" | "proved";
/**
 * By default, freestyle.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Rule".
 */
export type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
/**
 * Such as 15, the default, or `19x15`. In a result it is a string.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Size".
 */
export type Size = string | number;
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Format".
 */
export type Format = "pos" | "offset" | "psq" | "sgf" | "lib" | "sav";
/**
 * The winner, or a draw.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Outcome".
 */
export type Outcome = "black" | "white" | "draw";
/**
 * A sign on a point. `offered` is a fifth move that a renju opening offered.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Mark".
 */
export type Mark = "cross" | "triangle" | "circle" | "square" | "offered";
/**
 * The moves that the attacker may use: fours, also threats of a VCF (the default), or any threats.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Kind".
 */
export type Kind = "vcf" | "vct" | "deep";
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Danger".
 */
export type Danger = "threat" | "no-threat" | "unknown";
/**
 * A player, whose colour may change until the opening is over.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Seat".
 */
export type Seat = "first" | "second";
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Verb".
 */
export type Verb = "place" | "swap" | "declare" | "offer" | "choose";
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Verdict".
 */
export type Verdict = "mistake" | "blunder" | "missed_win" | "forbidden";
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Solution".
 */
export type Solution = "win" | "no-win" | "unknown";
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Foul".
 */
export type Foul = "overline" | "double-four" | "double-three";
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Answer".
 */
export type Answer =
  | {
      id: Id | null;
      progress: ReviewedMove | SearchResult;
    }
  | {
      id: Id | null;
      result:
        | AdviseResult
        | BookResult
        | CancelResult
        | ConvertResult
        | DefendResult
        | InfoResult
        | OpeningResult
        | ReadResult
        | ReviewResult
        | SearchResult
        | SolveResult
        | StatusResult
        | StrategyResult;
    }
  | {
      error: Fault;
      id: Id | null;
    };
/**
 * Whether the request was wrong, was cancelled, or met a failure that is not its own.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Code".
 */
export type Code = "bad-request" | "cancelled" | "failed";
/**
 * Such as `h8i9`, `h8 pass i9` or a list.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Moves".
 */
export type Moves = string | Move[];
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Request".
 */
export type Request =
  | AdviseRequest
  | BookRequest
  | CancelRequest
  | ConvertRequest
  | DefendRequest
  | InfoRequest
  | OpeningRequest
  | ReadRequest
  | ReviewRequest
  | SearchRequest
  | SolveRequest
  | StatusRequest
  | StrategyRequest;

export interface Tasks {
  advise: {
    progress: null;
    request: AdviseRequest;
    result: AdviseResult;
  };
  book: {
    progress: null;
    request: BookRequest;
    result: BookResult;
  };
  cancel: {
    progress: null;
    request: CancelRequest;
    result: CancelResult;
  };
  convert: {
    progress: null;
    request: ConvertRequest;
    result: ConvertResult;
  };
  defend: {
    progress: null;
    request: DefendRequest;
    result: DefendResult;
  };
  info: {
    progress: null;
    request: InfoRequest;
    result: InfoResult;
  };
  opening: {
    progress: null;
    request: OpeningRequest;
    result: OpeningResult;
  };
  read: {
    progress: null;
    request: ReadRequest;
    result: ReadResult;
  };
  review: {
    progress: ReviewedMove;
    request: ReviewRequest;
    result: ReviewResult;
  };
  search: {
    progress: SearchResult;
    request: SearchRequest;
    result: SearchResult;
  };
  solve: {
    progress: null;
    request: SolveRequest;
    result: SolveResult;
  };
  status: {
    progress: null;
    request: StatusRequest;
    result: StatusResult;
  };
  strategy: {
    progress: null;
    request: StrategyRequest;
    result: StrategyResult;
  };
}
/**
 * The engine's next action under an opening rule.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "AdviseRequest".
 */
export interface AdviseRequest {
  /**
   * Each is like `h8 h9 j10`, `swap`, `declare 2`, `offer g7 j9` or `choose g7`.
   */
  actions?: string[];
  /**
   * The last iteration of a search.
   */
  depth?: number | null;
  id?: Id | null;
  /**
   * The most nodes, on each thread.
   */
  nodes?: number | null;
  opening: OpeningRule;
  /**
   * By default, freestyle.
   */
  rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
  /**
   * Makes the choice of the first stones repeatable.
   */
  seed?: number | null;
  /**
   * Such as 15, the default, or `19x15`. In a result it is a string.
   */
  size?: string | number;
  task: "advise";
  /**
   * The most milliseconds to think. With no limit at all, 1000.
   */
  time_ms?: number | null;
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "AdviseResult".
 */
export interface AdviseResult {
  /**
   * The next of the `actions`.
   */
  action: string;
}
/**
 * What the book knows of a position and its moves.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "BookRequest".
 */
export interface BookRequest {
  id?: Id | null;
  /**
   * The moves since the setup, or since the empty board.
   */
  position?: string | Move[];
  /**
   * By default, freestyle.
   */
  rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
  setup?: Setup | null;
  /**
   * Such as 15, the default, or `19x15`. In a result it is a string.
   */
  size?: string | number;
  task: "book";
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * Any stones, and the side to move.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Setup".
 */
export interface Setup {
  black?: Point[];
  /**
   * Stones that belong to neither side.
   */
  dead?: Point[];
  to_move: Colour;
  white?: Point[];
}
/**
 * The object of `pentad book show --json`, with win chances. All scores are for `to_move`.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "BookResult".
 */
export interface BookResult {
  best_line: Point[];
  comment: string;
  depth: number;
  games: Games;
  /**
   * Whether the position itself is in the book. Its moves may be, though it is not.
   */
  known: boolean;
  /**
   * The texts on points.
   */
  labels: {
    [k: string]: string;
  };
  /**
   * The letter by which a person or another program claimed a result.
   */
  mark: string | null;
  /**
   * The known moves, best first.
   */
  moves: BookMove[];
  /**
   * The checksum of the network that searched.
   */
  network: string | null;
  nodes: number;
  /**
   * The plies to that result.
   */
  plies: number | null;
  /**
   * The most that a move without a score is worth, if the position has been searched.
   */
  rest: number | null;
  result: Fate | null;
  rule: Rule;
  score: number | null;
  size: Size;
  standing: Standing | null;
  to_move: Colour;
  version: number;
  win_chance: number | null;
}
/**
 * How the games through a position ended.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Games".
 */
export interface Games {
  black: number;
  count: number;
  draws: number;
  white: number;
}
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "BookMove".
 */
export interface BookMove {
  comment: string;
  depth: number;
  games: Games;
  label: string | null;
  /**
   * The letter by which a person or another program claimed a result.
   */
  mark: string | null;
  move: Move;
  /**
   * The checksum of the network that searched.
   */
  network: string | null;
  nodes: number;
  /**
   * The plies to that result.
   */
  plies: number | null;
  result: Fate | null;
  score: number | null;
  standing: Standing | null;
  /**
   * Its mirror images.
   */
  twins: Point[];
  win_chance: number | null;
}
/**
 * Ends a request to `pentad serve` that waits or runs.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "CancelRequest".
 */
export interface CancelRequest {
  id?: Id | null;
  /**
   * The caller's name for a request, which every answer to it repeats.
   */
  target: number | string;
  task: "cancel";
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "CancelResult".
 */
export interface CancelResult {
  /**
   * Whether such a request was still waiting or running.
   */
  found: boolean;
}
/**
 * A file, or a tree, in another format.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ConvertRequest".
 */
export interface ConvertRequest {
  /**
   * A file's content, as bytes in any encoding.
   */
  base64?: string | null;
  /**
   * Give any format as `base64`, in the encoding that it came in.
   */
  bytes?: boolean;
  /**
   * The encoding of `base64`, such as `gbk`: by default the one it declares, or else a guess.
   */
  encoding?: string | null;
  id?: Id | null;
  /**
   * The file's name, for messages and for the formats that only a name tells.
   */
  name?: string;
  /**
   * Replaces the file's own rule.
   */
  rule?: Rule | null;
  /**
   * Replaces the file's own size.
   */
  size?: Size | null;
  task: "convert";
  /**
   * A file's content, as text.
   */
  text?: string | null;
  to: Format;
  /**
   * Stands in place of a file.
   */
  tree?: Tree | null;
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * A game with its variations.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Tree".
 */
export interface Tree {
  details?: Details;
  /**
   * The root, and then each node after its parent. A node's first child is its main line.
   */
  nodes: TreeNode[];
  origin?: TreeOrigin | null;
  rule: Rule;
  size: Size;
}
/**
 * Who played the main line, and how it ended.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Details".
 */
export interface Details {
  black?: string | null;
  event?: string | null;
  outcome?: Outcome | null;
  reason?: string | null;
  white?: string | null;
}
/**
 * A move and the notes on the position after it. A node without a move may set up stones.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "TreeNode".
 */
export interface TreeNode {
  comment?: string;
  labels?: [Point, string][];
  marks?: [Point, Mark][];
  /**
   * Made by the opposite of `to_move`, even where a file has one side move twice.
   */
  move?: Move | null;
  /**
   * Its place in `nodes`. The root has none.
   */
  parent?: number | null;
  /**
   * SGF's other properties: names, and values as SGF escapes them.
   */
  properties?: [string, string][];
  stones?: Edits;
  to_move: Colour;
}
/**
 * The stones that a node sets up, and the points that it clears.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Edits".
 */
export interface Edits {
  black?: Point[];
  dead?: Point[];
  empty?: Point[];
  white?: Point[];
}
/**
 * The file that a tree came from, if that was in a code page. It is saved in the same one.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "TreeOrigin".
 */
export interface TreeOrigin {
  /**
   * Such as `GBK`.
   */
  encoding: string;
  /**
   * Such as `lib`.
   */
  format: string;
}
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ConvertResult".
 */
export interface ConvertResult {
  /**
   * The file otherwise.
   */
  base64?: string | null;
  /**
   * What the format has no place for, such as `variations`.
   */
  lost: string[];
  /**
   * The file, unless it is a RenLib library or `bytes` was asked for.
   */
  text?: string | null;
  warnings: string[];
}
/**
 * The win that the opponent threatens, and the moves that stop it.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "DefendRequest".
 */
export interface DefendRequest {
  id?: Id | null;
  /**
   * The moves that the attacker may use: fours, also threats of a VCF (the default), or any threats.
   */
  kind?: "vcf" | "vct" | "deep";
  /**
   * The most nodes, on each thread.
   */
  nodes?: number | null;
  /**
   * The moves since the setup, or since the empty board.
   */
  position?: string | Move[];
  /**
   * By default, freestyle.
   */
  rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
  setup?: Setup | null;
  /**
   * Such as 15, the default, or `19x15`. In a result it is a string.
   */
  size?: string | number;
  task: "defend";
  /**
   * The most milliseconds to think. With no limit at all, 1000.
   */
  time_ms?: number | null;
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * The object of `pentad solve --defend --json`.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "DefendResult".
 */
export interface DefendResult {
  /**
   * The moves that stop it.
   */
  defences: Point[];
  /**
   * Those of the defences that are fours after whose block a threat stands again.
   */
  delays: Point[];
  kind: Kind;
  /**
   * Why something is unknown: `time`, `nodes`, `memory` or `stop`.
   */
  limit?: string | null;
  /**
   * The threat, from the opponent's first move.
   */
  line: Point[];
  nodes: number;
  position: string;
  result: Danger;
  rule: Rule;
  setup?: Setup | null;
  size: Size;
  /**
   * The moves that were not settled. All others lose.
   */
  unknown: Point[];
  /**
   * The version of this object, as the commands write it: 2 with a setup or a pass, or else 1.
   */
  version: number;
  /**
   * The line by which the side to move wins before any threat, if one was found.
   */
  wins_first?: Point[] | null;
}
/**
 * What this engine is and has.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "InfoRequest".
 */
export interface InfoRequest {
  id?: Id | null;
  task: "info";
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "InfoResult".
 */
export interface InfoResult {
  /**
   * Whether there is a book.
   */
  book: boolean;
  max_request_bytes: number;
  /**
   * The version of Pentad.
   */
  pentad: string;
  /**
   * Where the task `strategy` wins for Black.
   */
  strategies: SolvedBoard[];
  /**
   * The threads that search together.
   */
  threads: number;
  /**
   * The version of the interface.
   */
  version: number;
}
/**
 * A game that Black is proved to win from the empty board.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "SolvedBoard".
 */
export interface SolvedBoard {
  rule: Rule;
  size: Size;
}
/**
 * Where an opening rule stands after some actions.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "OpeningRequest".
 */
export interface OpeningRequest {
  /**
   * Each is like `h8 h9 j10`, `swap`, `declare 2`, `offer g7 j9` or `choose g7`.
   */
  actions?: string[];
  id?: Id | null;
  opening: OpeningRule;
  /**
   * By default, freestyle.
   */
  rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
  /**
   * Such as 15, the default, or `19x15`. In a result it is a string.
   */
  size?: string | number;
  task: "opening";
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "OpeningResult".
 */
export interface OpeningResult {
  /**
   * The seat that holds Black for now.
   */
  black: Seat;
  choices: Choice[];
  /**
   * The stones on the board, Black's first.
   */
  moves: Point[];
  /**
   * The fifth moves that await White's choice.
   */
  offers: Point[];
  /**
   * For each stone that may be placed now, the corners of the square that it must lie in.
   */
  squares: ([Point, Point] | null)[];
  /**
   * Nobody, once the opening is over: ordinary play goes on from `moves`.
   */
  to_act: Seat | null;
}
/**
 * Something that the seat to act may do.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Choice".
 */
export interface Choice {
  action: Verb;
  /**
   * The points to name, or the most that may be declared.
   */
  count: number;
}
/**
 * The games in a file of any format, and one of them as a tree.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ReadRequest".
 */
export interface ReadRequest {
  /**
   * A file's content, as bytes in any encoding.
   */
  base64?: string | null;
  /**
   * The encoding of `base64`, such as `gbk`: by default the one it declares, or else a guess.
   */
  encoding?: string | null;
  /**
   * The game to give, from 1: by default the first that can be read.
   */
  game?: number | null;
  id?: Id | null;
  /**
   * Give all games as one tree.
   */
  merge?: boolean;
  /**
   * The file's name, for messages and for the formats that only a name tells.
   */
  name?: string;
  /**
   * Replaces the file's own rule.
   */
  rule?: Rule | null;
  /**
   * Replaces the file's own size.
   */
  size?: Size | null;
  task: "read";
  /**
   * A file's content, as text.
   */
  text?: string | null;
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ReadResult".
 */
export interface ReadResult {
  /**
   * The games that could be read.
   */
  count: number;
  /**
   * Whether the first warning is about the encoding, which `encoding` can change.
   */
  encoding_in_doubt: boolean;
  /**
   * The format that the file turned out to have, such as `sgf`.
   */
  format: string;
  /**
   * The first 10,000 of them.
   */
  games: ListedGame[];
  tree: Tree;
  /**
   * What was doubtful, could not be read, or was lost in merging.
   */
  warnings: string[];
}
/**
 * Who played the main line, and how it ended.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ListedGame".
 */
export interface ListedGame {
  black: string | null;
  event: string | null;
  /**
   * Its number in the file.
   */
  game: number;
  /**
   * The length of its main line.
   */
  moves: number;
  outcome: Outcome | null;
  reason: string | null;
  white: string | null;
}
/**
 * One move, beside the best one. As progress, these come from the last move to the first.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ReviewedMove".
 */
export interface ReviewedMove {
  best: Variation;
  colour: Colour;
  /**
   * From 1. Passes and a setup's stones have no number.
   */
  number: number;
  played: Variation;
  /**
   * Whether the move wins, but the best one wins much faster.
   */
  slow_win: boolean;
  verdict: Verdict | null;
}
/**
 * A move, its worth to the player who makes it, and the play that is expected to follow.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Variation".
 */
export interface Variation {
  /**
   * The move and its continuation.
   */
  line: Point[];
  /**
   * The plies to a forced loss.
   */
  loss_in: number | null;
  move: Point;
  /**
   * Whether that win or loss is proved, and not only believed.
   */
  proved: boolean;
  /**
   * 0 is level, 200 is a win chance of 73%, and wins lie beyond 29,000.
   */
  score: number;
  /**
   * From 0 to 1. A draw counts half.
   */
  win_chance: number;
  /**
   * The plies to a forced win.
   */
  win_in: number | null;
}
/**
 * Each move of a game beside the best one. The limits hold for each search.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ReviewRequest".
 */
export interface ReviewRequest {
  /**
   * The last iteration of a search.
   */
  depth?: number | null;
  /**
   * The number of the first move to review.
   */
  from?: number | null;
  id?: Id | null;
  /**
   * The most nodes, on each thread.
   */
  nodes?: number | null;
  /**
   * The moves since the setup, or since the empty board.
   */
  position?: string | Move[];
  /**
   * By default, freestyle.
   */
  rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
  setup?: Setup | null;
  /**
   * Such as 15, the default, or `19x15`. In a result it is a string.
   */
  size?: string | number;
  task: "review";
  /**
   * The most milliseconds to think. With no limit at all, 1000.
   */
  time_ms?: number | null;
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * The object of `pentad analyze --review --json`, without the players.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ReviewResult".
 */
export interface ReviewResult {
  moves: Move[];
  result: Outcome | null;
  review: ReviewedMove[];
  rule: Rule;
  setup?: Setup | null;
  size: Size;
  /**
   * The version of this object, as the commands write it: 2 with a setup or a pass, or else 1.
   */
  version: number;
}
/**
 * The object of `pentad analyze --json`.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "SearchResult".
 */
export interface SearchResult {
  depth: number;
  /**
   * The chance of a draw after the best move. Half of it is part of that move's `win_chance`.
   */
  draw_chance: number | null;
  /**
   * The best moves, best first; never empty.
   */
  lines: Line[];
  moves: Move[];
  nodes: number;
  rule: Rule;
  selective_depth: number;
  setup?: Setup | null;
  size: Size;
  time_ms: number;
  to_move: Colour;
  /**
   * The version of this object, as the commands write it: 2 with a setup or a pass, or else 1.
   */
  version: number;
}
/**
 * A move, its worth to the player who makes it, and the play that is expected to follow.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Line".
 */
export interface Line {
  /**
   * The move and its continuation.
   */
  line: Point[];
  /**
   * The plies to a forced loss.
   */
  loss_in: number | null;
  /**
   * The move's mirror images, which are just as good.
   */
  mirrors: Point[];
  move: Point;
  /**
   * Whether that win or loss is proved, and not only believed.
   */
  proved: boolean;
  /**
   * 0 is level, 200 is a win chance of 73%, and wins lie beyond 29,000.
   */
  score: number;
  /**
   * From 0 to 1. A draw counts half.
   */
  win_chance: number;
  /**
   * The plies to a forced win.
   */
  win_in: number | null;
}
/**
 * The best moves, or with `strength` an opponent's move.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "SearchRequest".
 */
export interface SearchRequest {
  /**
   * The last iteration of a search.
   */
  depth?: number | null;
  /**
   * Do not consider these moves.
   */
  exclude?: Point[];
  /**
   * Forget earlier searches first.
   */
  fresh?: boolean;
  id?: Id | null;
  /**
   * How many of the best moves get a line: by default one, or all of `only`.
   */
  lines?: number | null;
  /**
   * The most nodes, on each thread.
   */
  nodes?: number | null;
  /**
   * Consider no other moves.
   */
  only?: Point[];
  /**
   * The moves since the setup, or since the empty board.
   */
  position?: string | Move[];
  /**
   * By default, freestyle.
   */
  rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
  /**
   * Makes that opponent's choices repeatable.
   */
  seed?: number | null;
  setup?: Setup | null;
  /**
   * Such as 15, the default, or `19x15`. In a result it is a string.
   */
  size?: string | number;
  /**
   * Play as an opponent from 0, a beginner, to 100, who varies and makes a forced move at once.
   */
  strength?: number | null;
  task: "search";
  /**
   * The most milliseconds to think. With no limit at all, 1000.
   */
  time_ms?: number | null;
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * A forced win for the side to move, with its proof.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "SolveRequest".
 */
export interface SolveRequest {
  id?: Id | null;
  /**
   * The moves that the attacker may use: fours, also threats of a VCF (the default), or any threats.
   */
  kind?: "vcf" | "vct" | "deep";
  /**
   * The most nodes, on each thread.
   */
  nodes?: number | null;
  /**
   * The moves since the setup, or since the empty board.
   */
  position?: string | Move[];
  /**
   * By default, freestyle.
   */
  rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
  setup?: Setup | null;
  /**
   * Such as 15, the default, or `19x15`. In a result it is a string.
   */
  size?: string | number;
  task: "solve";
  /**
   * The most milliseconds to think. With no limit at all, 1000.
   */
  time_ms?: number | null;
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * The object of `pentad solve --json`, which `pentad verify` checks.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "SolveResult".
 */
export interface SolveResult {
  kind: Kind;
  /**
   * Why something is unknown: `time`, `nodes`, `memory` or `stop`.
   */
  limit?: string | null;
  /**
   * The attack against the longest defence, up to the five.
   */
  line: Point[];
  nodes: number;
  position: string;
  /**
   * The first node is the move to play now.
   */
  proof: ProofNode[];
  result: Solution;
  rule: Rule;
  setup?: Setup | null;
  size: Size;
  /**
   * The version of this object, as the commands write it: 2 with a setup or a pass, or else 1.
   */
  version: number;
}
/**
 * One attack, and the node that meets each reply. A reply that allows a five needs none.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ProofNode".
 */
export interface ProofNode {
  move: Point;
  /**
   * The node that meets every other reply.
   */
  otherwise?: number | null;
  replies?: {
    [k: string]: number;
  };
}
/**
 * The side to move, the outcome, and the legal and forbidden points.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "StatusRequest".
 */
export interface StatusRequest {
  id?: Id | null;
  /**
   * The moves since the setup, or since the empty board.
   */
  position?: string | Move[];
  /**
   * By default, freestyle.
   */
  rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
  setup?: Setup | null;
  /**
   * Such as 15, the default, or `19x15`. In a result it is a string.
   */
  size?: string | number;
  task: "status";
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "StatusResult".
 */
export interface StatusResult {
  /**
   * Where the side to move wins at once.
   */
  fives: Point[];
  /**
   * The points that Black may not play, whoever is to move.
   */
  forbidden: Forbidden[];
  /**
   * Where the side to move may play: nowhere, once the game is over.
   */
  legal: Point[];
  /**
   * Also a draw when Black has only forbidden points left.
   */
  outcome: Outcome | null;
  to_move: Colour;
  /**
   * The stones that won, from end to end.
   */
  winning_row: Point[];
}
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Forbidden".
 */
export interface Forbidden {
  foul: Foul;
  point: Point;
}
/**
 * Black's next move in a proved strategy that wins from the empty board.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "StrategyRequest".
 */
export interface StrategyRequest {
  id?: Id | null;
  /**
   * The moves since the setup, or since the empty board.
   */
  position?: string | Move[];
  /**
   * By default, freestyle.
   */
  rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
  setup?: Setup | null;
  /**
   * Such as 15, the default, or `19x15`. In a result it is a string.
   */
  size?: string | number;
  task: "strategy";
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "StrategyResult".
 */
export interface StrategyResult {
  /**
   * None unless Black is to move and has kept to one of the `strategies` that `info` lists.
   */
  move: Point | null;
}
/**
 * Why a request has no result.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Fault".
 */
export interface Fault {
  code: Code;
  /**
   * The field at fault, such as `position` or `tree.nodes[3].move`.
   */
  field: string | null;
  /**
   * A sentence for people. It starts with the field, if there is one.
   */
  message: string;
}
