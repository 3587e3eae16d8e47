"""Refuses text that the grammar takes for facts but a person may have meant otherwise."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, zip_longest

from planner.language.mistakes import Mistakes
from planner.language.model import Caution
from planner.language.strips.words import Clause, Item, WrittenOperator
from planner.runtime.budget import Budget

_HEADER_FIX = "If it is an operator's header, write IF after it, even with no conditions."
_CLAUSE_NAMES = ("if", "pre", "add", "del", "delete", "effect", "cost", "outcome")
_NEGATION_FIX = "Write `not` or `!` before a fact to negate it."
_NEGATIONS = (
    "never no non neither nor without unless except false neg negated negation minus cannot can't "
    "cant isn't isnt aren't don't dont doesn't doesnt won't lacks lacking missing absent "
    "nicht nie kein keine ohne pas jamais sans nunca sin não nao niet не нет"
)
# Words that people expect to be keywords, each with what to write instead.
_NON_KEYWORDS = {
    **dict.fromkeys(("true", "nothing", "nil", "なし", "無し"), "Write `none` for an empty list."),
    **dict.fromkeys(("then", "かつ"), "Leave it out."),
    **dict.fromkeys(("no", "false"), _NEGATION_FIX),
    "または": "Write one operator for each alternative.",
}


class ProseCheck:
    """Accepts a doubtful word only if the rest of the task also uses it as a fact."""

    def __init__(self, clauses: list[Clause], budget: Budget) -> None:
        self._budget = budget
        self._clauses = clauses
        self._lists = [clause for clause in clauses if clause.kind not in ("COST", "OUTCOME")]
        self._uses = Counter(
            _predicate(item)
            for clause in self._lists
            for item in budget.paced(clause.items)
            if item.compared is None
        )
        self._uses.update(
            (name.casefold(), len(arguments))
            for clause in self._lists
            for item in clause.items
            for _, name, arguments, value in budget.paced(item.followers)
            if value is None
        )

    def check(self, operators: list[WrittenOperator], mistakes: Mistakes) -> None:
        for clause in self._lists:
            with mistakes:
                self._check_neighbours(clause.items)
                for run in self._runs_of_bare_words(clause.items):
                    self._check_run(run)
                if clause.kind == "GOAL":
                    self._check_for_lost_header(clause, None)
        for operator in self._budget.paced(operators):
            with mistakes:
                self._check_header(operator)
                for clause, following in zip_longest(operator.clauses, operator.clauses[1:]):
                    self._check_for_lost_keyword(clause)
                    self._check_for_lost_header(clause, following)

    def lone_words(self) -> Iterator[Caution]:
        """Bare words that may be prose: used once, or only before facts in one kind of list."""
        uses: dict[str, list[tuple[Item, str]]] = {}
        for clause in self._lists:
            for item, after in zip_longest(clause.items, clause.items[1:]):
                if not item.arguments and item.compared is None:
                    leads = item.is_bare and after and after.unseparated and after.arguments
                    role = clause.kind if leads and clause.kind != "EFFECT" else ""
                    uses.setdefault(item.name.casefold(), []).append((item, role))
        added = set(self._plainly_added())
        for key, ((item, role), *others) in uses.items():
            is_suspect = all(role and role == other for _, other in others) and key not in added
            if item.is_bare and is_suspect:
                text = (
                    f"`{item.name}` is used only {'before other facts' if others else 'here'}. "
                    f"If it is no fact, start a comment with #; if it is, write `{item.name}()`"
                )
                yield Caution("used-once", text, item.word.position)

    def _plainly_added(self) -> Iterator[str]:
        """Words that are clearly added facts, as in `ADD lost`, even if nothing reads them."""
        in_outcome = False
        for clause in self._clauses:
            in_outcome = clause.kind == "OUTCOME" or (in_outcome and clause.kind != "IF")
            items = clause.items if clause.kind in ("ADD", "EFFECT") else []
            for item, after in zip_longest(items, items[1:]):
                could_be_keyword = item is not items[0] and after and after.unseparated
                if not (item.negated or could_be_keyword) and (in_outcome or not item.unseparated):
                    yield item.name.casefold()

    def _check_neighbours(self, items: list[Item]) -> None:
        """Looks for a word or a number that was meant to change the item beside it."""
        for item, after in pairwise(items):
            if item.compared and after.word.type == "NUMBER" and after.is_bare:
                if not self._are_facts_elsewhere([after]):
                    raise after.word.error(
                        f"`{after.word}` would be a fact, and no part of the value before it",
                        "Write a number in plain digits, without spaces or powers: 1000.",
                    )
            elif _negates(item, after) and item.name.casefold() not in self._proper_words:
                raise item.word.error(
                    f"`{item.word}` is not a keyword, so it would be a fact, and so would "
                    f"`{after.word}`",
                    f"{_NEGATION_FIX} If `{item.word}` is a fact, put a comma after it.",
                )

    @cached_property
    def _proper_words(self) -> set[str]:
        """The predicates that somewhere stand where they cannot negate the next fact."""
        return {
            item.name.casefold()
            for clause in self._lists
            for item, after in zip_longest(clause.items, clause.items[1:])
            if not item.arguments
            and (clause.kind == "DELETE" or not (after and _negates(item, after)))
        }

    def _runs_of_bare_words(self, items: list[Item]) -> Iterator[list[Item]]:
        run: list[Item] = []
        for item in self._budget.paced(items):
            continues = item.is_bare and item.unseparated and item.first is item.word
            if run and (not continues or item.word.starts_line):
                yield run
                run = []
            if item.is_bare:
                run.append(item)
        if run:
            yield run

    def _are_facts_elsewhere(self, items: list[Item]) -> bool:
        here = Counter(map(_predicate, items))
        return all(self._uses[predicate] > count for predicate, count in here.items())

    def _check_run(self, run: list[Item]) -> None:
        word = run[0].word
        fix = _NON_KEYWORDS.get(run[0].name.casefold())
        if not (len(run) > 1 or fix or word.leads_in) or self._are_facts_elsewhere(run):
            return
        if len(run) > 1:
            raise word.error(
                f"`{_quoted(run)}` reads as prose, not as facts",
                f"{_HEADER_FIX} If these are facts, put commas between them. "
                "A comment starts with #.",
            )
        if fix:
            raise word.error(
                f"`{word}` is not a keyword, and no fact anywhere else",
                f"{fix} If it is a fact, write `{word}()`.",
            )
        raise word.error(
            f"`{word}` is no fact anywhere else, and no part of what follows it",
            "Remove it. If it is a fact, start a new line after it. A header is plain words "
            "without punctuation, or one name with brackets, as in `pick-up(x)`.",
        )

    def _check_header(self, operator: WrittenOperator) -> None:
        first = operator.header[0]
        is_cut_off = not operator.is_bracketed or operator.clauses[0].keyword.starts_line
        if is_cut_off and not first.starts_line and self._uses[_predicate(Item(first))]:
            raise first.error(
                f"`{first}` could be the last fact of the list or the start of a header",
                "Give the operator a header that starts on a new line.",
            )

    def _check_for_lost_keyword(self, clause: Clause) -> None:
        """Looks for a word that is no fact elsewhere and is set out like a keyword."""
        keyword = clause.keyword
        for item, after in zip_longest(clause.items, clause.items[1:]):
            word = item.word
            is_aligned = (
                word.starts_line
                and word.column <= keyword.column
                and clause.items[0].word.line == keyword.line
            )
            if not item.is_bare:
                stands_out = is_aligned and item.name.casefold() in _CLAUSE_NAMES
            elif after and after.unseparated and not after.first.starts_line:
                is_shouted = word.isupper() and keyword.isupper() and not after.word.isupper()
                stands_out = is_aligned or (is_shouted and len(word) > 2)
            else:
                continue
            if stands_out and not self._are_facts_elsewhere([item]):
                raise word.error(
                    f"`{word}` stands like a keyword, but would be read as a fact of `{keyword}`",
                    "Write ADD, DELETE, EFFECT, COST or OUTCOME, and a space after it. If it is a "
                    f"fact, indent it further than `{keyword}` and put a comma after it.",
                )

    def _check_for_lost_header(self, clause: Clause, following: Clause | None) -> None:
        """Looks for a line of a list that is set out like a header."""
        lines: list[list[Item]] = []
        for item in clause.items:
            if item.first.starts_line or not lines:
                lines.append([])
            lines[-1].append(item)
        for above, line in pairwise(lines):
            item, column = line[0], line[0].first.column
            is_header_shaped = len(line) == 1 or all(member.is_bare for member in line)
            is_indented = column > clause.keyword.column
            if not is_header_shaped or is_indented or item.negated or item.compared:
                continue
            after_gap = _after_blank_line(item)
            breaks_list = after_gap or column < above[0].first.column
            heads_next_clause = after_gap and following and column < following.keyword.column
            if heads_next_clause or (breaks_list and not self._are_facts_elsewhere(line)):
                raise item.word.error(
                    f"`{_quoted(line)}` stands like a header, but no IF follows it",
                    f"{_HEADER_FIX} If it belongs to the list, indent it further than "
                    f"`{clause.keyword}`. A comment starts with #.",
                )


def _negates(item: Item, after: Item) -> bool:
    return item.is_bare and after.unseparated and item.name.casefold() in _NEGATIONS.split()


def _predicate(item: Item) -> tuple[str, int]:
    return item.name.casefold(), len(item.arguments)


def _quoted(items: list[Item]) -> str:
    return " ".join(item.word for item in items[:8]) + (" ..." if len(items) > 8 else "")


def _after_blank_line(item: Item) -> bool:
    text, line_start = item.word.source.text, item.first.start_pos - item.first.column + 1
    return not text[text.rfind("\n", 0, line_start - 1) + 1 : line_start].strip()
