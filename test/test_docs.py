import re

import pytest

from benchmarks.lab import ROOT
from docs.generate import regenerated
from saycan_ros.settings.profile import load_profile

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_tables_are_current_and_links_lead_somewhere(page):
    text = page.read_text()
    assert regenerated(text) == text, "run: python docs/generate.py"
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / target).exists(), target


def test_the_example_profile_loads(tmp_path):
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/robots.md").read_text(), re.DOTALL)
    (tmp_path / "my.yaml").write_text(example[1])
    assert load_profile(str(tmp_path / "my.yaml")).keep_out
