import pytest
from platformdirs import user_config_path

from sayso.model.errors import InputError
from sayso.model.settings import Checks, Settings
from sayso.settings.files import find_settings
from sayso.settings.text import read_settings

RULES = ("check-stale", "test-skipped")
TEXT = """fail-on = "unbacked"
rules-off = ["check-stale"]
never-stale = ["notes/"]

[checks]
tests = ["bin/gate"]
"""
MEANT = Settings(
    fail_on="unbacked",
    rules_off=("check-stale",),
    never_stale=("notes/",),
    checks=Checks(tests=("bin/gate",)),
)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    (tmp_path / "sayso.toml").write_text(TEXT, encoding, newline=newline)
    assert find_settings(tmp_path, RULES) == MEANT


def test_pyproject_text_counts_only_with_our_table():
    text = "\ufeff[tool.sayso]\n" + TEXT.replace("[checks]", "[tool.sayso.checks]")
    assert read_settings(text, "pyproject.toml", RULES) == MEANT
    assert read_settings('[project]\nname = "sayso"', "pyproject.toml", RULES) is None
    assert read_settings("[broken", "pyproject.toml", RULES) is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('fail_on = "unbacked"', "unknown key 'fail_on': did you mean 'fail-on'?"),
        ("zebra = 1", "use checks, never-stale, rules-off, fail-on"),
        ('fail-on = "unbaked"', "did you mean 'unbacked'?"),
        ('rules-off = ["check-stail"]', "unknown rule 'check-stail': did you mean 'check-stale'?"),
        ('rules-off = "check-stale"', "Expected `array`, got `str` - at `rules-off`"),
        ('[checks]\ntest = ["x"]', "did you mean 'tests'?"),
        ('[checks]\nfail-on = "unbacked"', "move it above that heading"),
        ('[checks]\ntests = ["a && b"]', "not one simple command"),
        ('[checks]\ntests = [""]', "not one simple command"),
        ('never-stale = ["!"]', "not a valid pattern"),
        ("[tool.sayso]", "only pyproject.toml"),
        ("fail-on = ", "not valid TOML"),
    ],
)
def test_a_mistake_names_the_file_and_the_way_out(text, reason):
    with pytest.raises(InputError, match=r"^shop/sayso\.toml: ") as caught:
        read_settings(text, "shop/sayso.toml", RULES)
    assert reason in caught.value.reason


def test_the_search_goes_up_to_the_top_of_the_repository_and_no_further(tmp_path):
    write(tmp_path / "sayso.toml", TEXT)
    write(tmp_path / "shop/api/pyproject.toml", "[project]")
    assert find_settings(tmp_path / "shop/api", RULES) == Settings()
    write(tmp_path / "shop/.git", "gitdir: elsewhere")
    assert find_settings(tmp_path / "shop/api", RULES) == Settings()
    write(tmp_path / "shop/pyproject.toml", '[tool.sayso]\nfail-on = "contradicted"')
    assert find_settings(tmp_path / "shop/api", RULES) == Settings(fail_on="contradicted")
    write(tmp_path / "shop/sayso.toml", "")
    assert find_settings(tmp_path / "shop/api", RULES) == Settings()


def test_a_projects_keys_replace_the_persons(tmp_path):
    write(user_config_path("sayso", appauthor=False) / "sayso.toml", TEXT)
    assert find_settings(tmp_path, RULES) == MEANT
    write(tmp_path / "sayso.toml", "rules-off = []")
    found = find_settings(tmp_path, RULES)
    assert (found.rules_off, found.fail_on, found.checks) == ((), "unbacked", MEANT.checks)
