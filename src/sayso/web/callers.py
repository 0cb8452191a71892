"""Who is calling, and what they may do. Routes take these as FastAPI dependencies.

`Member`, `Submitter`, `Reader` and `Admin` raise 401 or 403.
`VisibleRun` is the run of the path's `{id}`, or 404. `TheStore` and `TheConfig` are the server's.
"""

from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import Depends, HTTPException, Request
from msgspec import Struct

from sayso.runs import Judged, Run, Store
from sayso.runs.access import digest_of
from sayso.runs.values import Key
from sayso.web.config import Config

SIGN_IN_COOKIE = "sayso_sign_in"
VISITOR_COOKIE = "sayso_visitor"


class Caller(Struct, frozen=True, kw_only=True):
    """On a server of one's own, without keys, everyone is an admin with no `name`."""

    role: Literal["submit", "read", "admin", "visitor"] | None = None  # None: must sign in
    name: str = ""  # of the API key
    owner: str = ""  # what its runs are saved under

    @property
    def may_submit(self) -> bool:
        return self.role in ("submit", "admin", "visitor")

    @property
    def may_read(self) -> bool:
        """Every run, the chains and trust."""
        return self.role in ("read", "admin")

    @property
    def is_admin(self) -> bool:
        return self.role == "admin"

    @property
    def viewer(self) -> str | None:
        """What the store's methods take to show only what this caller may see."""
        return None if self.may_read else self.owner or "nobody"

    def may_delete(self, run: Run, store: Store) -> bool:
        """A submitter may not: an agent would delete the verdicts that it does not like."""
        return self.is_admin or (self.role == "visitor" and store.owns(self.owner, run))

    def save(self, judged: Judged, store: Store) -> tuple[Run, bool]:
        apart = self.role == "visitor"
        return store.save(judged, owner=self.owner, submitter=self.name, own_chain=apart)

    def counted_as(self, request: Request) -> str:
        """For rate limits: the key, or else the address. A visitor can drop the cookie at will."""
        return self.owner if self.name else request.client.host if request.client else ""


def identify(request: Request, visitor: str) -> Caller:
    """It blocks. A wrong key in a header is refused even where none is needed."""
    access, config = store_of(request).access, config_of(request)
    if (header := request.headers.get("authorization")) is not None:
        scheme, _, secret = header.partition(" ")
        key = access.key_for(secret.strip()) if scheme.lower() == "bearer" else None
        return _holder(key) if key else Caller()
    if (token := request.cookies.get(SIGN_IN_COOKIE)) and (key := access.signed_in(token)):
        return _holder(key)
    if config.public:
        return Caller(role="visitor", owner=f"visitor:{digest_of(visitor)}")
    # Revoked keys count, or revoking the last one would open the server.
    return Caller() if config.exposed or access.all_keys() else Caller(role="admin")


def _holder(key: Key) -> Caller:
    return Caller(role=key.role, name=key.name, owner=f"key:{key.id}")


def store_of(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


def config_of(request: Request) -> Config:
    config: Config = request.app.state.config
    return config


def caller_of(request: Request) -> Caller:
    caller: Caller = request.state.caller  # `Guards` sets it
    return caller


def refusal(caller: Caller, needed: str) -> HTTPException:
    if caller.role in (None, "visitor"):
        detail = "this needs a valid API key: sign in, or send `Authorization: Bearer KEY`"
        return HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
    return HTTPException(403, f"this needs the role {needed}, and the key has {caller.role}")


def _needs(allowed: Callable[[Caller], bool], needed: str) -> Callable[[Request], Caller]:
    def checked(request: Request) -> Caller:
        if not allowed(caller := caller_of(request)):
            raise refusal(caller, needed)
        return caller

    return checked


TheStore = Annotated[Store, Depends(store_of)]
TheConfig = Annotated[Config, Depends(config_of)]
Member = Annotated[Caller, Depends(_needs(lambda c: c.role is not None, "any"))]
Submitter = Annotated[Caller, Depends(_needs(lambda c: c.may_submit, "submit or admin"))]
Reader = Annotated[Caller, Depends(_needs(lambda c: c.may_read, "read or admin"))]
Admin = Annotated[Caller, Depends(_needs(lambda c: c.is_admin, "admin"))]

NO_SUCH_RUN = "there is no such run: it may have been deleted, or be someone else's"


def _visible_run(id: str, caller: Member, store: TheStore) -> Run:
    if run := store.get(id, viewer=caller.viewer):
        return run
    raise HTTPException(404, NO_SUCH_RUN)


VisibleRun = Annotated[Run, Depends(_visible_run)]
