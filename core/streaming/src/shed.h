#pragma once

#include <vector>

namespace farfield::detail {

/// Working lists keep their capacity, so that updates do not allocate. A world's first load can fill them with every
/// cell, though, so one that is empty and could hold more than `allowance` gives its memory back.
template <class T>
void shed(std::vector<T>& list, std::size_t allowance) {
    if (list.capacity() > allowance && list.empty()) {
        std::vector<T>().swap(list);
    }
}

} // namespace farfield::detail
