"""The plain data of level files and reports. Its fields are those that the command prints."""

from typing import Any, Literal, NotRequired, TypedDict

Direction = Literal["north", "east", "south", "west"]
Verdict = Literal[
    "proved", "disconnected", "unbeatable", "undecided", "softlock", "wrong-par", "trivial"
]

Entity = dict[str, Any]
"""The start, the goal, a door, an item or anything else: `type`, `x`, `y` and further fields."""


class Recipe(TypedDict):
    """All that it takes to make a level again."""

    generator: str
    revision: int
    seed: str
    params: dict[str, Any]


class Report(TypedDict):
    """A verdict and its grounds."""

    verdict: Verdict
    message: str
    witness: dict[str, Any] | None
    thorough: NotRequired[bool]
    walkable: int
    regions: int


class Solution(TypedDict):
    """What is known of a puzzle's shortest programs."""

    par: int | None
    solution: str | None
    optimal: bool
    winnable: bool | None
    least: int
    solutions: int | None
    route: int | None
    needs_functions: bool | None
    difficulty: int | None
    score: int | None
    hint: NotRequired[dict[str, Any]]


class Run(TypedDict):
    """How a program fared."""

    won: bool
    outcome: Literal["won", "fell", "stopped", "endless"]
    message: str
    length: int
    par: int | None
    commands: int
    at: dict[str, int]
    facing: Direction
    slot: dict[str, int] | None
    lights_off: int


Summary = dict[str, Any]
"""The figures of simulated games: `games`, `caught` and more."""


class Stance(TypedDict):
    """One guard, between two tiles while it moves."""

    x: float
    y: float
    z: float
    facing: Direction
    duty: Literal["patrol", "chase", "encircle", "search", "disperse", "return"]
