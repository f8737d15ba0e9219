import re
import shlex

from tutor.bundled import BUNDLED

SOURCES = BUNDLED / "degree"


def test_the_bundled_degree_is_what_its_readme_command_makes(command, tmp_path, monkeypatch):
    line = re.search(r"^mdp-tutor (.*)", (SOURCES / "README.md").read_text(encoding="utf-8"), re.M)[1]
    monkeypatch.chdir(SOURCES)
    assert command(*shlex.split(line), "-o", tmp_path / "degree.yaml").status == 0
    made, bundled = (folder / "degree.yaml" for folder in (tmp_path, BUNDLED))
    assert (
        made.read_text(encoding="utf-8") == bundled.read_text(encoding="utf-8").split("\n# Added by hand")[0]
    )
