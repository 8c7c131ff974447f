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
 * By default, freestyle.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Rule".
 */
export type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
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
 * Such as 15, the default, or `19x15`. In a result it is a string.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Size".
 */
export type Size = string | number;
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
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Format".
 */
export type Format = "pos" | "offset" | "psq" | "sgf" | "lib" | "sav";
/**
 * The moves that the attacker may use.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Kind".
 */
export type Kind = "vcf" | "vct" | "deep";
/**
 * A forced win for the side to move, as a list of attacks. The first is the one to play now.
 *
 * It serialises as the `proof` of `pentad solve --json`.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Proof".
 */
export type Proof = ProofNode[];
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Danger".
 */
export type Danger = "threat" | "no-threat" | "unknown";
/**
 * A player, whose colour may change until the opening is over. `!seat` is the opponent.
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
 * via the `definition` "AnyTree".
 */
export type AnyTree = Tree | PackedTree;
/**
 * The pentanomial tally: the pairs of games in which a player scored 0, ½, 1, 1½ and 2 points.
 *
 * @minItems 5
 * @maxItems 5
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Pairs".
 */
export type Pairs = [number, number, number, number, number];
/**
 * Where a tournament's openings come from.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "OpeningSource".
 */
export type OpeningSource =
  | {
      seed: number;
    }
  | {
      list: number;
    }
  | "swap2";
/**
 * Why a game ended.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Termination".
 */
export type Termination =
  "five" | "forbidden" | "draw" | "illegal" | "timeout" | "crash" | "flood" | "refusal";
/**
 * What shows the turning move.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Basis".
 */
export type Basis = "scores" | "fours" | "opening" | "fault";
/**
 * The hypothesis that a test accepted.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Hypothesis".
 */
export type Hypothesis = "H0" | "H1";
/**
 * A move of a `set` opening is not judged, and one in the `opening` is judged by the opening rule.
 * Only those in `play` count for a player.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Phase".
 */
export type Phase = "set" | "opening" | "play";
/**
 * What a bad move does.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ReasonKind".
 */
export type ReasonKind =
  | "unblocked_four"
  | "unblocked_three"
  | "allows_fours"
  | "allows_threats"
  | "missed_five"
  | "missed_fours"
  | "missed_win"
  | "overline"
  | "double_four"
  | "double_three"
  | "far_away"
  | "unbalanced"
  | "wrong_fifth";
/**
 * Whether a player wins by force, loses by force, or neither as far as is known.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "GameStanding".
 */
export type GameStanding = "won" | "open" | "lost";
/**
 * What was wrong with a move.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Verdict".
 */
export type Verdict = "mistake" | "blunder" | "missed_win" | "forbidden";
/**
 * A win by fours, or by threats where there is none by fours.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "PuzzleKind".
 */
export type PuzzleKind = "vcf" | "vct";
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Solution".
 */
export type Solution = "win" | "no-win" | "unknown";
/**
 * Why a point is forbidden. Of several reasons, the first counts.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Foul".
 */
export type Foul = "overline" | "double-four" | "double-three";
/**
 * `sealed` by opposing stones at both ends, or an `overline` of more than five.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "RowFlaw".
 */
export type RowFlaw = "sealed" | "overline";
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Answer".
 */
export type Answer =
  | {
      id: Id | null;
      progress: ReadProgress | ReviewedMove | GameReview | SearchResult;
    }
  | {
      id: Id | null;
      result:
        | AdviseResult
        | BookResult
        | CancelResult
        | ConvertResult
        | DefendResult
        | DiagramResult
        | DrawResult
        | InfoResult
        | OpeningResult
        | ProveResult
        | ReadResult
        | Report
        | ReviewResult
        | ReviewsResult
        | SearchResult
        | SolveResult
        | StatusResult
        | StrategyResult
        | StudyResult;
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
 * Such as `h8i9`, `h8 pass i9`, `kagetsu g7` or a list.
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
  | DiagramRequest
  | DrawRequest
  | InfoRequest
  | OpeningRequest
  | ProveRequest
  | ReadRequest
  | ReportRequest
  | ReviewRequest
  | ReviewsRequest
  | SearchRequest
  | SolveRequest
  | StatusRequest
  | StrategyRequest
  | StudyRequest;
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Texts".
 */
export type Texts = string | string[];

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
  diagram: {
    progress: null;
    request: DiagramRequest;
    result: DiagramResult;
  };
  draw: {
    progress: null;
    request: DrawRequest;
    result: DrawResult;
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
  prove: {
    progress: null;
    request: ProveRequest;
    result: ProveResult;
  };
  read: {
    progress: ReadProgress;
    request: ReadRequest;
    result: ReadResult;
  };
  report: {
    progress: null;
    request: ReportRequest;
    result: Report;
  };
  review: {
    progress: ReviewedMove;
    request: ReviewRequest;
    result: ReviewResult;
  };
  reviews: {
    progress: GameReview;
    request: ReviewsRequest;
    result: ReviewsResult;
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
  study: {
    progress: null;
    request: StudyRequest;
    result: StudyResult;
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
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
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
   * The most time to think. With no limit at all, a JSON request has 1000 ms.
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
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
  rule?: Rule;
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
 * A position's page. All its scores are for the side to move there.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "BookResult".
 */
export interface BookResult {
  /**
   * The play that the book expects.
   */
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
  /**
   * Black's wins.
   */
  black: number;
  /**
   * All of them, also those without a result.
   */
  count: number;
  /**
   * The draws.
   */
  draws: number;
  /**
   * White's wins.
   */
  white: number;
}
/**
 * A move on a page.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "BookMove".
 */
export interface BookMove {
  comment: string;
  depth: number;
  games: Games;
  /**
   * The text on its point.
   */
  label: string | null;
  /**
   * The letter by which a person or another program claimed a result.
   */
  mark: string | null;
  /**
   * The move.
   */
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
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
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
   * As in `read`.
   */
  edited?: [number, PackedTree][];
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
   * So does this.
   */
  packed?: PackedTree | null;
  /**
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
  /**
   * Replaces the file's own rule.
   */
  rule?: Rule | null;
  /**
   * Replaces the file's own size.
   */
  size?: Size | null;
  /**
   * Pass over a bad game with a warning.
   */
  skip_bad?: boolean;
  task: "convert";
  /**
   * A file's content, as text.
   */
  text?: string | null;
  to: Format;
  /**
   * The encoding to write, in place of the one that it came in. It implies `bytes`.
   */
  to_encoding?: string | null;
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
 * A `Tree` in a seventh of the bytes. Each column has the nodes in the same order.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "PackedTree".
 */
export interface PackedTree {
  details?: Details;
  /**
   * Each label, after the place of its node. They are in the order of the nodes.
   */
  labels: [number, Point, string][];
  /**
   * Twice each node's move, plus 1 if White is to move after it. No move is 0, a pass 1, `a1` 2,
   * `b1` 3 and `a2` 28.
   */
  moves: number[];
  /**
   * Likewise, all else that a node holds.
   */
  notes: [number, NodeNotes][];
  origin?: TreeOrigin | null;
  /**
   * How many places before each node its parent stands. The root has 0.
   */
  parents: number[];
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
 * As in a `TreeNode`.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "NodeNotes".
 */
export interface NodeNotes {
  comment?: string;
  marks?: [Point, Mark][];
  properties?: [string, string][];
  stones?: Edits;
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
   * By default `vct`, or `vcf` with `shortest`.
   */
  kind?: Kind | null;
  /**
   * The most moves to try.
   */
  nodes?: number | null;
  /**
   * The moves since the setup, or since the empty board.
   */
  position?: string | Move[];
  /**
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
  rule?: Rule;
  setup?: Setup | null;
  /**
   * Find the win with the fewest fours.
   */
  shortest?: boolean;
  /**
   * Such as 15, the default, or `19x15`. In a result it is a string.
   */
  size?: string | number;
  task: "defend";
  /**
   * The most time to think. With no limit at all, a JSON request has 1000 ms.
   */
  time_ms?: number | null;
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
  /**
   * Give the refutation of each move that loses.
   */
  why?: boolean;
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
  proofs?: Proof[];
  /**
   * With `why`: how each of those others loses.
   */
  refutations?: Case[];
  result: Danger;
  rule: Rule;
  setup?: Setup | null;
  size: Size;
  /**
   * The moves that were not settled. All others lose.
   */
  unknown: Point[];
  /**
   * The version of this object: 2 with a setup or a pass, or else 1.
   */
  version: number;
  /**
   * The line by which the side to move wins before any threat, if one was found.
   */
  wins_first?: Point[] | null;
}
/**
 * One attacking move, and the node that meets each reply.
 *
 * A reply needs no node if it is illegal, or lets the attacker win with one move.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ProofNode".
 */
export interface ProofNode {
  /**
   * The attacker's move.
   */
  move: Point;
  /**
   * The answer to every other reply.
   */
  otherwise?: number | null;
  /**
   * The replies that have an answer of their own.
   */
  replies?: {
    [k: string]: number;
  };
}
/**
 * One of several solutions or refutations.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Case".
 */
export interface Case {
  line: Point[];
  move: Point;
  /**
   * Its place among the object's `proofs`.
   */
  proof: number;
}
/**
 * A position as SVG and as text.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "DiagramRequest".
 */
export interface DiagramRequest {
  id?: Id | null;
  /**
   * Label these free points A, B, C and so on.
   */
  mark?: Point[];
  /**
   * Leave out the move numbers.
   */
  no_numbers?: boolean;
  /**
   * The moves since the setup, or since the empty board.
   */
  position?: string | Move[];
  /**
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
  rule?: Rule;
  setup?: Setup | null;
  /**
   * Such as 15, the default, or `19x15`. In a result it is a string.
   */
  size?: string | number;
  task: "diagram";
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * What `pentad show` draws.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "DiagramResult".
 */
export interface DiagramResult {
  svg: string;
  /**
   * Lines of ASCII, which `read` takes back.
   */
  text: string;
}
/**
 * The engine's answer to the offer of a draw.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "DrawRequest".
 */
export interface DrawRequest {
  /**
   * The last iteration of a search.
   */
  depth?: number | null;
  id?: Id | null;
  /**
   * The most nodes, on each thread.
   */
  nodes?: number | null;
  /**
   * Who offers the draw: by default, the side to move.
   */
  offered_by?: Colour | null;
  /**
   * The moves since the setup, or since the empty board.
   */
  position?: string | Move[];
  /**
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
  rule?: Rule;
  setup?: Setup | null;
  /**
   * Such as 15, the default, or `19x15`. In a result it is a string.
   */
  size?: string | number;
  task: "draw";
  /**
   * The most time to think. With no limit at all, a JSON request has 1000 ms.
   */
  time_ms?: number | null;
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "DrawResult".
 */
export interface DrawResult {
  /**
   * Whether the other side takes the draw.
   */
  accepted: boolean;
  /**
   * That side's chance, from 0 to 1. A draw counts half.
   */
  win_chance: number;
}
/**
 * What this engine is and has.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "InfoRequest".
 */
export interface InfoRequest {
  id?: Id | null;
  /**
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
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
  /**
   * The rules and sizes of which the book has positions.
   */
  book_boards: BookBoard[];
  max_request_bytes: number;
  /**
   * The version of Pentad.
   */
  pentad: string;
  /**
   * The highest `rung` of a search.
   */
  rungs: number;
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
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "BookBoard".
 */
export interface BookBoard {
  rule: Rule;
  size: Size;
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
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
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
  /**
   * Where fifth moves may be offered now: the groups of symmetric points, each of which counts as one.
   */
  twins: Point[][];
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
 * A strategy for the side to move, for a win that needs many quiet moves.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ProveRequest".
 */
export interface ProveRequest {
  id?: Id | null;
  /**
   * The moves since the setup, or since the empty board.
   */
  position?: string | Move[];
  /**
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
  /**
   * How often to start from the root, each time with longer searches: 3 by default, 12 at most.
   */
  rounds?: number | null;
  rule?: Rule;
  setup?: Setup | null;
  /**
   * Such as 15, the default, or `19x15`. In a result it is a string.
   */
  size?: string | number;
  task: "prove";
  /**
   * The most time to think. By default a JSON request has 1000 ms.
   */
  time_ms?: number | null;
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ProveResult".
 */
export interface ProveResult {
  /**
   * The strategy's file, if the win is proved.
   */
  base64: string | null;
  /**
   * What was proved, or why nothing was.
   */
  message: string;
}
/**
 * How far a file of many games has been read.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ReadProgress".
 */
export interface ReadProgress {
  games: number;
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
   * Trees that take the place of the file's games with these numbers, or follow its last.
   */
  edited?: [number, PackedTree][];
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
   * With `merge`: a tree that comes before the games. Mirror images of its lines are joined to them.
   */
  into?: PackedTree | null;
  /**
   * Give all games as one tree.
   */
  merge?: boolean;
  /**
   * The file's name, for messages and for the formats that only a name tells.
   */
  name?: string;
  /**
   * Give the `tree` in its packed form.
   */
  packed?: boolean;
  /**
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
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
  tree: AnyTree;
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
 * The standings of a tournament, and why its games were lost.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ReportRequest".
 */
export interface ReportRequest {
  /**
   * The brain whose rating is given, as `NAME` for 0 or as `NAME=2400`. By default it is the
   * second of two brains, and more brains have a mean of 0.
   */
  anchor?: string | null;
  /**
   * List only games that ended in a fault, such as a crash.
   */
  faults?: boolean;
  /**
   * List only the game with this number, and give its `course`.
   */
  game?: number | null;
  /**
   * Give the report as a web page too.
   */
  html?: boolean;
  id?: Id | null;
  /**
   * The most games to list: by default 40, or 200 with `html`.
   */
  limit?: number | null;
  /**
   * List only the losses of the brain with this name, or this number from 1.
   */
  lost_by?: string | null;
  /**
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
  /**
   * Leave out so many of the games to list.
   */
  skip?: number;
  task: "report";
  /**
   * What a result file of `pentad match` holds, or several to be merged.
   */
  text: string | string[];
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * The standings of a tournament, and what lies behind them.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Report".
 */
export interface Report {
  /**
   * The brain whose rating is given. Without one, the ratings have a mean of 0.
   */
  anchor: number | null;
  black: WinDrawLoss;
  /**
   * In the order of the command line. Elsewhere, a brain is its place here, from 0.
   */
  brains: StandingsRow[];
  conditions: MatchConditions;
  games: number;
  /**
   * The ratings at up to 40 moments.
   */
  history: RatingsAfter[];
  /**
   * On request, a web page that needs no other file and has no script.
   */
  html?: string | null;
  /**
   * Those of them that `skip` and `limit` leave, in the order of the files.
   */
  list: TournamentGame[];
  /**
   * How many of them are lopsided.
   */
  lopsided_openings: number;
  /**
   * How many games pass the filters.
   */
  matching: number;
  /**
   * Under swap2, the side that offered the opening.
   */
  offerer: WinDrawLoss | null;
  /**
   * How many there are in all.
   */
  opening_count: number;
  /**
   * Up to 100 openings: the lopsided ones first, and those by how far one colour leads.
   */
  openings: OpeningRow[];
  planned_games: number;
  /**
   * The brains, best first.
   */
  ranking: number[];
  sprt: SprtState | null;
  /**
   * For each brain, the mean milliseconds of its first move after the opening, its second, and
   * so on.
   */
  time_use: number[][];
  version: number;
  /**
   * What makes the figures less than they seem.
   */
  warnings: string[];
}
/**
 * Games won, drawn and lost.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "WinDrawLoss".
 */
export interface WinDrawLoss {
  draws: number;
  losses: number;
  wins: number;
}
/**
 * One brain against all of its opponents.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "StandingsRow".
 */
export interface StandingsRow {
  /**
   * Its row of the crosstable.
   */
  against: WinDrawLoss[];
  draws: number;
  /**
   * Its lead over its opponents, taken as one.
   */
  elo: Elo | null;
  /**
   * The games that it lost by each kind of fault.
   */
  faults: {
    [k: string]: number;
  };
  /**
   * The games in which they held more than `max_memory`.
   */
  games_over_memory: number;
  limits: TimeControl;
  losses: number;
  /**
   * The bytes that it was told to keep to.
   */
  max_memory: number | null;
  mean_depth: number | null;
  ms_per_move: number | null;
  name: string;
  /**
   * The replies that came after a time limit, but within the tolerance.
   */
  overruns: number;
  pairs: Pairs;
  /**
   * The most bytes that its processes held in a game, where that was measured.
   */
  peak_memory: number | null;
  /**
   * Its place on the scale of all brains, once it has played a pair.
   */
  rating: Rating | null;
  threads: number | null;
  wins: number;
  /**
   * The most by which one of those was late.
   */
  worst_overrun_ms: number;
}
/**
 * A lead in Elo with its 95% interval. Taking all of the points, or none, makes it infinite,
 * which JSON gives as `null`.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Elo".
 */
export interface Elo {
  /**
   * The upper end of the interval.
   */
  high: number | null;
  /**
   * The lower end of the interval.
   */
  low: number | null;
  /**
   * The best estimate.
   */
  value: number | null;
}
/**
 * The limits on a player.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "TimeControl".
 */
export interface TimeControl {
  /**
   * The most for a whole game.
   */
  game_ms: number | null;
  /**
   * What each move adds to the game's time.
   */
  increment_ms: number;
  /**
   * The nodes for one move. Brains are trusted to count them.
   */
  nodes: number | null;
  /**
   * How far past a limit a player may go without losing.
   */
  tolerance_ms: number;
  /**
   * The most for one move.
   */
  turn_ms: number | null;
}
/**
 * A brain's strength, with its 95% interval, measured from the anchor or else from the mean.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Rating".
 */
export interface Rating {
  elo: number;
  /**
   * Only brains that games link can be compared. The anchor's group, or else the largest, is 0.
   */
  group: number;
  high: number;
  low: number;
}
/**
 * Who plays, and what.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "MatchConditions".
 */
export interface MatchConditions {
  /**
   * The players.
   */
  brains: Entrant[];
  /**
   * The number of stones at which a game is drawn.
   */
  draw_after: number | null;
  /**
   * Whether only the first brain meets the others.
   */
  gauntlet: boolean;
  /**
   * The limits on each player, but for those that its options replace.
   */
  limits: TimeControl;
  /**
   * Where games start.
   */
  openings: OpeningSource;
  /**
   * The rule.
   */
  rule: Rule;
  /**
   * The board.
   */
  size: Size;
}
/**
 * A brain in a tournament.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Entrant".
 */
export interface Entrant {
  /**
   * The program, then its arguments.
   */
  command: string[];
  /**
   * What follows `INFO` in each of the lines that it gets before a game.
   */
  info: string[];
  /**
   * What tables and game files call it.
   */
  name: string;
}
/**
 * The ratings at an earlier moment.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "RatingsAfter".
 */
export interface RatingsAfter {
  games: number;
  /**
   * One for each brain that was on the anchor's scale by then.
   */
  ratings: (Rating | null)[];
}
/**
 * One game of a tournament.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "TournamentGame".
 */
export interface TournamentGame {
  /**
   * With `game`, a shell command that asks the loser for its turning move again.
   */
  ask_again?: string | null;
  black: number;
  /**
   * With `game`, each move after the opening.
   */
  course?: TimedMove[] | null;
  /**
   * What exactly the loser did wrong.
   */
  detail: string;
  ending: Termination;
  /**
   * Unless it was drawn.
   */
  loss: PostMortem | null;
  moves: string;
  /**
   * Its place among all games of the files, from 1.
   */
  number: number;
  /**
   * How many of the moves belong to the opening.
   */
  opening: number;
  /**
   * A shell command that goes through the game with Pentad.
   */
  replay: string;
  /**
   * The number of its opening, from 1.
   */
  round: number;
  /**
   * A sentence on who played, and how it ended.
   */
  story: string;
  white: number;
  /**
   * `null` in a draw.
   */
  winner: Colour | null;
}
/**
 * A move after the opening, with the mover's clock and what it reported.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "TimedMove".
 */
export interface TimedMove {
  /**
   * The last iteration.
   */
  depth?: number | null;
  /**
   * What was left of the game's time after it, under a limit on that.
   */
  left_ms: number | null;
  /**
   * The distance of the brain's win; negative for its loss.
   */
  mate?: number | null;
  move: Point;
  /**
   * The time that it took.
   */
  ms: number;
  /**
   * From 1, counting the opening.
   */
  number: number;
  /**
   * The score for the brain, unless that is a `mate`.
   */
  score?: number | null;
}
/**
 * The turning move of a lost game.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "PostMortem".
 */
export interface PostMortem {
  basis: Basis;
  loser: Viewpoint;
  /**
   * `null` also where a fault took the place of the move.
   */
  move: Point | null;
  /**
   * The loser's move, from 1, unless the opening was to blame.
   */
  number: number | null;
  /**
   * A sentence on it.
   */
  story: string;
  winner: Viewpoint;
}
/**
 * One brain around the turning move. Its scores are for itself.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Viewpoint".
 */
export interface Viewpoint {
  /**
   * Its first report after that.
   */
  after: SearchInfo | null;
  /**
   * Its last report up to the turning move.
   */
  before: SearchInfo | null;
  brain: number;
  /**
   * What that left of its time for the game, under a limit on that.
   */
  left_ms: number | null;
  /**
   * The time of its last move up to the turning move.
   */
  ms: number | null;
}
/**
 * What a brain said of its search. Nobody checks it, and each brain has its own scale.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "SearchInfo".
 */
export interface SearchInfo {
  /**
   * The last iteration.
   */
  depth?: number | null;
  /**
   * The distance of the brain's win; negative for its loss.
   */
  mate?: number | null;
  /**
   * The score for the brain, unless that is a `mate`.
   */
  score?: number | null;
}
/**
 * The games from one opening.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "OpeningRow".
 */
export interface OpeningRow {
  black: WinDrawLoss;
  /**
   * One colour took four fifths of the points or more, and more than one brain won with it.
   */
  lopsided: boolean;
  moves: string;
  /**
   * The first round that had it, from 1.
   */
  round: number;
}
/**
 * Where a sequential test stands.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "SprtState".
 */
export interface SprtState {
  /**
   * @minItems 2
   * @maxItems 2
   */
  bounds: [number, number];
  /**
   * The brain whose lead is tested, and its opponent.
   *
   * @minItems 2
   * @maxItems 2
   */
  brains: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  hypotheses: [number, number];
  llr: number;
  verdict: Hypothesis | null;
}
/**
 * One move, beside the best one.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ReviewedMove".
 */
export interface ReviewedMove {
  /**
   * The share of the win chance that it kept, from 0 to 1, if the move was a choice.
   */
  accuracy: number | null;
  /**
   * The best move, which may be the one played.
   */
  best: Variation;
  /**
   * The line of the best move, if that is worth showing in this one's place.
   */
  better: Point[];
  /**
   * Who played it.
   */
  colour: Colour;
  /**
   * Whether the game was lost already, and the move loses much faster or ignores the play.
   */
  fast_loss: boolean;
  /**
   * Whether it was the only block of a four.
   */
  forced: boolean;
  /**
   * The win chance that it gave away, from 0 to 1.
   */
  given_away: number;
  /**
   * The move's number, from 1. Passes and a setup's stones have none.
   */
  number: number;
  /**
   * How the move was judged.
   */
  phase: Phase;
  /**
   * The move, and best play after it.
   */
  played: Variation;
  /**
   * The move's place among all moves, from 1. The tenth stands for all worse ones too.
   */
  rank: number;
  /**
   * Why the move is marked, where the game has words for it.
   */
  reason: Reason | null;
  /**
   * Whether the move wins, or all but wins, and the best one wins much faster.
   */
  slow_win: boolean;
  /**
   * How the game stood for its player before the move.
   */
  standing: GameStanding;
  /**
   * What was wrong with the move, if anything.
   */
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
 * Why a move is bad.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Reason".
 */
export interface Reason {
  /**
   * What the move does.
   */
  kind: ReasonKind;
  /**
   * The stones of an unblocked row, the line of a win, or else the move itself; never empty.
   */
  points: Point[];
  /**
   * The same in English, such as `allows a win by fours from g5`.
   */
  text: string;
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
   * The number of the first one.
   */
  from?: number | null;
  id?: Id | null;
  /**
   * The most nodes, on each thread.
   */
  nodes?: number | null;
  /**
   * The opening rule, by which the first five moves are judged.
   */
  opening?: OpeningRule | null;
  /**
   * A cancel gives what has been reviewed so far, in place of the error.
   */
  partial?: boolean;
  /**
   * The moves since the setup, or since the empty board.
   */
  position?: string | Move[];
  /**
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
  /**
   * Make puzzles of the missed wins that have one solution.
   */
  puzzles?: boolean;
  rule?: Rule;
  /**
   * So many of the first moves were given, and get no marks.
   */
  set_opening?: number | null;
  setup?: Setup | null;
  /**
   * Such as 15, the default, or `19x15`. In a result it is a string.
   */
  size?: string | number;
  task: "review";
  /**
   * The most time to think. With no limit at all, a JSON request has 1000 ms.
   */
  time_ms?: number | null;
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * The object of `pentad analyze --review --json`.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ReviewResult".
 */
export interface ReviewResult {
  black: string | null;
  /**
   * Null without a book.
   */
  book: BookExit | null;
  /**
   * The number of the loser's move that decided the game.
   */
  decided_at: number | null;
  moves: Move[];
  opening_name: OpeningName | null;
  opening_rule: OpeningRule | null;
  players: Tallies;
  puzzles: Puzzle[];
  result: Outcome | null;
  review: ReviewedMove[];
  rule: Rule;
  /**
   * The first moves that were given.
   */
  set_opening: number;
  setup?: Setup | null;
  size: Size;
  /**
   * The moves that a stop left out. They are the earliest ones.
   */
  unreviewed: number;
  /**
   * The version of this object: 2 with a setup or a pass, or else 1.
   */
  version: number;
  white: string | null;
}
/**
 * Where a game left the book.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "BookExit".
 */
export interface BookExit {
  /**
   * The book's own moves there, best first.
   */
  instead: Point[];
  /**
   * The number of the move that left it, unless the whole game is in the book.
   */
  left_at: number | null;
}
/**
 * One of renju's 26 openings: three stones from the centre, in any mirror image.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "OpeningName".
 */
export interface OpeningName {
  /**
   * `D1` to `D13` for the direct openings, and `I1` to `I13` for the indirect ones.
   */
  code: string;
  /**
   * Such as `花月`.
   */
  kanji: string;
  /**
   * Such as `Kagetsu`.
   */
  romaji: string;
}
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Tallies".
 */
export interface Tallies {
  black: Tally;
  white: Tally;
}
/**
 * How well a player played. A set opening and the moves of an opening rule do not count.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Tally".
 */
export interface Tally {
  /**
   * The mean accuracy of the moves that were a choice, from 0 to 1.
   */
  accuracy: number | null;
  blunders: number;
  /**
   * The number of those moves.
   */
  choices: number;
  forbidden: number;
  missed_wins: number;
  mistakes: number;
}
/**
 * A position in which a win was missed, and just one first move starts a win of that kind.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Puzzle".
 */
export interface Puzzle {
  /**
   * How to win.
   */
  kind: PuzzleKind;
  /**
   * The solution, against the longest defence.
   */
  line: Point[];
  /**
   * The number of the move that missed it.
   */
  number: number;
}
/**
 * The review of one game among several.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "GameReview".
 */
export interface GameReview {
  black: string | null;
  /**
   * Null without a book.
   */
  book: BookExit | null;
  /**
   * The number of the loser's move that decided the game.
   */
  decided_at: number | null;
  /**
   * The game's number, from 1.
   */
  game: number;
  moves: Move[];
  opening_name: OpeningName | null;
  opening_rule: OpeningRule | null;
  players: Tallies;
  puzzles: Puzzle[];
  result: Outcome | null;
  review: ReviewedMove[];
  rule: Rule;
  /**
   * The first moves that were given.
   */
  set_opening: number;
  setup?: Setup | null;
  size: Size;
  /**
   * The moves that a stop left out. They are the earliest ones.
   */
  unreviewed: number;
  /**
   * The version of this object: 2 with a setup or a pass, or else 1.
   */
  version: number;
  white: string | null;
}
/**
 * The review of each game in a file, and totals by player.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ReviewsRequest".
 */
export interface ReviewsRequest {
  /**
   * A file's content, as bytes in any encoding.
   */
  base64?: string | null;
  /**
   * The last iteration of a search.
   */
  depth?: number | null;
  /**
   * The encoding of `base64`, such as `gbk`: by default the one it declares, or else a guess.
   */
  encoding?: string | null;
  /**
   * The number of the first one.
   */
  from?: number | null;
  id?: Id | null;
  /**
   * Only the games that the first `player` lost.
   */
  lost?: boolean;
  /**
   * The file's name, for messages and for the formats that only a name tells.
   */
  name?: string;
  /**
   * The most nodes, on each thread.
   */
  nodes?: number | null;
  /**
   * A rule, such as `renju`, or an opening rule, such as `taraguchi`.
   */
  only_rule?: string | null;
  /**
   * The opening rule, by which the first five moves are judged.
   */
  opening?: OpeningRule | null;
  /**
   * The first stones, in any order or mirror image, or an opening's name.
   */
  opens_with?: string | null;
  /**
   * A cancel gives what has been reviewed so far, in place of the error.
   */
  partial?: boolean;
  /**
   * Players whose names have these words.
   */
  player?: string[];
  /**
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
  /**
   * Make puzzles of the missed wins that have one solution.
   */
  puzzles?: boolean;
  /**
   * How the game ended.
   */
  result?: Outcome | null;
  /**
   * Replaces the file's own rule.
   */
  rule?: Rule | null;
  /**
   * So many of the first moves were given, and get no marks.
   */
  set_opening?: number | null;
  /**
   * Replaces the file's own size.
   */
  size?: Size | null;
  task: "reviews";
  /**
   * A file's content, as text.
   */
  text?: string | null;
  /**
   * The most time to think. With no limit at all, a JSON request has 1000 ms.
   */
  time_ms?: number | null;
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
  /**
   * Only the games that the first `player` won.
   */
  won?: boolean;
}
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ReviewsResult".
 */
export interface ReviewsResult {
  games: GameReview[];
  totals: Totals;
  /**
   * What was doubtful, and the games that were passed over or not reached.
   */
  warnings: string[];
}
/**
 * The totals of many games.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "Totals".
 */
export interface Totals {
  games: number;
  /**
   * Those with the most games first.
   */
  players: PlayerTotals[];
  /**
   * The version of this object.
   */
  version: number;
}
/**
 * One player's games. Players without a name count as `Black` and `White`.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "PlayerTotals".
 */
export interface PlayerTotals {
  /**
   * The mean accuracy of the moves that were a choice, from 0 to 1.
   */
  accuracy: number | null;
  /**
   * Half the width of the accuracy's 95% interval. It takes two games.
   */
  accuracy_margin: number | null;
  blunders: number;
  /**
   * The number of those moves.
   */
  choices: number;
  draws: number;
  forbidden: number;
  games: number;
  losses: number;
  missed_wins: number;
  mistakes: number;
  name: string;
  wins: number;
}
/**
 * The object of `pentad analyze --json`.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "SearchResult".
 */
export interface SearchResult {
  /**
   * The last iteration.
   */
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
   * The version of this object: 2 with a setup or a pass, or else 1.
   */
  version: number;
}
/**
 * One of the best moves.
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
 * The best moves, or with `rung` or `strength` an opponent's move.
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
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
  rule?: Rule;
  /**
   * Play as an opponent of fixed strength, from 1 to 12, who heeds neither limits nor books.
   */
  rung?: number | null;
  /**
   * Makes an opponent's choices repeatable.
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
   * The most time to think. With no limit at all, a JSON request has 1000 ms.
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
  /**
   * List every first move that wins.
   */
  all?: boolean;
  id?: Id | null;
  /**
   * By default `vct`, or `vcf` with `shortest`.
   */
  kind?: Kind | null;
  /**
   * The most moves to try.
   */
  nodes?: number | null;
  /**
   * The moves since the setup, or since the empty board.
   */
  position?: string | Move[];
  /**
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
  rule?: Rule;
  setup?: Setup | null;
  /**
   * Find the win with the fewest fours.
   */
  shortest?: boolean;
  /**
   * Such as 15, the default, or `19x15`. In a result it is a string.
   */
  size?: string | number;
  task: "solve";
  /**
   * The most time to think. With no limit at all, a JSON request has 1000 ms.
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
  proof: Proof;
  proofs?: Proof[] | null;
  result: Solution;
  rule: Rule;
  setup?: Setup | null;
  size: Size;
  /**
   * With `all`: each first move that wins, the shortest first.
   */
  solutions?: Case[] | null;
  /**
   * With `all`: the moves that were not settled.
   */
  unknown?: Point[] | null;
  /**
   * The version of this object: 2 with a setup or a pass, or else 1.
   */
  version: number;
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
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
  rule?: Rule;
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
   * The unbroken rows of five or more stones that do not win under this rule.
   */
  non_winning_rows: NonWinningRow[];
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
 * An unbroken row of five or more stones that does not win.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "NonWinningRow".
 */
export interface NonWinningRow {
  colour: Colour;
  reason: RowFlaw;
  /**
   * From end to end.
   */
  stones: Point[];
}
/**
 * The next move in a proved strategy.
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
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
  rule?: Rule;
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
   * None unless the side to move has kept to a strategy: one that `info` lists, or of `--book`.
   */
  move: Point | null;
}
/**
 * A score for each action that an opening rule allows in a position.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "StudyRequest".
 */
export interface StudyRequest {
  /**
   * The number of fifth moves that was declared.
   */
  declared?: number | null;
  /**
   * The last iteration of a search.
   */
  depth?: number | null;
  id?: Id | null;
  /**
   * How many of the stones that may be placed are listed: by default five.
   */
  lines?: number | null;
  /**
   * The most nodes, on each thread.
   */
  nodes?: number | null;
  /**
   * The fifth moves on offer.
   */
  offered?: Point[];
  /**
   * The opening rule.
   */
  opening: "swap2" | "rif" | "soosorv-8" | "taraguchi-10" | "yamaguchi";
  /**
   * The moves since the setup, or since the empty board.
   */
  position?: string | Move[];
  /**
   * `false` leaves out all answers but the last.
   */
  progress?: boolean | null;
  rule?: Rule;
  setup?: Setup | null;
  /**
   * Such as 15, the default, or `19x15`. In a result it is a string.
   */
  size?: string | number;
  /**
   * Whether the last action was a swap.
   */
  swapped?: boolean;
  task: "study";
  /**
   * The most time to think. With no limit at all, a JSON request has 1000 ms.
   */
  time_ms?: number | null;
  /**
   * The version of the interface that the caller was written for.
   */
  version?: number | null;
}
/**
 * The object of `pentad analyze --opening --json`.
 *
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "StudyResult".
 */
export interface StudyResult {
  /**
   * The best first, each scored for the player who acts.
   */
  actions: ScoredAction[];
  declared: number | null;
  depth: number;
  /**
   * Before an offer: the best fifth moves, scored for Black.
   */
  fifth_moves: FifthMove[];
  moves: Point[];
  nodes: number;
  opening: OpeningRule;
  rule: Rule;
  size: Size;
  to_act: Colour;
  version: number;
}
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "ScoredAction".
 */
export interface ScoredAction {
  action: string;
  count?: number | null;
  /**
   * `place`, `swap`, `declare`, `offer` or `choose`.
   */
  kind: string;
  /**
   * The actions that are expected to follow.
   */
  line: string[];
  points?: Point[] | null;
  score: number;
  win_chance: number;
}
/**
 * This interface was referenced by `Tasks`'s JSON-Schema
 * via the `definition` "FifthMove".
 */
export interface FifthMove {
  move: Point;
  score: number;
  win_chance: number;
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
