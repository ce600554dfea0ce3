"""The folders that a home reads: on this machine, or at any fsspec URL."""

import errno
import os
import re
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pragsum.documents.listing import Listing, is_ignored, list_folder, list_names
from pragsum.documents.reading import MAX_FILE_BYTES, load_bytes
from pragsum.documents.signatures import HEAD_BYTES, read_head
from pragsum.errors import PragsumError, UnavailableError, UnreadableError, UsageError
from pragsum.runtime.extras import import_extra
from pragsum.runtime.workers import extended_timeout
from resources.home.layout import Home

_URL = re.compile(r"(?:\w+::)*([a-z][\w+.-]+)://", re.IGNORECASE)
_SECRETS = re.compile(r"(?<=://).*@|\?.*", re.DOTALL)
# Other errors, such as a network share's, say nothing about the file.
_FAULTS_OF_A_FILE = (errno.EACCES, errno.ENOENT, errno.ELOOP, errno.ENAMETOOLONG)
# The stores' names for what shows that a file changed, the most reliable first.
_SIGNS_OF_CHANGE = ("etag", "lastmodified", "last_modified", "mtime", "modify", "created")
_S3 = ("s3://", "s3a://")
# These list all that is under a folder at once, and fail as a whole.
_OBJECT_STORES = ("s3", "s3a", "gs", "gcs", "az", "abfs", "abfss")
# By default, an S3 server that is down takes longer to fail than a sensor's tick may last.
_S3_LIMITS = {"connect_timeout": 5, "retries": {"total_max_attempts": 1}}


@dataclass(frozen=True)
class LocalFolder:
    path: Path

    def __str__(self) -> str:
        return str(self.path)

    def list(
        self, endings: tuple[str, ...], leave_out: Collection[Path]
    ) -> tuple[Listing, dict[str, str]]:
        """The listing, and each file's fingerprint, which starts with its size."""
        listing = list_folder(self.path, leave_out, endings)
        return listing, {name: self.fingerprint(name) for name in listing.files}

    def head(self, name: str) -> bytes:
        return read_head(self.path / name)

    def fingerprint(self, name: str) -> str:
        try:
            status = os.stat(f"{self.path}/{name}")  # noqa: PTH116 - a Path for each is slow.
        except OSError as error:
            return f"error {error.errno}"
        # The change time shows a file that was copied in with its old date.
        return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"

    def seconds_unchanged(self, fingerprint: str) -> float:
        # A share's clock may be ahead of ours.
        return abs(time.time() - int(fingerprint.rpartition(" ")[2]) / 1e9)

    def load(self, name: str, fingerprint: str) -> bytes | None:
        """None where the file has changed since it had this fingerprint."""
        try:
            data = load_bytes(self.path / name)
        except UnreadableError as error:
            cause = error.__cause__
            if self.fingerprint(name) != fingerprint:
                return None
            if isinstance(cause, OSError) and cause.errno not in _FAULTS_OF_A_FILE:
                raise UnavailableError(f"the file can't be read now ({cause.strerror})") from None
            raise
        return data if self.fingerprint(name) == fingerprint else None


@dataclass(frozen=True)
class RemoteFolder:
    """No library's message is passed on, as any may quote the URL or a key."""

    url: str

    def __str__(self) -> str:
        if "@" in self.url.partition("?")[2]:  # the end of a password, or a part of a token
            return f"{self.url.partition('://')[0]}://…"
        return _SECRETS.sub("", self.url).rstrip("/")

    def list(
        self, endings: tuple[str, ...], leave_out: Collection[Path]
    ) -> tuple[Listing, dict[str, str]]:
        closed: dict[str, str] = {}
        try:
            with self._opened("the folder") as (system, root):
                system.invalidate_cache()
                is_flat = (match := _URL.match(self.url)) and match[1] in _OBJECT_STORES
                found = _objects(system, root) if is_flat else _walk(system, root, "", closed)
                details = dict(found)
        except PragsumError as error:
            return Listing(closed={"": str(error).rstrip(".")}), {}
        listing = replace(list_names(details, endings), closed=closed)
        return listing, {name: _remote_fingerprint(details[name]) for name in listing.files}

    def head(self, name: str) -> bytes:
        with self._opened("the file") as (system, root):
            path = f"{root}/{name}"
            # A store refuses a range of an empty object.
            return bytes(
                system.cat_file(path, start=0, end=HEAD_BYTES) if system.size(path) else b""
            )

    def seconds_unchanged(self, fingerprint: str) -> float:
        """An object appears whole or not at all."""
        return float("inf")

    def load(self, name: str, fingerprint: str) -> bytes | None:
        size = fingerprint.partition(" ")[0]
        if size.isdecimal() and int(size) > MAX_FILE_BYTES:
            raise UnreadableError(
                f"the file is above the limit of {MAX_FILE_BYTES / 1e6:,.0f} MB; split it"
            )
        with self._opened("the file") as (system, root), extended_timeout():
            data = bytes(system.cat_file(f"{root}/{name}"))
        return None if size.isdecimal() and len(data) != int(size) else data

    @contextmanager
    def _opened(self, what: str) -> Iterator[tuple[Any, str]]:
        from fsspec.config import conf
        from fsspec.core import url_to_fs

        options = {}
        if self.url.startswith(_S3):
            import_extra("s3fs", "s3")
            options["config_kwargs"] = _S3_LIMITS | conf.get("s3", {}).get("config_kwargs", {})
        try:
            system, root = url_to_fs(self.url, **options)
            yield system, root.rstrip("/")
        except Exception as error:  # noqa: BLE001 - each store's library has errors of its own.
            raise UnavailableError(f"{what} can't be read ({_describe(error)})") from None


Folder = LocalFolder | RemoteFolder


def is_url(location: str) -> bool:
    return bool(_URL.match(location)) and not location.startswith("file://")


def folder_at(home: Home, location: str) -> Folder:
    if is_url(location):
        return RemoteFolder(location.rstrip("/"))
    return LocalFolder(home.resolve(location.removeprefix("file://")))


def check_protocol(url: str) -> None:
    from fsspec import available_protocols

    if (match := _URL.match(url)) and match[1] not in available_protocols():
        raise UsageError(f"fsspec knows no protocol {match[1]!r}. Try s3://BUCKET/FOLDER.")
    if url.startswith(_S3):
        import_extra("s3fs", "s3")


def _objects(system: Any, root: str) -> Iterator[tuple[str, dict[str, Any]]]:
    # A store of objects has no empty folders, so it is enough that the bucket exists.
    if not (found := system.find(root, detail=True)):
        system.ls(root.partition("/")[0])
    for path, detail in found.items():
        if not path.endswith("/"):
            yield path.removeprefix(root).lstrip("/"), detail


def _walk(
    system: Any, folder: str, prefix: str, closed: dict[str, str]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Adds to `closed` each subfolder that can't be listed, which fsspec's walk would leave out."""
    for detail in system.ls(folder, detail=True):
        path = detail["name"].rstrip("/")
        if path == folder or is_ignored(name := path.rpartition("/")[2]):
            continue
        if detail["type"] != "directory":
            yield prefix + name, detail
            continue
        try:
            yield from _walk(system, path, f"{prefix}{name}/", closed)
        except Exception as error:  # noqa: BLE001 - each store's library has errors of its own.
            closed[f"{prefix}{name}/"] = f"the folder can't be read ({_describe(error)})"


def _remote_fingerprint(detail: dict[str, Any]) -> str:
    lowered = {key.lower(): value for key, value in detail.items()}
    sign = next(filter(None, map(lowered.get, _SIGNS_OF_CHANGE)), None)
    return f"{detail.get('size')} {sign}"


def _describe(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "it doesn't exist"
    if isinstance(error, PermissionError):
        return "access was refused; check the credentials in the environment"
    if isinstance(error, ImportError):
        return "fsspec's package for this protocol is not installed"
    return f"{type(error).__name__}; check the address, the network and the credentials"
