#include "preview/test_access.h"

#include "run.h"

#include <stdexcept>

namespace farfield {

const Engine& PreviewTestAccess::engine(const Preview& preview) {
    if (!preview.hasRun()) {
        throw std::runtime_error("the preview has no run");
    }
    return preview.run_->engine();
}

} // namespace farfield
