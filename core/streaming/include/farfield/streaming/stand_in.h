#pragma once

#include "farfield/streaming/engine.h"

namespace farfield {

/// Whether a cancelled load would be shown as a stand-in if it ended now: something is wanted in its cell or block, and
/// nothing is shown there.
bool couldStandIn(Engine& engine, SetId load);

} // namespace farfield
