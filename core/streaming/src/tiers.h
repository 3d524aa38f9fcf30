#pragma once

#include "farfield/world/block_grid.h"

namespace farfield::detail {

/// The LODs of a grouping that have one span. Tier 0 has span 1, and a grouping without spans has no other.
struct Tier {
    int span = 1;
    int firstLod = 1;
    int lastLod = 1;

    bool has(int lod) const { return lod >= firstLod && lod <= lastLod; }
    bool operator==(const Tier&) const = default;
};

inline std::vector<Tier> tiersOf(const Grouping& grouping) {
    std::vector<Tier> tiers(1);
    for (int lod = 2; lod <= std::ssize(grouping.lods); ++lod) {
        if (const int span = grouping.span(lod); span > tiers.back().span) {
            tiers.push_back({span, lod, lod});
        }
        tiers.back().lastLod = lod;
    }
    return tiers;
}

} // namespace farfield::detail
