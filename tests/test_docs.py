import re
import runpy
import shutil

import pytest
from support import LECTURE, ROOT, read

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = re.findall(r"```python\n(.*?)```", read(ROOT / "docs/api.md"), re.DOTALL)


def test_the_command_reference_is_current():
    page = runpy.run_path(str(ROOT / "docs/make_commands.py"))["page"]()
    assert read(ROOT / "docs/commands.md") == page, "run `make docs`"


def test_the_api_examples_run(capsys):
    shutil.copy(LECTURE, "talk.mp4")
    names = {}
    for example in EXAMPLES:
        exec(example, names)
        printed = capsys.readouterr().out
        assert all(promise in printed for promise in re.findall(r"# prints (.*)", example))
    assert "विज्ञान" in read("talk.hi.vtt")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_page_is_in_the_readme(page):
    assert page == PAGES[0] or f"(docs/{page.name})" in read(PAGES[0])


def test_every_variable_is_documented():
    sources = "".join(map(read, (ROOT / "translatish").rglob("*.py")))
    names = set(re.findall(r"TRANSLATISH_[A-Z_]+", sources + read(ROOT / "docs/commands.md")))
    assert {name for name in names if name not in read(ROOT / "docs/lines.md")} == set()
