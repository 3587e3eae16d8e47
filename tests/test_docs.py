"""The examples in the README and the docs do what they show."""

import doctest
import re
import shlex

import pytest

from commands import plan
from samples import CHECKOUT, read

PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]


def blocks(language):
    texts = (page.read_text(encoding="utf-8") for page in PAGES)
    return [block for text in texts for block in re.findall(f"```{language}\n(.*?)```", text, re.S)]


def without_times(text):
    return re.sub(r"[\d.]+ m?s\b", "TIME", text).strip()


@pytest.fixture(autouse=True)
def in_checkout(monkeypatch):
    monkeypatch.chdir(CHECKOUT)


@pytest.mark.parametrize(
    "example", re.split(r"^\$ plan ", "".join(blocks("console")), flags=re.M)[1:]
)
def test_commands(example):
    command, _, shown = example.partition("\n")
    printed = plan(*shlex.split(command)).out
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(without_times(shown), without_times(printed), flags)


@pytest.mark.parametrize("page", ["python", "gymnasium"])
def test_python(page):
    failed, tried = doctest.testfile(str(CHECKOUT / f"docs/{page}.md"), module_relative=False)
    assert (failed, tried > 5) == (0, True)


@pytest.mark.parametrize("text", blocks("strips"))
def test_tasks(text):
    assert read(text).operators
