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

/// Finds a named item's index in its list. Of two with one name, the first is found.
class NameIndex {
public:
    NameIndex() = default;

    template <class Item>
    explicit NameIndex(const std::vector<Item>& items) {
        for (std::size_t index = 0; index < items.size(); ++index) {
            indices_.emplace(items[index].name, static_cast<int>(index));
        }
    }

    std::optional<int> find(std::string_view name) const {
        const auto found = indices_.find(name);
        return found == indices_.end() ? std::nullopt : std::optional(found->second);
    }

    /// The first `most` names in alphabetical order.
    std::vector<std::string_view> names(std::size_t most) const {
        std::vector<std::string_view> result;
        for (auto entry = indices_.begin(); entry != indices_.end() && result.size() < most; ++entry) {
            result.emplace_back(entry->first);
        }
        return result;
    }

    /// "there is no region named 'cmap'; did you mean 'camp'?"
    std::string notFoundMessage(std::string_view what, std::string_view name, std::size_t maxCompared = 1000) const {
        const std::vector<std::string_view> known = names(maxCompared);
        return text::join("there is no ", what, " named ", text::quote(name),
                          known.empty() ? "; the world defines none"
                                        : "; did you mean " + text::quote(text::nearest(name, known)) + "?");
    }

private:
    std::map<std::string, int, std::less<>> indices_;
};

/// Finds a named item by a linear search, for when one lookup does not justify a NameIndex.
template <class Item>
std::optional<int> indexOf(const std::vector<Item>& items, std::string_view name) {
    const auto found = std::find_if(items.begin(), items.end(), [name](const Item& item) { return item.name == name; });
    return found == items.end() ? std::nullopt : std::optional(static_cast<int>(found - items.begin()));
}

} // namespace farfield
