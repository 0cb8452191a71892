"""The pages that a person sees. They are doors to the same store and roles as the API."""

from fastapi import APIRouter

router = APIRouter(include_in_schema=False)

__all__ = ["router"]
