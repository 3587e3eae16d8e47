"""Every single mistake of four kinds in a task's text. Nothing here uses the product."""

import random
import re
from itertools import combinations
from typing import NamedTuple

KINDS = ("misspell a name", "drop a starting fact", "drop an ADD", "swap two arguments")

_STRIPS_KEYWORDS = {
    "start": r"Initial Situation:|初期状態:",
    "goal": r"Final Situation:|目標状態:",
    "add": r"ADD|追加リスト",
    "other": r"IF|DELETE|COST|OUTCOME|前提条件|削除リスト",
}
_STRIPS_FACT = re.compile(r"(?<![\w?-])([^\W\d][\w-]*)(?:\(([^()]*)\)|(?![\w(-]| !?=))( = \d+)?")
_PDDL_FACT = re.compile(r"\(([a-z][\w-]*)((?:\s+\??[\w][\w-]*)*)\)")
_NAME = re.compile(r"[\w][\w-]*")


class Fact(NamedTuple):
    role: str
    start: int
    end: int
    names: list  # the spans of its predicate and its arguments


class Mutant(NamedTuple):
    kind: str
    text: str
    line: int  # that was changed
    symbol: str  # the misspelt name, or the predicate of the fact that was dropped or changed
    fact: str  # as it was


def _spans(text, start, end):
    return [found.span() for found in re.compile(r"\??[\w][\w-]*").finditer(text, start, end)]


def _strips_facts(text):
    role = None
    for line in re.finditer(r"(?m)^[^#\n]+", text):
        start = line.start()
        role = role if line[0][0] == " " else None  # a header
        for name, pattern in _STRIPS_KEYWORDS.items():
            if keyword := re.compile(rf" *(?:{pattern})(?!\w)").match(text, start):
                role, start = name, keyword.end()
        for found in _STRIPS_FACT.finditer(text, start, line.end()) if role else ():
            if text[found.start() - 2 : found.start()] != "= ":
                names = _spans(text, found.start(), found.start(3) if found[3] else found.end())
                negated = text[found.start() - 1] == "!"
                yield Fact(role, found.start() - negated, found.end(), names)


def _pddl_facts(text):
    text = re.sub(";.*", lambda comment: " " * len(comment[0]), text)
    roles = {":init": "start", ":goal": "goal", ":effect": "add", ":precondition": "other"}
    for found in _PDDL_FACT.finditer(text):
        before = text[: found.start()]
        section = re.findall(r":[a-z]+", before)[-1:]
        role = {**roles, ":derived": "other"}.get(section[0]) if section else None
        if role and found[1] not in ("domain", "problem"):
            if re.search(r"\((not|when|=|increase( \(total-cost\))?)\s*$", before):
                role = "other"
            yield Fact(role, *found.span(), _spans(text, *found.span()))


def _misspelt(name, chance):
    """A character doubled, dropped, changed, or exchanged with the next."""
    mark, name = ("?", name[1:]) if name[0] == "?" else ("", name)
    while True:
        at = chance.randrange(len(name))
        other = chance.choice("abcdefghijklmnopqrstuvwxyz" if name.isascii() else "のにはを山川")
        middle = chance.choice([name[at] * 2, "", other, None])
        new = name[:at] + name[at : at + 2][::-1] + name[at + 2 :]
        new = new if middle is None else name[:at] + middle + name[at + 1 :]
        if new != name and _NAME.fullmatch(new):
            return mark + new


def mutants(text, seed=0):
    """Each name in each fact is misspelt once, at random. The other kinds are exhaustive."""
    chance, is_pddl = random.Random(seed), "(define" in text
    for fact in (_pddl_facts if is_pddl else _strips_facts)(text):
        line, written = text.count("\n", 0, fact.start) + 1, text[fact.start : fact.end]
        predicate = text[slice(*fact.names[0])]
        for start, end in fact.names:
            new = _misspelt(text[start:end], chance)
            yield Mutant(KINDS[0], text[:start] + new + text[end:], line, new, written)
        if fact.role in ("start", "add"):
            gap = "(and)" if is_pddl and fact.role == "add" else ""
            kind = KINDS[1 if fact.role == "start" else 2]
            yield Mutant(
                kind, text[: fact.start] + gap + text[fact.end :], line, predicate, written
            )
        for (a, b), (c, d) in combinations(fact.names[1:], 2):
            if text[a:b] != text[c:d]:
                swapped = text[:a] + text[c:d] + text[b:c] + text[a:b] + text[d:]
                yield Mutant(KINDS[3], swapped, line, predicate, written)


def names_the_mistake(mutant, line, message):
    """Whether a finding is on the changed line, or quotes the changed symbol as a whole name."""
    quoted = " ".join(re.findall("`([^`]*)`", message))
    return line == mutant.line or mutant.symbol in re.findall(r"\??[\w][\w-]*", quoted)


def pinpoints_the_mistake(mutant, line, message):
    """Stricter: a predicate is not enough, so it takes the line, the misspelling or the fact."""
    if mutant.kind == KINDS[0]:
        return names_the_mistake(mutant, line, message)
    return line == mutant.line or f"`{mutant.fact}`" in message
