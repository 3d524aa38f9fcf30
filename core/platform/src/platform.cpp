#include "farfield/platform/platform.h"

#ifdef __linux__
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace farfield::platform {

void lowerThreadPriority() {
#ifdef __linux__
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), 10);
#endif
}

} // namespace farfield::platform
