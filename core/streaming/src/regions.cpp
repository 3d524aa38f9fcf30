#include "regions.h"

namespace farfield::detail {
namespace {

std::map<int, Pattern> patternsOf(const Region& region, const Stage& stage) {
    std::map<int, Pattern> patterns;
    for (const RegionCells& box : region.cells) {
        const int grouping = stage.groupingNames.find(box.grouping).value_or(0);
        const Grid& grid = stage[grouping].grid;
        addBlock(patterns[grouping], grid.clip(grid.resolve(box)), box.lod);
    }
    for (auto& [grouping, pattern] : patterns) {
        merge(pattern);
    }
    return patterns;
}

} // namespace

Regions::Regions(const Stage& stage) : records_(stage.world.regions.size()) {
    for (int region = 0; region < std::ssize(records_); ++region) {
        setLoaded(region, stage.world.regions[region].loadAtStart);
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

void Regions::tally(Stage& stage) {
    for (const int index : changed_) {
        Record& record = records_[index];
        if (record.loaded == record.wanted) {
            continue;
        }
        record.loaded = record.wanted;
        const Region& region = stage.world.regions[index];
        const Owner owner{UserKind::region, static_cast<Index>(index), region.priority};
        if (record.loaded) {
            for (const auto& [grouping, pattern] : patternsOf(region, stage)) {
                stage[grouping].cells.replace(owner, record.claimed[grouping], pattern);
            }
        } else {
            for (auto& [grouping, claimed] : record.claimed) {
                stage[grouping].cells.replace(owner, claimed, {});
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
