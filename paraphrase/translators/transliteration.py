"""Russian in Latin letters, as English newspapers spell names."""

import re

_LETTERS = str.maketrans(
    dict(
        zip(
            "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
            "a,b,v,g,d,e,e,zh,z,i,y,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,shch,,y,,e,yu,ya".split(","),  # noqa: SIM905
            strict=True,
        )
    )
)
_GROUPS = {"дж": "j", "ий": "y", "ый": "y", "ия": "ia", "е": "ye", "ё": "yo"}
_GROUP = re.compile("дж|(?:ий|ый|ия)$|(?:^|(?<=[ъь]))[её]")


def transliterate(word: str) -> str:
    """One word in lower case.

    >>> [transliterate(word) for word in ("ельцин", "достоевский", "джордания")]
    ['yeltsin', 'dostoevsky', 'jordania']
    """
    return _GROUP.sub(lambda group: _GROUPS[group[0]], word).translate(_LETTERS) or word
