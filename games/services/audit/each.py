"""An audit of many things of one kind, which can be shared among cores, and can leave out what has not changed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model

from .marks import Marks

# The id of what is wrong, and a sentence.
Finding = tuple[int, str]
Check = Callable[[Sequence[int]], Iterable[Finding]]


@dataclass(frozen=True)
class Each:
    # In the plural, for the progress bar.
    name: str
    # The id of everything to check, in order, with its mark.
    marks: Callable[[Marks], dict[int, int]]
    check: Check

    def __call__(self) -> Iterator[str]:
        return (sentence for _, sentence in self.check(list(self.marks(Marks()))))


def one_by_one(model: type[Model], check: Callable[[int], Iterable[str]]) -> Check:
    """It passes over a row that has been deleted since the audit began."""

    def check_all(ids: Sequence[int]) -> Iterator[Finding]:
        for pk in ids:
            try:
                yield from ((pk, sentence) for sentence in check(pk))
            except ObjectDoesNotExist:
                if model._base_manager.filter(pk=pk).exists():
                    raise

    return check_all
