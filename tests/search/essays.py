"""Short essays that have nothing in common."""

HARBOUR = (
    "The harbour at Lindisholm was dredged in 1874 so that steamers could unload coal at any tide. "
    "Fishermen complained that the mud had smothered their oyster beds, and petitioned the admiralty. "
    "Nothing came of their letter until the railway brought a surveyor from the capital."
)
COMETS = (
    "A comet grows its tail only when sunlight begins to boil the ice off its dark crust. "
    "Halley guessed from three old sightings that one such body returns every seventy-six years. "
    "He had been dead for sixteen winters when a Saxon farmer finally spotted it again."
)
BAKERY = (
    "My aunt keeps a small bakery behind the bus station in a northern town. "
    "She gets up at four to light the ovens and knead the rye dough by hand. "
    "By noon only a few burnt rolls are left for the pigeons on her doorstep."
)
APPLES = (
    "Большинство яблонь не может плодоносить, если насекомые не принесут им пыльцу другого сорта. "
    "Поэтому садоводы весной ставят между рядами ульи, взятые напрокат у соседних пасечников. "
    "Холодный дождливый май способен оставить целую губернию без урожая антоновки."
)
