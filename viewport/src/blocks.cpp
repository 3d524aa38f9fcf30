#include "blocks.h"

#include "farfield/world/limits.h"

namespace farfield {

void BlockSet::add(const BlockAddress& block) {
    blocks_.insert(block);
    largestSpan_ = std::max(largestSpan_, block.span);
    for (int span = 2 * block.span; span <= limits::span && holders_.insert(holderOf(block, span)).second; span *= 2) {
    }
}

bool BlockSet::overlaps(const BlockAddress& block) const {
    for (int span = block.span; span <= largestSpan_; span *= 2) {
        if (blocks_.contains(holderOf(block, span))) {
            return true;
        }
    }
    return block.span > 1 && holders_.contains(block);
}

bool Changeover::keeps(const BlockAddress& old) {
    const bool needed = missing_.overlaps(old);
    if (needed) {
        kept_.add(old);
    }
    return needed;
}

} // namespace farfield
