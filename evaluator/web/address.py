"""Where the app listens, and the names by which a browser may ask for it."""

import ipaddress
import socket
import ssl
from dataclasses import dataclass
from pathlib import Path

import psutil

from evaluator.core.errors import InputError
from evaluator.core.types import Text

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
_NEEDS_TLS = Text(
    ko="{host}에서는 다른 컴퓨터도 접속할 수 있으므로 암호화가 필요합니다. --tls-cert와 --tls-key를 지정하십시오.",
    en="Other machines can reach {host}, so it needs TLS. Give --tls-cert and --tls-key.",
)
_NEEDS_ACCOUNTS = Text(
    ko="{host}에서는 다른 컴퓨터도 접속할 수 있으므로 계정이 필요합니다. 'evaluator accounts add 아이디'로 만드십시오.",
    en="Other machines can reach {host}, so it needs accounts. Make one with 'evaluator accounts add LOGIN'.",
)
_BAD_CERTIFICATE = Text(
    ko="{path}: 인증서와 키를 읽을 수 없습니다({cause}). 서로 맞는 PEM 파일을 지정하십시오.",
    en="{path}: the certificate and its key cannot be read ({cause}). Give PEM files that belong together.",
)
_CANNOT_LISTEN = Text(
    ko="{host}의 {port}번 포트를 열 수 없습니다({cause}). --host나 --port를 바꾸십시오.",
    en="Cannot listen on {host}, port {port} ({cause}). Give another --host or --port.",
)


@dataclass(frozen=True)
class Address:
    host: str = "127.0.0.1"
    port: int = 8710
    certificate: Path | None = None
    key: Path | None = None
    names: tuple[str, ...] = ()
    """Further names that the firm's network gives this machine."""

    @property
    def is_loopback(self) -> bool:
        ip = self._ip
        return ip.is_loopback if ip else self.host == "localhost"

    @property
    def scheme(self) -> str:
        return "https" if self.certificate else "http"

    @property
    def url(self) -> str:
        everywhere = self._ip is not None and self._ip.is_unspecified
        name = self.names[0] if self.names else socket.gethostname() if everywhere else _bracketed(self.host)
        return f"{self.scheme}://{name}:{self.port}/"

    def allowed_hosts(self) -> frozenset[str]:
        """A request for any other name is refused: it comes from a page whose own name was pointed at this machine."""
        names = [self.host, *self.names, *_LOOPBACK_NAMES]
        if not self.is_loopback:
            cards = psutil.net_if_addrs().values()
            internet = (socket.AF_INET, socket.AF_INET6)
            names += [
                socket.gethostname(),
                *(each.address for card in cards for each in card if each.family in internet),
            ]
        return frozenset(name.strip("[]").lower() for name in names)

    def require_safe(self, *, has_accounts: bool) -> None:
        if not self.is_loopback and not self.certificate:
            raise InputError("TLS_REQUIRED", _NEEDS_TLS.format(host=self.host))
        if not self.is_loopback and not has_accounts:
            raise InputError("ACCOUNTS_REQUIRED", _NEEDS_ACCOUNTS.format(host=self.host))
        if self.certificate:
            try:
                ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(self.certificate, self.key)
            except OSError as error:
                wording = _BAD_CERTIFICATE.format(path=self.certificate, cause=error.strerror)
                raise InputError("BAD_CERTIFICATE", wording) from None

    def listen(self) -> socket.socket:
        try:
            return socket.create_server(
                (self.host, self.port), family=socket.AF_INET6 if ":" in self.host else socket.AF_INET
            )
        except OSError as error:
            wording = _CANNOT_LISTEN.format(host=self.host, port=self.port, cause=error.strerror)
            raise InputError("CANNOT_LISTEN", wording) from None

    @property
    def _ip(self) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
        try:
            return ipaddress.ip_address(self.host)
        except ValueError:
            return None


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
