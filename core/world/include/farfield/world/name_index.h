#pragma once

#include "farfield/world/text.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace farfield {

/// Finds a named item's place in its list. Of two with one name, the first is found.
class NameIndex {
public:
    NameIndex() = default;

    template <class Item>
    explicit NameIndex(const std::vector<Item>& items) {
        for (std::size_t place = 0; place < items.size(); ++place) {
            places_.emplace(items[place].name, static_cast<int>(place));
        }
    }

    std::optional<int> find(std::string_view name) const {
        const auto found = places_.find(name);
        return found == places_.end() ? std::nullopt : std::optional(found->second);
    }

    /// The first `most` names in alphabetical order.
    std::vector<std::string_view> names(std::size_t most) const {
        std::vector<std::string_view> result;
        for (auto entry = places_.begin(); entry != places_.end() && result.size() < most; ++entry) {
            result.emplace_back(entry->first);
        }
        return result;
    }

    /// "there is no region named 'cmap'; did you mean 'camp'?"
    std::string lacks(std::string_view what, std::string_view name, std::size_t mostCompared = 1000) const {
        const std::vector<std::string_view> known = names(mostCompared);
        return text::join("there is no ", what, " named ", text::quote(name),
                          known.empty() ? "; the world defines none"
                                        : "; did you mean " + text::quote(text::nearest(name, known)) + "?");
    }

private:
    std::map<std::string, int, std::less<>> places_;
};

/// For a single lookup, where an index would not pay.
template <class Item>
std::optional<int> indexOf(const std::vector<Item>& items, std::string_view name) {
    const auto found = std::find_if(items.begin(), items.end(), [name](const Item& item) { return item.name == name; });
    return found == items.end() ? std::nullopt : std::optional(static_cast<int>(found - items.begin()));
}

} // namespace farfield
