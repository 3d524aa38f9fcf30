// The methods that say how far a region or a player is from having its sets.
#include "engine_state.h"

namespace farfield {

using namespace detail;

namespace {

constexpr LoadProgress notBegun{0, 1};

/// Counts each wanted set that overlaps some boxes once. It is done if it would not make them wait.
class ProgressCount {
public:
    void add(const CellTable& cells, const LodBlock& box) {
        cells.forEachOverlapping(box.cells, [&](Index index, Mask inside) {
            const Tile& tile = cells[index];
            tiles_[&tile].first |= inside & tile.wanted.cells;
            Mask& missing = tiles_[&tile].second;
            forEachSlot(inside & tile.wanted.cells & ~tile.givenUp(), [&](int slot) {
                const int shown = tile.shownLod[slot];
                missing |= shown == 0 || (shown > box.lod && shown != tile.wanted.lod(slot)) ? bit(slot) : 0;
            });
        });
    }

    LoadProgress result() const {
        LoadProgress progress;
        for (const auto& [tile, masks] : tiles_) {
            progress.total += std::popcount(masks.first);
            progress.done += std::popcount(masks.first & ~masks.second);
        }
        return progress;
    }

private:
    std::map<const Tile*, std::pair<Mask, Mask>> tiles_;
};

/// For a grouping with spans. Where it gets less than is asked for, only what is wanted can be waited for.
bool showsBox(const CellTable& cells, const LodBlock& box) {
    if (cells.hasUsers() && !cells.degraded) {
        return cells.shows(box.cells, box.lod);
    }
    ProgressCount count;
    count.add(cells, box);
    return count.result().fraction() == 1;
}

/// Calls `test(cells, box)` with each of a region's boxes. True if all pass.
bool allBoxes(const WorldState& state, int region, auto&& test) {
    return std::ranges::all_of(state.world.regions[region].cells, [&](const RegionCells& box) {
        const CellTable& cells = state[state.groupingNames.find(box.grouping).value_or(0)].cells;
        return test(cells, LodBlock{cells.grid().resolve(box), box.lod});
    });
}

LoadProgress preloadProgress(const EngineState& engine, int region) {
    LoadProgress progress;
    for (const auto& [key, pattern] : engine.regions.patterns(region)) {
        for (const TileMask& mask : pattern) {
            const Tile& tile = (*engine.current)[key.first].cells[mask.tile];
            forEachSlot(mask.cells & tile.extras->preloaded[mask.level], [&](int slot) {
                ++progress.total;
                progress.done += engine.scheduler.isPreloadDone(tile, slot, mask.level) ? 1 : 0;
            });
        }
    }
    return progress;
}

/// A bar is full exactly when its owner is ready, also during a merge, where finer sets still serve it.
LoadProgress agreeing(LoadProgress progress, bool ready) {
    progress.total = std::max<std::int64_t>(progress.total, ready ? 0 : 1);
    progress.done = ready ? progress.total : std::min(progress.done, progress.total - 1);
    return progress;
}

} // namespace

bool Engine::regionReady(std::string_view name) const {
    const WorldState& state = *state_->current;
    const Regions& regions = state_->regions;
    const std::optional<int> region = state.regionNames.find(name);
    if (!region || regions.state(*region) != RegionState::loaded || !regions.isCurrent(*region) ||
        state_->switches.hasPendingChanges()) {
        return false;
    }
    const auto showsPattern = [&state](const auto& entry) {
        const CellTable& cells = state[entry.first.first].cells;
        return cells.hasSpans() || cells.shows(entry.second);
    };
    // With spans, the claims are on whole blocks, but only the region's own cells count.
    return std::ranges::all_of(regions.patterns(*region), showsPattern) &&
           (!state.hasSpans || allBoxes(state, *region, [](const CellTable& cells, const LodBlock& box) {
               return !cells.hasSpans() || showsBox(cells, box);
           }));
}

LoadProgress Engine::regionProgress(std::string_view name) const {
    const std::optional<int> region = state_->current->regionNames.find(name);
    if (!region || !state_->regions.isCurrent(*region) || state_->regions.state(*region) == RegionState::unloaded) {
        return notBegun;
    }
    if (state_->regions.state(*region) == RegionState::preloaded) {
        return preloadProgress(*state_, *region);
    }
    ProgressCount count;
    allBoxes(*state_->current, *region, [&count](const CellTable& cells, const LodBlock& box) {
        count.add(cells, box);
        return true;
    });
    return agreeing(count.result(), regionReady(name));
}

bool Engine::surroundingsReady(PlayerId player) const {
    const WorldState& state = *state_->current;
    const std::vector<ActiveGrid>* grids = state_->players.currentGrids(state, player);
    const auto isReady = [&state](const ActiveGrid& grid) {
        const CellTable& cells = state[grid.grouping()].cells;
        if (!grid.placed() || !cells.hasSpans()) {
            return grid.placed() && cells.shows(grid.claimed());
        }
        return std::ranges::all_of(grid.pattern(state).blocks,
                                   [&cells](const LodBlock& box) { return showsBox(cells, box); });
    };
    return grids != nullptr && !state_->switches.hasPendingChanges() && std::ranges::all_of(*grids, isReady);
}

LoadProgress Engine::playerProgress(PlayerId player) const {
    if (state_->players.currentGrids(*state_->current, player) == nullptr) {
        return notBegun;
    }
    ProgressCount count;
    for (const PlayerPattern& pattern : patterns(player)) {
        for (const LodBlock& box : pattern.blocks) {
            count.add((*state_->current)[pattern.grouping].cells, box);
        }
    }
    return agreeing(count.result(), surroundingsReady(player));
}

} // namespace farfield
