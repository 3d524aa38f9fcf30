#pragma once

#include "farfield/preview/preview.h"
#include "farfield/streaming/engine.h"

namespace farfield {

struct PreviewTestAccess {
    /// The engine of the preview's run. It throws if there is no run.
    static const Engine& engine(const Preview& preview);
};

} // namespace farfield
