#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace farfield::yaml {

/// The content of a file, without its layout. A mapping holds all of its keys, also those left at default.
struct Value {
    enum class Kind : std::uint8_t { null, scalar, list, mapping };

    Kind kind = Kind::null;
    /// A scalar's text, without quotes.
    std::string text;
    /// The user's own text, which may need quotes.
    bool isText = false;
    std::vector<Value> items;

    /// Its key, if it is an item of a mapping.
    std::string key;
    /// The value is the default, so the key can be left out.
    bool isDefault = false;
    /// In a list whose items have an identity: its index in the text's list, or negative if it is new.
    std::optional<int> lineage;
    /// In this mapping `~` is an error, so it cannot take back a key that comes by a merge.
    bool refusesNull = false;

    const Value* find(std::string_view name) const {
        const auto found =
            std::find_if(items.begin(), items.end(), [name](const Value& item) { return item.key == name; });
        return found == items.end() ? nullptr : &*found;
    }
    bool isCollection() const { return kind == Kind::list || kind == Kind::mapping; }

    bool operator==(const Value& other) const {
        return kind == other.kind && text == other.text && key == other.key && items == other.items;
    }
};

/// Whether every list item is still at the index that it was read from. Equal items can differ in their comments.
inline bool inPlace(const Value& value) {
    for (std::size_t index = 0; index < value.items.size(); ++index) {
        const Value& item = value.items[index];
        const int lineage = item.lineage.value_or(-1);
        if ((lineage >= 0 && lineage != static_cast<int>(index)) || !inPlace(item)) {
            return false;
        }
    }
    return true;
}

} // namespace farfield::yaml
