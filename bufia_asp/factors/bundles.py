"""Bundles: what a factor asks of one segment."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple


class Agreement(NamedTuple):
    """A literal whose sign is a variable: `αback`, or `-αback` when `opposite`."""

    variable: str
    feature: str
    opposite: bool = False


class Bundle(NamedTuple):
    """Literals such as `"+back"`, or a list of `segments`. The empty bundle matches anything."""

    literals: tuple[str, ...] = ()
    segments: tuple[str, ...] = ()
    agreements: tuple[Agreement, ...] = ()
    complement: bool = False
    name: str = ""

    @property
    def size(self) -> int:
        return len(self.literals) + len(self.agreements) + bool(self.segments)

    def looser(self) -> Iterator["Bundle"]:
        """The bundles one step more general."""
        if self.complement or self.segments:
            yield ANY
            return
        for i in range(len(self.literals)):
            yield Bundle(self.literals[:i] + self.literals[i + 1 :], (), self.agreements)
        for i in range(len(self.agreements)):
            yield Bundle(self.literals, (), self.agreements[:i] + self.agreements[i + 1 :])

    def bind(self, values: Mapping[str, bool]) -> "Bundle":
        """The bundle with each variable set to plus (true) or minus."""
        bound = tuple(
            ("+" if values[variable] != opposite else "-") + feature
            for variable, feature, opposite in self.agreements
        )
        return self._replace(literals=self.literals + bound, agreements=())


ANY = Bundle()
EDGE = Bundle(("+wb",))
