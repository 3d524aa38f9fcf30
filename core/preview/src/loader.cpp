#include "loader.h"

#include "farfield/platform/platform.h"

#include <algorithm>
#include <thread>

namespace farfield {

DiskLoader::DiskLoader(Engine engine, Sources sources, std::function<void()> onLoadEnded)
    : streamer_(std::move(engine), std::move(sources),
                {std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 8), platform::lowerThreadPriority,
                 std::move(onLoadEnded)}) {}

Status DiskLoader::redefine(World world, Sources sources, const Renames& renames) {
    // A source is opened again after most edits of its grouping, but the engine knows which sets the edit affects.
    return streamer_.redefine(std::move(world), std::move(sources), renames, ReplacedSource::keepSets);
}

Status ModelledLoader::redefine(World world, Sources sources, const Renames& renames) {
    Status status = engine_.redefine(std::move(world), renames);
    if (status) {
        storage_.setSources(std::move(sources));
    }
    return status;
}

} // namespace farfield
