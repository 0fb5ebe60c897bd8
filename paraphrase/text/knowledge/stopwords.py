"""Function words of English and Russian, in lower case."""

NEGATIONS = frozenset(
    """no not never none nobody nothing nowhere neither nor without cannot
    don't doesn't didn't isn't aren't wasn't weren't won't wouldn't can't couldn't shouldn't mustn't
    haven't hasn't hadn't ain't dont doesnt didnt isnt arent wasnt werent cant couldnt wouldnt shouldnt
    не нет ни без никогда никто ничто ничего никого нигде нельзя""".split()  # noqa: SIM905
)

# Negations are left out: callers that drop them say so.
STOP_WORDS = frozenset(
    """a an the this that these those some any such each other another
    i me my mine myself we us our ours you your yours he him his himself she her hers herself
    it its itself they them their theirs themselves it's i'm he's she's that's there's we're they're
    who whom whose which what when where why how there here
    am is are was were be been being have has had having do does did doing
    will would shall should can could may might must
    of in on at by for with to from into onto about as than through during upon
    and or but if so then because while also too very just s t
    я меня мне мной мы нас нам нами ты тебя тебе тобой вы вас вам вами он его ему им нем нём него нему ним
    она ее её ей ней нее неё оно они их ими них ними себя себе собой
    мой моя мое моё мои наш наша наше наши ваш ваша ваше ваши свой своя свое своё свои своего своей своих
    этот эта это эти этого этой этом этих эту тот та то те того той том тех такой такая такое такие
    кто что где когда как какой какая какое какие который которая которое которые которого которой которых
    быть был была было были будет будут есть
    в во на с со к ко у о об обо от из за по для при про через
    и а но или да же ли бы ведь вот уже еще ещё также тоже так там тут здесь
    чтобы если чем потому поэтому""".split()  # noqa: SIM905
)
