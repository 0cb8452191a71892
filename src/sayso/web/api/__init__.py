"""The routes under /api. They are public: add to them, and never change what one means."""

from fastapi import APIRouter, Depends
from fastapi.security import HTTPBearer

from sayso.web.api import access, audit, checks, live, runs
from sayso.web.api.description import REFUSALS

# `Guards` reads the header. This only puts it in the description.
_KEY = Depends(HTTPBearer(auto_error=False, scheme_name="key", description="An API key."))

router = APIRouter(prefix="/api", dependencies=[_KEY], responses=REFUSALS)
for _part in (checks, live, runs, audit, access):
    router.include_router(_part.router)
