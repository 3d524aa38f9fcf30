#pragma once

#include "farfield/world/grid.h"
#include "farfield/world/name_index.h"
#include "farfield/world/problem_list.h"

namespace farfield {

/// Checks what refers to a world's groupings and blueprints, in the world itself or in a scenario.
class UserCheck {
public:
    /// `grids` has an entry for each grouping: none where the grid has errors.
    UserCheck(const World& world, std::vector<std::optional<Grid>> grids, ProblemList& problems);

    void player(const Player& player);
    void keepAlive(const KeepAlive& keepAlive);
    /// `groupingKey` and `blueprintKey` are the keys to report errors at.
    void blueprintChoice(const BlueprintChoice& choice, std::string_view groupingKey, std::string_view blueprintKey);
    /// Returns the number of cells in the box, or of blocks if its LOD has a span. A script gives each cell `count`
    /// users.
    double cells(const RegionCells& cells, double count = 0);
    std::optional<int> grouping(std::string_view key, std::string_view name);

    /// Reports a name that is not in `index`. `what` is the kind of thing, as in "region".
    std::optional<int> find(const NameIndex& index, std::string_view what, std::string_view key, std::string_view name);

private:
    const World& world_;
    std::vector<std::optional<Grid>> grids_;
    NameIndex groupings_;
    NameIndex blueprints_;
    ProblemList& problems_;
};

/// A three-axis grid needs a box's layers.
void checkLayers(const CellBox& box, const Grid& grid, ProblemList& problems);
/// The number of cells in a pattern. Past the limit, it is the number of blocks with the world's largest spans instead.
/// The pattern is taken to be flat, round shapes are estimated, and ranges are not counted.
double leastPatternSize(const World& world, const Blueprint& blueprint);
std::string pastCellLimit(std::string_view what, double cells);

} // namespace farfield
