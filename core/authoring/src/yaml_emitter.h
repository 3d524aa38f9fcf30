#pragma once

#include "farfield/authoring/yaml_value.h"

namespace farfield::yaml {

/// Lays values out as a person would: short ones on a line, lists of records as blocks. Defaults are left out.
class Emitter {
public:
    /// Pass true to write JSON syntax.
    explicit Emitter(bool json = false) : json_(json) {}

    /// Formats a string, in quotes only if some YAML reader would otherwise misread it.
    std::string text(std::string_view text) const;
    /// Formats a value on one line, in brackets.
    std::string flow(const Value& value) const;
    /// Whether a value that starts at this column is too long or too nested for one line.
    bool needsBlock(const Value& value, std::size_t column) const;

    // These return whole lines, with their line ends.
    std::string block(const Value& collection, std::size_t indent) const;
    std::string entry(const Value& value, std::size_t indent) const;
    std::string listItem(const Value& value, std::size_t indent) const;
    std::string document(const Value& root) const;

private:
    bool json_;
};

} // namespace farfield::yaml
