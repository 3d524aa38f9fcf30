#pragma once

#include "farfield/preview/explanation.h"
#include "run.h"

namespace farfield {

/// The snapshot of a run that is being explained.
struct ExplainedSnapshot {
    const Run& run;
    const PreviewSnapshot& snapshot;
    /// A past snapshot has the number of a cell's users, but not their names.
    bool isPast = false;
    Time now{0};
};

/// Explains a cell, or a block around it. `span` chooses the block, as in `CellStates::blockAt`.
Explanation explainCell(const ExplainedSnapshot& state, const CellAddress& address, int span);

} // namespace farfield
