"""Runs a module with discord.py pointed at the stand-in: `python launch.py PORT MODULE [ARGUMENT...]`."""

import runpy
import sys
from functools import partialmethod

import discord
import yarl

READY = "stand-in: the bot is ready"

_LOOPBACK = {"127.0.0.1", "::1", "localhost"}


def point_at(port):
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    sys.addaudithook(_stay_on_loopback)


def _stay_on_loopback(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if (host.decode() if isinstance(host, bytes) else host) not in _LOOPBACK:
        raise PermissionError(f"A test tried to reach {host}")


def _skip_start_up_waits():
    """discord.py waits five seconds between shards, and two for the last server."""

    async def identify_at_once(*_, **__):
        pass

    discord.Client.before_identify_hook = identify_at_once
    discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.1)


def _announce_readiness():
    dispatch = discord.Client.dispatch

    def announcing(client, event, /, *arguments, **options):
        dispatch(client, event, *arguments, **options)
        if event == "ready":
            print(READY)

    discord.Client.dispatch = announcing


if __name__ == "__main__":
    _, stand_in_port, module, *sys.argv[1:] = sys.argv
    point_at(int(stand_in_port))
    _skip_start_up_waits()
    _announce_readiness()
    runpy.run_module(module, run_name="__main__", alter_sys=True)
