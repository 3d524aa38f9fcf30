#pragma once

#include "analysis_input.h"

namespace farfield {

/// The time that a storage takes for the shared assets that a step into a cell newly needs.
class AssetSteps {
public:
    AssetSteps(const AnalysisInput& input, const StorageFigures& storage);

    /// The cells of a grouping, in its first repeat, at which assets may be new: those with objects, and the corners of
    /// overrides that list assets.
    static std::vector<EndlessCell> candidates(const GroupingInput& grouping);

    /// The seconds for all of a cell's shared assets that are not permanent. No step into it takes longer.
    double secondsForAll(const GroupingInput& grouping, const EndlessCell& cell);
    /// The seconds for those that a neighbour lacks, from the neighbour for which that is longest.
    double secondsToEnter(const GroupingInput& grouping, const EndlessCell& cell);

private:
    /// The seconds for the cell's bundles that the walk has not met yet.
    double walk(const GroupingInput& grouping, const EndlessCell& cell);

    const SharedAssets& assets_;
    BundleWalk walk_;
    /// By bundle.
    std::vector<double> seconds_;
    std::vector<int> scratch_;
};

} // namespace farfield
