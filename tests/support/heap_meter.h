#pragma once

#include <cstdint>

// A program that links heap_meter.cpp has its operator new counted. It is not safe with several threads.
namespace farfield::testing {

std::int64_t allocationsSoFar();
std::int64_t heapBytesInUse();
/// The most that has been in use since the last call.
std::int64_t takePeakHeapBytes();

} // namespace farfield::testing
