import errno
import subprocess
import sys
import zlib

import pytest

from linksift._errors import is_lack_of_memory

WITH_LITTLE_ROOM = """
import resource
from linksift._errors import is_lack_of_memory
mapped = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (mapped + 2**23, resource.getrlimit(resource.RLIMIT_AS)[1]))
print(*map(is_lack_of_memory, [ImportError(), OSError("of ctypes"), ModuleNotFoundError(), ValueError()]))
"""


def test_the_type_of_an_error_counts_and_not_its_words():
    assert is_lack_of_memory(OSError(errno.ENOMEM, "Nicht genügend Hauptspeicher"))
    assert not any(is_lack_of_memory(kind("Cannot allocate memory")) for kind in (ValueError, ImportError, zlib.error))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_library_that_fails_to_load_where_little_room_is_left_lacks_memory():
    assert subprocess.check_output([sys.executable, "-c", WITH_LITTLE_ROOM], text=True) == "True True False False\n"
