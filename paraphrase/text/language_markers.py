"""Frequent words that give a language away."""

# Neither English nor Russian words, nor their usual slang, nor parts of names.
_TELLING = """
    und ist nicht ein eine einen einem einer eines ich sie wir auf für sich auch wird werden wurde
    sind nach bei aus über oder aber dass zum zur noch sehr haben habe kein keine wie vom heute
    les une sont dans avec qui que qu nous vous ils elle je cette ces été être très mais
    leur suis ont fait
    una unos está están por pero muy más esta este fue sus como también tiene cuando sobre
    che sono gli nel nella delle questo questa anche più sul sulla alla è essere molto
    não uma são você foi muito pelo pela ao é
    het een niet zijn voor ik naar ook wordt heeft aan
    och är att det inte jag på ikke jeg og som för
    się jest nie że jak oraz przez dla jsem jsou není
    bir için bu değil çok tidak untuk dengan și pentru nem egy az
    що це від який або вже був була буде
    това са със във като който която които беше този тази
"""
# These also stand in names, slang and borrowed phrases: Oscar de la Hoya, et al., en route.
_WEAK = """
    de la le el los las del der die das den des du di da dos van von zu un en et il lo se si su es al
    ne ce au im er te na con della dei y e o
    till dan dat ho ve yang com os em est para sur aux pas tout hay mit dem nur ile av ще се
"""

MARKERS = dict.fromkeys(_TELLING.split(), 2) | dict.fromkeys(_WEAK.split(), 1)

RUSSIAN_AND_ENGLISH = frozenset(
    """the and of with that this from for it are were have has been be by at not you he she they we his her
    their its who which what would can but or said says is to
    что это он она они был была были его как только еще ещё уже из или""".split()  # noqa: SIM905
)
