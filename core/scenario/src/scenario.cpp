#include "farfield/scenario/scenario.h"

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

Step blankStep(std::size_t kind) {
    return [kind]<std::size_t... indices>(std::index_sequence<indices...>) {
        return std::array{Step(std::in_place_index<indices>)...}[kind];
    }(std::make_index_sequence<std::variant_size_v<Step>>{});
}

StorageFigures Storage::figures() const {
    const StorageFigures base = figuresOf(preset);
    return {latency.value_or(base.latency), seek.value_or(base.seek), throughput ? throughput : base.throughput};
}

} // namespace farfield
