#include "farfield/world/asset_catalog.h"

#include "farfield/world/limits.h"
#include "farfield/world/text.h"

#include <numeric>

namespace farfield {

AssetCatalog::AssetCatalog(std::vector<Asset> listed, std::shared_ptr<const AssetTable> table)
    : listed_(std::move(listed)),
      table_(std::move(table)),
      tableSize_(table_ != nullptr ? static_cast<int>(table_->assets.size()) : 0) {
    if (size() > limits::assets) {
        report({"assets"}, text::join("there are ", size(), " assets, past the limit of ", limits::assets));
    }
    indexNames();
    linkNeeds();
    linkSimpler();
}

void AssetCatalog::report(FieldPath path, std::string message) {
    if (problems_.size() < maxTableProblems) {
        problems_.push_back({Severity::error, std::move(path), std::move(message)});
    }
}

void AssetCatalog::report(int asset, std::string_view key, const std::string& message) {
    if (asset >= tableSize_) {
        report({"assets", std::to_string(asset - tableSize_), std::string(key)}, message);
    } else {
        const std::string line = table_->lines.empty() ? "" : text::join(":", table_->lines[asset]);
        report({"asset_table", "file"}, text::join(table_->file, line, ": ", message));
    }
}

void AssetCatalog::indexNames() {
    indices_.reserve(size());
    bytes_.reserve(size());
    for (int asset = 0; asset < size(); ++asset) {
        const Asset& definition = (*this)[asset];
        bytes_.push_back(definition.bytes);
        if (const auto [first, added] = indices_.emplace(definition.name, asset); !added) {
            const bool hasLine = first->second < tableSize_ && !table_->lines.empty();
            report(
                asset, "name",
                text::join("there is already an asset named ", text::quote(definition.name),
                           hasLine ? text::join(", on line ", table_->lines[first->second], " of ", table_->file) : "",
                           "; names must differ"));
        }
    }
}

void AssetCatalog::linkNeeds() {
    std::vector<std::pair<int, int>> pairs;
    if (table_ != nullptr) {
        std::vector<std::optional<int>> named;
        for (const AssetTable::Name& name : table_->names) {
            if (!named.emplace_back(find(name.text)) && problems_.size() < maxTableProblems) {
                report({"asset_table", "needs"},
                       text::join(table_->needsFile, ":", name.line, ": ", notFoundMessage(name.text)));
            }
        }
        pairs.reserve(table_->needs.size());
        for (const auto& [asset, needed] : table_->needs) {
            if (const std::optional<int> from = named[asset], to = named[needed]; from && to) {
                pairs.emplace_back(*from, *to);
            }
        }
    }
    for (int asset = tableSize_; asset < size(); ++asset) {
        for (const std::string& name : (*this)[asset].needs) {
            if (const std::optional<int> needed = find(name)) {
                pairs.emplace_back(asset, *needed);
            } else if (problems_.size() < maxTableProblems) {
                report(asset, "needs", notFoundMessage(name));
            }
        }
    }

    firstNeed_.assign(size() + 1, 0);
    for (const auto& pair : pairs) {
        ++firstNeed_[pair.first + 1];
    }
    std::partial_sum(firstNeed_.begin(), firstNeed_.end(), firstNeed_.begin());
    std::vector<std::uint32_t> next = firstNeed_;
    needs_.resize(pairs.size());
    for (const auto& [asset, needed] : pairs) {
        needs_[next[asset]++] = needed;
    }
}

void AssetCatalog::linkSimpler() {
    simpler_.resize(size());
    for (int asset = 0; asset < size(); ++asset) {
        const std::string& name = (*this)[asset].simpler;
        const std::optional<int> simpler = name.empty() ? asset : find(name);
        simpler_[asset] = simpler.value_or(asset);
        if (!simpler && problems_.size() < maxTableProblems) {
            report(asset, "simpler", notFoundMessage(name));
        }
    }
    // Each asset is walked once. A walk that meets its own mark has found a cycle.
    std::vector<int> walkedFrom(size(), -1);
    for (int start = 0; start < size(); ++start) {
        int asset = start;
        for (; walkedFrom[asset] == -1; asset = simpler_[asset]) {
            walkedFrom[asset] = start;
        }
        const Asset& last = (*this)[asset];
        if (walkedFrom[asset] == start &&
            (simpler_[asset] != asset || (!last.name.empty() && last.simpler == last.name))) {
            report(asset, "simpler", text::join("'simpler' leads from ", text::quote(last.name), " back to itself"));
            simpler_[asset] = asset;
        }
    }
}

std::optional<int> AssetCatalog::find(std::string_view name) const {
    const auto found = indices_.find(name);
    return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

std::string AssetCatalog::notFoundMessage(std::string_view name) const {
    // Of many assets, only those that start or end most like the name are compared with it.
    constexpr std::size_t maxCompared = 50;
    std::vector<std::pair<std::ptrdiff_t, std::string_view>> alike;
    alike.reserve(size());
    for (int asset = 0; asset < size(); ++asset) {
        const std::string_view other = (*this)[asset].name;
        const auto start = std::mismatch(name.begin(), name.end(), other.begin(), other.end()).first - name.begin();
        const auto end = std::mismatch(name.rbegin(), name.rend(), other.rbegin(), other.rend()).first - name.rbegin();
        alike.emplace_back(-(start + end), other);
    }
    const auto last = alike.begin() + static_cast<std::ptrdiff_t>(std::min(alike.size(), maxCompared));
    std::partial_sort(alike.begin(), last, alike.end());
    std::vector<std::string_view> known;
    std::transform(alike.begin(), last, std::back_inserter(known), [](const auto& each) { return each.second; });
    return text::join("there is no asset named ", text::quote(name),
                      known.empty() ? "; the world defines none"
                                    : "; did you mean " + text::quote(text::nearest(name, known)) + "?");
}

int AssetCatalog::simplified(int asset, int steps) const {
    for (; steps > 0 && simpler_[asset] != asset; --steps) {
        asset = simpler_[asset];
    }
    return asset;
}

std::vector<int> AssetCatalog::withNeeds(std::span<const int> assets) const {
    std::vector<int> result;
    std::vector<bool> seen(assets.empty() ? 0 : size());
    std::vector<std::pair<int, std::uint32_t>> stack; // an asset, and the next of its needs
    const auto enter = [&](int asset) {
        if (!seen[asset]) {
            seen[asset] = true;
            stack.emplace_back(asset, firstNeed_[asset]);
        }
    };
    for (const int root : assets) {
        for (enter(root); !stack.empty();) {
            if (auto& [asset, next] = stack.back(); next < firstNeed_[asset + 1]) {
                enter(needs_[next++]);
            } else {
                result.push_back(asset);
                stack.pop_back();
            }
        }
    }
    return result;
}

} // namespace farfield
