#pragma once

#include <vector>

namespace farfield::detail {

/// Frees an empty list's memory if its capacity is above `maxCapacity`. Working lists otherwise keep their capacity so
/// that updates do not allocate, but a world's first load can fill them with every cell.
template <class T>
void releaseCapacity(std::vector<T>& list, std::size_t maxCapacity) {
    if (list.capacity() > maxCapacity && list.empty()) {
        std::vector<T>().swap(list);
    }
}

} // namespace farfield::detail
