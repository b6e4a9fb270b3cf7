import pytest

from tests.bot.chronicle import gather
from tests.bot.driver import open_table


@pytest.fixture
async def table(tmp_path):
    async with open_table(tmp_path) as opened:
        yield opened


@pytest.fixture
async def chronicle(table):
    await gather(table)
    return table
