#include "regions.h"

#include "farfield/world/text.h"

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

bool divideAlike(const Grid& a, const Grid& b) {
    bool alike = a.axes() == b.axes() && a.all() == b.all();
    for (int dimension = 0; alike && dimension < a.dimensions(); ++dimension) {
        const Axis& axis = a.axis(dimension);
        alike = axis.endless() == b.axis(dimension).endless();
        for (std::int64_t index = 1; alike && index <= axis.count() + 1; ++index) {
            alike = axis.lowerEdge(index) == b.axis(dimension).lowerEdge(index);
        }
    }
    return alike;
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

bool Regions::ready(const Stage& stage, int region) const {
    const Record& record = records_[region];
    return record.loaded && std::all_of(record.claimed.begin(), record.claimed.end(), [&stage](const auto& entry) {
               return stage[entry.first].cells.shows(entry.second);
           });
}

Status Regions::takeIn(Stage& stage, const World& other) {
    for (const Grouping& grouping : other.groupings) {
        const std::optional<int> own = stage.groupingNames.find(grouping.name);
        if (!own || !divideAlike(stage[*own].grid, Grid(other, grouping.grid)) ||
            grouping.lods.size() != stage[*own].definition.lods.size()) {
            return Error{text::join("the grouping ", text::quote(grouping.name),
                                    own ? " has another grid or other LODs in" : " is not in",
                                    " the running world; export both from the same world")};
        }
    }
    std::vector<Region> fresh;
    for (const Region& region : other.regions) {
        if (const std::optional<int> own = stage.regionNames.find(region.name); !own) {
            fresh.push_back(region);
        } else if (stage.world.regions[*own] != region) {
            return Error{"the running world has a different region named " + text::quote(region.name)};
        }
    }
    for (Region& region : fresh) {
        records_.emplace_back();
        setLoaded(static_cast<int>(records_.size()) - 1, region.loadAtStart);
        stage.world.regions.push_back(std::move(region));
    }
    stage.regionNames = NameIndex(stage.world.regions);
    return Done{};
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
