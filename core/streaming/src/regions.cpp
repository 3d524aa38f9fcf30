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

constexpr std::size_t tilesAtOnce = 2048;

/// Spans, switches, `after` and a hard budget all need to know the whole demand at once.
bool canSpread(const WorldState& state, int grouping, const Pattern& pattern) {
    return pattern.size() > tilesAtOnce && !state[grouping].cells.hasSpans() &&
           state[grouping].definition.when.empty() && !state.hasAfter && !state.hasHardBudget();
}

Owner ownerOf(const WorldState& state, int region) {
    return {OwnerKind::region, static_cast<Index>(region), state.world.regions[region].priority};
}

RegionState startOf(const Region& region) {
    return region.loadAtStart ? RegionState::loaded : RegionState::unloaded;
}

} // namespace

Regions::Regions(const WorldState& state) : records_(state.world.regions.size()) {
    reset(state);
}

void Regions::reset(const WorldState& state) {
    for (int region = 0; region < std::ssize(records_); ++region) {
        set(region, startOf(state.world.regions[region]));
    }
}

void Regions::set(int region, RegionState state) {
    if (std::exchange(records_[region].game, state) != state) {
        changed_.push_back(region);
    }
}

void Regions::count(const TriggerIndex::Effects& trigger, int players) {
    for (const int region : trigger.load) {
        records_[region].loads += players;
        changed_.push_back(region);
    }
    for (const int region : trigger.preload) {
        records_[region].preloads += players;
        changed_.push_back(region);
    }
}

void Regions::unloadAll() {
    for (int region = 0; region < std::ssize(records_); ++region) {
        set(region, RegionState::unloaded);
    }
}

bool Regions::hasPendingChanges() const {
    return hasBacklog() || std::ranges::any_of(changed_, [this](int region) { return hasChanged(region); });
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
        set(static_cast<int>(records_.size()) - 1, startOf(region));
        state.world.regions.push_back(std::move(region));
    }
    state.regionNames = NameIndex(state.world.regions);
    return Done{};
}

void Regions::updateClaims(WorldState& state, bool atOnce) {
    for (const int index : changed_) {
        if (hasChanged(index)) {
            withdraw(state, index);
            records_[index].applied = records_[index].wanted();
            apply(state, index);
        }
    }
    changed_.clear();
    for (bool first = true; hasBacklog() && (first || atOnce); first = false) {
        workOffBacklog(state);
    }
}

/// Tiles that exist are claimed at once, so that nothing which the region needs is released meanwhile.
void Regions::claimLater(WorldState& state, int index, int grouping, Pattern pattern) {
    CellTable& cells = state[grouping].cells;
    Pattern& claimed = records_[index].claimed[{grouping, 0}];
    claimed.reserve(pattern.size());
    std::erase_if(pattern, [&](TileMask mask) {
        mask.tile = cells.indexOf(0, mask.key);
        if (mask.tile != none) {
            cells.setClaim(mask.tile, ownerOf(state, index), mask.level, mask.claim, mask.cells);
            claimed.push_back(mask);
        }
        return mask.tile != none;
    });
    backlog_.push_back({index, grouping, false, std::move(pattern)});
    records_[index].claiming = true;
}

void Regions::workOffBacklog(WorldState& state) {
    // New claims go first: while one is missing, an old one may be all that keeps its cells.
    const auto claiming = std::ranges::find(backlog_, false, &Backlog::withdraws);
    const auto next = claiming != backlog_.end() ? claiming : backlog_.begin();
    CellTable& cells = state[next->grouping].cells;
    const int region = next->region;
    const Owner owner = ownerOf(state, region);
    for (const std::size_t end = std::min(next->done + tilesAtOnce, next->masks.size()); next->done < end;
         ++next->done) {
        TileMask mask = next->masks[next->done];
        mask.tile = next->withdraws ? mask.tile : cells.acquire(0, mask.key);
        if (mask.tile != none) {
            cells.setClaim(mask.tile, owner, mask.level, mask.claim, next->withdraws ? 0 : mask.cells);
            if (!next->withdraws) {
                records_[region].claimed[{next->grouping, 0}].push_back(mask);
            }
        }
    }
    if (next->done == next->masks.size()) {
        backlog_.erase(next);
        records_[region].claiming = std::ranges::any_of(
            backlog_, [region](const Backlog& each) { return each.region == region && !each.withdraws; });
    }
}

void Regions::apply(WorldState& state, int index) {
    Record& record = records_[index];
    if (record.applied == RegionState::unloaded) {
        return;
    }
    const Owner owner = ownerOf(state, index);
    for (auto& [key, pattern] : patternsOf(state.world.regions[index], state)) {
        CellTable& cells = state[key.first].cells;
        Pattern& claimed = record.claimed[key];
        if (record.applied == RegionState::loaded) {
            state.limitsFrames() && canSpread(state, key.first, pattern)
                ? claimLater(state, index, key.first, std::move(pattern))
                : cells.replace(owner, key.second, claimed, pattern);
            continue;
        }
        state.hasPreloads = true;
        for (TileMask mask : pattern) {
            mask.tile = cells.acquire(key.second, mask.key);
            if (mask.tile != none) {
                cells.setPreload(mask.tile, owner.index, mask.level, mask.cells);
                claimed.push_back(mask);
            }
        }
    }
}

void Regions::withdraw(WorldState& state, int index) {
    Record& record = records_[index];
    const Owner owner = ownerOf(state, index);
    std::erase_if(backlog_, [index](const Backlog& each) { return each.region == index && !each.withdraws; });
    record.claiming = false;
    for (auto& [key, claimed] : record.claimed) {
        CellTable& cells = state[key.first].cells;
        if (record.applied == RegionState::loaded) {
            state.limitsReleases() && canSpread(state, key.first, claimed)
                ? backlog_.push_back({index, key.first, true, std::move(claimed)})
                : cells.replace(owner, key.second, claimed, {});
            continue;
        }
        for (const TileMask& mask : claimed) {
            cells.setPreload(mask.tile, owner.index, mask.level, 0);
        }
    }
    record.claimed.clear();
}

void Regions::migrate(const Redefinition& edit) {
    Regions next(edit.after);
    for (int old = 0; old < std::ssize(records_); ++old) {
        const std::optional<int> region = edit.region(old);
        if (region && edit.before.world.regions[old].loadAtStart == edit.after.world.regions[*region].loadAtStart) {
            next.set(*region, records_[old].game);
        }
    }
    *this = std::move(next);
}

} // namespace farfield::detail
