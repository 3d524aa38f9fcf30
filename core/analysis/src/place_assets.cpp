// Says which assets are in memory at one place, and for whom.
#include "place_assets.h"

#include <map>
#include <set>

namespace farfield {
namespace {

constexpr std::size_t maxListedAssets = 10;
constexpr std::size_t maxListedNames = 3;

/// Sorts the first `count` by a key, and drops the rest.
template <class Item, class Key>
void keepFirst(std::vector<Item>& items, std::size_t count, Key&& key) {
    const auto last = items.begin() + static_cast<std::ptrdiff_t>(std::min(count, items.size()));
    std::ranges::partial_sort(items, last, {}, key);
    items.erase(last, items.end());
}

class PlaceAssets {
public:
    PlaceAssets(const AnalysisInput& input, const AssetCatalog& catalog, HeavyPlace& place)
        : input_(input), catalog_(catalog), place_(place) {}

    void describe() {
        gatherSets();
        std::vector<int> roots;
        roots.reserve(named_.size());
        for (const auto& [asset, use] : named_) {
            roots.push_back(asset);
        }
        graph_ = AssetGraph(catalog_, roots, AssetGraph::Bundling::byOnlyUser);
        uses_.resize(graph_.size());
        spreadUses();

        std::vector<int> heaviest(graph_.size());
        std::iota(heaviest.begin(), heaviest.end(), 0);
        std::vector<int> rare;
        for (const int bundle : heaviest) {
            const Use& use = uses_[bundle];
            place_.assetBytes += totalBytes(bundle);
            if (use.onlySet >= 0 && use.onlySet < std::ssize(place_.cells)) {
                place_.cells[use.onlySet].assetBytes += graph_.bytes(bundle);
            }
            if (!use.listedByLod && use.objects <= HeavyPlace::fewObjects) {
                rare.push_back(bundle);
            }
        }
        place_.heaviestAssets = list(std::move(heaviest));
        place_.rareAssets = list(std::move(rare));
    }

private:
    static constexpr std::int64_t noSet = -1;
    static constexpr std::int64_t severalSets = -2;

    /// Who needs an asset or a bundle.
    struct Use {
        std::int64_t objects = 0;
        bool listedByLod = false;
        /// The one set that shares it, as an index into `sets_`.
        std::int64_t onlySet = noSet;
        /// The sets that have their own copy.
        std::int64_t copies = 0;
        /// The first set that needs it.
        std::int64_t firstSet = INT64_MAX;
        /// For a bundle: the named assets that bring it in.
        std::vector<int> neededBy{};

        void add(const Use& more) {
            objects += more.objects;
            listedByLod = listedByLod || more.listedByLod;
            firstSet = std::min(firstSet, more.firstSet);
            if (more.onlySet != noSet) {
                onlySet = onlySet == noSet || onlySet == more.onlySet ? more.onlySet : severalSets;
            }
        }
    };

    /// The cells of the patterns, in the same order, and then the other permanent cells.
    void gatherSets() {
        sets_ = place_.cells;
        // A permanent set has gone, or is listed already, if its block has one of those.
        std::set<std::tuple<int, int, EndlessCell>> inPatterns;
        for (const HeavyCell& set : sets_) {
            for (int span = set.span; span <= input_.groupings[set.grouping].definition.largestSpan(); span *= 2) {
                inPatterns.emplace(set.grouping, span, lowestCell(set.cell, span));
            }
        }
        for (const GroupingInput& grouping : input_.groupings) {
            for (const auto& [cell, lod] : grouping.permanent) {
                if (grouping.hasAssets() && !inPatterns.contains({grouping.index, grouping.span(lod), cell})) {
                    sets_.push_back({grouping.index, cell, lod, 0, 0, grouping.span(lod)});
                }
            }
        }
        for (std::int64_t set = 0; set < std::ssize(sets_); ++set) {
            const std::int64_t sharer = input_.groupings[sets_[set].grouping].sharesAssets() ? set : noSet;
            forEachNamed(sets_[set], [&](int asset, std::uint32_t objects) {
                named_[asset].add(
                    {.objects = objects, .listedByLod = objects == 0, .onlySet = sharer, .firstSet = set});
            });
        }
    }

    template <class Visit>
    void forEachNamed(const HeavyCell& set, Visit&& visit) const {
        const GroupingInput& grouping = input_.groupings[set.grouping];
        grouping.forEachNamedAsset(set.lod, grouping.grid.gridCell(set.cell), visit);
    }

    void spreadUses() {
        BundleWalk walk(graph_);
        for (const auto& named : named_) {
            walk.restart();
            walk.from(std::array{graph_.bundleOf(named.first)}, [&](int bundle) {
                uses_[bundle].add(named.second);
                if (graph_.head(bundle) != named.first) {
                    uses_[bundle].neededBy.push_back(named.first);
                }
            });
        }
        for (const HeavyCell& set : sets_) {
            if (!input_.groupings[set.grouping].sharesAssets()) {
                walk.restart();
                forEachNamed(set, [&](int asset, std::uint32_t /*objects*/) {
                    walk.from(std::array{graph_.bundleOf(asset)}, [this](int bundle) { ++uses_[bundle].copies; });
                });
            }
        }
    }

    std::int64_t copiesOf(int bundle) const { return uses_[bundle].copies + (uses_[bundle].onlySet != noSet ? 1 : 0); }
    Bytes totalBytes(int bundle) const { return graph_.bytes(bundle) * copiesOf(bundle); }

    /// The heaviest of these bundles. Equal ones go by name, so that the order of a table does not matter.
    std::vector<HeavyAsset> list(std::vector<int> bundles) const {
        std::erase_if(bundles, [this](int bundle) { return totalBytes(bundle) == 0; });
        keepFirst(bundles, maxListedAssets,
                  [this](int bundle) { return std::pair(~totalBytes(bundle), nameOf(graph_.head(bundle))); });
        std::vector<HeavyAsset> result;
        result.reserve(bundles.size());
        for (const int bundle : bundles) {
            result.push_back(describe(bundle));
        }
        return result;
    }

    std::string_view nameOf(int asset) const { return catalog_[asset].name; }

    HeavyAsset describe(int bundle) const {
        const int head = graph_.head(bundle);
        const Use& use = uses_[bundle];
        HeavyAsset result{.name = catalog_[head].name,
                          .bytes = totalBytes(bundle),
                          .ownBytes = catalog_.bytes(head),
                          .copies = copiesOf(bundle),
                          .objects = use.objects,
                          .listedByLod = use.listedByLod,
                          .grouping = sets_[use.firstSet].grouping,
                          .cell = sets_[use.firstSet].cell,
                          .neededByCount = std::ssize(use.neededBy),
                          .span = sets_[use.firstSet].span};
        std::vector<int> others = use.neededBy;
        keepFirst(others, maxListedNames,
                  [this](int asset) { return std::pair(-named_.at(asset).objects, nameOf(asset)); });
        for (const int asset : others) {
            result.neededBy.push_back({catalog_[asset].name, named_.at(asset).objects});
        }
        others.clear();
        std::ranges::copy_if(graph_.assets(), std::back_inserter(others),
                             [&](int asset) { return graph_.bundleOf(asset) == bundle && asset != head; });
        result.bringsCount = std::ssize(others);
        keepFirst(others, maxListedNames,
                  [this](int asset) { return std::pair(~catalog_.bytes(asset), nameOf(asset)); });
        for (const int asset : others) {
            result.brings.push_back({catalog_[asset].name, catalog_.bytes(asset)});
        }
        return result;
    }

    const AnalysisInput& input_;
    const AssetCatalog& catalog_;
    HeavyPlace& place_;
    std::vector<HeavyCell> sets_;
    /// The assets that the sets name themselves.
    std::map<int, Use> named_;
    AssetGraph graph_;
    /// By bundle.
    std::vector<Use> uses_;
};

} // namespace

void describeAssets(const AnalysisInput& input, HeavyPlace& place) {
    if (const auto any = std::ranges::find_if(input.groupings, &GroupingInput::hasAssets);
        any != input.groupings.end()) {
        PlaceAssets(input, *any->weights.catalog().assets(), place).describe();
    }
}

} // namespace farfield
