#include "farfield/world/axis.h"

#include <numeric>

namespace farfield {

Axis::Axis(const AxisSizes& sizes, double origin, bool endless)
    : count_(sizes.count), origin_(origin), size_(sizes.size), endless_(endless) {
    if (!sizes.each.empty()) {
        count_ = static_cast<std::int64_t>(sizes.each.size());
        const auto [smallest, largest] = std::minmax_element(sizes.each.begin(), sizes.each.end());
        size_ = *smallest;
        if (*smallest != *largest) {
            edges_.push_back(0);
            for (const double size : sizes.each) {
                edges_.push_back(edges_.back() + size);
            }
            smallestFirst_ = sizes.each;
            std::sort(smallestFirst_.begin(), smallestFirst_.end());
            std::partial_sum(smallestFirst_.begin(), smallestFirst_.end(), smallestFirst_.begin());
        }
    }
    length_ = edges_.empty() ? static_cast<double>(count_) * size_ : edges_.back();
}

double Axis::unevenEdge(std::int64_t index) const {
    if (endless_) {
        const std::int64_t inGrid = gridIndex(index);
        const std::int64_t repeat = (index - inGrid) / count_;
        return origin_ + (static_cast<double>(repeat) * length_ + edges_[inGrid - 1]);
    }
    if (index < 1) {
        return origin_ + static_cast<double>(index - 1) * edges_[1];
    }
    if (index > count_) {
        return origin_ + (length_ + static_cast<double>(index - 1 - count_) * (length_ - edges_[count_ - 1]));
    }
    return origin_ + edges_[index - 1];
}

std::int64_t Axis::estimateIndex(double offset) const {
    const auto whole = [](double quotient) { return static_cast<std::int64_t>(std::floor(quotient)); };
    if (edges_.empty()) {
        return whole(offset / size_) + 1;
    }
    if (!endless_ && offset < 0) {
        return whole(offset / edges_[1]) + 1;
    }
    if (!endless_ && offset >= length_) {
        return count_ + whole((offset - length_) / (length_ - edges_[count_ - 1])) + 1;
    }
    const std::int64_t repeat = whole(offset / length_);
    const double within = offset - static_cast<double>(repeat) * length_;
    return repeat * count_ + (std::upper_bound(edges_.begin(), edges_.end(), within) - edges_.begin());
}

std::int64_t Axis::indexAt(double position) const {
    std::int64_t index = estimateIndex(position - origin_);
    while (position < lowerEdge(index)) {
        --index;
    }
    while (position >= lowerEdge(index + 1)) {
        ++index;
    }
    return index;
}

double Axis::mostCellsIn(double metres) const {
    const auto count = static_cast<double>(count_);
    double cells = std::ceil(metres / size_) + 1;
    if (!edges_.empty()) {
        // Whole repeats, then as many cells as fit if the smallest lie side by side, and one at each end.
        const double repeats = std::floor(metres / length_);
        const auto fitting = std::upper_bound(smallestFirst_.begin(), smallestFirst_.end(), metres - repeats * length_);
        cells = repeats * count + static_cast<double>(fitting - smallestFirst_.begin()) + 2;
    }
    return endless_ ? cells : std::min(cells, count);
}

} // namespace farfield
