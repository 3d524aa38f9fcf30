#pragma once

#include "farfield/formats/diagnostic.h"

// What yaml-cpp would accept wrongly, explain badly, or take too long to refuse.
namespace farfield::yaml {

inline constexpr const char* tooDeep = "lists and mappings are nested past the limit of 64 deep";

/// An unclosed quote swallows the rest of the file. `text` starts at the scalar or its anchor.
bool quoteIsUnclosed(std::string_view text);

/// The first line that shows one of the usual reasons for a file not being YAML. Odd spaces can be legal, as in a
/// quoted text, so they are blamed only for a parse that has failed.
std::optional<Diagnostic> usualSuspect(std::string_view text, bool parseFailed);

/// The line by which the dashes, colons and commas stand for more nodes than this, if they do.
std::optional<int> linePastNodes(std::string_view text, std::size_t most);

std::string plainWords(const std::string& message);

} // namespace farfield::yaml
