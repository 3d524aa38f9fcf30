#pragma once

#include "farfield/world/set_spec.h"
#include "farfield/world/tables.h"
#include "streaming/model/plain_grid.h"

#include <map>
#include <set>

namespace farfield::model {

struct PlainObject {
    InlineObject object;
    double size = 1;
    bool inTable = false;

    bool operator==(const PlainObject&) const = default;
};

/// What a grouping's sets hold and weigh, by looking at every object and asset. It shares no code with SetCatalog.
/// A set is named by its LOD and its block's lowest cell.
class PlainContent {
public:
    PlainContent(const World& world, const Grouping& grouping);

    const PlainGrid& grid() const { return grid_; }
    int span(int lod) const { return spanOfLod_.at(lod - 1); }
    /// Those that its LODs have, in rising order.
    const std::set<int>& spans() const { return spans_; }

    bool hasContent(const EndlessCell& cell) const {
        return grid_.hasContent(cell) &&
               (grouping_.source.kind != SourceKind::objects || objects_.contains(grid_.gridCell(cell)));
    }
    /// Whether any cell of the block has content.
    bool hasContent(const EndlessCell& cell, int span) const;

    std::set<std::string> assetsOf(int lod, const GridCell& cell) const;
    /// The assets that must be resident for the set.
    std::set<std::string> sharedAssetsOf(int lod, const GridCell& cell) const {
        return grouping_.shareAssets ? assetsOf(lod, cell) : std::set<std::string>();
    }
    /// Only its bytes, chunks and times.
    SetSpec spec(int lod, const GridCell& cell) const;
    /// Whether a set that was loaded for `other` is what this grouping would load. Both must have the LOD.
    bool sameSet(const PlainContent& other, int lod, const GridCell& cell) const;

private:
    void addObject(const InlineObject& object, bool inTable);
    /// All in the set's cells, also those that are too small for its LOD.
    std::vector<PlainObject> objectsOf(int lod, const GridCell& cell) const;
    bool applies(const Override& box, int lod, const GridCell& cell) const;

    const World& world_;
    const Grouping& grouping_;
    PlainGrid grid_;
    std::vector<int> spanOfLod_;
    std::set<int> spans_;
    std::map<GridCell, std::vector<PlainObject>> objects_;
};

/// Null if the world has none of that name.
const Asset* assetNamed(const World& world, const std::string& name);
/// Whether a resident asset may stay through a change of the definition.
bool assetSurvives(const World& before, const World& after, const std::string& name);

} // namespace farfield::model
