#pragma once

#ifdef __linux__
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace farfield {

/// For a worker thread to call. A software renderer shares the cores with it, and a frame must not wait for a load.
inline void giveWayToRendering() {
#ifdef __linux__
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), 10);
#endif
}

} // namespace farfield
