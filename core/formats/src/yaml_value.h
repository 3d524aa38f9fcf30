#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace farfield::yaml {

/// What a file is to say, apart from how it is laid out. A mapping holds all of its keys, also those left at default.
struct Value {
    enum class Kind : std::uint8_t { null, scalar, list, mapping };

    Kind kind = Kind::null;
    /// A scalar's spelling, without quotes.
    std::string text;
    /// The user's own text, which may need quotes.
    bool isText = false;
    std::vector<Value> items;

    /// In a mapping.
    std::string key;
    /// Leaving the key out says the same.
    bool isDefault = false;
    /// In a list whose items have an identity: its place in the text's list, or negative if it is new.
    std::optional<int> lineage;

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

/// No item has changed places with another. Two that are equal can still differ in their comments.
inline bool inPlace(const Value& value) {
    for (std::size_t place = 0; place < value.items.size(); ++place) {
        const Value& item = value.items[place];
        const int lineage = item.lineage.value_or(-1);
        if ((lineage >= 0 && lineage != static_cast<int>(place)) || !inPlace(item)) {
            return false;
        }
    }
    return true;
}

} // namespace farfield::yaml
