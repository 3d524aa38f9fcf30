#pragma once

#include "analysis_input.h"

namespace farfield {

Result<SpeedAnalysis> findSafeSpeeds(const AnalysisInput& input, const MemoryAnalysis& memory, const Sources& sources,
                                     const Storage& storage, Time tick, Work& work);

} // namespace farfield
