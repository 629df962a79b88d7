"""A WSGI application in which each path runs out of something else."""

import json
import mmap
import os
import threading
import time
from typing import Any, Callable, Iterable

local = threading.local()


def query(sql: str) -> object:
    import psycopg2

    if not hasattr(local, "connection"):
        local.connection = psycopg2.connect(host=os.environ["DATABASE"], user="postgres")
        local.connection.autocommit = True
    with local.connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchall()


def hold_memory() -> object:
    held = b"x" * (12 << 20)
    time.sleep(0.2)
    return len(held)


def read_disk() -> object:
    file = os.open("data", os.O_RDONLY | os.O_DIRECT)
    try:
        return os.readv(file, [mmap.mmap(-1, 4096)])
    finally:
        os.close(file)


PATHS: dict[str, Callable[[], object]] = {
    "/sleep": lambda: time.sleep(0.02),
    "/compute": lambda: sorted(str(number * 7919 % 10007) for number in range(8000))[:20],
    "/memory": hold_memory,
    "/disk": read_disk,
    "/lock": lambda: query("BEGIN; UPDATE stock SET count = count + 1; SELECT pg_sleep(0.01); COMMIT; SELECT 1"),
    "/report": lambda: query("SELECT kind, count(*) FROM items GROUP BY kind"),
}


def serve(environ: dict[str, Any], start_response: Callable[..., object]) -> Iterable[bytes]:
    body = json.dumps(PATHS[environ["PATH_INFO"]]()).encode()
    start_response("200 OK", [("Content-Length", str(len(body)))])
    return [body]
