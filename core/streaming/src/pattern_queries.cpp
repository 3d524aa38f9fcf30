// What blueprints and claims come to, without a running engine.
#include "farfield/streaming/engine.h"
#include "farfield/streaming/pattern_weight.h"
#include "resolver.h"

namespace farfield {
namespace {

void appendClaims(std::vector<LodBlock>& claims, const Blueprint& blueprint, const Grid& grid, const detail::Tier& tier,
                  const Vec3& position) {
    const BlockGrid blocks(grid, tier.span);
    if (blueprint.ranges.empty()) {
        detail::Stencil stencil(blueprint, grid, tier);
        const std::array key{grid.cellAt(position)};
        const detail::OffsetPattern pattern = stencil.around(key);
        appendBoxes(claims, blocks, pattern.masks, pattern.offset);
        return;
    }
    detail::RangePattern ranges(blueprint, grid, tier);
    std::vector<detail::RangeCells> cached;
    ranges.follow({position, position}, grid.cellAt(position), cached);
    appendBoxes(claims, blocks, ranges.patternOf(cached, {}));
}

} // namespace

std::vector<LodBlock> patternAt(const Blueprint& blueprint, const Grid& grid, const Vec3& position) {
    std::vector<LodBlock> claims;
    appendClaims(claims, blueprint, grid, {.lastLod = limits::lods}, position);
    return claims;
}

std::vector<LodBlock> claimsAt(const Blueprint& blueprint, const Grouping& grouping, const Grid& grid,
                               const Vec3& position) {
    std::vector<LodBlock> claims;
    for (const detail::Tier& tier : detail::tiersOf(grouping)) {
        appendClaims(claims, blueprint, grid, tier, position);
    }
    return claims;
}

std::vector<LodBlock> wantedBlocks(const Grouping& grouping, const Grid& grid, std::span<const LodBlock> claims) {
    using namespace detail;
    CellTable cells(grid, tiersOf(grouping));
    for (int tier = 0; tier < std::ssize(cells.tiers()); ++tier) {
        Pattern pattern;
        for (const LodBlock& claim : claims) {
            if (cells.tiers()[tier].has(claim.lod)) {
                addBlock(pattern, cells.blocks(tier).blocksOf(claim.cells), claim.lod);
            }
        }
        merge(pattern);
        Pattern claimed;
        cells.replace({}, tier, claimed, pattern);
    }
    Resolver::resolve(cells);

    std::vector<LodBlock> wanted;
    cells.forEachIndex([&](Index index) {
        const Tile& tile = cells[index];
        for (int lod = cells.tiers()[tile.tier].firstLod; cells.tiers()[tile.tier].has(lod); ++lod) {
            const std::array mask{TileMask{tile.key, tile.wanted.cellsAt(lod), static_cast<Level>(lod)}};
            appendBoxes(wanted, cells.blocks(tile.tier), mask);
        }
    });
    return wanted;
}

} // namespace farfield
