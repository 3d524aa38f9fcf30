#include "horizon.h"

#include <algorithm>
#include <bit>

namespace farfield::benchmarks {
namespace {

/// A quadtree that is walked from its root in every update. It has no loads, so its leaves change over at once.
class Quadtree {
public:
    void update(const std::vector<Crowd::Walker>& flyers, ShownSets& game) {
        std::vector<Point>& all = near_[rootLevel + 1];
        all.clear();
        for (const Crowd::Walker& flyer : flyers) {
            all.push_back({flyer.x, flyer.z});
        }
        leaves_.swap(lastLeaves_);
        leaves_.clear();
        walk({0, 0, 0, rootLevel});
        reportChanges(game);
    }

private:
    static constexpr int rootLevel = std::countr_zero(unsigned{horizonCells});
    static constexpr int coarsestLod = static_cast<int>(horizonRanges.size()) - 1;

    struct Point {
        double x;
        double z;
    };

    /// A node of level i is 2 to the power of i cells wide, and as a leaf it has LOD i.
    struct Node {
        /// Its place in the walk, which keeps the leaves sorted.
        int order;
        int row;
        int column;
        int level;

        bool operator<(const Node& other) const {
            return order != other.order ? order < other.order : level < other.level;
        }
        bool within(const Point& player, double range) const {
            const double size = (1 << level) * cellSize;
            const double x = player.x - std::clamp(player.x, column * cellSize, column * cellSize + size);
            const double z = player.z - std::clamp(player.z, row * cellSize, row * cellSize + size);
            return x * x + z * z < range * range;
        }
    };

    void walk(const Node& node) {
        const std::vector<Point>& players = near_[node.level + 1];
        std::vector<Point>& splitters = near_[node.level];
        splitters.clear();
        if (node.level > 0) {
            const double range = horizonRanges[std::min(node.level - 1, coarsestLod)];
            for (const Point& player : players) {
                if (node.within(player, range)) {
                    splitters.push_back(player);
                }
            }
        }
        if (!splitters.empty()) {
            const int half = 1 << (node.level - 1);
            for (int child = 0; child < 4; ++child) {
                walk({node.order + child * half * half, node.row + child / 2 * half, node.column + child % 2 * half,
                      node.level - 1});
            }
            return;
        }
        const auto sees = [&node](const Point& player) { return node.within(player, horizonRanges.back()); };
        if (node.level < coarsestLod || (node.level == coarsestLod && std::ranges::any_of(players, sees))) {
            leaves_.push_back(node);
        }
    }

    void reportChanges(ShownSets& game) const {
        auto last = lastLeaves_.begin();
        auto next = leaves_.begin();
        while (last != lastLeaves_.end() || next != leaves_.end()) {
            if (next == leaves_.end() || (last != lastLeaves_.end() && *last < *next)) {
                game.detach(last->row, last->column, last->level, 1 << last->level);
                ++last;
            } else if (last == lastLeaves_.end() || *next < *last) {
                game.attach(next->row, next->column, next->level, 1 << next->level);
                ++next;
            } else {
                ++last;
                ++next;
            }
        }
    }

    /// For each level, the players who split the node that is being walked there.
    std::array<std::vector<Point>, rootLevel + 2> near_;
    std::vector<Node> leaves_;
    std::vector<Node> lastLeaves_;
};

void quadtreePeer(benchmark::State& state, int players) {
    Flight flight(players);
    Quadtree tree;
    ShownSets game;
    tree.update(flight.flyers, game);
    game.attaches = 0;
    while (state.KeepRunning()) {
        for (Crowd::Walker& flyer : flight.flyers) {
            flight.advance(flyer);
        }
        tree.update(flight.flyers, game);
    }
    state.counters["attaches"] = static_cast<double>(game.attaches) / static_cast<double>(state.iterations());
    flight.check(state, game, true);
}

BENCHMARK_CAPTURE(quadtreePeer, 1, 1)
    ->Name("quadtree/1")
    ->Iterations(Flight::updates(1))
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(quadtreePeer, 1000, 1000)
    ->Name("quadtree/1000")
    ->Iterations(Flight::updates(1000))
    ->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace farfield::benchmarks
