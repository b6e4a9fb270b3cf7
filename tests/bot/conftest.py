import pytest

from tests.bot.driver import open_table


@pytest.fixture
async def table(tmp_path):
    async with open_table(tmp_path) as opened:
        yield opened
