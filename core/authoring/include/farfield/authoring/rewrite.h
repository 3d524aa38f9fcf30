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

/// Renames the key at the path, or removes it if `name` is nullopt. It works on unknown keys too. Returns nullopt if
/// the key is not written there, as when it comes from an alias.
std::optional<std::string> replaceKey(const std::string& original, const FieldPath& path,
                                      const std::optional<std::string>& name);

} // namespace farfield
