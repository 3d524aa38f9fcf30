#pragma once

#include <cstdint>

// A program that links heap_meter.cpp has its operator new counted. It is not safe with several threads.
namespace farfield::testing {

std::int64_t allocationsSoFar();
std::int64_t heapBytesInUse();

} // namespace farfield::testing
