"""The examples in the README and the manual give what they show. In their output, ... stands for any text."""

import doctest
import re
import shlex

import pytest

from guesstree.player import load_tree, verify


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    assert found, f"{page} has no {language} example"
    return "\n".join(found)


@pytest.mark.parametrize(
    "page", ["README.md", "docs/commands.md", "docs/playing.md", "docs/import-export.md"]
)
def test_commands(run, repository, page):
    examples = re.findall(
        r"^\$ guesstree (.*)\n((?:[^$\n].*\n)*)", blocks(repository / page, "console"), re.M
    )
    assert examples
    for command, shown in examples:
        outcome = run(*shlex.split(command))
        assert outcome.status == 0, outcome.err
        assert doctest.OutputChecker().check_output(shown, outcome.out, doctest.ELLIPSIS), outcome.out


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/import-export.md"])
def test_python(repository, tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(blocks(repository / page, "pycon"), {}, page, page, 0)
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted
    assert not outcome.failed


def test_the_game_in_the_readme(run, repository):
    _, shown = blocks(repository / "README.md", "game").split("\n", 1)
    prompt = re.compile(r"^(?:Your guess|Reply to) .*?: ?(.*)\n", re.MULTILINE)
    outcome = run("play", "--time-limit", 30, typed="\n".join(prompt.findall(shown)))
    assert doctest.OutputChecker().check_output(prompt.sub("", shown), outcome.out, doctest.ELLIPSIS), (
        outcome.out
    )


def test_the_example_tree(repository, tmp_path):
    (tmp_path / "tree.json").write_text(blocks(repository / "docs/tree-format.md", "json"))
    assert verify(load_tree(tmp_path / "tree.json")).total == 5
