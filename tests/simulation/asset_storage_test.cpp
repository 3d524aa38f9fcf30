#include "farfield/simulation/chrome_trace.h"
#include "farfield/simulation/simulation.h"
#include "support/worlds.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace farfield::testing {
namespace {

/// A player who sees 3 by 3 cells, each with the same tree.
World orchard() {
    return landWith("[{bytes: 1 kB, assets: [tree]}]", R"(
assets: [{name: tree, bytes: 4 MB, disk_bytes: 2 MB, needs: [bark]}, {name: bark, bytes: 1 MB}, {name: unused, bytes: 7}]
blueprints: [{name: walk, rings: [1]}]
players: [{name: a, position: [550, 0, 550], blueprints: {land: walk}}])");
}

nlohmann::json reportOf(const World& world, const std::string& scenario, const Observer& observer = {}) {
    std::ostringstream out;
    writeJson(std::get<Report>(simulate(world, scenarioFrom(scenario), {}, observer)), out);
    return nlohmann::json::parse(out.str());
}

TEST(AssetStorage, AnAssetTakesOneSeekAndItsDiskBytesOnce) {
    const std::string scenario = "tick: 1 ms\nstorage: {seek: 10 ms, throughput: 1 MB/s}\nsteps: [settle, snapshot: s]";
    World world = orchard();
    const nlohmann::json shared = reportOf(world, scenario);
    EXPECT_NEAR(shared["summary"]["longest_full_wait"].get<double>(), 0.001 + (2 * 0.01 + 3) + 9 * 0.011, 1e-9);
    EXPECT_EQ(shared["summary"]["loads"], 9);
    EXPECT_EQ(shared["summary"]["asset_loads"], 2);
    EXPECT_EQ(shared["snapshots"][0]["assets"], nlohmann::json({"bark", "tree"}));
    EXPECT_EQ(shared["snapshots"][0]["bytes"], 5'009'000);

    world.groupings[0].shareAssets = false;
    const nlohmann::json copied = reportOf(world, scenario);
    EXPECT_NEAR(copied["summary"]["longest_full_wait"].get<double>(), 0.001 + 9 * 3.011, 1e-9);
    EXPECT_EQ(copied["summary"]["asset_loads"], 0);
    EXPECT_EQ(copied["snapshots"][0]["assets"], nlohmann::json::array());
    EXPECT_EQ(copied["snapshots"][0]["bytes"], 9 * 5'001'000);
}

TEST(AssetStorage, AReportSaysNothingOfAssetsIfTheWorldHasNone) {
    const nlohmann::json report = reportOf(landWith("[{}]"), "limits: {asset_loads: 0}\nsteps: [settle, snapshot: s]");
    EXPECT_FALSE(report["summary"].contains("asset_loads"));
    EXPECT_FALSE(report["snapshots"][0].contains("assets"));
    EXPECT_TRUE(report["broken_limits"].empty());
}

TEST(AssetStorage, AssetLoadsCanBeLimitedAndCanFail) {
    EXPECT_EQ(reportOf(orchard(), "limits: {asset_loads: 1}\nsteps: [settle]")["broken_limits"][0]["value"], 2);
    const nlohmann::json failed = reportOf(orchard(), "storage: {fail: {rate: 1}}\nsteps: [settle]");
    EXPECT_EQ(failed["summary"]["failed"], 6);
    EXPECT_EQ(failed["summary"]["loads"], 0);
    ASSERT_EQ(failed["warnings"].size(), 1U);
    EXPECT_THAT(failed["warnings"][0]["message"].get<std::string>(), ::testing::HasSubstr("the asset 'bark'"));
}

TEST(AssetStorage, ATraceHasASliceForEachAssetsLoad) {
    ChromeTrace trace;
    reportOf(orchard(), "tick: 1 ms\nstorage: {throughput: 1 MB/s}\nsteps: [settle]", std::ref(trace));
    const nlohmann::json file = nlohmann::json::parse(trace.finish());
    std::map<std::string, double> microseconds;
    for (const nlohmann::json& entry : file["traceEvents"]) {
        if (entry["ph"] == "X") {
            microseconds[entry["name"].get<std::string>()] = entry["dur"].get<double>();
        }
    }
    EXPECT_EQ(microseconds["asset bark"], 1e6);
    EXPECT_EQ(microseconds["asset tree"], 3e6);
}

} // namespace
} // namespace farfield::testing
