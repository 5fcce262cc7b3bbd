"""The manual is true: its examples give what they show, and its links and paths lead somewhere.

In an example's output, ... stands for any text.
"""

import doctest
import os
import re
import shlex
from pathlib import Path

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


@pytest.mark.parametrize(
    "page", ["README.md", "docs/python.md", "docs/companion.md", "docs/import-export.md"]
)
def test_python(repository, tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(blocks(repository / page, "pycon"), {}, page, page, 0)
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted
    assert not outcome.failed


def test_the_game_in_the_readme(run, repository):
    command, shown = blocks(repository / "README.md", "game").split("\n", 1)
    prompt = re.compile(r"^(?:Your guess|Reply to) .*?: ?(.*)\n", re.MULTILINE)
    outcome = run(*command.split()[2:], "--time-limit", 30, typed="\n".join(prompt.findall(shown)))
    assert doctest.OutputChecker().check_output(prompt.sub("", shown), outcome.out, doctest.ELLIPSIS), (
        outcome.out
    )


def test_the_example_tree(repository, tmp_path):
    (tmp_path / "tree.json").write_text(blocks(repository / "docs/tree-format.md", "json"))
    assert verify(load_tree(tmp_path / "tree.json")).total == 5


def project_paths(root):
    """The project's own files and folders, without what is built or installed among them."""
    for folder, folders, files in os.walk(root):
        folders[:] = [
            name
            for name in folders
            if (name == ".ci" or not name.startswith("."))
            and name not in ("build", "dist", "__pycache__")
            and not Path(folder, name, "pyvenv.cfg").exists()
        ]
        yield from (Path(folder, name) for name in folders + files)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """The headings of a page, as GitHub names them in a link."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def missing_paths(page, root, paths):
    """A source path is code that names a folder, a script or a file in one of the project's folders.

    It may leave out the folders at its start, as `bounds.py` and `lang/lanes.py` do. One with capitals is a
    pattern, such as `NAME.js`.
    """
    known = {f"/{path.relative_to(root).as_posix()}" for path in paths}
    for name in re.findall(r"`([a-z_.][a-z0-9_./-]*)`", prose(page)):
        in_project = "/" in name and f"/{name.split('/')[0]}" in known
        is_source = in_project or name.endswith(("/", ".py", ".js", ".toml"))
        if is_source and not any(path.endswith(f"/{name.rstrip('/')}") for path in known):
            yield name


def dead_ends(root):
    paths = list(project_paths(root))
    pages = sorted(path for path in paths if path.suffix == ".md")
    assert root / "README.md" in pages
    return [
        f"{page.relative_to(root).as_posix()}: {name}"
        for page in pages
        for name in (*broken_links(page), *missing_paths(page, root, paths))
    ]


def test_every_link_anchor_and_source_path_leads_somewhere(repository):
    assert dead_ends(repository) == []


def test_a_dead_end_is_noticed(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/tool.py").touch()
    (tmp_path / "docs/page.md").write_text(
        "## The tool's `--flag`\n```sh\n# comment\n```\n[up](../README.md)"
    )
    (tmp_path / "README.md").write_text(
        "[a](docs/page.md#the-tools---flag) [b](https://example.org/x) `tool.py` `docs/` `words.txt`\n"
        "[c](page.md) [d](docs/page.md#comment) [e](#gone) `ool.py` `old/tool.py` `docs/gone.json` `old/`"
    )
    expected = ["page.md", "docs/page.md#comment", "#gone", "ool.py", "old/tool.py", "docs/gone.json", "old/"]
    assert dead_ends(tmp_path) == [f"README.md: {name}" for name in expected]


def test_the_readme_lists_every_page(repository):
    listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", prose(repository / "README.md"), re.MULTILINE)
    assert sorted(listed) == sorted(page.name for page in (repository / "docs").glob("*.md"))
