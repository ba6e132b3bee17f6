"""The page and the settings in a link that a lecturer has typed or pasted."""

from difflib import get_close_matches
from urllib.parse import parse_qsl, urlsplit

from netmodels.checks import InputError

from ..sitemap import FOLDERS, FRAME_KEYS


def parse(link: str) -> tuple[str, dict[str, str]]:
    """Only the path's last part counts, so an address copied from any server serves as it is."""
    try:
        parts = urlsplit(link.strip())
    except ValueError:
        raise InputError(f"the link “{link}” is not an address.") from None
    path = parts.path.rstrip("/").rpartition("/")[2]
    if path in FOLDERS:
        return path, settings_in(parts.query)
    # The home page of a server with a base path ends in that path.
    is_pasted = parts.netloc or parts.path.endswith("/")
    if is_pasted and not get_close_matches(path, FOLDERS):
        return "", settings_in(parts.query)
    known = ", ".join(f"/{name}" for name in FOLDERS)
    raise InputError(f"there is no page /{path}. The pages are {known}.")


def settings_in(query: str) -> dict[str, str]:
    return {key: text for key, text in parse_qsl(query.lstrip("?")) if key not in FRAME_KEYS}
