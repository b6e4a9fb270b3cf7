"""The names of ZeroSpace's attributes, and the other words on a sheet."""

from rules.sheets.vocabulary import Vocabulary, capitalized

ATTRIBUTES = ("brawn", "agility", "reason", "perception", "willpower", "prowess", "accuracy")

VOCABULARY = Vocabulary(__package__, core=(*ATTRIBUTES, "armor", "plot points"))


trait_name = VOCABULARY.trait
"""A trait's full name: `agility` for `Agi`. An unknown trait only loses its capitals and accents."""
label = capitalized
