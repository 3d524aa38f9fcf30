#pragma once

#include <compare>
#include <cstdint>

namespace farfield {

/// Refers to something that the engine owns. Once that is gone the handle is stale, and calls with it do nothing.
template <class Tag>
struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
    auto operator<=>(const Handle&) const = default;
};

using PlayerId = Handle<struct PlayerTag>;
using KeepAliveId = Handle<struct KeepAliveTag>;
/// A chunk set, from its `load` event to its `free` event. While it loads, this is the load's ticket. A resident
/// asset has a ticket of this type too, which never equals a set's.
using SetId = Handle<struct SetTag>;

} // namespace farfield
