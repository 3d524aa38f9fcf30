// Samples on an even lattice give the look of the map and the share over budget. They would skip a small heavy thing,
// so `searchAreas` then looks wherever a bound allows one. Each box of the map shows the most that either found in it.
#include "sampled_map.h"

#include "area_search.h"
#include "block_search.h"
#include "paint_bound.h"
#include "trigger_worlds.h"
#include "worst_places.h"

#include <deque>
#include <numbers>

namespace farfield {
namespace {

/// In blocks visited: for the lattice, and for each size of area.
constexpr double latticeEffort = 8e6;
constexpr double searchEffort = 1.5e6;

/// Tries the ways in which the rings can lie across the blocks. With large spans, the worst is a cell in thousands.
Spot climb(const AnalysisInput& input, const Spot& start, Work& work) {
    std::vector<const GroupingInput*> withSpans;
    for (const GroupingInput* grouping : input.streamed) {
        if (grouping->blocks != nullptr && grouping->blocks->largestSpan() > 1) {
            withSpans.push_back(grouping);
        }
    }
    PlaceWeigher weigher(input);
    const auto bytesAt = [&](const Vec3& position) {
        return input.isInsideAGrid(position) ? weigher.weigh(position, start.velocity).bytes : 0;
    };
    const Vec3 top =
        withSpans.empty() ? start.position : climbAcrossBlocks(input, withSpans, start.position, bytesAt, work);
    return {bytesAt(top), top, start.velocity};
}

/// The worst spot where nothing is painted, moved by whole repeats to the middle of the real grids.
Spot worstOnPlainGround(const AnalysisInput& real, const std::vector<Vec3>& velocities, Work& work) {
    const World world = plainWorldOf(real);
    const AnalysisInput input(world, world.players.front(), AnalysisInput::Sets::allAsBlocks);
    if (input.streamed.empty()) {
        return {0, real.domain.centre()};
    }
    Spot worst = climb(input, {0, input.domain.centre()}, work);
    searchAreas({.input = input,
                 .space = input.domain,
                 .velocities = velocities,
                 .threshold = [&worst](const Bounds&) { return static_cast<double>(worst.bytes); },
                 .found = [&worst](const Spot& spot) { worst = spot.bytes > worst.bytes ? spot : worst; },
                 .effort = searchEffort},
                work);
    for (int axis = 0; axis < 3; ++axis) {
        const double period = input.domain.size()[axis];
        const double toMiddle = real.domain.centre()[axis] - worst.position[axis];
        worst.position[axis] += period == 0                ? toMiddle
                                : input.repeatsAlong(axis) ? std::round(toMiddle / period) * period
                                                           : 0;
    }
    return worst;
}

class SampledMap {
public:
    SampledMap(const AnalysisInput& input, const MapRequest& request, Work& work)
        : input_(input), request_(request), work_(work) {
        layOut();
        map_.values.assign(map_.count(0) * map_.count(1) * map_.count(2), NAN);
        worstIn_.resize(map_.values.size());
        samples_.resize(points_[0].size() * points_[1].size() * points_[2].size());
        if (const std::optional<Bytes>& budget = input.world.budget.memory) {
            map_.limit = static_cast<double>(*budget);
        }
    }

    /// Adds what the player needs in a space. The input must outlive this.
    void cover(const AnalysisInput& input, const Bounds& space, double effort) {
        const std::vector<Vec3> velocities = velocitiesToTry(input, request_.topSpeed);
        const auto add = [&](const Spot& spot) { keep(input, spot); };
        sample(input, space, velocitiesOnLattice(velocities));
        const Vec3 middle = space.centre();
        for (const Vec3& velocity : space == input.domain ? std::vector<Vec3>() : velocities) {
            add(PlaceWeigher(input).weigh(middle, velocity)); // a trigger can lie outside the grids
        }
        std::function<double(const Bounds&)> quickBound;
        if (!isSmallArea(input, space)) {
            const Spot plain = worstOnPlainGround(input, velocities, work_);
            quickBound = PaintBound(input, plain.bytes, request_.topSpeed);
            for (const Spot& start : space == input.domain ? std::vector{plain, worst_} : std::vector<Spot>()) {
                if (const Spot top = climb(input, start, work_); input.isInsideAGrid(top.position)) {
                    add(top);
                }
            }
        }
        searchAreas(
            {input, space, velocities, quickBound, [this](const Bounds& area) { return threshold(area); }, add, effort},
            work_);
    }

    const HeatMap& map() const { return map_; }

    MemoryAnalysis finish() {
        MemoryAnalysis result{.sampled = true, .shareOverBudget = shareOverBudget()};
        result.worst = worstSeparatePlaces(
            input_, map_,
            [this](std::size_t box) {
                const auto& [input, spot] = worstIn_[box];
                return describePlace(*input, spot.position, spot.velocity);
            },
            work_);
        result.map = std::move(map_);
        return result;
    }

private:
    enum class Sample : std::uint8_t { outside, within, overBudget };

    /// Rest and the first four are enough for the look of the map, or with a cushion alone, rest and one.
    std::span<const Vec3> velocitiesOnLattice(const std::vector<Vec3>& velocities) const {
        const bool looksAhead = std::ranges::any_of(
            input_.streamed, [](const GroupingInput* grouping) { return grouping->blueprint->lookAhead > Time{0}; });
        return std::span(velocities).first(std::min<std::size_t>(velocities.size(), looksAhead ? 5 : 2));
    }

    /// The points along each axis: eight to a cell, or as many as the effort allows.
    std::array<std::size_t, 3> pointCounts() const {
        const Vec3 size = input_.domain.size();
        const auto tile = static_cast<double>(PlaceGrid::mostIntervals(size));
        const std::vector<Vec3> velocities = velocitiesToTry(input_, request_.topSpeed);
        std::array<std::size_t, 3> counts{};
        for (double most = tile == 8 ? 512 : 64;; most = std::floor(most * 0.75)) {
            Vec3 tileSize;
            double tiles = 1;
            for (int axis = 0; axis < 3; ++axis) {
                const double wanted = size[axis] > 0 ? std::max(8 * size[axis] / input_.finestCell[axis], 128.0) : 1;
                double count = std::min(std::ceil(wanted * request_.detail), most);
                count = count > tile ? std::ceil(count / tile) * tile : count;
                counts[axis] = static_cast<std::size_t>(count);
                tileSize[axis] = size[axis] * std::min(tile / count, 1.0);
                tiles *= std::ceil(count / tile);
            }
            double visits = 0;
            for (const Vec3& velocity : velocitiesOnLattice(velocities)) {
                visits += tiles * PlaceWeigher::expectedVisits(input_, tileSize, velocity, std::min(tile, most));
            }
            if (visits <= latticeEffort * request_.detail * request_.detail || most <= 1) {
                return counts;
            }
        }
    }

    void layOut() {
        const std::array<std::size_t, 3> counts = pointCounts();
        const std::size_t most = std::ranges::max(counts);
        const std::size_t pointsInABox = most >= 128 ? 4 : most >= 32 ? 2 : 1;
        for (int axis = 0; axis < 3; ++axis) {
            const auto at = [&](double points) {
                return std::lerp(input_.domain.min[axis], input_.domain.max[axis],
                                 points / static_cast<double>(counts[axis]));
            };
            for (std::size_t point = 0; point < counts[axis]; ++point) {
                // Golden steps spread the points evenly over the width of a cell, however many cells lie between them.
                const auto number = static_cast<double>(point);
                points_[axis].push_back(at(number + std::fmod(0.5 + number * std::numbers::phi, 1)));
                if (point % pointsInABox == 0) {
                    map_.edges[axis].push_back(at(number));
                }
            }
            map_.edges[axis].push_back(input_.domain.max[axis]);
            isSparse_ = isSparse_ || at(1) - at(0) > input_.finestCell[axis];
        }
    }

    /// Weighs the points of the lattice that lie in a space.
    void sample(const AnalysisInput& input, const Bounds& space, std::span<const Vec3> velocities) {
        const std::size_t side = PlaceGrid::mostIntervals(input_.domain.size());
        std::array<std::vector<std::span<const double>>, 3> runs;
        for (int axis = 0; axis < 3; ++axis) {
            const std::vector<double>& all = points_[axis];
            const bool isFlat = input_.domain.size()[axis] == 0;
            std::span<const double> rest = isFlat ? std::span(all)
                                                  : std::span(std::ranges::lower_bound(all, space.min[axis]),
                                                              std::ranges::upper_bound(all, space.max[axis]));
            for (; !rest.empty(); rest = rest.subspan(runs[axis].back().size())) {
                runs[axis].push_back(rest.first(std::min(rest.size(), side)));
            }
        }
        const auto runsOf = [&runs](std::size_t tile) {
            return std::array{runs[0][tile % runs[0].size()], runs[1][tile / runs[0].size() / runs[2].size()],
                              runs[2][tile / runs[0].size() % runs[2].size()]};
        };
        std::vector<std::vector<Spot>> spots(runs[0].size() * runs[1].size() * runs[2].size());
        work_.forEach(spots.size(), [&](std::size_t tile) {
            PlaceGrid places;
            const std::array own = runsOf(tile);
            for (int axis = 0; axis < 3; ++axis) {
                for (const double point : own[axis]) {
                    const double at = input_.domain.size()[axis] == 0 ? space.centre()[axis] : point;
                    places.along[axis].emplace_back(at, at);
                }
            }
            spots[tile] = worstAt(input, places, velocities);
        });
        for (const std::vector<Spot>& some : spots) {
            for (const Spot& spot : some) {
                keep(input, spot);
                Sample& sample = samples_[sampleAt(spot.position)];
                sample = std::max(sample, static_cast<double>(spot.bytes) > map_.limit.value_or(INFINITY)
                                              ? Sample::overBudget
                                              : Sample::within);
            }
        }
    }

    /// Leaves out the points that are outside the grids.
    static std::vector<Spot> worstAt(const AnalysisInput& input, const PlaceGrid& points,
                                     std::span<const Vec3> velocities) {
        PlaceWeigher weigher(input);
        std::vector<Spot> spots(points.size());
        for (std::size_t point = 0; point < points.size(); ++point) {
            spots[point] = {0, points.boundsOf(point).min};
        }
        for (const Vec3& velocity : velocities) {
            const std::array<Bytes, 64> bytes = weigher.weigh(points, velocity);
            for (std::size_t point = 0; point < spots.size(); ++point) {
                if (bytes[point] > spots[point].bytes) {
                    spots[point] = {bytes[point], spots[point].position, velocity};
                }
            }
        }
        std::erase_if(spots, [&input](const Spot& spot) { return !input.isInsideAGrid(spot.position); });
        return spots;
    }

    std::size_t sampleAt(const Vec3& position) const {
        std::size_t index = 0;
        for (const int axis : {1, 2, 0}) {
            const std::vector<double>& points = points_[axis];
            index = index * points.size() +
                    static_cast<std::size_t>(std::lower_bound(points.begin(), points.end() - 1, position[axis]) -
                                             points.begin());
        }
        return index;
    }

    void keep(const AnalysisInput& input, const Spot& spot) {
        const std::size_t box = map_.boxAt(spot.position);
        if (std::isnan(map_.values[box]) || spot.bytes > worstIn_[box].second.bytes) {
            map_.values[box] = static_cast<double>(spot.bytes);
            worstIn_[box] = {&input, spot};
        }
        worst_ = spot.bytes > worst_.bytes ? spot : worst_;
    }

    /// Between sparse samples, what is clearly heavier than its box must show too, though it is not the worst.
    double threshold(const Bounds& area) const {
        const auto worst = static_cast<double>(worst_.bytes);
        if (!isSparse_ || length(area.size()) < length(input_.finestCell) / 2) {
            return worst;
        }
        const double shown = std::fmax(map_.values[map_.boxAt(area.centre())], 0);
        const double limit = map_.limit.value_or(INFINITY);
        return std::min({worst, 1.25 * shown, shown <= limit ? limit : worst});
    }

    /// A box that is over the budget only between its samples counts as one sample, or one cell if that is less.
    double shareOverBudget() const {
        std::vector<bool> hasSampleOver(map_.values.size());
        double over = 0;
        double inside = 0;
        for (std::size_t index = 0; index < samples_.size(); ++index) {
            inside += samples_[index] != Sample::outside ? 1 : 0;
            if (samples_[index] == Sample::overBudget) {
                const std::size_t line = index / points_[0].size();
                hasSampleOver[map_.boxAt({points_[0][index % points_[0].size()], points_[1][line / points_[2].size()],
                                          points_[2][line % points_[2].size()]})] = true;
                ++over;
            }
        }
        double cell = 1;
        for (int axis = 0; axis < 3; ++axis) {
            const double step = input_.domain.size()[axis] / static_cast<double>(points_[axis].size());
            cell *= step > 0 ? std::min(input_.finestCell[axis] / step, 1.0) : 1;
        }
        for (std::size_t box = 0; box < map_.values.size(); ++box) {
            over += map_.values[box] > map_.limit.value_or(INFINITY) && !hasSampleOver[box] ? cell : 0;
        }
        return std::min(over / std::max(inside, 1.0), 1.0);
    }

    const AnalysisInput& input_;
    MapRequest request_;
    Work& work_;
    HeatMap map_;
    std::vector<std::pair<const AnalysisInput*, Spot>> worstIn_;
    Spot worst_;
    /// The lattice's coordinates along x, y and z, and what was found at each point, in the order of a map's boxes.
    std::array<std::vector<double>, 3> points_;
    std::vector<Sample> samples_;
    /// Whole cells lie between the points.
    bool isSparse_ = false;
};

/// The part of a trigger's box that is in the grids, or else its centre.
Bounds spaceOf(const AnalysisInput& input, const Bounds& box) {
    Bounds space;
    for (int axis = 0; axis < 3; ++axis) {
        const bool isCut = !input.repeatsAlong(axis);
        space.min[axis] = isCut ? std::max(box.min[axis], input.domain.min[axis]) : box.min[axis];
        space.max[axis] =
            std::min(box.max[axis], isCut ? input.domain.max[axis] : box.min[axis] + input.domain.size()[axis]);
        if (space.min[axis] > space.max[axis]) {
            space.min[axis] = space.max[axis] = box.centre()[axis];
        }
    }
    return space;
}

} // namespace

Result<MemoryAnalysis> sampleMemory(const World& world, const Player& player, const MapRequest& request, Work& work) {
    const AnalysisInput input(world, player, AnalysisInput::Sets::allAsBlocks);
    SampledMap map(input, request, work);
    map.cover(input, input.domain, searchEffort);

    const std::vector<TriggeredWorld> triggered = heaviestTriggeredWorlds(input, map.map());
    std::deque<AnalysisInput> inputs;
    for (const auto& [inside, box, changesBlueprints] : triggered) {
        if (work.keepGoing()) {
            const AnalysisInput& own =
                inputs.emplace_back(inside, inside.players.front(), AnalysisInput::Sets::allAsBlocks);
            map.cover(own, spaceOf(own, box), searchEffort / static_cast<double>(triggered.size()));
        }
    }
    MemoryAnalysis result = map.finish();
    return work.keepGoing() ? Result(std::move(result)) : cancelled();
}

} // namespace farfield
