#pragma once

#include "tile_mask.h"

namespace farfield::detail {

/// Who can claim cells. There is room for 16 kinds. Hosts see them as UserKind.
enum class OwnerKind : std::uint8_t { player, keepAlive, region, script };

/// The most owners of one kind that a Claim can tell apart.
inline constexpr std::size_t maxOwners = std::size_t{1} << 24;

struct Owner {
    OwnerKind kind = OwnerKind::player;
    Index index = 0;
    std::int32_t priority = 0;
};

/// What one owner asks of one tile, at one level. It is packed into 16 bytes, because every tally reads them all.
class Claim {
public:
    Claim(const Owner& owner, Level level, Mask claimed)
        : cells(claimed),
          bits_(std::int64_t{owner.priority} << priorityShift | std::int64_t{owner.index} << ownerShift |
                static_cast<std::int64_t>(owner.kind) << kindShift | level) {}

    Level level() const { return static_cast<Level>(field(0, kindShift)); }
    /// True if it asks for a LOD, and false if it only holds cells or makes them urgent.
    bool isUser() const { return level() <= limits::lods; }
    OwnerKind kind() const { return static_cast<OwnerKind>(field(kindShift, ownerShift)); }
    Index owner() const { return static_cast<Index>(field(ownerShift, priorityShift)); }
    std::int32_t priority() const { return static_cast<std::int32_t>(bits_ >> priorityShift); }

    Mask cells;

private:
    static constexpr int kindShift = 5;
    static constexpr int ownerShift = 9;
    static constexpr int priorityShift = 33;
    static_assert(urgentLevel < 1 << kindShift && maxOwners == std::size_t{1} << (priorityShift - ownerShift) &&
                  limits::priority < std::int64_t{1} << (63 - priorityShift));

    std::int64_t field(int from, int to) const { return (bits_ & ((std::int64_t{1} << to) - 1)) >> from; }

    std::int64_t bits_;
};

} // namespace farfield::detail
