"""The pages that a person sees. They only read: every change goes through the API."""

from fastapi import APIRouter

from sayso.web.pages import assets, check, errors, overviews, runs

router = APIRouter(include_in_schema=False)
for _part in (assets, check, runs, overviews, errors):
    router.include_router(_part.router)

__all__ = ["router"]
