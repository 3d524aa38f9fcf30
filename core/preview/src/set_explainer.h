#pragma once

#include "explainer.h"

namespace farfield {

/// Why a cell or block of the snapshot shows what it does, and what it waits for. `cell` is one of its cells: if the
/// block is being split, the part there is explained too.
std::string whyShownOrLate(const ExplainedSnapshot& state, const CellView& view,
                           const std::optional<CellAddress>& cell);
/// Sentences, after a space, on what the wanted set waits for. Empty if it is shown, or none is wanted.
std::string whatIsLate(const ExplainedSnapshot& state, const CellView& view);

} // namespace farfield
