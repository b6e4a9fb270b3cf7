import pytest

from bot.store.database import Database
from tests.postgres import fresh_postgres


@pytest.fixture(autouse=True)
def _work_in_a_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "riposte.db"


@pytest.fixture
def sqlite_url(path):
    return f"sqlite:///{path}"


@pytest.fixture
async def postgres_url():
    async with fresh_postgres() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def db(url):
    database = await Database.open(url)
    yield database
    await database.close()
