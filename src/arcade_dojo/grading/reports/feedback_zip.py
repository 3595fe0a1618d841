"""Name and wrap each feedback page as the platform that the work came from takes it back."""

import json
from collections.abc import Callable

from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.grading.marks.mark import Mark
from arcade_dojo.handins.lms import canvas
from arcade_dojo.handins.submission import Submission

PAGE = "feedback.html"


def reply(mark: Mark, page: bytes, as_text: Callable[[], str]) -> tuple[str, bytes]:
    """Return the name and the content of this student's entry in feedback.zip."""
    if prefix := mark.submission.claims[0].reply_prefix:
        return prefix + PAGE, page
    upload = _canvas_upload(mark.submission)
    if upload is None:
        return mark.page, page
    # Canvas shows a returned file under the name of the student's own, so it must be of that kind.
    if upload.lower().endswith(".zip"):
        return upload, zipped([(PAGE, page)], deflate=False)  # feedback.zip compresses it
    if upload.lower().endswith(".ipynb"):
        cell = {"cell_type": "raw", "metadata": {}, "source": as_text()}
        notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]}
        return upload, json.dumps(notebook).encode()
    comments = "".join(f"# {line}".rstrip() + "\n" for line in as_text().splitlines())
    return upload, comments.encode(errors="replace")


def _canvas_upload(submission: Submission) -> str | None:
    """The download's name for one of this student's files: a zip if they sent one."""
    names = [
        f"{claim.name}_{'LATE_' * claim.late}{claim.id}_{claim.upload}_{claim.filename}"
        for claim in submission.claims
        if claim.lms == canvas.LMS and claim.upload
    ]
    return min(names, key=lambda name: not name.lower().endswith(".zip"), default=None)
