"""The engine's answers. Their fields are those of `pentad serve` and of `--json`."""

# Made from crates/app/schema.json by crates/web/types.sh.

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from pentad._move import Move
from pentad._result import BestLine
from pentad._result import Result as Result

Colour: TypeAlias = Literal["black", "white"]
Danger: TypeAlias = Literal["threat", "no-threat", "unknown"]
Fate: TypeAlias = Literal["win", "draw", "loss"]
GameStanding: TypeAlias = Literal["won", "open", "lost"]
Kind: TypeAlias = Literal["vcf", "vct", "deep"]
OpeningRule: TypeAlias = Literal["swap2", "rif", "soosorv-8", "taraguchi-10", "yamaguchi"]
Outcome: TypeAlias = Literal["black", "white", "draw"]
Phase: TypeAlias = Literal["set", "opening", "play"]
PuzzleKind: TypeAlias = Literal["vcf", "vct"]
ReasonKind: TypeAlias = Literal[
    "unblocked_four",
    "unblocked_three",
    "allows_fours",
    "allows_threats",
    "missed_five",
    "missed_fours",
    "missed_win",
    "overline",
    "double_four",
    "double_three",
    "far_away",
    "unbalanced",
    "wrong_fifth",
]
Rule: TypeAlias = Literal["freestyle", "standard", "renju", "caro", "caro-exact"]
Seat: TypeAlias = Literal["first", "second"]
Solution: TypeAlias = Literal["win", "no-win", "unknown"]
Standing: TypeAlias = Literal["estimated", "believed", "proved"]
Verb: TypeAlias = Literal["place", "swap", "declare", "offer", "choose"]
Verdict: TypeAlias = Literal["mistake", "blunder", "missed_win", "forbidden"]


@dataclass(frozen=True, kw_only=True)
class AdviseResult(Result):
    action: str
    """The next of the `actions`."""


@dataclass(frozen=True, kw_only=True)
class BookBoard(Result):
    rule: Rule
    size: str


@dataclass(frozen=True, kw_only=True)
class BookExit(Result):
    """Where a game left the book."""

    left_at: int | None
    """The number of the move that left it, unless the whole game is in the book."""
    instead: list[Move]
    """The book's own moves there, best first."""


@dataclass(frozen=True, kw_only=True)
class BookMove(Result):
    """A move on a page."""

    move: Move
    """The move."""
    twins: list[Move]
    """Its mirror images."""
    label: str | None
    """The text on its point."""
    score: int | None
    win_chance: float | None
    result: Fate | None
    plies: int | None
    """The plies to that result."""
    standing: Standing | None
    depth: int
    nodes: int
    network: str | None
    """The checksum of the network that searched."""
    mark: str | None
    """The letter by which a person or another program claimed a result."""
    games: Games
    comment: str


@dataclass(frozen=True, kw_only=True)
class BookResult(Result):
    """A position's page. All its scores are for the side to move there."""

    version: int
    rule: Rule
    size: str
    to_move: Colour
    known: bool
    """Whether the position itself is in the book. Its moves may be, though it is not."""
    score: int | None
    win_chance: float | None
    result: Fate | None
    plies: int | None
    """The plies to that result."""
    standing: Standing | None
    depth: int
    nodes: int
    network: str | None
    """The checksum of the network that searched."""
    mark: str | None
    """The letter by which a person or another program claimed a result."""
    games: Games
    comment: str
    rest: int | None
    """The most that a move without a score is worth, if the position has been searched."""
    labels: dict[str, str]
    """The texts on points."""
    moves: list[BookMove]
    """The known moves, best first."""
    best_line: list[Move]
    """The play that the book expects."""


@dataclass(frozen=True, kw_only=True)
class Case(Result):
    """One of several solutions or refutations."""

    move: Move
    line: list[Move]
    proof: int
    """Its place among the object's `proofs`."""


@dataclass(frozen=True, kw_only=True)
class Choice(Result):
    """Something that the seat to act may do."""

    action: Verb
    count: int
    """The points to name, or the most that may be declared."""


@dataclass(frozen=True, kw_only=True)
class DefendResult(Result):
    """The object of `pentad solve --defend --json`."""

    version: int
    """The version of this object: 2 with a setup or a pass, or else 1."""
    rule: Rule
    size: str
    position: str
    kind: Kind
    nodes: int
    result: Danger
    line: list[Move]
    """The threat, from the opponent's first move."""
    defences: list[Move]
    """The moves that stop it."""
    delays: list[Move]
    """Those of the defences that are fours after whose block a threat stands again."""
    unknown: list[Move]
    """The moves that were not settled. All others lose."""
    limit: str | None = None
    """Why something is unknown: `time`, `nodes`, `memory` or `stop`."""
    proofs: list[list[ProofNode]] | None = None
    refutations: list[Case] | None = None
    """With `why`: how each of those others loses."""
    setup: Setup | None = None
    wins_first: list[Move] | None = None
    """The line by which the side to move wins before any threat, if one was found."""


@dataclass(frozen=True, kw_only=True)
class DrawResult(Result):
    accepted: bool
    """Whether the other side takes the draw."""
    win_chance: float
    """That side's chance, from 0 to 1. A draw counts half."""


@dataclass(frozen=True, kw_only=True)
class FifthMove(Result):
    move: Move
    score: int
    win_chance: float


@dataclass(frozen=True, kw_only=True)
class GameReview(Result):
    """The review of one game among several."""

    version: int
    """The version of this object: 2 with a setup or a pass, or else 1."""
    rule: Rule
    size: str
    moves: list[Move]
    black: str | None
    white: str | None
    result: Outcome | None
    decided_at: int | None
    """The number of the loser's move that decided the game."""
    players: Tallies
    opening_name: OpeningName | None
    opening_rule: OpeningRule | None
    set_opening: int
    """The first moves that were given."""
    book: BookExit | None
    """Null without a book."""
    unreviewed: int
    """The moves that a stop left out. They are the earliest ones."""
    puzzles: list[Puzzle]
    review: list[ReviewedMove]
    game: int
    """The game's number, from 1."""
    setup: Setup | None = None


@dataclass(frozen=True, kw_only=True)
class Games(Result):
    """How the games through a position ended."""

    count: int
    """All of them, also those without a result."""
    black: int
    """Black's wins."""
    draws: int
    """The draws."""
    white: int
    """White's wins."""


@dataclass(frozen=True, kw_only=True)
class InfoResult(Result):
    version: int
    """The version of the interface."""
    pentad: str
    """The version of Pentad."""
    threads: int
    """The threads that search together."""
    book: bool
    """Whether there is a book."""
    rungs: int
    """The highest `rung` of a search."""
    book_boards: list[BookBoard]
    """The rules and sizes of which the book has positions."""
    strategies: list[SolvedBoard]
    """Where the task `strategy` wins for Black."""
    max_request_bytes: int


@dataclass(frozen=True, kw_only=True)
class Line(Result):
    """One of the best moves."""

    move: Move
    score: int
    """0 is level, 200 is a win chance of 73%, and wins lie beyond 29,000."""
    win_chance: float
    """From 0 to 1. A draw counts half."""
    win_in: int | None
    """The plies to a forced win."""
    loss_in: int | None
    """The plies to a forced loss."""
    proved: bool
    """Whether that win or loss is proved, and not only believed."""
    line: list[Move]
    """The move and its continuation."""
    mirrors: list[Move]
    """The move's mirror images, which are just as good."""


@dataclass(frozen=True, kw_only=True)
class OpeningName(Result):
    """One of renju's 26 openings: three stones from the centre, in any mirror image."""

    code: str
    """`D1` to `D13` for the direct openings, and `I1` to `I13` for the indirect ones."""
    romaji: str
    """Such as `Kagetsu`."""
    kanji: str
    """Such as `花月`."""


@dataclass(frozen=True, kw_only=True)
class OpeningResult(Result):
    moves: list[Move]
    """The stones on the board, Black's first."""
    to_act: Seat | None
    """Nobody, once the opening is over: ordinary play goes on from `moves`."""
    black: Seat
    """The seat that holds Black for now."""
    choices: list[Choice]
    offers: list[Move]
    """The fifth moves that await White's choice."""
    squares: list[list[Move] | None]
    """For each stone that may be placed now, the corners of the square that it must lie in."""
    twins: list[list[Move]]
    """Where fifth moves may be offered now: the groups of symmetric points, each of which counts
    as one.
    """


@dataclass(frozen=True, kw_only=True)
class PlayerTotals(Result):
    """One player's games. Players without a name count as `Black` and `White`."""

    name: str
    games: int
    wins: int
    draws: int
    losses: int
    accuracy: float | None
    """The mean accuracy of the moves that were a choice, from 0 to 1."""
    choices: int
    """The number of those moves."""
    mistakes: int
    blunders: int
    missed_wins: int
    forbidden: int
    accuracy_margin: float | None
    """Half the width of the accuracy's 95% interval. It takes two games."""


@dataclass(frozen=True, kw_only=True)
class ProofNode(Result):
    """One attacking move, and the node that meets each reply. A reply needs no node if it is
    illegal, or lets the attacker win with one move.
    """

    move: Move
    """The attacker's move."""
    otherwise: int | None = None
    """The answer to every other reply."""
    replies: dict[str, int] | None = None
    """The replies that have an answer of their own."""


@dataclass(frozen=True, kw_only=True)
class ProveResult(Result):
    base64: str | None
    """The strategy's file, if the win is proved."""
    message: str
    """What was proved, or why nothing was."""


@dataclass(frozen=True, kw_only=True)
class Puzzle(Result):
    """A position in which a win was missed, and just one first move starts a win of that kind."""

    number: int
    """The number of the move that missed it."""
    kind: PuzzleKind
    """How to win."""
    line: list[Move]
    """The solution, against the longest defence."""


@dataclass(frozen=True, kw_only=True)
class Reason(Result):
    """Why a move is bad."""

    kind: ReasonKind
    """What the move does."""
    points: list[Move]
    """The stones of an unblocked row, the line of a win, or else the move itself; never empty."""
    text: str
    """The same in English, such as `allows a win by fours from g5`."""


@dataclass(frozen=True, kw_only=True)
class ReviewResult(Result):
    """The object of `pentad analyze --review --json`."""

    version: int
    """The version of this object: 2 with a setup or a pass, or else 1."""
    rule: Rule
    size: str
    moves: list[Move]
    black: str | None
    white: str | None
    result: Outcome | None
    decided_at: int | None
    """The number of the loser's move that decided the game."""
    players: Tallies
    opening_name: OpeningName | None
    opening_rule: OpeningRule | None
    set_opening: int
    """The first moves that were given."""
    book: BookExit | None
    """Null without a book."""
    unreviewed: int
    """The moves that a stop left out. They are the earliest ones."""
    puzzles: list[Puzzle]
    review: list[ReviewedMove]
    setup: Setup | None = None


@dataclass(frozen=True, kw_only=True)
class ReviewedMove(Result):
    """One move, beside the best one."""

    number: int
    """The move's number, from 1. Passes and a setup's stones have none."""
    colour: Colour
    """Who played it."""
    played: Variation
    """The move, and best play after it."""
    best: Variation
    """The best move, which may be the one played."""
    verdict: Verdict | None
    """What was wrong with the move, if anything."""
    slow_win: bool
    """Whether the move wins, or all but wins, and the best one wins much faster."""
    fast_loss: bool
    """Whether the game was lost already, and the move loses much faster or ignores the play."""
    reason: Reason | None
    """Why the move is marked, where the game has words for it."""
    better: list[Move]
    """The line of the best move, if that is worth showing in this one's place."""
    rank: int
    """The move's place among all moves, from 1. The tenth stands for all worse ones too."""
    given_away: float
    """The win chance that it gave away, from 0 to 1."""
    accuracy: float | None
    """The share of the win chance that it kept, from 0 to 1, if the move was a choice."""
    forced: bool
    """Whether it was the only block of a four."""
    standing: GameStanding
    """How the game stood for its player before the move."""
    phase: Phase
    """How the move was judged."""


@dataclass(frozen=True, kw_only=True)
class ReviewsResult(Result):
    games: list[GameReview]
    totals: Totals
    warnings: list[str]
    """What was doubtful, and the games that were passed over or not reached."""


@dataclass(frozen=True, kw_only=True)
class ScoredAction(Result):
    action: str
    kind: str
    """`place`, `swap`, `declare`, `offer` or `choose`."""
    line: list[str]
    """The actions that are expected to follow."""
    score: int
    win_chance: float
    count: int | None = None
    points: list[Move] | None = None


@dataclass(frozen=True, kw_only=True)
class SearchResult(Result, BestLine):
    """The object of `pentad analyze --json`."""

    version: int
    """The version of this object: 2 with a setup or a pass, or else 1."""
    rule: Rule
    size: str
    moves: list[Move]
    to_move: Colour
    depth: int
    """The last iteration."""
    selective_depth: int
    nodes: int
    time_ms: int
    draw_chance: float | None
    """The chance of a draw after the best move. Half of it is part of that move's `win_chance`."""
    lines: list[Line]
    """The best moves, best first; never empty."""
    setup: Setup | None = None


@dataclass(frozen=True, kw_only=True)
class Setup(Result):
    """Any stones, and the side to move."""

    to_move: Colour
    black: list[Move] | None = None
    dead: list[Move] | None = None
    """Stones that belong to neither side."""
    white: list[Move] | None = None


@dataclass(frozen=True, kw_only=True)
class SolveResult(Result):
    """The object of `pentad solve --json`, which `pentad verify` checks."""

    version: int
    """The version of this object: 2 with a setup or a pass, or else 1."""
    rule: Rule
    size: str
    position: str
    kind: Kind
    nodes: int
    result: Solution
    line: list[Move]
    """The attack against the longest defence, up to the five."""
    proof: list[ProofNode]
    """The first node is the move to play now."""
    limit: str | None = None
    """Why something is unknown: `time`, `nodes`, `memory` or `stop`."""
    proofs: list[list[ProofNode]] | None = None
    setup: Setup | None = None
    solutions: list[Case] | None = None
    """With `all`: each first move that wins, the shortest first."""
    unknown: list[Move] | None = None
    """With `all`: the moves that were not settled."""


@dataclass(frozen=True, kw_only=True)
class SolvedBoard(Result):
    """A game that Black is proved to win from the empty board."""

    rule: Rule
    size: str


@dataclass(frozen=True, kw_only=True)
class StrategyResult(Result):
    move: Move | None
    """None unless the side to move has kept to a strategy: one that `info` lists, or of
    `--book`.
    """


@dataclass(frozen=True, kw_only=True)
class StudyResult(Result):
    """The object of `pentad analyze --opening --json`."""

    version: int
    rule: Rule
    size: str
    moves: list[Move]
    opening: OpeningRule
    declared: int | None
    to_act: Colour
    depth: int
    nodes: int
    actions: list[ScoredAction]
    """The best first, each scored for the player who acts."""
    fifth_moves: list[FifthMove]
    """Before an offer: the best fifth moves, scored for Black."""


@dataclass(frozen=True, kw_only=True)
class Tallies(Result):
    black: Tally
    white: Tally


@dataclass(frozen=True, kw_only=True)
class Tally(Result):
    """How well a player played. A set opening and the moves of an opening rule do not count."""

    accuracy: float | None
    """The mean accuracy of the moves that were a choice, from 0 to 1."""
    choices: int
    """The number of those moves."""
    mistakes: int
    blunders: int
    missed_wins: int
    forbidden: int


@dataclass(frozen=True, kw_only=True)
class Totals(Result):
    """The totals of many games."""

    version: int
    """The version of this object."""
    games: int
    players: list[PlayerTotals]
    """Those with the most games first."""


@dataclass(frozen=True, kw_only=True)
class Variation(Result):
    """A move, its worth to the player who makes it, and the play that is expected to follow."""

    move: Move
    score: int
    """0 is level, 200 is a win chance of 73%, and wins lie beyond 29,000."""
    win_chance: float
    """From 0 to 1. A draw counts half."""
    win_in: int | None
    """The plies to a forced win."""
    loss_in: int | None
    """The plies to a forced loss."""
    proved: bool
    """Whether that win or loss is proved, and not only believed."""
    line: list[Move]
    """The move and its continuation."""


# The progress and the result of each task.
TASKS: dict[str, tuple[type[Result] | None, type[Result]]] = {
    "advise": (None, AdviseResult),
    "book": (None, BookResult),
    "defend": (None, DefendResult),
    "draw": (None, DrawResult),
    "info": (None, InfoResult),
    "opening": (None, OpeningResult),
    "prove": (None, ProveResult),
    "review": (ReviewedMove, ReviewResult),
    "reviews": (GameReview, ReviewsResult),
    "search": (SearchResult, SearchResult),
    "solve": (None, SolveResult),
    "strategy": (None, StrategyResult),
    "study": (None, StudyResult),
}
