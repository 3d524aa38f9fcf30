#include "document/undo_step.h"

#include <map>

namespace farfield {
namespace {

// Equal items can still come from different places in the file, and so have different comments.
template <class T>
bool sameLineages(const std::vector<T>& a, const std::vector<T>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const T& x, const T& y) { return x.lineage.place == y.lineage.place; });
}

bool identical(const Region& a, const Region& b) {
    return a == b && a.lineage.place == b.lineage.place && sameLineages(a.cells, b.cells);
}

bool identical(const Grouping& a, const Grouping& b) {
    return a == b && a.lineage.place == b.lineage.place && sameLineages(a.grid.disabled, b.grid.disabled) &&
           sameLineages(a.lods, b.lods) && sameLineages(a.source.objects, b.source.objects) &&
           std::equal(a.lods.begin(), a.lods.end(), b.lods.begin(),
                      [](const LodGroup& x, const LodGroup& y) { return sameLineages(x.overrides, y.overrides); });
}

bool identical(const Trigger& a, const Trigger& b) {
    return a == b && a.lineage.place == b.lineage.place;
}

bool identical(const ScenarioFile& a, const ScenarioFile& b) {
    return a == b;
}

template <class T>
std::vector<std::shared_ptr<const T>> share(std::vector<T>& items,
                                            const std::vector<std::shared_ptr<const T>>& before) {
    std::map<std::string_view, const std::shared_ptr<const T>*> known;
    for (const std::shared_ptr<const T>& item : before) {
        known.emplace(item->name, &item);
    }
    std::vector<std::shared_ptr<const T>> result;
    for (T& item : std::exchange(items, {})) {
        const auto found = known.find(item.name);
        result.push_back(found != known.end() && identical(**found->second, item)
                             ? *found->second
                             : std::make_shared<const T>(std::move(item)));
    }
    return result;
}

template <class T>
void unshare(const std::vector<std::shared_ptr<const T>>& shared, std::vector<T>& items) {
    for (const std::shared_ptr<const T>& item : shared) {
        items.push_back(*item);
    }
}

} // namespace

StoredDesign::StoredDesign(Design design, std::filesystem::path folder, const StoredDesign* before)
    : rest_(std::move(design)),
      folder_(std::move(folder)),
      groupings_(share(rest_.world.groupings, before != nullptr ? before->groupings_ : Shared<Grouping>())),
      regions_(share(rest_.world.regions, before != nullptr ? before->regions_ : Shared<Region>())),
      triggers_(share(rest_.world.triggers, before != nullptr ? before->triggers_ : Shared<Trigger>())),
      scenarios_(share(rest_.scenarios, before != nullptr ? before->scenarios_ : Shared<ScenarioFile>())) {
    rest_.world.tables = {}; // the history must not keep each version of a large table in memory
}

Design StoredDesign::restore(const std::filesystem::path& folder) const {
    Design design = rest_;
    unshare(groupings_, design.world.groupings);
    unshare(regions_, design.world.regions);
    unshare(triggers_, design.world.triggers);
    unshare(scenarios_, design.scenarios);
    rebasePaths(design, folder_, folder);
    return design;
}

} // namespace farfield
