#pragma once

#include "farfield/analysis/verdict.h"

namespace farfield {

/// Runs a failed check's witness again. Fills in where and when it fails, what weighs most there and what would help,
/// and adds those to the message.
void explainFailure(Check& check, const TargetPlatform& platform, const Sources& sources, Work& work);

} // namespace farfield
