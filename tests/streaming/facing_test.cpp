// View cones, and the range scale.
#include "streaming/game_host.h"

namespace farfield::testing {
namespace {

/// The player is in the middle of cell 3,3.
World viewing(const std::string& blueprint) {
    return landWith("[{}]", playerWith(blueprint, "[250, 0, 250]") + "budget: {loads: 99}");
}

TEST(Facing, RingsAreShorterOutsideTheCone) {
    GameHost host(viewing("rings: [2], view: {angle: 60, behind: 0.5}"));
    host.settle();
    EXPECT_THAT(host.picture(5, 5), ElementsAre(".111.", ".111.", ".111.", ".111.", "....."));
    ASSERT_TRUE(host.engine.turnPlayer(host.players[0], 90));
    host.settle();
    EXPECT_THAT(host.picture(5, 5), ElementsAre(".....", ".1111", ".1111", ".1111", "....."));
}

TEST(Facing, RangesAreShorterOutsideTheCone) {
    GameHost host(viewing("ranges: [160], shape: circle, view: {angle: 20, behind: 0.4}"));
    host.engine.turnPlayer(host.players[0], 180);
    host.settle();
    EXPECT_THAT(host.picture(5, 5), ElementsAre(".....", "..1..", ".111.", "..1..", "..1.."));
}

TEST(Facing, WhatIsInsideTheConeLoadsFirst) {
    GameHost host(viewing("rings: [2], view: {angle: 20, behind: 0.5}"));
    host.update();
    const std::vector<EndlessCell> loads = host.cellsOf(EventKind::load);
    ASSERT_EQ(loads.size(), 10U);
    EXPECT_THAT(std::vector(loads.begin(), loads.begin() + 3),
                ElementsAre(EndlessCell{3, 3}, EndlessCell{4, 3}, EndlessCell{5, 3}));
}

TEST(Facing, TheConeTurnsAtFifteenDegrees) {
    GameHost host(viewing("rings: [2], view: {angle: 60, behind: 0.5}"));
    const auto coneAfter = [&host](double heading) {
        host.engine.turnPlayer(host.players[0], heading);
        host.settle();
        return host.engine.patterns(host.players[0]).at(0).coneHeading;
    };
    EXPECT_EQ(coneAfter(0), 0);
    EXPECT_EQ(coneAfter(14.9), 0);
    EXPECT_EQ(coneAfter(346), 0);
    EXPECT_EQ(host.engine.statistics().loads, 12);
    EXPECT_EQ(coneAfter(15), 15);
    EXPECT_EQ(coneAfter(1), 15);
    EXPECT_FALSE(host.engine.turnPlayer(host.players[0], std::nan("")));
}

TEST(RangeScale, RoundsRingsUpMultipliesRangesAndLeavesCells) {
    const auto shownAt = [](const std::string& blueprint, double scale) {
        GameHost host(landWith("[{}]", playerWith(blueprint)));
        host.settle();
        EXPECT_TRUE(host.engine.setRangeScale(scale));
        host.settle();
        return host.row(6);
    };
    EXPECT_EQ(shownAt("rings: [3]", 0.5), "111...");
    EXPECT_EQ(shownAt("rings: [3]", 1.1), "11111.");
    EXPECT_EQ(shownAt("ranges: [300]", 0.5), "11....");
    EXPECT_EQ(shownAt("ranges: [302]", 0.5), "111...");
    EXPECT_EQ(shownAt("cells: [{rows: 0, columns: 0..3}]", 0.5), "1111..");
}

TEST(RangeScale, MustBeAPositiveNumber) {
    GameHost host(viewing("rings: [1]"));
    for (const double scale : {0.0, -1.0, std::nan(""), 1e9}) {
        EXPECT_FALSE(host.engine.setRangeScale(scale)) << scale;
    }
    EXPECT_EQ(host.engine.rangeScale(), 1);
}

} // namespace
} // namespace farfield::testing
