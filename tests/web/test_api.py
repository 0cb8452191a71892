from tests.web.servers import FAILING, events


def test_the_steps_stream_and_the_run_is_saved(server):
    *steps, (last, run) = events(server.http.post("/api/run", json=FAILING))
    assert [step["step"] for _, step in steps] == ["read", "claims", "judge"]
    assert (last, run["summary"]["contradicted"]) == ("done", 1)
    assert server.http.get("/api/runs").json() == {"runs": [run], "total": 1}
    assert server.http.get("/api/audit/verify", params={"sessionId": run["session"]}).json()[
        "verified"
    ]
    assert "Report" in server.http.get("/openapi.json").json()["components"]["schemas"]
