import pytest
from hypothesis import HealthCheck, settings

from tests import postgres

# Every property test is seeded, and none fails because the machine is busy.
settings.register_profile("riposte", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("riposte")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """The summary has a line for each place that skipped, so all that lack PostgreSQL are given one place."""
    report = yield
    if report.skipped and isinstance(report.longrepr, tuple) and report.longrepr[2].endswith(postgres.NO_SERVER):
        report.longrepr = (postgres.__file__, 1, postgres.NO_SERVER)
    return report
