import pytest
import pytest_asyncio

from tests.faults.host import running_host
from tests.faults.table import Table
from tests.standin import TOKEN
from tests.standin.payloads import EVERY_PERMISSION


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_host(tmp_path_factory):
    """A bot takes seconds to start, so a module's tests share one, each in channels of its own."""
    async with running_host(tmp_path_factory.mktemp("host")) as host:
        yield host


@pytest.fixture
def host(shared_host):
    """Whatever a test puts the bot through, its log gets no traceback and no token."""
    discord, bot = shared_host.discord, shared_host.bot
    earlier = len(bot.output)
    yield shared_host
    discord.faults.clear()
    discord.app_permissions = EVERY_PERMISSION
    output = bot.output[earlier:] + ("" if shared_host.bot is bot else shared_host.bot.output)
    print(output)
    assert "Traceback" not in output
    assert not [each for each in (TOKEN, *discord.interactions) if each in output]


@pytest_asyncio.fixture(loop_scope="module")
async def table(host):
    return await Table(host).begin()
