#pragma once

#include "farfield/preview/explanation.h"
#include "run.h"

namespace farfield {

/// Explains a cell of a snapshot of the run. A past snapshot has the number of a cell's users, but not their names.
Explanation explainCell(const Run& run, const PreviewSnapshot& snapshot, bool isPast, const CellAddress& address,
                        Time now);

} // namespace farfield
