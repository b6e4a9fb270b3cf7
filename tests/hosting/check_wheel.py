"""The wheel, installed afresh and run from another folder. It is slow, so only `make test-wheel` runs it."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import aiohttp
import pytest

import rules
from tests.demo.process import running_demo

PROJECT = Path(__file__).parents[2]
PACKAGES = ("bot", "rules")
GM = 1


def run(*command):
    subprocess.run(command, check=True, timeout=900)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a copy, by way of the source archive, so that no earlier build's files can make up for a lack."""
    source = tmp_path_factory.mktemp("source")
    for name in PACKAGES:
        shutil.copytree(PROJECT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(PROJECT / name, source)
    run(sys.executable, "-m", "build", source)
    return next(source.glob("dist/*.whl"))


@pytest.fixture(scope="module")
def install(wheel, tmp_path_factory):
    """Makes a new virtual environment with the wheel and these extras, and returns its folder of programs."""

    def install(extras=""):
        venv = tmp_path_factory.mktemp("venv")
        run(sys.executable, "-m", "venv", venv)
        pip = (venv / "bin" / "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile")
        run(*pip, "--constraint", PROJECT / "constraints.txt", f"{wheel}{extras}")
        return venv / "bin"

    return install


@pytest.fixture(scope="module")
def plain(install):
    return install()


@pytest.fixture(scope="module")
def with_demo(install):
    return install("[demo]")


@pytest.fixture(autouse=True)
def _hide_this_tree(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


def test_it_holds_every_file_of_the_packages_and_no_other(wheel):
    source = wheel.parents[1]
    files = (each for name in PACKAGES for each in (source / name).rglob("*") if each.is_file())
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == {each.relative_to(source).as_posix() for each in files}


async def test_the_bot_makes_its_database_and_begins_a_fight_in_every_system(plain, discord, riposte):
    channels = {system: discord.add_channel() for system in rules.systems()}
    async with riposte("run", python=plain / "python") as bot:
        await bot.until_ready()
        for system, channel in channels.items():
            await discord.slash(channel, GM, "encounter start", system=system).reply()
            await discord.slash(channel, GM, "encounter add", name="Ogre", template="Thug").reply()
            assert "Ogre" in (await discord.slash(channel, GM, "encounter begin").reply()).text
        assert await bot.stop() == 0
    assert "Traceback" not in bot.output


def test_the_demo_asks_for_its_extra(plain):
    ended = subprocess.run([plain / "riposte", "demo"], capture_output=True, text=True, timeout=120, check=False)
    assert ended.returncode == 1
    assert "demo extra" in ended.stderr
    assert "Traceback" not in ended.stderr


@pytest.mark.parametrize("system", ["mage-revised", "zerospace"])
async def test_the_demo_serves_its_page(with_demo, system, tmp_path):
    demo = running_demo(with_demo / "riposte", "demo", "--system", system, folder=tmp_path)
    async with demo as url, aiohttp.ClientSession() as browser, browser.get(url) as page:
        assert "Viewing as" in await page.text()
