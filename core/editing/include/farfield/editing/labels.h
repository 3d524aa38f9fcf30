#pragma once

#include "farfield/editing/design.h"

#include <string>

// What the editor calls the keys, words and steps of the files.
namespace farfield {

/// The label of a key, by its path from the item, as in "Reuse within" for "pool/distance".
std::string labelOfKey(std::string_view path);
/// The label of one of the words that a key can have, as in "Hard disk" for "hdd".
std::string labelOfWord(std::string_view path, std::string_view word);
/// The label of a figure of a run's summary, as in "Time in holes" for "void_time".
std::string labelOfFigure(std::string_view key);

/// Spells out the keys and words of the file in a message, as in "top speed" for "top_speed". Names in quotes stay.
/// Given the design, which tells keys from names, a key in quotes becomes its label at that path.
std::string withoutKeys(std::string_view message, const FieldPath& path = {}, const Design* design = nullptr);

/// What a kind of step does, as in "Load a Region". `kind` is an index into the Step variant.
std::string_view labelOfStep(std::size_t kind);
/// A step as a sentence, as in "hiker travels through 3 points at 6 m/s".
std::string sentenceOf(const Step& step);

} // namespace farfield
