#include "tile_pyramid.h"

#include "farfield/world/block_grid.h"
#include "farfield/world/limits.h"

namespace farfield {
namespace {

using Tiles = std::vector<std::int64_t>;

/// The smallest span after `before` that turns the finest tiles into these, or 0. Some tools leave out a last block
/// that is cut short, which `check` then reports.
int spanBetween(const Tiles& finest, const Tiles& tiles, int before) {
    for (const bool exact : {true, false}) {
        for (int span = before; span <= std::min(before * limits::spanStep, limits::span); span *= 2) {
            const auto fits = [=](std::int64_t cells, std::int64_t blocks) {
                return blocks == blockNumber(cells, span) || (!exact && blocks == cells / span);
            };
            if (std::ranges::equal(finest, tiles, fits)) {
                return span;
            }
        }
    }
    return 0;
}

} // namespace

TilePyramid findPyramid(const TileCounts& counts) {
    std::vector<Tiles> levels;
    for (const auto& [number, tiles] : counts) {
        levels.push_back(tiles);
    }
    if (levels.size() < 2) {
        return {};
    }
    TilePyramid pyramid{{1}, levels.back() > levels.front()};
    if (pyramid.finestLast) {
        std::ranges::reverse(levels);
    }
    for (std::size_t level = 1; level < std::min<std::size_t>(levels.size(), limits::lods); ++level) {
        pyramid.spans.push_back(spanBetween(levels.front(), levels[level], pyramid.spans.back()));
        if (pyramid.spans.back() == 0) {
            return {};
        }
    }
    return pyramid.spans.back() > 1 ? pyramid : TilePyramid{};
}

} // namespace farfield
