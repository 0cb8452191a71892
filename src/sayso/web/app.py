"""The application: guards around the API, MCP and the pages."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from sayso import __version__
from sayso.live import check_ready
from sayso.model.errors import SaysoError, UsageError
from sayso.runs import Store
from sayso.web import api, pages
from sayso.web.api.description import components
from sayso.web.config import Config
from sayso.web.guards import Guards
from sayso.web.live import LiveRuns
from sayso.web.mcp import add_mcp
from sayso.web.pool import Pool
from sayso.web.replies import explain

_SWEEP = 3600  # seconds


def create_app(config: Config) -> FastAPI:
    """It opens and migrates the store, and binds nothing. Raises SaysoError."""
    if config.live:
        check_ready(config.home)
    store = Store(config.home, config.database)
    if config.exposed and not config.public and all(key.revoked for key in store.access.all_keys()):
        store.close()
        raise UsageError(
            "a server that other machines can reach needs a key: make one with "
            "`sayso api-key create NAME --role admin`, or pass --public"
        )
    store.keyring.own()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        pool = app.state.pool = Pool(config.workers, config.waiting, config.timeout)
        live = app.state.live = LiveRuns(config.home, pool, store, config.live_per_day)
        sweeping = asyncio.create_task(_sweep(store, config.keep_days))
        try:
            async with mcp.run():
                yield
        finally:
            sweeping.cancel()
            await live.finish()
            await asyncio.to_thread(pool.close)
            store.close()

    # FastAPI's own documentation pages load scripts from a CDN.
    app = FastAPI(
        title="sayso", version=__version__, docs_url=None, redoc_url=None, lifespan=lifespan
    )
    app.state.config, app.state.store = config, store
    app.add_middleware(Guards, config=config)
    for kind in (HTTPException, RequestValidationError, SaysoError):
        app.add_exception_handler(kind, explain)

    @app.head("/healthz", include_in_schema=False)  # as many monitors ask
    @app.get("/healthz")
    def healthz() -> dict[str, str]:
        """Whether the server can reach its database. It needs no key."""
        store.get("", viewer=None)
        return {"status": "ok"}

    app.include_router(api.router)
    mcp = add_mcp(app, config)
    app.include_router(pages.router)
    app.openapi()["components"]["schemas"].update(components())
    return app


async def _sweep(store: Store, keep_days: float | None) -> None:
    while keep_days:
        try:
            await asyncio.to_thread(store.expire, keep_days)
        except SaysoError as error:
            logging.getLogger("sayso").error("old runs were not deleted: %s", error)
        await asyncio.sleep(_SWEEP)
