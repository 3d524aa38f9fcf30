#include "farfield/world/definition.h"

namespace farfield {
namespace {

StorageFigures figuresOf(StoragePreset preset) {
    using namespace std::chrono_literals;
    constexpr Bytes megabyte = 1'000'000;
    switch (preset) {
    case StoragePreset::hdd:
        return {0ms, 12ms, 100 * megabyte};
    case StoragePreset::sataSsd:
        return {200us, 0ms, 500 * megabyte};
    case StoragePreset::nvme:
        return {100us, 0ms, 3000 * megabyte};
    case StoragePreset::network:
        return {60ms, 0ms, 12 * megabyte};
    case StoragePreset::instant:
        break;
    }
    return {};
}

} // namespace

StorageFigures Storage::figures() const {
    const StorageFigures base = figuresOf(preset);
    return {latency.value_or(base.latency), seek.value_or(base.seek), throughput ? throughput : base.throughput};
}

} // namespace farfield
