#include "farfield/authoring/pack_writer.h"
#include "farfield/loading/built_in_sources.h"
#include "farfield/loading/streamer.h"
#include "support/files.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

#include <set>
#include <thread>

namespace farfield::testing {
namespace {

using Triangle = std::array<Vec3, 3>;

Vec3 inWorld(const Vertex& vertex, const Bounds& bounds) {
    return bounds.min + Vec3{vertex.position[0], vertex.position[1], vertex.position[2]};
}

/// A game that shows terrain, and closes each set's seams with those that are shown when it is attached.
class SeamHost : public Listener {
public:
    struct Shown {
        Bounds bounds;
        int span = 1;
        TerrainChunk terrain;
    };

    SeamHost(const World& world, const std::filesystem::path& folder)
        : streamer(std::move(*Engine::create(world)), sourcesOf(world, folder)) {
        streamer.addListener(*this);
    }

    void onEvent(const Event& event) override {
        if (event.kind == EventKind::detach) {
            shown.erase(event.set);
            std::erase_if(seams, [&](const auto& seam) { return seam.first.contains(event.set); });
        }
        if (event.kind != EventKind::attach) {
            return;
        }
        const Shown& added = shown[event.set] = {event.bounds, event.span, terrainOf(event.set)};
        const Engine& engine = streamer.engine();
        for (const Side side : {Side::west, Side::east, Side::south, Side::north}) {
            for (const LodBlock& block : engine.shownAlong(0, event.cell, event.span, side)) {
                const WorldCell other = engine.cell(0, block.cells.min).value_or(WorldCell{});
                const Mesh strip =
                    seamBetween(added.terrain.heights, event.bounds, terrainOf(other.set).heights, other.bounds);
                std::vector<Triangle>& triangles = seams[{event.set, other.set}] = {};
                for (std::size_t at = 0; at < strip.indices.size(); at += 3) {
                    const auto corner = [&](int n) {
                        return inWorld(strip.vertices[strip.indices[at + n]], event.bounds);
                    };
                    triangles.push_back({corner(0), corner(1), corner(2)});
                }
            }
        }
    }

    void settle() {
        do {
            streamer.update(now_ += std::chrono::milliseconds(10));
            std::this_thread::yield();
        } while (!streamer.engine().statistics().settled());
    }

    std::map<SetId, Shown> shown;
    std::map<std::set<SetId>, std::vector<Triangle>> seams;
    Streamer streamer;

private:
    static Sources sourcesOf(const World& world, const std::filesystem::path& folder) {
        std::vector<Problem> problems;
        return openSources(world, folder, {}, problems);
    }
    const TerrainChunk& terrainOf(SetId set) const { return dynamic_cast<const TerrainChunk&>(*streamer.chunk(set)); }

    Time now_{0};
};

/// Looks for gaps by brute force: it finds neighbours by their bounds, and heights in their meshes.
class GapFinder {
public:
    void check(const SeamHost& host) {
        for (const auto& [firstSet, first] : host.shown) {
            for (const auto& [secondSet, second] : host.shown) {
                for (const int across : {0, 2}) {
                    if (first.bounds.max[across] == second.bounds.min[across]) {
                        const auto seam = host.seams.find({firstSet, secondSet});
                        checkSide(first, second, across, seam != host.seams.end() ? seam->second : noTriangles_);
                    }
                }
            }
        }
    }

    /// The pairs of spans between which the meshes left a gap. The same for gaps on the plane x = 0.
    std::set<std::pair<int, int>> spansWithGaps;
    int gapsAtZero = 0;

private:
    static constexpr double margin = 0.01;

    static double edgeHeight(const SeamHost::Shown& set, int across, const Vec3& at) {
        const int along = 2 - across;
        std::optional<Vec3> before;
        for (const Vertex& vertex : set.terrain.mesh.vertices) {
            if (const Vec3 point = inWorld(vertex, set.bounds); std::abs(point[across] - at[across]) < margin) {
                if (before && point[along] >= at[along]) {
                    const double share = (at[along] - (*before)[along]) / (point[along] - (*before)[along]);
                    return std::lerp(before->y, point.y, share);
                }
                before = point;
            }
        }
        throw std::runtime_error("the mesh does not reach the side of its bounds");
    }

    /// Whether a ray along component `across`, coming from the side `from`, meets the front of a triangle at `at`.
    static bool isStopped(const std::vector<Triangle>& triangles, int across, double from, const Vec3& at) {
        const auto turn = [=](const Vec3& a, const Vec3& b, const Vec3& c) {
            const Vec3 u = b - a;
            const Vec3 v = c - a;
            return from * (across == 0 ? u.y * v.z - u.z * v.y : u.x * v.y - u.y * v.x);
        };
        return std::ranges::any_of(triangles, [&](const Triangle& triangle) {
            const auto& [a, b, c] = triangle;
            return std::abs(a[across] - at[across]) < margin && turn(a, b, c) > 0 && turn(a, b, at) >= 0 &&
                   turn(b, c, at) >= 0 && turn(c, a, at) >= 0;
        });
    }

    void checkSide(const SeamHost::Shown& first, const SeamHost::Shown& second, int across,
                   const std::vector<Triangle>& strip) {
        const int along = 2 - across;
        const double from = std::max(first.bounds.min[along], second.bounds.min[along]);
        const double to = std::min(first.bounds.max[along], second.bounds.max[along]);
        for (int step = 0; from < to && step < 11; ++step) {
            Vec3 at = second.bounds.min;
            at[along] = std::lerp(from, to, 0.003 + step * 0.0993);
            const double firstHeight = edgeHeight(first, across, at);
            const double secondHeight = edgeHeight(second, across, at);
            const auto [low, high] = std::minmax(firstHeight, secondHeight);
            const auto stoppedAt = [&](double height) {
                at.y = height;
                return isStopped(strip, across, firstHeight > secondHeight ? 1 : -1, at);
            };
            ASSERT_FALSE(stoppedAt(high + margin)) << "a fin at " << at.x << ", " << at.z;
            if (high - low > 4 * margin) {
                ASSERT_TRUE(stoppedAt(low + margin) && stoppedAt(std::lerp(low, high, 0.47)) &&
                            stoppedAt(high - margin))
                    << "a crack at " << at.x << ", " << at.z << " between spans " << first.span << " and "
                    << second.span;
                spansWithGaps.insert(std::minmax(first.span, second.span));
                gapsAtZero += across == 0 && at.x == 0 ? 1 : 0;
            }
        }
    }

    const std::vector<Triangle> noTriangles_;
};

/// Shows `area` at the last LOD, and checks the seams as it gives each spot a user at LOD 1 and takes it away again.
GapFinder gapsIn(const std::string& grouping, const CellBlock& area, const std::vector<EndlessCell>& spots) {
    const ScratchFolder folder;
    const auto rough = [](int column, int row) {
        return (column * column * 7 + row * row * 13) % 31 + column * row / 40;
    };
    EXPECT_TRUE(writePack(rasterOf(129, 129, 4, rough), true, folder / "a.terrain"));
    const World world = worldFrom("groupings: [{name: land, " + grouping + "}]");
    SeamHost host(world, folder.path());
    Engine& engine = host.streamer.engine();
    engine.addUsers({0, static_cast<int>(world.groupings[0].lods.size()), area});
    GapFinder gaps;
    for (const EndlessCell& spot : spots) {
        engine.addUsers({0, 1, {spot, spot}});
        host.settle();
        gaps.check(host);
        engine.removeUsers({0, 1, {spot, spot}});
    }
    return gaps;
}

TEST(Seams, AreClosedBetweenAnyTwoSpansAndResolutions) {
    const GapFinder gaps = gapsIn(R"(source: {kind: noise, height: 900, feature_size: 200},
        grid: {rows: {count: 32, size: 16}, columns: {count: 32, size: 16}, origin: [-70.3, 12, 1000.1]},
        lods: [{resolution: 4}, {span: 2, resolution: 3}, {span: 4, resolution: 7}, {span: 8, resolution: 1},
               {span: 16, resolution: 5}])",
                                  {{1, 1}, {32, 32}}, {{16, 16}, {8, 9}, {21, 27}});
    for (int fine = 1; fine < 16; fine *= 2) {
        for (int coarse = 2 * fine; coarse <= 16; coarse *= 2) {
            EXPECT_TRUE(gaps.spansWithGaps.contains({fine, coarse})) << fine << " and " << coarse;
        }
    }
}

TEST(Seams, AreClosedAtAStepOfSixteenAndBesideBlocksThatAreCutShort) {
    const GapFinder gaps = gapsIn(R"(source: {kind: terrain, pack: a.terrain},
        grid: {rows: {count: 19, size: 16}, columns: {count: 17, size: 24}},
        lods: [{resolution: 2}, {span: 16, resolution: 5}])",
                                  {{1, 1}, {19, 17}}, {{17, 17}, {18, 2}, {3, 17}});
    EXPECT_THAT(gaps.spansWithGaps, ::testing::IsSupersetOf({std::pair(1, 16), std::pair(16, 16)}));
}

TEST(Seams, AreClosedOnAnUnevenGrid) {
    const GapFinder gaps = gapsIn(R"(source: {kind: terrain, pack: a.terrain},
        grid: {rows: [3, 50, 7.7, 20, 90, 1, 33, 12, 60, 41], columns: [80, 2, 19, 5.5, 64, 64, 9, 110, 30]},
        lods: [{resolution: 4}, {resolution: 3}, {span: 2, resolution: 5}, {span: 4, resolution: 4}])",
                                  {{1, 1}, {10, 9}}, {{4, 5}, {9, 9}, {6, 2}});
    EXPECT_THAT(gaps.spansWithGaps, ::testing::IsSupersetOf({std::pair(1, 2), std::pair(1, 4), std::pair(2, 4)}));
}

TEST(Seams, AreClosedAcrossAnEndlessSeam) {
    for (const std::string source : {"{kind: terrain, pack: a.terrain}", "{kind: noise, feature_size: 100}"}) {
        // The coarsest block is a whole repeat, so it is its own neighbour.
        const GapFinder gaps = gapsIn("source: " + source + R"(,
            grid: {rows: {count: 8, size: 64}, columns: [64, 30, 98, 64, 10, 118, 64, 64], endless: [rows, columns]},
            lods: [{resolution: 4}, {span: 2, resolution: 3}, {span: 8, resolution: 6}])",
                                      {{-7, -7}, {8, 16}}, {{1, 1}, {0, 0}, {4, 9}});
        EXPECT_GT(gaps.gapsAtZero, 20) << source;
    }
}

TEST(Seams, NeedNoStripWhereEdgesMatchOrSetsDoNotShareASide) {
    const CellHeights low{1, 10, 10, {1, 2, 3, 4}};
    const CellHeights high{1, 10, 10, {2, 9, 4, 9}};
    const Bounds here{{}, {10, 0, 10}};
    const auto corners = [&](double x, double z) {
        return seamBetween(low, here, high, {{x, 0, z}, {x + 10, 0, z + 10}}).indices.size();
    };
    EXPECT_EQ(corners(-10, 0), 6U);
    EXPECT_EQ(corners(10, 0), 0U) << "the edges match";
    EXPECT_EQ(corners(10, 10), 0U) << "only the corners touch";
    EXPECT_EQ(corners(-20, 0), 0U) << "they lie apart";
    EXPECT_EQ(corners(-5, 0), 0U) << "they overlap";
}

} // namespace
} // namespace farfield::testing
