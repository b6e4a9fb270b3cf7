"""The figures that are our rulings, as settings."""

from rules.core.settings import ON_OFF, Setting, System

SYSTEMS = (System(name="zerospace", title="ZeroSpace"), System(name="rough-magic", title="Rough Magic"))

_FIGURES = tuple("0123456")

HOUSE_RULES = (
    Setting(name="dodge_mental", about="Mental attacks can be dodged", default="off", values=ON_OFF),
    Setting(name="heavy_wounds", about="Resisting badly costs two levels", default="on", values=ON_OFF),
    Setting(name="heavy_wound_margin", about="The failure that costs two levels", default="3", values=_FIGURES[1:]),
    Setting(name="weakened_penalty", about="Off the rolls of the weakened", default="1", values=_FIGURES),
    Setting(name="impaired_penalty", about="Off the rolls of the impaired", default="3", values=_FIGURES),
    Setting(name="exhausted_penalty", about="Off the resistance of the exhausted", default="3", values=_FIGURES),
)
