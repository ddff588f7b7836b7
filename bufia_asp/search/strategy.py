"""The choices that the search leaves open: its order, and which candidates it keeps."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bufia_asp.base.declarations import Options, option
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.factor import Factor

FEATURE_ORDERS = ("extension", "table", "alphabetical")
FEATURE_ORDER_HELP = "Break ties for the literal of most segments, the table's first, or by name."


@dataclass(frozen=True)
class Strategy(Options):
    """`select` may be a function of a `Candidate`, and `layers` one that gives a sort key."""

    select: str | Callable[[Any], bool] = option(
        "new",
        "Keep a candidate that bans a new form, every one, or one that bans only new forms.",
        choices=("new", "all", "disjoint"),
        function=True,
    )
    min_new: int = option(1, "How many new forms a constraint must ban.", least=1)
    layers: str | Callable[[Factor], Any] = option(
        "size",
        "Try factors in the order of their size (width plus literals), or of their width.",
        choices=("size", "width"),
        function=True,
    )
    feature_order: str = option("extension", FEATURE_ORDER_HELP, choices=FEATURE_ORDERS)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_new != 1 and self.select != "new":
            raise BufiaError("--min-new belongs to --select new; leave it out")
        if self.select == "disjoint" and callable(self.layers):
            raise BufiaError(
                "--select disjoint refines what it refuses, so it needs layers by size or width"
            )

    @property
    def exhaustive(self) -> bool:
        """Whether every candidate that bans something new is kept."""
        return self.select in ("new", "all") and self.min_new == 1
