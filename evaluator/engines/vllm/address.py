"""Which servers may be sent a client's text. Decided before any connection is made."""

import ipaddress
import socket
from collections.abc import Sequence

import httpx

from evaluator.core.errors import InputError
from evaluator.core.types import Text

_NOT_LOOPBACK = Text(
    ko="{host}은(는) 이 컴퓨터의 루프백 주소가 아니어서 의뢰인의 글이 밖으로 나갈 수 있습니다. {way_out}",
    en="{host} is not a loopback address, so client text could leave this machine. {way_out}",
)
_USE_LOOPBACK = Text(ko="127.0.0.1을 쓰십시오.", en="Use 127.0.0.1.")
_ALLOW = Text(ko="허용하려면 --allow-host {host} 옵션을 붙이십시오.", en="To allow that, add --allow-host {host}.")
_BAD_ADDRESS = Text(
    ko="{flag}에는 http://127.0.0.1:8000 같은 주소만 씁니다. 키는 VLLM_API_KEY에 넣으십시오.",
    en="{flag} takes a plain address such as http://127.0.0.1:8000. A key goes in VLLM_API_KEY.",
)


def permitted_address(server: str, allow_hosts: Sequence[str]) -> httpx.URL:
    """The base address of `server`, without `/v1`, if it is on this machine or `allow_hosts` names it."""
    url = _parse(server, "--server")
    allowed = [_parse(host, "--allow-host") for host in allow_hosts]
    if not is_loopback(url.host) and not any(
        each.host == url.host and each.port in (None, url.port) for each in allowed
    ):
        way_out = _USE_LOOPBACK if url.host in ("0.0.0.0", "::") else _ALLOW.format(host=url.host)
        raise InputError("HOST_NOT_ALLOWED", _NOT_LOOPBACK.format(host=url.host, way_out=way_out))
    return url.copy_with(path=url.path.rstrip("/").removesuffix("/v1") + "/")


def _parse(address: str, flag: str) -> httpx.URL:
    """Read by the parser that will make the connection, so that the two cannot disagree about the host."""
    address = address.strip()
    if address.count(":") > 1 and not {"[", "/"} & set(address):
        address = f"[{address}]"
    try:
        url = httpx.URL(address if "://" in address else f"http://{address}")
        plain = url.host and not (url.userinfo or url.query or url.fragment) and (url.port or 0) in range(65536)
        if plain and url.scheme in ("http", "https"):
            return url
    except (httpx.InvalidURL, ValueError):
        pass
    raise InputError("BAD_ADDRESS", _BAD_ADDRESS.format(flag=flag))


def is_loopback(host: str) -> bool:
    try:
        # No other name is looked up: the look-up would itself leave the machine, and its answer can change.
        addresses = [entry[4][0] for entry in socket.getaddrinfo(host, None)] if host == "localhost" else [host]
        return all(ipaddress.ip_address(address).is_loopback for address in addresses)
    except (ValueError, OSError):
        return False
