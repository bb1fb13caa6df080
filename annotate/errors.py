"""`MinutebookError`: a fault that the user can mend, shown as one line of text."""


class MinutebookError(Exception):
    """Something that the user can mend. The message names its subject and the cause."""


def missing_extra(subject: str, extra: str) -> MinutebookError:
    return MinutebookError(f"{subject} needs the extra `{extra}`: pip install '.[{extra}]' in Minutebook's folder")
