#pragma once

#include "farfield/tuning/tuning.h"

namespace farfield {

/// For each player that streams: a figure of eight through its worst place, at its top speed, that allows no holes.
Result<std::vector<NamedScenario>> toursOf(const TargetPlatform& platform, Work& work);

} // namespace farfield
