#pragma once

#include "streaming/model/demand_model.h"

// Random changes to a world's definition. Their results are valid after `repairRegions` and `fitSpans`.
namespace farfield::model {

/// Changes values, but no name or count.
World withOtherValues(World edited);
/// Changes assets or objects. The world must have some.
World withOtherContent(World edited);
/// Adds, removes, reorders, renames or replaces a grouping, a LOD, a blueprint or a region, or changes a grid or spans.
/// New names are the numbers after `lastName`.
World restructured(World edited, Renames& renames, int& lastName);

std::string nameAfter(const std::vector<Rename>& renames, const std::string& name);
/// Makes the regions' boxes follow a renamed grouping, and removes those whose grouping or LOD has gone.
void repairRegions(World& world, const std::vector<Rename>& renames);
WorldChange changeBetween(const World& before, const World& after, const Renames& renames);

} // namespace farfield::model
