#pragma once

#include "farfield/authoring/yaml_value.h"
#include "yaml_spans.h"

namespace farfield::yaml {

/// One item of a collection as it is to be written.
struct Planned {
    /// Its index among the items in the text; nullopt if it is new.
    std::optional<std::size_t> index;
    /// Both are null for an item that stays as it is, and `before` for a new one.
    const Value* before = nullptr;
    const Value* after = nullptr;
};

/// Decides which of a collection's written items stay, in which order, and where new ones go among them.
std::vector<Planned> plan(const Span& span, const Value& before, const Value& after);

/// A null value, used for a key that a mapping does not have.
const Value& absent();

} // namespace farfield::yaml
