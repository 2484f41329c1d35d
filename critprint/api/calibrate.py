"""The job that prints a test sheet for a printer."""

from typing import Any

from critprint.api.jobs import CalibrateJob
from critprint.api.output import Written, pdf_path, write_alone
from critprint.press.paper import print_on
from critprint.products.calibration import flip_edge, print_calibration


def calibrate(**options: Any) -> Written:
    job = CalibrateJob(options)
    path = pdf_path(job.output, "calibrate")
    write_alone(path, print_calibration(job.sheet, job.offset, job.style))
    how = f"{print_on(job.sheet.page)}, two-sided, flipping on the {flip_edge(job.sheet)} edge"
    return Written([path], f"{path}: 1 sheet", f"Print {how}. Then follow the steps on it.")
