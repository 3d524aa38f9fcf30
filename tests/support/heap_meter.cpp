#include "support/heap_meter.h"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

namespace {

std::int64_t allocations = 0;
std::int64_t bytesInUse = 0;
std::int64_t peakBytes = 0;

} // namespace

std::int64_t farfield::testing::allocationsSoFar() {
    return allocations;
}
std::int64_t farfield::testing::heapBytesInUse() {
    return bytesInUse;
}
std::int64_t farfield::testing::takePeakHeapBytes() {
    return std::exchange(peakBytes, bytesInUse);
}

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    void* block = std::malloc(size == 0 ? 1 : size);
    ++allocations;
    bytesInUse += static_cast<std::int64_t>(malloc_usable_size(block));
    peakBytes = std::max(peakBytes, bytesInUse);
    return block;
}

void* operator new(std::size_t size) {
    void* block = operator new(size, std::nothrow);
    if (block == nullptr) {
        throw std::bad_alloc();
    }
    return block;
}

void operator delete(void* block) noexcept {
    bytesInUse -= static_cast<std::int64_t>(malloc_usable_size(block));
    std::free(block);
}

void operator delete(void* block, std::size_t) noexcept {
    operator delete(block);
}
