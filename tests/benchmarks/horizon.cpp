#include "horizon.h"

#include <algorithm>

namespace farfield::benchmarks {
namespace {

constexpr int lodCount = static_cast<int>(horizonRanges.size());

/// A LOD for each block of one span, counted from 0. It starts as `lodCount`, which stands for none.
class LodMap {
public:
    explicit LodMap(int blockSpan)
        : span(blockSpan), side(horizonCells / span), lods_(static_cast<std::size_t>(side) * side, lodCount) {}

    std::uint8_t& atCell(int row, int column) {
        return lods_[static_cast<std::size_t>(row / span) * side + column / span];
    }

    int span;
    int side;

private:
    std::vector<std::uint8_t> lods_;
};

template <class Visit>
void forEachCell(Visit visit) {
    for (int row = 0; row < horizonCells; ++row) {
        for (int column = 0; column < horizonCells; ++column) {
            visit(row, column);
        }
    }
}

LodMap blocksWithUsers(const std::vector<Crowd::Walker>& flyers, int lod, int span) {
    LodMap used(span);
    const double size = span * cellSize;
    const double range = horizonRanges.at(lod);
    const auto blockAt = [&](double metres) { return std::clamp(static_cast<int>(metres / size), 0, used.side - 1); };
    const auto gap = [size](double at, int block) { return at - std::clamp(at, block * size, (block + 1) * size); };
    for (const Crowd::Walker& flyer : flyers) {
        for (int row = blockAt(flyer.z - range); row <= blockAt(flyer.z + range); ++row) {
            for (int column = blockAt(flyer.x - range); column <= blockAt(flyer.x + range); ++column) {
                if (std::hypot(gap(flyer.z, row), gap(flyer.x, column)) < range) {
                    used.atCell(row * span, column * span) = static_cast<std::uint8_t>(lod);
                }
            }
        }
    }
    return used;
}

/// A covered cell is shown by the worst LOD whose block has no cell that is covered at a better one.
ShownSets wantedSets(const std::vector<Crowd::Walker>& flyers, bool spans) {
    const auto spanOf = [spans](int lod) { return spans ? 1 << lod : 1; };
    LodMap best(1);
    for (int lod = 0; lod < lodCount; ++lod) {
        LodMap used = blocksWithUsers(flyers, lod, spanOf(lod));
        forEachCell([&](int row, int column) {
            best.atCell(row, column) = std::min(best.atCell(row, column), used.atCell(row, column));
        });
    }
    LodMap shownBy(1);
    for (int lod = 0; lod < lodCount; ++lod) {
        LodMap bestInBlock(spanOf(lod));
        forEachCell([&](int row, int column) {
            bestInBlock.atCell(row, column) = std::min(bestInBlock.atCell(row, column), best.atCell(row, column));
        });
        forEachCell([&](int row, int column) {
            if (best.atCell(row, column) < lodCount && bestInBlock.atCell(row, column) >= lod) {
                shownBy.atCell(row, column) = static_cast<std::uint8_t>(lod);
            }
        });
    }
    ShownSets wanted;
    forEachCell([&](int row, int column) {
        const int lod = shownBy.atCell(row, column);
        if (lod < lodCount && row % spanOf(lod) == 0 && column % spanOf(lod) == 0) {
            wanted.attach(row, column, lod, spanOf(lod));
        }
    });
    return wanted;
}

} // namespace

Flight::Flight(int players)
    : first_(cellSize + (players == 1 ? horizonRanges.back() : 0)), last_(horizonCells * cellSize - first_) {
    const auto add = [this](double east, double north, double angle) {
        const double step = 100.0 / updatesPerSecond;
        flyers.push_back({std::lerp(first_, last_, east), std::lerp(first_, last_, north), step * std::cos(angle),
                          step * std::sin(angle)});
    };
    if (players == 1) {
        add(0.5, 0.5, 0.6);
        return;
    }
    std::mt19937_64 bits(static_cast<std::uint64_t>(players));
    const auto share = [&bits] { return static_cast<double>(bits() >> 11) / 0x1p53; };
    for (int count = 0; count < players; ++count) {
        const double east = share();
        const double north = share();
        add(east, north, share() * 6.283185307179586);
    }
}

void Flight::check(benchmark::State& state, const ShownSets& shown, bool spans) const {
    if (shown.sets != wantedSets(flyers, spans).sets) {
        state.SkipWithError("the shown sets are not the wanted ones");
    }
    state.counters["sets"] = static_cast<double>(shown.sets.count);
}

} // namespace farfield::benchmarks
