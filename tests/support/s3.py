"""A real S3 server, SeaweedFS, with every port on loopback."""

import json
import socket
from contextlib import ExitStack, chdir, contextmanager

from pragsum.runtime.programs import Program
from tests.support.servers import started, wait_until

SEAWEEDFS = Program("SeaweedFS", "seaweedfs", ("seaweedfs",))
KEY, SECRET = "dummy-key", "dummy-secret"
_HOST = "127.0.0.1"
_PORTS = [
    f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
]


@contextmanager
def s3_server(folder):
    """Gives the environment in which a client finds it, and looks nowhere else."""
    with ExitStack() as held:
        ports = {
            name: held.enter_context(socket.create_server((_HOST, 0))).getsockname()[1]
            for name in _PORTS
        }
    folder.mkdir()
    keys = [{"accessKey": KEY, "secretKey": SECRET}]
    identity = {"name": "tests", "credentials": keys, "actions": ["Admin", "Read", "Write", "List"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    command = [SEAWEEDFS.ensure() / "bin" / "weed", "server", "-dir=.", "-s3", "-s3.config=s3.json"]
    command += [f"-ip={_HOST}", f"-ip.bind={_HOST}", f"-s3.ip.bind={_HOST}", "-s3.port.iceberg=0"]
    command += ["-master.peers=none", "-master.telemetry=false", "-master.volumeSizeLimitMB=16"]
    command += ["-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock", "-volume.max=32"]
    command += [f"-{name}={port}" for name, port in ports.items()]
    with chdir(folder), started(command, folder / "log") as server:
        try:
            wait_until(lambda: socket.create_connection((_HOST, ports["s3.port"])).close() is None)
            yield {
                "AWS_ENDPOINT_URL": f"http://{_HOST}:{ports['s3.port']}",
                "AWS_ACCESS_KEY_ID": KEY,
                "AWS_SECRET_ACCESS_KEY": SECRET,
                "AWS_DEFAULT_REGION": "us-east-1",
                "AWS_EC2_METADATA_DISABLED": "true",
                "AWS_CONFIG_FILE": str(folder / "none"),
                "AWS_SHARED_CREDENTIALS_FILE": str(folder / "none"),
                "NO_PROXY": _HOST,
                "no_proxy": _HOST,
            }
        finally:
            server.kill()
