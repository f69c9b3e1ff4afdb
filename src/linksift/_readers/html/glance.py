"""A shortcut: most pages have no typed URL, and to tell so takes no walk from tag to tag."""

import re
from functools import cache

from ..._options import Options
from ..._prose import may_hold_links
from ..._prose.disguises import has_escapes
from ..shared.entities import decoded
from .syntax import ATTRIBUTES, COMMENT, RAW_TEXT, SPACE, raw_text_of


def may_show_links(source: str, options: Options, *, is_xhtml: bool) -> bool:
    """False only if `written_links` would find none. It looks at all the text which that sees, and some more."""
    if options.mentions:
        return True
    text = "".join(_next_text(is_xhtml).findall(source))
    text = decoded(text, 0, len(text)).text()
    return has_escapes(text) or may_hold_links(text, options)


@cache
def _next_text(is_xhtml: bool) -> re.Pattern[str]:
    """Passes over markup just as `tokens` does. Its group is the text after that, or a tag such as `<https://…>`."""
    name_end = rf"(?! [^{SPACE}/>] )"
    raw_names = "|".join(RAW_TEXT)
    is_open = "(?<! /> )" if is_xhtml else ""
    raw = "|".join(rf"(?ai:{name}) {name_end} {ATTRIBUTES} >?+ {is_open} {raw_text_of(name)}" for name in RAW_TEXT)
    return re.compile(
        rf"""(?: < (?: a [ ] href="[^"]*+" {ATTRIBUTES} > [^<]*+   # with its label
                     | (?= (?ai: {raw_names} ) ) (?: {raw} )
                     | /? [a-zA-Z] [^{SPACE}/>]*+ (?<! : ) {ATTRIBUTES} >?
                     | (?! !-- | /[a-zA-Z] ) [!?/] [^>]*+ >? )
               | {COMMENT} )*+
             ( [^<]++ | </? [a-zA-Z] [^{SPACE}/>]*+ {ATTRIBUTES} >? | <? )""",
        re.VERBOSE,
    )
