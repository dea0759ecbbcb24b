"""Reading an environment variable as it was meant. No message repeats a value: it may be secret."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

_REFERENCE = re.compile(r"\$+\{?(\w+)\}?")
# Anything longer is a random key, and no variable's name.
_LONGEST_REFERENCE = 32
_YES = {"true", "t", "yes", "y", "on", "ok", "enabled"}
_NO = {"false", "f", "no", "n", "off", "disabled", "closed", "none"}

_known: set[str] = set()


class WrongSetting(SystemExit):
    """An exit, since Celery would print any other exception as a traceback."""

    def __init__(self, variable: str, hint: str) -> None:
        super().__init__(f"A setting is wrong: {variable} {hint}")


def verbatim(variable: str) -> str:
    """The value as it is, unless it is `$OTHER`, which stands for that variable's."""
    _known.add(variable)
    value, followed = os.environ.get(variable, ""), {variable}
    while reference := _REFERENCE.fullmatch(unquoted(value)):
        name = reference[1]
        if name in os.environ and name not in followed:
            value = os.environ[name]
            followed.add(name)
        elif len(name) <= _LONGEST_REFERENCE:
            raise WrongSetting(
                variable, "must not begin with $, unless it names a variable that is set."
            )
        else:
            break
    try:
        value.encode()
    except UnicodeError:
        raise WrongSetting(variable, "must be written in UTF-8.") from None
    return value


def unquoted(value: str) -> str:
    """Some ways to set a variable, such as `docker run --env-file`, keep the quotes around it."""
    quoted = re.fullmatch(r"""(["'])(.*)\1""", value.strip())
    return (quoted[2] if quoted else value).strip()


def text(variable: str) -> str:
    return unquoted(verbatim(variable))


def items(variable: str) -> list[str]:
    return re.findall(r"""[^\s,;"']+""", verbatim(variable))


def flag(variable: str, *, default: bool) -> bool:
    word = text(variable).lower()
    # An empty value could mean no, or the default. That is only clear where they agree.
    if variable not in os.environ or not (word or default):
        return default
    return yes_or_no(variable, word)


def yes_or_no(variable: str, word: str, hint: str = "must be true or false.") -> bool:
    with suppress(ValueError):
        return int(word) != 0
    if word not in _YES | _NO:
        raise WrongSetting(variable, hint)
    return word in _YES


def positive_number(variable: str, default: float) -> float:
    with suppress(ValueError):
        if 0 < (number := float(text(variable) or default)) <= 1000:
            return number
    raise WrongSetting(variable, "must be a number above 0 and at most 1000, such as 2 or 0.5.")


def path(variable: str) -> Path | None:
    if not (value := text(variable)):
        return None
    # An earlier release kept the quotes, and stored a site in a folder of that name.
    if os.path.exists(with_quotes := verbatim(variable).strip()):  # noqa: PTH110
        value = with_quotes
    if os.path.expanduser(value).startswith(("$", "~")):  # noqa: PTH111
        raise WrongSetting(variable, "must be a path that is written out, such as /var/lib/yatzy.")
    return Path(value).expanduser().resolve()


def misspelt() -> Iterator[tuple[str, str]]:
    """Each variable that nothing reads but that looks like a setting, with that setting."""
    for name in sorted(os.environ.keys() - _known):
        if name.upper().startswith("YATZY_"):
            for meant in get_close_matches(name.upper(), _known, n=1, cutoff=0.8):
                yield name, meant
