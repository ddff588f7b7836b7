"""Plugging an order, a selection rule and an engine into the search, as the settings say."""

from collections.abc import Callable, Iterator
from itertools import islice

from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.shapes import Shape
from bufia_asp.index.engine import IndexEngine
from bufia_asp.index.inventory import Inventory
from bufia_asp.index.window_index import Windows
from bufia_asp.representations.model import Space
from bufia_asp.search.allowed import AllowedForms
from bufia_asp.search.bottom_up import search
from bufia_asp.search.candidates import Engine
from bufia_asp.search.effort import require_feasible
from bufia_asp.search.literal_order import ranked_literals
from bufia_asp.search.orders import KeyOrder, SizeOrder, WidthOrder
from bufia_asp.search.selection import KeepAll, KeepByRule, KeepDisjoint, KeepNew
from bufia_asp.search.strategy import Strategy
from bufia_asp.settings import Settings

_LARGEST_BATCH = 2**16


class TierSearch:
    """The search on one tier. Making it is quick, and refuses what is past the limits."""

    def __init__(
        self,
        table: FeatureTable,
        tier_mask: int,
        space: Space,
        settings: Settings,
        strategy: Strategy,
        order: SizeOrder | None = None,
        merge: bool = False,
    ) -> None:
        self.space = space
        self.settings = settings
        self.strategy = strategy
        self.order = order or _order_of(strategy)
        merge |= strategy.select in ("new", "disjoint") and self.order.keeps_first
        ranked = ranked_literals(table, tier_mask, settings, strategy.feature_order)
        self.inventory = Inventory(
            table, tier_mask, ranked, settings.n, self.order.bundle_key, merge
        )
        require_feasible(space, self.inventory, settings.d)
        self.selection = self._selection()

    def run(self, engine: Engine) -> Iterator[Factor]:
        """The constraints, less those that the model itself makes impossible to violate."""
        found = search(
            self.space, self.inventory, engine, self.order, self.selection, self.settings.d
        )
        # Asking the model may be slow, and the caller may want just a few: so batches grow.
        size = 16
        while batch := list(islice(found, size)):
            yield from self.space.violable(batch)
            size = min(8 * size, _LARGEST_BATCH)

    def on(self, windows: Callable[[Shape], Windows]) -> Iterator[Factor]:
        return self.run(IndexEngine(self.inventory, windows, self.settings.ignore))

    def _selection(self) -> KeepAll:
        select = self.strategy.select
        if select == "disjoint" and not self.space.forms:
            raise BufiaError(
                "--select disjoint cannot be used here: any two of this model's factors can "
                "stand in one word; leave it out"
            )
        if not callable(select) and (select == "all" or not self.space.forms):
            return KeepAll()
        forms = AllowedForms(self.inventory, self.space.forms)
        if callable(select):
            return KeepByRule(forms, select)
        if select == "disjoint":
            return KeepDisjoint(forms)
        return KeepNew(forms, self.strategy.min_new)


def _order_of(strategy: Strategy) -> SizeOrder:
    if callable(strategy.layers):
        return KeyOrder(strategy.layers)
    return WidthOrder() if strategy.layers == "width" else SizeOrder()


def inventory_of(
    table: FeatureTable,
    tier_mask: int,
    settings: Settings,
    n: int | None = None,
    feature_order: str = "extension",
) -> Inventory:
    """One bundle for each class on the tier, for those who weigh factors and need no layers."""
    ranked = ranked_literals(table, tier_mask, settings, feature_order)
    return Inventory(
        table, tier_mask, ranked, settings.n if n is None else n, SizeOrder().bundle_key, True
    )
