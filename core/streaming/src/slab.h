#pragma once

#include "farfield/streaming/handle.h"
#include "prefetch.h"

#include <array>
#include <memory>
#include <vector>

namespace farfield::detail {

using Index = std::uint32_t;
inline constexpr Index none = UINT32_MAX;

/// An object pool with stable addresses and generational handles. A record is reused without being reset, so that its
/// vectors keep their capacity.
template <class T, class Id = Handle<T>, Index pageSize = 64>
class Slab {
public:
    Index acquire() {
        Index index = size_;
        if (!unused_.empty()) {
            index = unused_.back();
            unused_.pop_back();
            // After a burst of releases, the records that are reused next are no longer in the cache.
            constexpr std::size_t lead = 4;
            if (unused_.size() > lead) {
                prefetch(unused_[unused_.size() - lead]);
            }
        } else if (size_++ % pageSize == 0) {
            pages_.push_back(std::make_unique<Page>());
        }
        ++slot(index).generation;
        return index;
    }

    void release(Index index) {
        ++slot(index).generation;
        unused_.push_back(index);
    }

    T& operator[](Index index) { return slot(index).value; }
    const T& operator[](Index index) const { return slot(index).value; }
    Id id(Index index) const { return {index, slot(index).generation}; }
    void prefetch(Index index) const { detail::prefetch(slot(index)); }
    bool inUse(Index index) const { return slot(index).generation % 2 == 1; }

    T* find(Id id) { return holds(id) ? &slot(id.index).value : nullptr; }
    const T* find(Id id) const { return holds(id) ? &slot(id.index).value : nullptr; }

    template <class Visit>
    void forEachIndex(Visit&& visit) const {
        for (Index index = 0; index < size_; ++index) {
            if (inUse(index)) {
                visit(index);
            }
        }
    }

private:
    struct Slot {
        std::uint32_t generation = 0; // odd while in use
        T value;
    };
    using Page = std::array<Slot, pageSize>;

    bool holds(Id id) const {
        return id.index < size_ && slot(id.index).generation == id.generation && id.generation % 2 == 1;
    }
    Slot& slot(Index index) const { return (*pages_[index / pageSize])[index % pageSize]; }

    std::vector<std::unique_ptr<Page>> pages_;
    std::vector<Index> unused_;
    Index size_ = 0;
};

} // namespace farfield::detail
