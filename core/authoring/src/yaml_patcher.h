#pragma once

#include "farfield/authoring/yaml_value.h"
#include "yaml_spans.h"

namespace farfield::yaml {

/// What to do with an alias whose value must change. If it is left, a change to its anchor may still make it right.
enum class Aliases : std::uint8_t { leave, replace };

struct Patched {
    std::string text;
    /// False if a comment or an unknown key was lost, other than with a deleted list item.
    bool keptAll = true;
};

/// Changes the text where `after` differs from `before`, which is what the text says now.
Patched patch(const Spans& spans, const Value& before, const Value& after, Aliases aliases);

} // namespace farfield::yaml
