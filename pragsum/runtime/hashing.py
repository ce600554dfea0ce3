"""The short hash by which a home knows content."""

from hashlib import sha256


def hash_bytes(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]
