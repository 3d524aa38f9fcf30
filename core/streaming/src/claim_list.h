#pragma once

#include "claim.h"

namespace farfield::detail {

/// The claims on one tile. Each keeps its position, so that its owner finds it at once even in a crowd. A removed one
/// leaves a claim without cells, which the next one replaces.
class ClaimList {
public:
    const Claim* begin() const { return claims_.data(); }
    const Claim* end() const { return claims_.data() + claims_.size(); }
    bool empty() const { return claims_.empty(); }
    Mask& cellsAt(Index position) { return claims_[position].cells; }

    /// Returns its position.
    Index add(const Claim& claim) {
        ++count_;
        if (firstUnused_ == none) {
            claims_.push_back(claim);
            return static_cast<Index>(claims_.size() - 1);
        }
        const Index position = firstUnused_;
        firstUnused_ = static_cast<Index>(std::exchange(claims_[position], claim).priority());
        return position;
    }

    void remove(Index position) {
        if (--count_ == 0) {
            claims_.clear();
            firstUnused_ = none;
            return;
        }
        // Unused claims are chained through their priorities.
        claims_[position] = {
            {.priority = static_cast<std::int32_t>(std::exchange(firstUnused_, position))}, heldLevel, 0};
    }

private:
    std::vector<Claim> claims_;
    Index count_ = 0;
    Index firstUnused_ = none;
};

} // namespace farfield::detail
