"""Lark's parser for strips.lark.

A compiled build has it ready-made in `_generated.py`. Importing Lark and analysing the grammar
would otherwise be over a third of the time, and a quarter of the memory, of a small run.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from planner.runtime.build import COMPILED

__all__ = ["Lark", "Token", "Transformer", "UnexpectedToken", "new_parser"]

if TYPE_CHECKING or not COMPILED:
    from lark import Lark, Token, Transformer, UnexpectedToken

    def new_parser(transformer: Transformer[Any, Any]) -> Lark:
        grammar = Path(__file__).with_name("strips.lark").read_text(encoding="utf-8")
        return Lark(grammar, parser="lalr", lexer="basic", transformer=transformer)
else:
    from planner.language.strips._generated import Lark, Token, Transformer, UnexpectedToken
    from planner.language.strips._generated import Lark_StandAlone as new_parser
