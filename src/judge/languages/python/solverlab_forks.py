"""Makes this process a fork server, if the harness has asked for one."""

import os
import sys

LONGEST_REQUEST = 1 << 17


def serve(streams: list[int]) -> bool:
    """Returns true in each fork, which has its own files on `streams`. The server never returns."""
    number = os.environ.pop("SOLVERLAB_FORKS", None)
    if number is None:
        return False
    sockets = __import__("_socket")
    requests = sockets.socket(fileno=int(number))
    requests.send(b"0")
    while True:
        request, passed, _, _ = requests.recvmsg(LONGEST_REQUEST, sockets.CMSG_SPACE(12))
        if not request:
            os._exit(0)
        if not passed:
            _, status, used = os.wait4(int(request), 0)
            requests.send(b"%d %d" % (status, (used.ru_utime + used.ru_stime) * 1e9))
            continue
        files = memoryview(passed[0][2]).cast("i")
        child = os.fork()
        if child == 0:
            break
        # Whichever of the two gets there first, the group exists before the harness hears of it.
        try:
            os.setpgid(child, child)
        except PermissionError:
            pass
        for file in files:
            os.close(file)
        requests.send(b"%d" % child)

    os.setpgid(0, 0)
    requests.close()
    for file, stream in zip(files, streams):
        os.dup2(file, stream)
        os.close(file)
    words = os.fsdecode(request).split("\0")
    os.chdir(words[0])
    sys.argv += words[1:]
    return True
