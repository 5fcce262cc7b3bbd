"""The kernel's cache and a worker's build must each notice a change to any source that they depend on."""

import ast
import shutil
from pathlib import Path

import pytest

from guesstree.compiler.runtime import cluster_worker, kernel_cache, source_digest


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A copy of the source, which the digests read in place of the real one."""
    for folder in "checker", "compiler", "player":
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(source_digest.PACKAGE / folder, tmp_path / "copy" / folder, ignore=ignored)
    monkeypatch.setattr(source_digest, "PACKAGE", tmp_path / "copy")
    return tmp_path / "copy"


@pytest.mark.parametrize(
    ("digest", "folders"),
    [
        (
            lambda: kernel_cache.digest_of(kernel_cache.SEARCH),
            ["compiler/lang", "compiler/kernels/common", "compiler/kernels/total"],
        ),
        (cluster_worker.build.__wrapped__, ["compiler", "player/rules"]),
    ],
)
def test_editing_or_renaming_any_file_changes_the_digest(package, digest, folders):
    files = [file for folder in folders for file in (package / folder).rglob("*.py")]
    assert package / "compiler/lang/lanes.py" in files
    seen = {digest()}
    for file in files:
        file.write_bytes(file.read_bytes() + b"#")
        seen.add(digest())
    files[0].rename(files[0].with_stem(files[0].stem + "_"))
    assert len(seen | {digest()}) == len(files) + 2


def test_the_build_is_the_same_in_another_place_with_other_line_endings(package):
    for file in package.rglob("*.py"):
        file.write_bytes(file.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    copied = cluster_worker.build.__wrapped__()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(source_digest, "PACKAGE", Path(source_digest.__file__).parents[2])
        assert cluster_worker.build.__wrapped__() == copied


@pytest.mark.parametrize(
    ("sources", "start"),
    [
        (kernel_cache.SOURCES, "compiler/kernels/common"),
        (cluster_worker.SOURCES, "compiler"),
        *[
            ((*kernel_cache.SOURCES, *kernel_cache.ALSO_USED.get(folder, ()), folder), folder)
            for folder in (f"compiler/kernels/{name}" for name in ("boards", "certify", "total", "wins"))
        ],
    ],
)
def test_the_code_imports_nothing_of_ours_that_its_digest_leaves_out(sources, start):
    covered, imported = set(source_digest.source_files(sources)), set()
    for file in source_digest.source_files([start]):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("guesstree."):
                path = source_digest.PACKAGE.joinpath(*node.module.split(".")[1:])
                imported.add(path / "__init__.py" if path.is_dir() else path.with_suffix(".py"))
    assert imported and imported <= covered
