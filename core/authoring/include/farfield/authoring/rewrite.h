#pragma once

#include "farfield/scenario/scenario.h"
#include "farfield/world/validation.h"

namespace farfield {

struct Rewritten {
    std::string bytes;
    /// False if comments or unknown keys had to go. Keep a copy of the old file then.
    bool keptAll = true;
};

/// The bytes of a file that reads as the definition, with as little as possible changed from `original`: comments,
/// order, spellings, anchors, `x-` keys, the encoding and line ends stay. Lineages must refer to `original`, so give
/// the text that was loaded, not that of a later save. An empty one gives a new file.
Rewritten rewrite(const std::string& original, const World& world);
Rewritten rewrite(const std::string& original, const Scenario& scenario);

/// For what cannot be read into a definition: gives the key at the path another name, or with none removes it. The
/// result is empty where the key is not written at that very place.
std::optional<std::string> replaceKey(const std::string& original, const FieldPath& path,
                                      const std::optional<std::string>& name);

} // namespace farfield
