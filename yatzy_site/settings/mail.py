"""The mail server, the sender, and where members reach the operator."""

import re
from email.utils import getaddresses
from typing import Any

from environ import Env

from yatzy_site import environment, variables
from yatzy_site.variables import WrongSetting

_TLS_FROM_THE_START_PORT = 465


def _server() -> dict[str, Any]:
    address = environment.url("YATZY_EMAIL_URL", *Env.EMAIL_SCHEMES) or "consolemail://"
    config = dict(Env.email_url_config(address))
    hint = "must look like smtp+tls://user:password@host:587 or smtp+ssl://user:password@host:465."
    starts_tls, is_tls = (
        variables.yes_or_no("YATZY_EMAIL_URL", str(config.get(option, False)).lower(), hint)
        for option in ("EMAIL_USE_TLS", "EMAIL_USE_SSL")
    )
    # An option that is passed over, such as ?tls=true, would send the password in the clear.
    if config.pop("OPTIONS", None) or (address.startswith("smtp") and not config["EMAIL_HOST"]):
        raise WrongSetting("YATZY_EMAIL_URL", hint)
    if starts_tls and config["EMAIL_PORT"] == _TLS_FROM_THE_START_PORT:
        is_tls = True
    return config | {"EMAIL_USE_TLS": starts_tls and not is_tls, "EMAIL_USE_SSL": is_tls}


def _address_in(variable: str, mailbox: str) -> str:
    addresses = [address for _name, address in getaddresses([mailbox])]
    if len(addresses) != 1 or not re.fullmatch(r"[^@\s]+@[^@\s]+", addresses[0]):
        raise WrongSetting(variable, "must be one email address, such as yatzy@example.org.")
    return addresses[0]


vars().update(_server())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = variables.text("YATZY_EMAIL_FROM") or "Yatzy <yatzy@localhost>"
_address_in("YATZY_EMAIL_FROM", DEFAULT_FROM_EMAIL)
CONTACT_EMAIL = variables.text("YATZY_CONTACT_EMAIL")
if CONTACT_EMAIL:
    CONTACT_EMAIL = _address_in("YATZY_CONTACT_EMAIL", CONTACT_EMAIL)
