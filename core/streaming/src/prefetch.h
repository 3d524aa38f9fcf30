#pragma once

#include <cstddef>
#include <cstdint>

// In a large world, an update would spend most of its time on cache misses. It knows early which records it will need,
// so it prefetches them.
namespace farfield::detail {

inline constexpr std::size_t cacheLine = 64;

/// The bytes need not exist, so callers may guess at a size and pass the null data of an empty list.
inline void prefetchBytes([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t size) {
#if defined(__GNUC__)
    const auto prefetchAt = [address = reinterpret_cast<std::uintptr_t>(start)](std::size_t offset) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): adding to the pointer is undefined outside its object
        __builtin_prefetch(reinterpret_cast<const void*>(address + offset));
    };
    for (std::size_t offset = 0; offset < size; offset += cacheLine) {
        prefetchAt(offset);
    }
    prefetchAt(size > 0 ? size - 1 : 0);
    // GCC takes a function that only prefetches for one without effects, and drops calls to it.
    asm volatile("");
#endif
}

template <class T>
void prefetch(const T& record) {
    prefetchBytes(&record, sizeof(T));
}

/// Calls `use` for each item, and `prefetchItem` for the same item several calls earlier.
template <class List, class Prefetch, class Use>
void forEachPrefetched(const List& list, Prefetch&& prefetchItem, Use&& use) {
    constexpr std::size_t distance = 12;
    for (std::size_t at = 0; at < list.size() + distance && !list.empty(); ++at) {
        if (at < list.size()) {
            prefetchItem(list[at]);
        }
        if (at >= distance) {
            use(list[at - distance]);
        }
    }
}

} // namespace farfield::detail
