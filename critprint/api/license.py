"""The Open Game License, which must go with every copy of the rules that it covers."""

from critprint.api.output import Made, Stage
from critprint.tables.toml_file import built_in_bytes

LICENSE_FILE = "OGL.txt"


def license_text() -> str:
    return built_in_bytes(LICENSE_FILE).decode()


def write_license(stage: Stage) -> Made:
    """Stage the Open Game License beside a job's other files, and return its line of the report."""
    path = stage.write(LICENSE_FILE, built_in_bytes(LICENSE_FILE))
    return Made(
        [path], "the license, to keep with any copy that you pass on. You need not print it."
    )
