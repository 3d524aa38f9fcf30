#pragma once

#include "farfield/editing/design.h"
#include "farfield/world/result.h"

#include <functional>

namespace farfield {

/// One key of an item as a form shows it. It comes from the key's description, so a new key needs no form of its own.
struct Property {
    enum class Kind : std::uint8_t {
        text,
        file, ///< A text that is a path.
        folder,
        flag, ///< "true" or "false".
        choice,
        line,  ///< Its children side by side.
        group, ///< Its children under a heading.
        table, ///< Its children are rows. Setting it adds one.
        row,   ///< Its children are cells. Setting it removes it.
    };

    Kind kind = Kind::text;
    /// Its keys from the item down, as in "grid/rows/count".
    std::string id;
    std::string label;
    std::string help;
    std::string value;
    std::string unit;
    /// What an empty value means, where it may be empty.
    std::string placeholder;
    std::vector<std::string> choices;
    std::vector<Property> children;
    /// Changes the design that it was made from.
    std::function<Status(const std::string&)> set;
};

/// Those that have a meaning for the item as it is: a pool's distance shows once it is a distance pool.
std::vector<Property> propertiesOf(Design& design, const Item& item);
/// Takes the spellings of the files, and units after them. A value that is refused changes nothing.
Status assignProperty(Design& design, const Item& item, const std::string& id, const std::string& text);

// For forms over values that are not in a design.
std::vector<Property> propertiesOf(Storage& storage);
std::vector<Property> figuresOf(Override& figures);
const Property* findProperty(const std::vector<Property>& properties, const std::string& id);

} // namespace farfield
