import time

import pytest

from sayso.masking import Masker
from sayso.masking.patterns import KEYS

# Keys are put together here so that no scanner takes this file for a leak.
TAIL = "Qm7xT2vLp9Rz4KcW8nYb3HdJ6sFg1AeU5oXi"
KEY = "ghp_" + TAIL
PEM = "-----BEGIN RSA PRIVATE" + " KEY-----"

SECRETS = {
    "GitHub": ("using {} now", KEY),
    "Anthropic": ("({})", "sk-ant-api03-" + TAIL),
    "AWS": ("id {}.", "AKIA" + "A1B2C3D4E5F6G7H8"),
    "Slack": ("{}", "xoxb-" + "1234567890-" + TAIL),
    "web token": ("cookie {};", f"eyJ{TAIL}.eyJ{TAIL}.{TAIL}"),
    "bearer": ('curl -H "Authorization: Bearer {}" localhost', TAIL),
    "basic": ("Authorization: Basic {}", "YXBwOnMzY3JldA=="),
    "URL": ("postgres://app:{}@db/shop", "swordfish"),
    "curl's user": ("curl -s \\\n  -u 'app:{}' localhost", "swordfish"),
    "URL without a user": ("redis://:{}@cache", "12345"),
    "variable": ("DB_PASSWORD={} make migrate", "swordfish"),
    "quoted variable": ('export API_SECRET="{}"', "two words"),
    "after the word": ("set the token API_SECRET={} first", "swordfish"),
    "long name": ("AWS_SECRET_ACCESS_KEY={}", f"/{TAIL}+a"),
    "JSON": ('{{"password": "{}"}}', "swordfish"),
    "escaped JSON": ('{{\\"api_key\\": \\"{}\\"}}', TAIL),
    "YAML": ("token: {}\nother: 1", TAIL),
    "option": ("mysql --password={} shop", "swordfish"),
    "option and a space": ("deploy --api-token {} --yes", TAIL),
    "private key": (PEM + "\n{}\n-----END RSA PRIVATE KEY-----", TAIL),
    "private key cut short": (PEM + "\n{}", TAIL),
    "private key in a string": (PEM + "\\n{}\\n-----END", TAIL),
}


@pytest.mark.parametrize(("template", "secret"), SECRETS.values(), ids=SECRETS)
def test_only_the_secret_is_hidden(template, secret):
    text = template.format(secret)
    assert Masker().fill(text) == template.format("*" * len(secret))
    assert Masker().cut(text) == template.format("…")


@pytest.mark.parametrize(
    "text",
    [
        "token = read_token(path)",
        "token = self.tokens2.pop",
        "password: str | None",
        "privateKey: Uint8Array",
        "sort_key=a1b2c3d4e5",
        "if token == expected:",
        "API_TOKEN=$API_TOKEN make deploy",
        'SECRET="${{ secrets.DEPLOY }}"',
        "MAX_TOKENS=4096",
        "USE_TOKEN=true",
        "the token expired2day",
        "tests/test_token.py::test_v2_refresh PASSED",
        "src/auth/token.py:12: error",
        "Uses Bearer authentication.",
        "https://example.com:8080/@scope/pkg",
        "postgres://app:${PASSWORD}@db",
        "curl -u app:$PASSWORD localhost && docker run -u root:root shop",
        "task-runner-for-the-2nd-stage and sk-learn-compatible-estimators",
        "committed as 3f9c2ab41d0e5f6a7b8c9d0e1f2a3b4c5d6e7f80",
    ],
)
def test_code_and_prose_are_left_alone(text):
    assert Masker().fill(text) == text


@pytest.mark.parametrize(
    ("excerpt", "expected"),
    [
        (f"the value is {TAIL}.", "the value is …."),
        (f"x={TAIL[:9]}…", "x=…"),
        (f"…{TAIL[-9:]}, done", "…, done"),
        (f"a …{TAIL[5:20]}… b", "a …… b"),
        (f"ends in {TAIL[:12]}", "ends in …"),
        ("an unrelated… cut …elsewhere", "an unrelated… cut …elsewhere"),
    ],
)
def test_a_secret_seen_whole_is_hidden_without_its_label(excerpt, expected):
    masker = Masker()
    masker.learn(f"SERVICE_TOKEN={TAIL}")
    assert masker.cut(excerpt) == expected


def test_a_password_that_is_a_word_is_not_hidden_everywhere():
    masker = Masker()
    masker.learn("POSTGRES_PASSWORD=postgres")
    assert masker.fill("Started postgres.") == "Started postgres."


@pytest.mark.parametrize(
    "unit",
    ["sk-", "eyJ-", "://a:", "token=", "token=$", "TOKEN ", PEM, "Bearer ", "a…", "SG.-", "curl "],
)
def test_repetition_takes_linear_time(unit):
    masker = Masker()
    masker.learn(KEY)
    started = time.process_time()
    masker.cut(unit * 10_000 + "(")
    assert time.process_time() - started < 2


@pytest.mark.parametrize("prefix", KEYS)
def test_every_prefix_gets_past_the_quick_search(prefix):
    tails = (TAIL * 2, "A1" * 8, "a1" * 20, f"{TAIL}.eyJ{TAIL}", f"live_{TAIL}")
    assert "see …" in [Masker().cut(f"see {prefix}{tail}") for tail in tails]
