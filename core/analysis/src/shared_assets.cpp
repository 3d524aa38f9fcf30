#include "shared_assets.h"

#include "analysis_input.h"
#include "farfield/world/tables.h"

#include <bit>
#include <utility>

namespace farfield {
namespace {

/// Flags the assets in the lists of the LODs that are used, and of their overrides.
void flagListedAssets(const GroupingInput& grouping, const AssetCatalog& catalog, std::vector<std::uint8_t>& flags) {
    const auto flag = [&](const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            if (const std::optional<int> asset = catalog.find(name)) {
                flags[*asset] = 1;
            }
        }
    };
    const std::vector<bool> used = grouping.usedLods();
    for (std::size_t lod = 0; lod < used.size(); ++lod) {
        if (!used[lod]) {
            continue;
        }
        flag(grouping.definition.lods[lod].assets);
        for (const Override& box : grouping.definition.lods[lod].overrides) {
            flag(box.assets.value_or(std::vector<std::string>()));
        }
    }
}

std::size_t numberInGrid(const Grid& grid, const GridCell& cell) {
    return ((cell.row - 1) * grid.columns().count() + cell.column - 1) * grid.layers().count() + cell.layer - 1;
}

bool isInside(const Grid& grid, const EndlessCell& cell) {
    return grid.rows().includes(cell.row) && grid.columns().includes(cell.column) && grid.layers().includes(cell.layer);
}

/// A cell's uses. It looks from `next` onwards, and moves that on.
std::span<const AssetUse> usesFrom(const ObjectIndex& index, std::size_t& next, const GridCell& cell) {
    while (next < index.cells.size() && index.cells[next] < cell) {
        ++next;
    }
    if (next == index.cells.size() || index.cells[next] != cell) {
        return {};
    }
    ++next;
    return {index.uses.data() + index.firstUse[next - 1], index.uses.data() + index.firstUse[next]};
}

} // namespace

void SharedAssets::ObjectSets::fill(const GroupingInput& grouping) {
    if (grouping.blocks != nullptr) {
        fillBlocks(grouping);
        return;
    }
    const Grid& grid = grouping.grid;
    cells = grid.objects()->cells();
    if (!grouping.definition.grid.disabled.empty()) {
        std::erase_if(cells, [&grid](const GridCell& cell) { return grid.isDisabled(cell); });
    }
    if (grid.all().cellCount() <= 64 * static_cast<double>(cells.size())) {
        for (int dimension = 0; dimension < 3; ++dimension) {
            extent[dimension] = grid.axis(dimension).count();
        }
        positions.assign(static_cast<std::size_t>(grid.all().cellCount()), -1);
        for (int position = 0; position < std::ssize(cells); ++position) {
            positions[numberInGrid(grid, cells[position])] = position;
        }
    }
    const std::vector<bool> used = grouping.usedLods();
    lods = std::ssize(used);
    const GroupingObjects& objects = *grid.objects();
    const std::array indexes{&objects.fromTable(), &objects.inlined()};
    std::array<std::size_t, 2> next{}; // the indexes are sorted as `cells` is, so each is read once from its start
    first.reserve(cells.size() * used.size() + 1);
    ownBytes.reserve(cells.size() * used.size());
    named.reserve(objects.fromTable().uses.size());
    for (const GridCell& cell : cells) {
        const std::array uses{usesFrom(*indexes[0], next[0], cell), usesFrom(*indexes[1], next[1], cell)};
        for (int lod = 1; lod <= lods; ++lod) {
            ownBytes.push_back(used[lod - 1] ? addSet(grouping, lod, cell, uses) : 0);
            first.push_back(named.size());
        }
    }
}

void SharedAssets::ObjectSets::fillBlocks(const GroupingInput& grouping) {
    const std::vector<bool> used = grouping.usedLods();
    lods = std::ssize(used);
    for (const BlockSets::Level& level : grouping.blocks->levels()) {
        for (const GridCell& cell : level.withObjects) {
            for (int lod = level.firstLod; lod <= level.lastLod; ++lod) {
                if (used[lod - 1]) {
                    grouping.forEachNamedAsset(
                        lod, cell, [this](int asset, std::uint32_t /*objects*/) { named.push_back(asset); });
                }
                ownBytes.push_back(grouping.blocks->bytesOf(lod, firstPlaceOf(cell)));
                first.push_back(named.size());
            }
        }
    }
}

Bytes SharedAssets::ObjectSets::addSet(const GroupingInput& grouping, int lod, const GridCell& cell,
                                       const std::array<std::span<const AssetUse>, 2>& uses) {
    const LodGroup& definition = grouping.definition.lods[lod - 1];
    const AssetCatalog& catalog = grouping.grid.objects()->catalog();
    Bytes objects = 0;
    for (const std::span<const AssetUse> some : uses) {
        for (const AssetUse& use : some) {
            if (use.keptBy(lod)) {
                named.push_back(definition.simplify > 0 ? catalog.simplified(use.asset, definition.simplify)
                                                        : use.asset);
                objects += use.count;
            }
        }
    }
    if (grouping.listed) {
        std::ranges::copy(grouping.listed->directAssets(lod, cell), std::back_inserter(named));
    }
    return definition.overrides.empty() ? definition.bytes.value_or(0) + definition.objectBytes * objects
                                        : grouping.weights.catalog().spec(lod, cell).bytes;
}

std::ptrdiff_t SharedAssets::ObjectSets::search(const Grid& grid, const EndlessCell& cell) const {
    if (!isInside(grid, cell)) {
        return -1;
    }
    const GridCell content = grid.gridCell(cell);
    if (!positions.empty()) {
        return positions[numberInGrid(grid, content)];
    }
    const auto found = std::ranges::lower_bound(cells, content);
    return found != cells.end() && *found == content ? found - cells.begin() : -1;
}

inline std::ptrdiff_t SharedAssets::ObjectSets::find(const GroupingInput& grouping, int lod,
                                                     const EndlessCell& cell) const {
    if (grouping.blocks != nullptr) {
        return grouping.blocks->objectSet(lod, cell);
    }
    const auto row = static_cast<std::uint64_t>(cell.row - 1);
    const auto column = static_cast<std::uint64_t>(cell.column - 1);
    const auto layer = static_cast<std::uint64_t>(cell.layer - 1);
    const std::ptrdiff_t position = row < extent[0] && column < extent[1] && layer < extent[2]
                                        ? positions[(row * extent[1] + column) * extent[2] + layer]
                                        : search(grouping.grid, cell);
    return position < 0 ? -1 : position * lods + lod - 1;
}

SharedAssets::SharedAssets(const std::vector<GroupingInput>& groupings) : objectSets_(groupings.size()) {
    const auto sharing = std::ranges::find_if(groupings, &GroupingInput::sharesAssets);
    if (sharing == groupings.end()) {
        return;
    }
    const AssetCatalog& catalog = *sharing->weights.catalog().assets();
    std::vector<std::uint8_t> isRoot(catalog.size());
    for (const GroupingInput& grouping : groupings) {
        if (grouping.sharesAssets() && grouping.grid.objects() != nullptr) {
            objectSets_[grouping.index].fill(grouping);
            for (const int asset : objectSets_[grouping.index].named) {
                isRoot[asset] = 1;
            }
        } else if (grouping.sharesAssets()) {
            flagListedAssets(grouping, catalog, isRoot);
        }
    }
    std::vector<int> roots;
    for (int asset = 0; asset < catalog.size(); ++asset) {
        if (isRoot[asset] != 0) {
            roots.push_back(asset);
        }
    }
    graph_ = AssetGraph(catalog, roots, AssetGraph::Bundling::bySameUsers);

    std::vector<std::int64_t> counts(graph_.size());
    std::vector<int> scratch;
    for (const GroupingInput& grouping : groupings) {
        for (int& named : objectSets_[grouping.index].named) {
            named = graph_.bundleOf(named);
        }
        for (const auto& [cell, lod] : grouping.permanent) {
            for (const int bundle : namedBy(grouping, lod, cell, scratch)) {
                ++counts[bundle];
            }
        }
    }
    needy_.resize((graph_.size() + 63) / 64);
    for (int bundle = 0; bundle < graph_.size(); ++bundle) {
        needy_[bundle / 64] |= static_cast<std::uint64_t>(!graph_.needs(bundle).empty()) << bundle % 64;
        if (counts[bundle] > 0) {
            permanent_.emplace_back(bundle, counts[bundle]);
        }
    }
}

std::span<const int> SharedAssets::namedBy(const GroupingInput& grouping, int lod, const EndlessCell& cell,
                                           std::vector<int>& scratch) const {
    const Grid& grid = grouping.grid;
    if (!grouping.sharesAssets()) {
        return {};
    }
    if (grid.objects() == nullptr) {
        return listedBy(grouping, lod, cell, scratch);
    }
    const ObjectSets& sets = objectSets_[grouping.index];
    const std::ptrdiff_t set = sets.find(grouping, lod, cell);
    return set < 0 ? std::span<const int>()
                   : std::span(sets.named.data() + sets.first[set], sets.named.data() + sets.first[set + 1]);
}

std::span<const int> SharedAssets::listedBy(const GroupingInput& grouping, int lod, const EndlessCell& cell,
                                            std::vector<int>& scratch) const {
    scratch.clear();
    const Grid& grid = grouping.grid;
    if (grouping.span(lod) == 1 ? grid.hasContent(cell) : grid.hasContentIn(grid.blockAt(cell, grouping.span(lod)))) {
        grouping.forEachNamedAsset(lod, grid.gridCell(cell), [&](int asset, std::uint32_t /*objects*/) {
            scratch.push_back(graph_.bundleOf(asset));
        });
    }
    return scratch;
}

AssetTally::AssetTally(const SharedAssets& assets, const SharedAssets::Counts& held)
    : assets_(assets),
      held_(held),
      places_(assets.graph().size()),
      replaced_(held.empty() ? 0 : places_.size()),
      grown_((places_.size() + 63) / 64),
      marked_(grown_.size()) {}

// Without a branch, which the processor could not predict.
inline void AssetTally::mark(int bundle, Places places) {
    const auto index = static_cast<unsigned>(bundle);
    grown_[index / 64] |= static_cast<std::uint64_t>((places & ~places_[index]) != 0) << index % 64;
    places_[index] |= places;
}

Bytes AssetTally::addSet(const GroupingInput& grouping, int lod, const EndlessCell& cell, Places places) {
    const SharedAssets::ObjectSets& sets = assets_.objectSets_[grouping.index];
    if (sets.lods == 0) {
        for (const int bundle : assets_.namedBy(grouping, lod, cell, scratch_)) {
            mark(bundle, places);
        }
        return 0;
    }
    const std::ptrdiff_t set = sets.find(grouping, lod, cell);
    if (set < 0) {
        return 0;
    }
    for (std::size_t at = sets.first[set], end = sets.first[set + 1]; at < end; ++at) {
        mark(sets.named[at], places);
    }
    return sets.ownBytes[set];
}

void AssetTally::replaceSet(const GroupingInput& grouping, int heldLod, const EndlessCell& cell, Places places) {
    for (const int bundle : assets_.namedBy(grouping, heldLod, cell, scratch_)) {
        ++replaced_[bundle];
        mark(bundle, ~places);
    }
}

// In the graph's order each bundle passes its places on once. Only a cycle leads back, and needs another round.
void AssetTally::spreadThroughNeeds() {
    const AssetGraph& graph = assets_.graph();
    while (std::ranges::any_of(grown_, std::identity())) {
        for (std::size_t word = 0; word < grown_.size(); ++word) {
            const std::uint64_t needy = assets_.needy_[word];
            while ((grown_[word] & needy) != 0) {
                const int bit = std::countr_zero(grown_[word] & needy);
                const int bundle = static_cast<int>(word * 64) + bit;
                const Places places = places_[bundle];
                marked_[word] |= std::uint64_t{1} << bit;
                grown_[word] ^= std::uint64_t{1} << bit;
                for (const int needed : graph.needs(bundle)) {
                    // Only a link back must check that it adds something, or a cycle would never end.
                    if (const auto index = static_cast<unsigned>(needed); needed > bundle) [[likely]] {
                        grown_[index / 64] |= std::uint64_t{1} << index % 64;
                        places_[index] |= places;
                    } else {
                        mark(needed, places);
                    }
                }
            }
            marked_[word] |= std::exchange(grown_[word], 0);
        }
    }
}

std::array<Bytes, 64> AssetTally::finish() {
    for (const auto& [bundle, count] : held_) {
        mark(bundle, std::exchange(replaced_[bundle], 0) < count ? everywhere : 0);
    }
    spreadThroughNeeds();
    for (std::size_t word = 0; word < marked_.size(); ++word) {
        for (std::uint64_t bits = std::exchange(marked_[word], 0); bits != 0; bits &= bits - 1) {
            const int bundle = static_cast<int>(word * 64) + std::countr_zero(bits);
            addBytes(assets_.graph().bytes(bundle), std::exchange(places_[bundle], 0));
        }
    }
    // The quarters of the values differ in their top two bits. Folding them into one does the same for the next two.
    std::array<Bytes, 64> result{};
    for (int bit = 6; bit >= 0; bit -= 2) {
        const std::size_t quarter = std::size_t{1} << bit;
        std::array<Bytes, 8> withLow{};
        std::array<Bytes, 8> withHigh{};
        for (std::size_t value = 0; value < quarter; ++value) {
            const std::array<Bytes, 8> low = byByte_[value + quarter];
            const std::array<Bytes, 8> high = byByte_[value + 2 * quarter];
            const std::array<Bytes, 8> both = byByte_[value + 3 * quarter];
#pragma GCC unroll 8
            for (int byte = 0; byte < 8; ++byte) {
                withLow[byte] += low[byte] + both[byte];
                withHigh[byte] += high[byte] + both[byte];
                byByte_[value][byte] += low[byte] + high[byte] + both[byte];
            }
        }
        for (int byte = 0; byte < 8; ++byte) {
            result[8 * byte + bit] = withLow[byte];
            result[8 * byte + bit + 1] = withHigh[byte];
        }
    }
    byByte_ = {};
    return result;
}

} // namespace farfield
