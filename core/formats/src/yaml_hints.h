#pragma once

#include "farfield/formats/diagnostic.h"

// What yaml-cpp would accept wrongly, explain badly, or take too long to refuse.
namespace farfield::yaml {

inline constexpr const char* tooDeep = "lists and mappings are nested past the limit of 64 deep";

/// Whether a quoted scalar runs to the end of the file. `text` starts at the scalar or its anchor.
bool quoteIsUnclosed(std::string_view text);

/// The first line that shows one of the usual reasons for a file not being YAML. Odd spaces can be legal, as in a
/// quoted text, so they are blamed only for a parse that has failed.
std::optional<Diagnostic> findCommonMistake(std::string_view text, bool parseFailed);

/// Estimates the number of nodes from the punctuation, and returns the line where it passes `most`, if it does.
std::optional<int> lineOverNodeLimit(std::string_view text, std::size_t most);

/// Rewords one of yaml-cpp's messages so that it says what to fix.
std::string explainParseError(const std::string& message);

} // namespace farfield::yaml
