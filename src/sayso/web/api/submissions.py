"""What a caller sends to be judged, and whether that caller may."""

import base64
import os
from typing import Self

from fastapi import HTTPException
from pydantic import BaseModel, Field, model_validator

from sayso.checking.uploads import SUBAGENT_NAME
from sayso.runs import Store
from sayso.sources.github import parse_reference, surroundings
from sayso.web.callers import Caller, refusal
from sayso.web.config import Config
from sayso.web.judging import Job

_EXAMPLE = {"message": "All 3 tests pass.", "log": "$ pytest\n1 failed, 2 passed in 0.1s\n"}


# Unknown fields are refused, so that nobody believes that a verdict which they sent was taken.
class Check(BaseModel, frozen=True, extra="forbid", json_schema_extra={"examples": [_EXAMPLE]}):
    message: str = Field("", description="The claims. Without it, those of a session's log.")
    log: str = Field(description="A session, terminal or CI log, a JUnit report or a diff.")


class Submission(Check, frozen=True):
    """One of `log`, `file`, `pull_request` and `session`; or `export`, alone or with a log."""

    log: str = Field("", description="A session, terminal or CI log, a JUnit report or a diff.")
    file: str = Field("", description="A log's bytes in base64. They may be gzip or zstd.")
    subagents: dict[str, str] = Field(
        {}, max_length=10_000, description="Their logs, by path from the session's. Not kept."
    )
    name: str = Field("", max_length=256, description="A label, such as the file's name.")
    pull_request: str = Field("", max_length=1000, description="A URL, or OWNER/REPO#N.")
    session: str = Field("", max_length=256, description="The id of one on the server's machine.")
    export: str = Field("", description="What `sayso ledger export` printed.")
    agent: str = Field("", max_length=256, description="Whose trust the verdicts move.")

    @model_validator(mode="after")
    def _is_one_check(self) -> Self:
        given = sum(map(bool, (self.log, self.file, self.pull_request, self.session)))
        if given > 1 or not (given or self.export):
            raise ValueError("give one of a log, a file, a pull request and a session")
        if self.pull_request and (self.message.strip() or self.export):
            raise ValueError("a pull request is judged by its own description and CI")
        if self.subagents and not (self.log or self.file):
            raise ValueError("subagents go with a log or a file")
        if not all(map(SUBAGENT_NAME.fullmatch, self.subagents)):
            raise ValueError("name a subagent's log as in session/subagents/agent-ID.jsonl")
        if not self.agent.isprintable():
            raise ValueError("an agent's name must be printable")
        return self


def job_of(sent: Submission, caller: Caller, config: Config, store: Store) -> Job:
    """It blocks. Raises HTTPException or SaysoError."""
    if sent.session and not (config.personal and caller.is_admin):
        raise HTTPException(403, "this server does not offer its machine's sessions")
    needs_key = sent.pull_request or sent.export or sent.agent or sent.subagents
    if caller.role == "visitor" and needs_key:
        raise refusal(caller, "submit or admin")
    try:
        log = base64.b64decode(sent.file, validate=True) or sent.log.encode(errors="replace")
    except ValueError:
        raise HTTPException(422, "file: it is not base64") from None
    if sent.pull_request:
        parse_reference(sent.pull_request)
    return Job(
        max_size=config.max_size,
        message=sent.message if sent.message.strip() else "",
        log=log,
        subagents=sent.subagents,
        name=sent.name,
        agent=sent.agent,
        export=sent.export,
        signers=tuple(signer.key for signer in store.access.signers()) if sent.export else (),
        pull_request=sent.pull_request,
        token=_token(config) if sent.pull_request else None,
        session=sent.session,
    )


def _token(config: Config) -> str | None:
    """A shared server lends only the token that it was given, and not its owner's `gh` login."""
    return surroundings.find_token() if config.personal else os.environ.get("GITHUB_TOKEN")
