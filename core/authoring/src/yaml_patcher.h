#pragma once

#include "farfield/authoring/yaml_value.h"
#include "yaml_spans.h"

namespace farfield::yaml {

/// What becomes of an alias whose value is to change. Left alone, it may yet follow its anchor to the right value.
enum class Aliases : std::uint8_t { leave, replace };

struct Patched {
    std::string text;
    /// Every comment and unknown key, but those of list items that were deleted.
    bool keptAll = true;
};

/// Changes the text where `after` differs from `before`, which is what the text says now.
Patched patch(const Spans& spans, const Value& before, const Value& after, Aliases aliases);

} // namespace farfield::yaml
