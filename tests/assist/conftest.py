import pytest

from tests.model_server import APIS, model_server


@pytest.fixture(params=APIS)
def server(request, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with model_server(monkeypatch, request.param) as server:
        yield server
