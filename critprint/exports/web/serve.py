"""A server that answers with one page, from memory, and the addresses that phones reach it at."""

import os
import socket
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from ipaddress import ip_address
from socketserver import ThreadingTCPServer

HOST = "0.0.0.0"  # phones are other machines

# The request that asks the system for an interface's address, by platform.
_SIOCGIFADDR = {"linux": 0x8915, "darwin": 0xC0206921}


class PageServer(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # where it would let two servers share a port

    def __init__(self, page: bytes, port: int) -> None:
        super().__init__((HOST, port), _Handler)
        self.page = page

    @property
    def urls(self) -> list[str]:
        """The page's addresses, the likeliest first. There are none if there is no network."""
        return [f"http://{address}:{self.server_address[1]}/" for address in _own_addresses()]

    def handle_error(self, *_: object) -> None:
        """Ignores errors, because a phone that hangs up needs no message."""


class _Handler(BaseHTTPRequestHandler):
    server: PageServer
    timeout = 30

    def do_HEAD(self) -> None:
        self._send_headers()

    def do_GET(self) -> None:
        is_for_the_page = self._send_headers()
        if is_for_the_page:
            self.wfile.write(self.server.page)

    def _send_headers(self) -> bool:
        """Sends the page's headers and returns True.

        For any other path, it sends a 404 and returns False.
        """
        if self.path.partition("?")[0] not in ("/", "/index.html"):
            self.send_error(HTTPStatus.NOT_FOUND)
            return False
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(self.server.page)))
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        return True

    def log_message(self, *_: object) -> None:
        """Logs nothing, because a log would scroll the QR code out of sight."""


def _own_addresses() -> list[str]:
    """This computer's IPv4 addresses on its networks, the likeliest for a home network first."""
    found = _interface_addresses() if sys.platform in _SIOCGIFADDR else _host_name_addresses()
    usable = (
        address
        for address in map(ip_address, found)
        if not (address.is_loopback or address.is_link_local)
    )
    # Home routers hand out 192.168 or 10, and virtual machines take 172.
    return sorted(
        map(str, usable),
        key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")),
    )


def _interface_addresses() -> list[str]:
    """The address of each network interface.

    On Linux the host name often stands for 127.0.1.1 alone, and on a Mac it may not resolve.
    """
    found = []
    if sys.platform != "win32":  # which has no fcntl
        from fcntl import ioctl

        with socket.socket() as unconnected:
            for _index, name in socket.if_nameindex():
                with suppress(OSError):
                    request = name.encode().ljust(40, b"\0")  # the size of the system's record
                    answer = ioctl(unconnected, _SIOCGIFADDR[sys.platform], request)
                    # The address follows the name's 16 bytes, the family and the port.
                    found.append(socket.inet_ntoa(answer[20:24]))
    return found


def _host_name_addresses() -> list[str]:
    """The IPv4 addresses that this computer's name resolves to, or none if it does not resolve."""
    try:
        _name, _aliases, addresses = socket.gethostbyname_ex(socket.gethostname())
    except OSError:
        return []
    return addresses
