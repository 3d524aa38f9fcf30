#pragma once

#include "farfield/world/set_spec.h"
#include "farfield/world/tables.h"
#include "streaming/model/plain_grid.h"

#include <set>

namespace farfield::model {

struct PlainObject {
    InlineObject object;
    double size = 1;
    bool inTable = false;

    bool operator==(const PlainObject&) const = default;
};

/// What a grouping's sets hold and weigh, by looking at every object and asset. It shares no code with SetCatalog.
class PlainContent {
public:
    PlainContent(const World& world, const Grouping& grouping)
        : world_(world), grouping_(grouping), grid_(world, grouping.grid) {}

    bool hasContent(const EndlessCell& cell) const {
        return grid_.hasContent(cell) &&
               (grouping_.source.kind != SourceKind::objects || !objectsIn(grid_.gridCell(cell)).empty());
    }

    /// Those of every LOD.
    std::vector<PlainObject> objectsIn(const GridCell& cell) const;
    std::set<std::string> assetsOf(int lod, const GridCell& cell) const;
    /// The assets that must be resident for the set.
    std::set<std::string> sharedAssetsOf(int lod, const GridCell& cell) const {
        return grouping_.shareAssets ? assetsOf(lod, cell) : std::set<std::string>();
    }
    /// Only its bytes and chunks.
    SetSpec spec(int lod, const GridCell& cell) const;
    /// Whether a set that was loaded for `other` is what this grouping would load. Both must have the LOD.
    bool sameSet(const PlainContent& other, int lod, const GridCell& cell) const;

private:
    const World& world_;
    const Grouping& grouping_;
    PlainGrid grid_;
};

/// Null if the world has none of that name.
const Asset* assetNamed(const World& world, const std::string& name);
/// Whether a resident asset may stay through a change of the definition.
bool assetSurvives(const World& before, const World& after, const std::string& name);

} // namespace farfield::model
