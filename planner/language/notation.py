"""Conditions as text, in their task's language."""

from planner.language.model import (
    EQUALS,
    Atom,
    Binding,
    Condition,
    Junction,
    Not,
    Term,
    Variable,
    fact_text,
)


def condition_text(condition: Condition, binding: Binding, language: str) -> str:
    """Variables that the binding lacks keep their names. In `.strips` it must be a literal."""
    if isinstance(condition, Atom):
        names = [
            term if isinstance(term, str) else binding.get(term, written_name(term))
            for term in condition.terms
        ]
        if condition.predicate == EQUALS and language == "strips":
            return " = ".join(names)
        return fact_text((condition.predicate, *names), language)
    if isinstance(condition, Not):
        text = condition_text(condition.part, binding, language)
        if language == "pddl":
            return f"(not {text})"
        return text.replace(" = ", " != ") if " = " in text else f"!{text}"
    if isinstance(condition, Junction):
        parts = [condition_text(part, binding, language) for part in condition.parts]
        return f"({' '.join(['and' if condition.needs_all else 'or', *parts])})"
    variables = " ".join(map(_declaration, condition.variables))
    part = condition_text(condition.part, binding, language)
    return f"({'forall' if condition.needs_all else 'exists'} ({variables}) {part})"


def written_name(term: Term) -> str:
    """The name without the suffix that the PDDL reader gives to a variable that shadows another."""
    return term if isinstance(term, str) else term.name.partition("(")[0]


def _declaration(variable: Variable) -> str:
    types = " ".join(variable.types) or "object"
    return f"{written_name(variable)} - " + (f"(either {types})" if variable.types[1:] else types)
