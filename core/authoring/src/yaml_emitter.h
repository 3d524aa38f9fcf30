#pragma once

#include "farfield/authoring/yaml_value.h"

namespace farfield::yaml {

/// Lays values out as a person would: short ones on a line, lists of records as blocks. Defaults are left out.
class Emitter {
public:
    /// JSON is for adding to a file that is JSON already.
    explicit Emitter(bool json = false) : json_(json) {}

    /// In quotes only where some YAML reader would take it for anything but this text.
    std::string text(std::string_view text) const;
    std::string flow(const Value& value) const;
    /// Whether it needs lines of its own, when it would start at this column.
    bool needsBlock(const Value& value, std::size_t column) const;

    // Whole lines, each with its end.
    std::string block(const Value& collection, std::size_t indent) const;
    std::string entry(const Value& value, std::size_t indent) const;
    std::string listItem(const Value& value, std::size_t indent) const;
    std::string document(const Value& root) const;

private:
    bool json_;
};

} // namespace farfield::yaml
