import doctest
import re
import subprocess
import sys

import pytest
from conftest import ROOT

import pentad


@pytest.mark.parametrize("page", ["docs/python.md", "crates/python/README.md"])
def test_the_examples_run_and_print_what_the_page_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(
        r"^```(python|pycon)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S
    )
    assert blocks
    names, runner = {}, doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for kind, code in blocks:
        if kind == "python":
            exec(code, names)
        else:
            test = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
            assert runner.run(test, clear_globs=False).failed == 0
            names = test.globs


def test_every_result_can_be_decoded():
    for kinds in pentad.results.TASKS.values():
        for kind in filter(None, kinds):
            with pytest.raises(TypeError, match="missing"):
                pentad._result.decode(kind, {})


def test_importing_needs_no_other_package_and_an_analysis_does_not_hold_up_the_exit():
    program = """
import sys, pentad
analysis = pentad.Engine().analysis(pentad.Position("h8i9j6g9"))
next(analysis)
print(sorted({"numpy", "gymnasium", "pettingzoo"} & set(sys.modules)))
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, "[]\n", "")
