"""Lark's parser for each language's grammar.

A compiled build has it ready-made in `_generated.py`. Importing Lark and analysing the grammar
would otherwise take much of a small run's time and memory.
"""

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import cast

lazy from lark import Lark

from planner.runtime.build import COMPILED


def lark_for(language: str) -> ModuleType:
    """The module that has `Token`, `UnexpectedToken` and so on for the language's parser."""
    return import_module(f"planner.language.{language}._generated" if COMPILED else "lark")


@cache
def parser_for(language: str, transformer_class: type) -> Lark:
    lark, transformer = lark_for(language), transformer_class()
    if COMPILED:
        return cast("Lark", lark.Lark_StandAlone(transformer=transformer))
    grammar = (Path(__file__).with_name(language) / f"{language}.lark").read_text(encoding="utf-8")
    return cast("Lark", lark.Lark(grammar, parser="lalr", lexer="basic", transformer=transformer))
