"""Signing a browser in and out, and the keys under which ledger exports count."""

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel, Field

from sayso.chain.keys import PublicKey
from sayso.runs.access import SIGN_IN_DAYS
from sayso.runs.values import Signer
from sayso.web.api.description import json_of
from sayso.web.callers import SIGN_IN_COOKIE, Admin, TheStore
from sayso.web.replies import reply, set_cookie

router = APIRouter(tags=["access"])


class SignIn(BaseModel, frozen=True, extra="forbid"):
    key: str = Field(description="An API key.")


class NewSigner(BaseModel, frozen=True, extra="forbid"):
    key: str = Field(description="The line that `sayso key show` prints.")
    name: str = Field("", max_length=256, description="Whose it is.")


@router.post("/sign-in", status_code=204)
def sign_in(sent: SignIn, request: Request, response: Response, store: TheStore) -> None:
    """Set a cookie that stands for the key, until it is revoked or 30 days have passed."""
    if not (key := store.access.key_for(sent.key.strip())):
        raise HTTPException(401, "that key is unknown, or was revoked")
    set_cookie(request, response, SIGN_IN_COOKIE, store.access.sign_in(key), SIGN_IN_DAYS)


@router.post("/sign-out", status_code=204)
def sign_out(request: Request, response: Response, store: TheStore) -> None:
    if token := request.cookies.get(SIGN_IN_COOKIE):
        store.access.sign_out(token)
    response.delete_cookie(SIGN_IN_COOKIE)


@router.get("/signers", responses={200: json_of(list[Signer], "The registered keys.")})
def list_signers(_: Admin, store: TheStore) -> Response:
    return reply(store.access.signers())


@router.post("/signers", responses={200: json_of(Signer, "Registered.")})
def add_signer(sent: NewSigner, _: Admin, store: TheStore) -> Response:
    """Let the ledger exports that this public key signed count."""
    try:
        key = PublicKey.parse(sent.key.strip())
    except ValueError:
        raise HTTPException(422, "key: it is not a line of `sayso key show`") from None
    return reply(store.access.add_signer(key, sent.name))


@router.delete("/signers/{id}", status_code=204)
def remove_signer(id: str, _: Admin, store: TheStore) -> None:
    if not store.access.remove_signer(id):
        raise HTTPException(404, "no registered key has that id")
