from sayso.parsing.runners import summaries


def test_each_job_that_act_runs_is_a_stream():
    output = (
        "[CI/Unit tests] ⭐ Run Main pytest\n"
        "[CI/Unit tests]   | ===== 3 passed in 0.12s =====\n"
        "[CI/e2e       ]   | ===== 1 failed in 0.12s =====\n"
    )
    found = [(one.stream.strip(), one.outcome) for one in summaries(output)]
    assert found == [("CI/Unit tests", "passed"), ("CI/e2e", "failed")]
