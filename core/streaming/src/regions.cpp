#include "regions.h"

#include "farfield/world/text.h"

namespace farfield::detail {
namespace {

std::map<std::pair<int, int>, Pattern> patternsOf(const Region& region, const WorldState& state) {
    std::map<std::pair<int, int>, Pattern> patterns;
    for (const RegionCells& box : region.cells) {
        const int grouping = state.groupingNames.find(box.grouping).value_or(0);
        const CellTable& cells = state[grouping].cells;
        const int tier = cells.tierOfLod(box.lod);
        addBlock(patterns[{grouping, tier}], cells.blocks(tier).blocksOf(cells.grid().resolve(box)), box.lod);
    }
    for (auto& [key, pattern] : patterns) {
        merge(pattern);
    }
    return patterns;
}

bool sameCells(const Grid& a, const Grid& b) {
    bool same = a.axes() == b.axes() && a.all() == b.all();
    for (int dimension = 0; same && dimension < a.dimensions(); ++dimension) {
        const Axis& axis = a.axis(dimension);
        same = axis.endless() == b.axis(dimension).endless();
        for (std::int64_t index = 1; same && index <= axis.count() + 1; ++index) {
            same = axis.lowerEdge(index) == b.axis(dimension).lowerEdge(index);
        }
    }
    return same;
}

} // namespace

Regions::Regions(const WorldState& state) : records_(state.world.regions.size()) {
    for (int region = 0; region < std::ssize(records_); ++region) {
        setLoaded(region, state.world.regions[region].loadAtStart);
    }
}

void Regions::setLoaded(int region, bool loaded) {
    if (records_[region].wanted != loaded) {
        records_[region].wanted = loaded;
        changed_.push_back(region);
    }
}

void Regions::unloadAll() {
    for (int region = 0; region < std::ssize(records_); ++region) {
        setLoaded(region, false);
    }
}

bool Regions::ready(const WorldState& state, int region) const {
    const Record& record = records_[region];
    const auto showsPattern = [&state](const auto& entry) {
        const CellTable& cells = state[entry.first.first].cells;
        return cells.hasSpans() || cells.shows(entry.second);
    };
    // With spans, the claims are on whole blocks, but only the region's own cells count.
    const auto showsBox = [&state](const RegionCells& box) {
        const CellTable& cells = state[state.groupingNames.find(box.grouping).value_or(0)].cells;
        return !cells.hasSpans() || cells.shows(cells.grid().resolve(box), box.lod);
    };
    return record.loaded && record.wanted && std::ranges::all_of(record.claimed, showsPattern) &&
           (!state.hasSpans || std::ranges::all_of(state.world.regions[region].cells, showsBox));
}

bool Regions::hasPendingChanges() const {
    return std::any_of(changed_.begin(), changed_.end(),
                       [this](int region) { return records_[region].loaded != records_[region].wanted; });
}

Status Regions::addFrom(WorldState& state, const World& other) {
    for (const Grouping& grouping : other.groupings) {
        const std::optional<int> own = state.groupingNames.find(grouping.name);
        if (!own || !sameCells(state[*own].grid, Grid(other, grouping.grid)) ||
            grouping.lods.size() != state[*own].definition.lods.size() ||
            tiersOf(grouping) != state[*own].cells.tiers()) {
            return Error{text::join("the grouping ", text::quote(grouping.name),
                                    own ? " has another grid or other LODs in" : " is not in",
                                    " the running world; export both from the same world")};
        }
    }
    std::vector<Region> added;
    for (const Region& region : other.regions) {
        if (const std::optional<int> own = state.regionNames.find(region.name); !own) {
            added.push_back(region);
        } else if (state.world.regions[*own] != region) {
            return Error{"the running world has a different region named " + text::quote(region.name)};
        }
    }
    if (records_.size() + added.size() > maxOwners) {
        return Error{text::join("a world can have at most ", maxOwners, " regions")};
    }
    for (Region& region : added) {
        records_.emplace_back();
        setLoaded(static_cast<int>(records_.size()) - 1, region.loadAtStart);
        state.world.regions.push_back(std::move(region));
    }
    state.regionNames = NameIndex(state.world.regions);
    return Done{};
}

void Regions::updateClaims(WorldState& state) {
    for (const int index : changed_) {
        Record& record = records_[index];
        if (record.loaded == record.wanted) {
            continue;
        }
        record.loaded = record.wanted;
        const Region& region = state.world.regions[index];
        const Owner owner{OwnerKind::region, static_cast<Index>(index), region.priority};
        if (record.loaded) {
            for (const auto& [key, pattern] : patternsOf(region, state)) {
                state[key.first].cells.replace(owner, key.second, record.claimed[key], pattern);
            }
        } else {
            for (auto& [key, claimed] : record.claimed) {
                state[key.first].cells.replace(owner, key.second, claimed, {});
            }
            record.claimed.clear();
        }
    }
    changed_.clear();
}

void Regions::migrate(const Redefinition& edit) {
    Regions next(edit.after);
    for (int old = 0; old < std::ssize(records_); ++old) {
        const std::optional<int> region = edit.region(old);
        if (region && edit.before.world.regions[old].loadAtStart == edit.after.world.regions[*region].loadAtStart) {
            next.setLoaded(*region, records_[old].wanted);
        }
    }
    *this = std::move(next);
}

} // namespace farfield::detail
