#pragma once

#include <cstddef>

// A large world's records are far apart in memory, and an update would spend most of its time waiting for them one by
// one. It knows early which it will need, so it asks for them together.
namespace farfield::detail {

inline constexpr std::size_t cacheLine = 64;

inline void prefetchBytes([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t size) {
#if defined(__GNUC__)
    const char* bytes = static_cast<const char*>(start);
    for (std::size_t offset = 0; offset < size; offset += cacheLine) {
        __builtin_prefetch(bytes + offset);
    }
    __builtin_prefetch(bytes + (size > 0 ? size - 1 : 0));
    // GCC takes a function that only prefetches for one without effects, and drops calls to it.
    asm volatile("");
#endif
}

template <class T>
void prefetch(const T& record) {
    prefetchBytes(&record, sizeof(T));
}

/// Calls `use` with each item, and `announce` with it some items earlier.
template <class List, class Announce, class Use>
void forEachAhead(const List& list, Announce&& announce, Use&& use) {
    constexpr std::size_t lead = 12;
    for (std::size_t at = 0; at < list.size() + lead && !list.empty(); ++at) {
        if (at < list.size()) {
            announce(list[at]);
        }
        if (at >= lead) {
            use(list[at - lead]);
        }
    }
}

} // namespace farfield::detail
