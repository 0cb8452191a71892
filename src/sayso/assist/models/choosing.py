"""Which model a step uses, and which key goes with it.

Only the person's own settings file is read. A maker's key goes to that maker alone; any other
endpoint gets a key only if its own table names the variable.
"""

import os
import re
from importlib.util import find_spec
from typing import Literal, NamedTuple

from sayso.assist.models.asking import Model
from sayso.assist.models.cache import Cache
from sayso.assist.models.values import Api, Destination, ModelError, no_extra
from sayso.http import origin
from sayso.model.errors import InputError
from sayso.model.settings import Endpoint
from sayso.settings.files import personal_file, personal_models
from sayso.settings.home import sayso_home

Step = Literal["extract", "judge", "live"]


class _Maker(NamedTuple):
    url: str
    key_variable: str
    url_variable: str
    context: int


_MAKERS: dict[Api, _Maker] = {
    "anthropic": _Maker(
        "https://api.anthropic.com", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", 200_000
    ),
    "openai": _Maker("https://api.openai.com/v1", "OPENAI_API_KEY", "OPENAI_BASE_URL", 128_000),
}
_UNSET = Endpoint(model="claude-sonnet-5-6")
_LOCAL_CONTEXT = 4096  # small, because some local servers cut a longer prompt without a word


def model_for(step: Step, *, cache: bool = True) -> Model:
    """The model that the person chose for the step. It opens no connection. Raises ModelError."""
    try:
        models = personal_models()
    except InputError as error:
        raise ModelError("settings", str(error)) from None
    endpoint: Endpoint = getattr(models, step) or models.default or _UNSET
    api: Api = endpoint.api or ("openai" if endpoint.url else "anthropic")
    if not find_spec(api):
        raise no_extra()
    maker = _MAKERS[api]
    url = _url(endpoint, maker)
    own = origin(url) == origin(maker.url)
    key = _key(endpoint.key_variable or (_makers_variable(maker) if own else None))
    return Model(
        Destination(api=api, url=url, model=endpoint.model, key=key, timeout=endpoint.timeout),
        context=endpoint.context or (maker.context if own else _LOCAL_CONTEXT),
        cache=Cache(sayso_home()) if cache else None,
    )


def _url(endpoint: Endpoint, maker: _Maker) -> str:
    url = (endpoint.url or maker.url).strip().rstrip("/")
    if not origin(url) or re.search(r"[?#\s\x00-\x1f\x7f]", url):
        # It is not quoted back: a misplaced secret is the likeliest mistake.
        raise ModelError(
            "settings",
            f"{personal_file()}: a model's `url` must look like https://HOST[:PORT][/PATH],"
            " with no password or query",
        )
    return url


def _makers_variable(maker: _Maker) -> str:
    # A repository can set variables, so this one is not followed. Yet where it is set, the key
    # beside it is probably a gateway's, and not meant for the maker either.
    elsewhere = os.environ.get(maker.url_variable)
    if elsewhere and origin(elsewhere) != origin(maker.url):
        raise ModelError(
            "settings",
            f"{maker.url_variable} is set, so it is unclear where {maker.key_variable} belongs:"
            f" give `url` and `key-variable` under [models.default] in {personal_file()}",
        )
    return maker.key_variable


def _key(variable: str | None) -> str:
    if variable is None:
        return ""
    key = os.environ.get(variable, "").strip()
    if not key:
        raise ModelError(
            "no-key", f"{variable} is not set: set it, or choose another model in {personal_file()}"
        )
    if not re.fullmatch(r"[!-~]+", key):
        raise ModelError("no-key", f"{variable} holds a space, or a character that is not ASCII")
    return key
