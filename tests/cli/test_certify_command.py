import json

import pytest

ILLS = "drill,frill,grill,krill,prill"


@pytest.fixture
def compiled(run):
    def compiled(*options):
        assert run("compile", ILLS, "--guesses", "fudgy,drill", "-o", "ills.tree.json", *options).status == 0
        return "ills.tree.json"

    return compiled


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ("", "no tree, with any opener, has a total below 11."),
        (
            "--first drill --max-guesses 4",
            "no tree that opens with drill has a total below 14 within 4 guesses.",
        ),
        (
            "--objective minimax",
            "takes fewer than 3 guesses at worst, or has a total below 11 within 3 guesses.",
        ),
        ("--objective wins --max-guesses 2", "no tree, with any opener, finds more than 4 within 2 guesses."),
        ("--avoid fudgy", "has a total below 15, among the words that may be suggested."),
    ],
)
def test_verify_says_what_is_shown(run, compiled, options, shown):
    tree = compiled(*options.split())
    assert "Wrote ills.certificate" in run("certify", tree).err
    status, out, _ = run("verify", tree, "--certificate", "ills.certificate")
    assert status == 0 and out.endswith(f"{shown}\n") and "not checked" not in out


def test_a_tree_that_claims_all_openers_for_a_proof_of_one(run, compiled, tmp_path):
    tree = tmp_path / compiled("--first", "drill")
    assert run("certify", tree, "-o", "drill").status == 0
    tree.write_text(tree.read_text().replace('"forced_first":true', '"forced_first":false'))
    assert run("verify", tree).status == 0
    status, _, err = run("verify", tree, "--certificate", "drill")
    assert status == 1 and "claims all openers, but the certificate is for drill alone" in err
    status, _, err = run("certify", tree, "-o", "all")
    assert status == 1 and "it has a total of 14, and another has a total of 11" in err
    assert not (tmp_path / "all").exists()


@pytest.mark.parametrize(("first", "options"), [("fudgy", []), ("drill", ["--for-opener"])])
def test_an_imported_tree(run, compiled, first, options):
    run("export", compiled("--first", first), "--format", "paths", "-o", "paths.txt")
    assert (
        run("import", "paths.txt", "-o", "imported.json", "--list", ILLS, "--guesses", "fudgy,drill").status
        == 0
    )
    assert run("certify", "imported.json", "-o", "proof", *options).status == 0
    report = json.loads(run("verify", "imported.json", "--certificate", "proof", "--json").out)
    assert report["certificate"]["opening"] == [first] * len(options)


def test_a_rule_of_ones_own_is_given_again(run, tmp_path):
    (tmp_path / "rules.py").write_text("def higher(guess, secret):\n    return int(secret > guess)\n")
    rule = "--feedback", "rules.py:higher"
    run("compile", "a,b,c,d,e,f,g", *rule, "-o", "tree.json")
    assert "Not checked without --feedback FILE.py:NAME: that the replies" in run("verify", "tree.json").out
    assert run("certify", "tree.json", *rule, "-o", "rules.py").status == 2
    assert run("certify", "tree.json", *rule).status == 0
    for command in ["certify"], ["verify", "--certificate", "tree.certificate"]:
        status, _, err = run(*command, "tree.json")
        assert status == 2 and "needs the tree's rule" in err
    assert "total below 17" in run("verify", "tree.json", *rule, "--certificate", "tree.certificate").out


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("certify TREE -o TREE", 2, "also an input"),
        ("certify TREE -o missing/file", 2, "cannot write"),
        ("certify TREE --jobs 0", 2, "number of jobs"),
        ("certify mastermind-4x6 --time-limit 0.001", 3, "before the certificate was complete"),
        ("verify TREE --certificate missing", 2, "cannot read 'missing'"),
        ("verify TREE --certificate TREE", 2, "is no certificate"),
        ("verify TREE --certificate TREE --jobs 0", 2, "number of jobs"),
        ("verify TREE --certificate TREE --answers wordle", 2, "the tree's own lists"),
        ("verify TREE --jobs 2", 2, "--jobs is for"),
    ],
)
def test_one_line_names_the_cause(run, compiled, command, status, cause):
    outcome = run(*command.replace("TREE", compiled()).split())
    assert outcome.status == status and cause in outcome.err.splitlines()[-1]
